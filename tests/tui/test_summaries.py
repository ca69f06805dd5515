"""Writing a summary beside its source, going through one, and seeing other systems'."""

from pathlib import Path

import pytest

from curator.records import Label
from curator.tui.widgets.wrapping import NO_START
from tests.tui.sitting import marks, sitting, write

SOURCE = [
    "補聴器の購入支援についてお答えします。",
    "来年度から、六十五歳以上の方に上限三万円を助成します。",
    "次に、手話についてお答えします。",
    "市民病院で遠隔手話通訳を始めます。",
    "病院の窓口では、手話の通訳を受けられるようになります。",
]


def record(summary, **fields):
    return {"id": "a", "text": "\n".join(SOURCE), "summary": summary, "limit": 60} | fields


def unsupported(ui):
    return ui.styled(lambda style: style.italic and style.underline)


async def test_a_wrong_number_is_marked_and_explained_until_it_is_corrected(newcomer):
    newcomer.import_files([write(record("来年度から上限5万円を助成。"))])
    async with sitting(newcomer) as ui:
        assert "5万" in unsupported(ui) and "sentence 2 says “三万" in ui.text
        await ui.press("w", "ctrl+u", *"上限7万円を助成。")
        await ui.until(lambda: "7万" in unsupported(ui) and "✗ 7万" in ui.text)
        await ui.press("home", "right", "right", "delete", "3")
        await ui.until(lambda: "7万" not in ui.text and "3万" not in unsupported(ui))
        await ui.press("enter")
        await ui.until(lambda: "✗" not in ui.text and not unsupported(ui))
    assert newcomer.speech("a").references == ("上限3万円を助成。",)


async def test_an_export_leaves_out_what_is_marked(newcomer):
    newcomer.import_files([write(record("上限5万円を助成。"), record("上限3万円を助成。", id="b"))])
    async with sitting(newcomer) as ui:
        await ui.press("e", "shift+tab", "right", "enter")
        await ui.until("Speeches exported: 1")
    assert "上限3万円" in next(Path("exports").glob("*.jsonl")).read_text()


async def test_the_editor_leaves_the_source_in_view_and_scrolls_it(newcomer):
    text = "\n".join(f"Item {n} is on the agenda today." for n in range(1, 41))
    newcomer.import_files([write({"id": "a", "text": text, "summary": "Item 1", "limit": 20})])
    async with sitting(newcomer) as ui:
        await ui.press("home", "w")
        await ui.until("2/20 words")
        assert "Item 1 is on" in ui.text and "Item 10 is on" in ui.text
        await ui.press(*["pagedown"] * 4)
        await ui.until("Item 40 is on")
        await ui.press("escape")
        await ui.until("From labels")


async def test_the_editor_breaks_lines_by_the_rules_and_moves_by_them(newcomer):
    text = "あ" * 38 + "。」" + "い" * 10
    newcomer.import_files([write(record(text))])
    async with sitting(newcomer) as ui:
        await ui.press("w")
        await ui.until("Edit the reference")
        below = ui.text.partition("Edit the reference")[2].split("\n")[1:3]
        assert "".join(line.strip() for line in below) == text
        assert below[1].strip()[0] not in NO_START
        await ui.press("up", "上", "down", "下")
        _, y = ui.place("下")
        await ui.press((3, y - 1), "左", "enter")
    assert newcomer.speech("a").references == (f"あ左{'あ' * 12}上{text[13:]}下",)


async def test_a_key_turns_through_drafts_and_keeps_what_was_typed(ann):
    async with sitting(ann, "demo-33") as ui:
        await ui.previews()
        first = ui.app.review.previews[1].summary.text
        await ui.press("w", "！", "tab")
        await ui.until("Draft a reference 2/")
        box = ui.app.screen.focused
        second = box.text
        await ui.press("shift+tab")
        assert box.text == f"{first}！" and second not in (first, box.text)
        await ui.press("tab", "enter")
    speech = ann.speech("demo-33")
    assert (speech.references, speech.draft_summary) == ((second,), second)


