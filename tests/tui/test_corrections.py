from curator.records import Status
from tests.tui.sitting import marks, sitting


async def test_a_segment_is_dropped_in_place_and_from_the_preview(ann):
    async with sitting(ann, "demo-01") as ui:
        review = ui.app.review
        await ui.press("end")
        await ui.until(lambda: review.previews)
        pieces = review.state.pieces(review.sentence)
        at = next(
            k for k, p in enumerate(pieces) if "避難所" in review.sentence.text[slice(*p.span)]
        )
        assert pieces[at].kept and "避難所" in review.previews[0].summary.text
        await ui.press(*"l" * (at + 1), "x")
        await ui.until(lambda: "避難所" not in review.previews[0].summary.text)
        kept = ann.speech("demo-01").sentences[6].kept
        assert not any(span.start <= pieces[at].span.start < span.end for span in kept)
        assert "避難所" in ui.styled(lambda style: style.reverse)
        await ui.press("=")
        assert ann.speech("demo-01").sentences[6].kept is None


async def test_sentences_are_cut_where_chosen_and_joined_again(ann):
    before = ann.speech("demo-01").sentences[1].text
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "j", "c", "right", "right", "enter")
        parts = [s.text for s in ann.speech("demo-01").sentences[1:3]]
        assert parts[0] == "昨年八月の台風では、市内" and "".join(parts) == before
        await ui.press("J")
        assert ann.speech("demo-01").sentences[1].text == before


async def test_a_speech_is_cut_and_joined_and_undo_leaves_the_vanished_part(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "j", "C", ">")
        assert len(ann.speech("demo-01").sentences) == 2 and len(ui.speech.sentences) == 5
        await ui.press("u")
        assert (ui.speech.id, len(ui.speech.sentences)) == ("demo-01", 7)
        await ui.press("M")
        assert len(ann.speech("demo-01").sentences) == 14


async def test_the_editor_counts_and_stores_only_on_confirmation(ann):
    (reference,) = ann.speech("demo-01").references
    async with sitting(ann, "demo-01") as ui:
        await ui.press("w")
        await ui.press(*"急げ。")
        await ui.until(f"{len(reference) + 3}/50 characters")
        await ui.press("escape")
        assert "again to discard" in ui.text
        await ui.press("escape")
        assert ann.speech("demo-01").references == (reference,)
        await ui.answer("w", "急げ。")
        assert ann.speech("demo-01").references == (reference + "急げ。",)
        assert not ann.speech("demo-01").drafted


async def test_a_preview_becomes_a_drafted_reference(ann):
    async with sitting(ann, "demo-33") as ui:
        await ui.until(lambda: ui.app.review.previews)
        draft = ui.app.review.previews[1].summary.text
        await ui.press("w", "enter")
    speech = ann.speech("demo-33")
    assert speech.references == (draft,) and speech.drafted and "p" in marks(ann, "demo-33")


async def test_one_of_several_references_is_edited(ann):
    ann.set_references("demo-01", ["空調を。", "体育館を。"])
    async with sitting(ann, "demo-01") as ui:
        await ui.press("w", "j", "enter")
        await ui.until("Edit the reference")
        await ui.press("！")
        await ui.press("enter")
    assert ann.speech("demo-01").references == ("空調を。", "体育館を。！")


async def test_a_bad_limit_keeps_its_dialog_open(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.answer("L", "x")
        assert "“x” is not a whole number." in ui.text
        await ui.press("backspace", *"３０")
        await ui.press("enter")
        await ui.until("/30 R1")
    assert ann.speech("demo-01").limit == 30


async def test_flagging_and_excluding_toggle(ann):
    async with sitting(ann, "demo-01") as ui:
        statuses = []
        for keys in (["f", "enter"], ["f"], ["X"], ["X"], ["X", "enter"]):
            await ui.press(*keys)
            statuses.append(ann.speech("demo-01").status)
    flagged, unreviewed, excluded = Status.FLAGGED, Status.UNREVIEWED, Status.EXCLUDED
    assert statuses == [flagged, unreviewed, excluded, unreviewed, excluded]


async def test_the_editor_clears_past_the_end_of_a_wrapped_row(ann):
    ann.set_references("demo-01", "体育館に空調を。" * 12)
    async with sitting(ann, "demo-01") as ui:
        await ui.press("w", "ctrl+u", *"空調を。", "enter")
        assert ann.speech("demo-01").references == ("空調を。",)
        await ui.press("u", "w")
        await ui.press("ctrl+u", "ctrl+z", *["left"] * 88, "ctrl+k", "enter")
    assert ann.speech("demo-01").references == ("体育館に空調を。",)
