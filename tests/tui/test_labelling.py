from curator.records import CuratorError, Label, Origin, Status
from curator.workspace import screen
from curator.workspace.review import edit
from tests.tui.sitting import marks, sitting


async def test_it_opens_on_the_most_doubtful_sentence_and_says_why(ann):
    first = ann.queue(1)[0]
    async with sitting(ann) as ui:
        assert (ui.speech.id, ui.n) == (first.id, first.doubt.n)
        assert "No sentence matches the reference" in ui.text


async def test_labels_are_stored_shown_and_undone(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "space", "j", "p", "end", "n")
        assert marks(ann, "demo-01") == "ppnnnnn"
        assert " 1*●" in ui.text and " 7*·" in ui.text
        await ui.press("u", "u")
        assert (marks(ann, "demo-01"), ui.n) == ("pnnnnnp", 2)
        assert "Undone: sentence 2 → positive" in ui.text
        await ui.press("ctrl+r", "k", "space")
        assert marks(ann, "demo-01") == "npnnnnp"


async def test_r_links_to_a_positive_and_again_to_the_next(ann):
    ann.label("demo-01", 2, "positive")
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "r")
        assert ann.speech("demo-01").sentences[0].of == 2
        await ui.press("r")
        assert ann.speech("demo-01").sentences[0].of == 7
        assert "≈ 7" in ui.text


async def test_digits_assign_the_topics_that_the_reference_has(ann):
    async with sitting(ann, "demo-03") as ui:
        await ui.press("home", "2")
        first = ann.speech("demo-03").sentences[0]
        assert (first.label, first.topics) == (Label.POSITIVE, (2,))
        await ui.press("7")
        assert "no topic 〔7〕" in ui.text
        await ui.answer("+", "１ 2")
        assert ann.speech("demo-03").sentences[0].topics == (1, 2)
        assert "●〔1,2〕" in ui.text


async def test_enter_alone_reviews_everything_once(ann):
    waiting, seen = {entry.id for entry in ann.queue()}, []
    async with sitting(ann) as ui:
        for _ in waiting:
            seen.append(ui.speech.id)
            if not ui.speech.references:
                await ui.previews()
            await ui.press("enter")
        assert "Nothing else is left" in ui.text
    assert sorted(seen) == sorted(waiting) and not ann.queue()


async def test_undoing_an_acceptance_returns_to_the_speech(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("enter")
        assert ann.speech("demo-01").status is Status.REVIEWED and ui.speech.id != "demo-01"
        await ui.press("u")
        assert (ui.speech.id, ui.speech.status) == ("demo-01", Status.UNREVIEWED)


async def test_skipped_speeches_wait_and_the_way_back_is_kept(ann):
    a, b, c, d = (entry.id for entry in ann.queue(4))
    async with sitting(ann) as ui:
        visited = []
        for key in ("]", "]", "enter", "[", "[", "]"):
            if key == "enter":
                await ui.previews()
            await ui.press(key)
            visited.append(ui.speech.id)
    assert visited == [b, c, d, c, b, c]
    assert ann.speech(a).status is Status.UNREVIEWED


async def test_it_resumes_where_the_reviewer_left_off(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press(">", "home", "j", "j")
    async with sitting(ann) as ui:
        assert (ui.speech.id, ui.n) == ("demo-02", 3)


async def test_tab_and_the_fold_keep_to_the_candidates(ann):
    candidates = screen.insight(ann, ann.speech("demo-03")).candidates
    async with sitting(ann, "demo-03", size=(160, 50)) as ui:
        stops = set()
        for _ in candidates:
            await ui.press("tab")
            stops.add(ui.n)
        await ui.press("z")
        shown = {s.n for s in ui.speech.sentences if s.text[:12] in ui.text.split("From labels")[0]}
        assert stops == shown == set(candidates) and len(shown) < len(ui.speech.sentences)
        assert "↳ adds" in ui.text


async def test_suggestions_become_labels_only_when_accepted(ann):
    picks = screen.insight(ann, ann.speech("demo-33")).prediction.picks
    async with sitting(ann, "demo-33") as ui:
        assert all(f"{n} ○" in ui.text for n in picks) and set(marks(ann, "demo-33")) == {"-"}
        await ui.previews()
        await ui.press("enter")
    positives = [s for s in ann.speech("demo-33").sentences if s.label is Label.POSITIVE]
    assert [(s.n, s.origin) for s in positives] == [(n, Origin.REVIEWER) for n in picks]


async def test_keys_work_through_an_input_method(ann):
    async with sitting(ann, "demo-03") as ui:
        before = marks(ann, "demo-03")
        await ui.press("home", "ｐ", "ｊ", "　", "ｊ", "１", "ｊ", "ｐ", "う")
        assert marks(ann, "demo-03") == "ppp" + before[3:]
        await ui.answer("ｆ", "ｐうえ")
        assert ann.speech("demo-03").note == "ｐうえ"


async def test_what_is_typed_ahead_into_a_dialog_changes_no_label(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("f", *"pn r", "enter", "g", "3", "enter", "p")
        assert (ann.speech("demo-01").note, marks(ann, "demo-01")) == ("pn r", "nnpnnnp")


async def test_the_mouse_moves_labels_and_presses_keys(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.click("昨年八月")
        assert ui.n == 2
        await ui.click("●")
        assert marks(ann, "demo-01") == "nnnnnnn"
        await ui.click("undo")
        assert marks(ann, "demo-01") == "nnnnnnp"


async def test_an_edit_that_failed_is_not_shown(ann, monkeypatch):
    def refuse(*_):
        raise CuratorError("The disk is full.")

    async with sitting(ann, "demo-01") as ui:
        monkeypatch.setattr(edit, "commit", refuse)
        await ui.press("home", "p", "enter")
        assert "The disk is full." in ui.text and " 1*●" not in ui.text
        assert (ui.speech.id, ui.speech.status) == ("demo-01", Status.UNREVIEWED)