async def test_the_label_of_a_statement_moves_in_one_step(newcomer):
    newcomer.import_files([write(record("〔1〕上限3万円を助成。〔2〕市民病院で遠隔手話通訳。"))])
    before = marks(newcomer, "a")
    assert (before[1], before[3]) == ("p", "p")
    async with sitting(newcomer) as ui:
        await ui.press("s")
        assert "1/2" in ui.text and "上限3万円を助成。" in ui.text
        await ui.press("enter")
        assert "2/2" in ui.text and newcomer.status().edits == 0
        await ui.press("j", "enter")
        assert ui.app.screen is ui.app.review and ui.n == 5
        old, new = newcomer.speech("a").sentences[3:]
        assert (old.label, new.label, new.topics) == (Label.NEGATIVE, Label.POSITIVE, (2,))
        assert "No positive covers" not in ui.text and "adds nothing" not in ui.text
        await ui.press("u")
    assert marks(newcomer, "a") == before


def predict(workspace, name, **made):
    workspace.import_predictions(name, [{"id": "a"} | made])


async def test_a_system_stands_beside_the_labels_and_starts_a_summary(newcomer):
    newcomer.import_files([write(record(""))])
    predict(newcomer, "llm", summary="来年度から上限9万円を助成。")
    predict(newcomer, "bert", scores=[0.1, 0.2, 0.1, 0.97, 0.3])
    async with sitting(newcomer) as ui:
        await ui.press("b")
        await ui.until("✗ 9万")
        assert "遠隔手話通訳" in ui.text and "9万" in unsupported(ui)
        await ui.press("j", "space")
        await ui.until("From bert")
        assert ".97" in ui.text
    async with sitting(newcomer) as ui:
        await ui.previews()
        await ui.press("enter")
        assert marks(newcomer, "a") == "nnnpn"
        await ui.press("b")
        await ui.until("✗ 9万")
        await ui.press("j", "enter", *"。", "enter")
    speech = newcomer.speech("a")
    assert speech.draft_summary == "来年度から上限9万円を助成。" == speech.references[0][:-1]


async def test_a_system_may_use_the_words_of_the_question(newcomer):
    question = {"id": "q", "text": "若葉町の補聴器の支援を伺います。"}
    newcomer.import_files([write(question, record(""))])
    newcomer.set_replies_to("a", "q")
    predict(newcomer, "llm", summary="若葉町で上限9万円を助成。")
    async with sitting(newcomer, "a") as ui:
        await ui.press("b")
        await ui.until("✗ 9万")
        assert "若葉町" not in unsupported(ui)
        await ui.press("j", "space")
        await ui.until(lambda: "From llm" in ui.text and "9万" in unsupported(ui))
        assert "若葉町" not in unsupported(ui)


@pytest.mark.parametrize("split", ["dev", "test"])
async def test_no_system_is_seen_outside_the_training_split(newcomer, split):
    newcomer.import_files([write(record("上限3万円を助成。"))], split=split)
    predict(newcomer, "llm", summary="秘密の要約。", scores=[0.1, 0.2, 0.1, 0.97, 0.3])
    async with sitting(newcomer) as ui:
        seen = []
        for keys in (["b"], ["j", "enter"], ["space"], ["w", "tab"]):
            await ui.press(*keys)
            await ui.until(lambda: not any(map(ui.app.screen.is_working, ["summaries", "drafts"])))
            seen.append(ui.text)
    assert not any("秘密" in text or ".97" in text for text in seen)
    assert "Hidden outside" in seen[0] and "From llm" in seen[2]


async def test_the_reason_names_the_system_that_disagrees(ann):
    def picks(speech):
        positives = [s.n for s in speech.sentences if s.label is Label.POSITIVE]
        return [1] if speech.id == "demo-01" else positives

    made = [{"id": s.id, "sentences": picks(s)} for s in ann.speeches() if s.references]
    ann.import_predictions("bert", made)
    async with sitting(ann, "demo-01", size=(120, 30)) as ui:
        await ui.until("≠ bert")
        assert "bert disagrees on sentence" in ui.text


async def test_an_error_from_the_database_is_japanese(ann):
    async with sitting(ann, "demo-01", lang="ja") as ui:
        await ui.answer("L", "0")
        assert "上限は 1 から 1,000,000 までの数です" in ui.text


async def test_minutes_alone_get_a_draft_that_says_it_is_untrained(editor):
    answer = next(s for s in editor.speeches() if s.replies_to and not s.references)
    async with sitting(editor, answer.id) as ui:
        await ui.until("▸ Untrained draft")
        await ui.previews()
        await ui.press("enter")
    assert editor.speech(answer.id).approved_summary
