"""Working on minutes: exchanges, newsletter entries, sittings and members."""

import json
from pathlib import Path

import pytest

from curator.demo import MINUTES, NEWSLETTER
from curator.records import CuratorError
from curator.workspace import Filter, Scope
from tests.tui.sitting import sitting


def exchange(workspace, topic):
    """The question on a topic, and its answer."""
    asked, answer = (s for s in workspace.speeches() if s.topic == topic)
    return asked, answer


async def test_each_side_shows_the_other_and_a_key_goes_there_and_back(editor):
    asked, answer = exchange(editor, "消防団")
    async with sitting(editor, answer.id) as ui:
        assert f"峰ヶ崎徹 {asked.references[0]}" in ui.text
        await ui.press("o")
        assert (
            ui.speech.id == asked.id
            and f"{answer.meta['position']} {answer.references[0]}" in ui.text
        )
        await ui.press("o", "v")
        assert ui.speech.id == answer.id and asked.sentences[0].text[:20] in ui.text


async def test_a_link_is_chosen_among_the_passages_nearby_and_undone(editor):
    asked, answer = exchange(editor, "消防団")
    other, _ = exchange(editor, "橋の老朽化")
    async with sitting(editor, answer.id) as ui:
        await ui.press("O", "k", "enter")
        assert editor.speech(answer.id).replies_to == (other.id,)
        assert other.references[0] in ui.text
        await ui.press("O", "j", "space", "escape")
        assert set(editor.speech(answer.id).replies_to) == {other.id, asked.id}
        await ui.press("o", "enter")
        assert ui.speech.id == other.id
        await ui.press("u", "u")
        assert editor.speech(answer.id).replies_to == (asked.id,)
        assert "Undone: answers →" in ui.text and asked.references[0] in ui.text


async def test_a_link_is_removed_from_the_side_of_the_question(editor):
    asked, answer = exchange(editor, "消防団")
    async with sitting(editor, asked.id) as ui:
        await ui.press("O", "space", "escape", "o")
        assert editor.speech(answer.id).replies_to == () and "O links one" in ui.text


async def test_a_topic_is_corrected_and_an_exchange_chosen_for_print(editor):
    asked, answer = exchange(editor, "消防団")
    async with sitting(editor, answer.id) as ui:
        await ui.answer("W", "団員")
        assert editor.speech(answer.id).topic == "団員" and "· 団員" in ui.text
        await ui.press("y", "o")
        assert ui.speech.id == asked.id and "◆ for print" in ui.text
        await ui.press("u", "u")
    assert editor.speech(answer.id) == answer


async def test_an_entry_moves_to_its_next_candidate_and_back(newcomer):
    Path("minutes.txt").write_text(
        "○議長（甲野一郎君）　一般質問を行います。\n"
        "○１番（乙川花子君）　避難所の空調について伺います。"
        "体育館に空調を設置すべきですが、見解を伺います。\n"
        "○市長（丙山太郎君）　体育館の空調は、来年度から設置してまいります。\n"
        "○２番（丁原次郎君）　学校の暑さ対策について伺います。"
        "体育館に空調を早く設置すべきですが、見解を伺います。\n"
        "○市長（丙山太郎君）　体育館の空調は、来年度から順に設置してまいります。\n"
    )
    Path("news.csv").write_text("質問,答弁\n体育館に空調を設置すべき。,来年度から設置する。\n")
    newcomer.import_files(["minutes.txt"])
    (placed,) = newcomer.align("news.csv").entries
    async with sitting(newcomer, placed.question) as ui:
        await ui.press("N")
        await ui.until("The entry is now on")
        assert ui.speech.id != placed.question and ui.speech.references
        assert not newcomer.speech(placed.question).references
        await ui.press("u")
        assert newcomer.speech(placed.question).references and not ui.speech.references


async def test_a_member_in_speaking_order_limits_the_queue_the_search_and_the_export(editor):
    own = [entry.id for entry in editor.find(Filter(member="峰ヶ崎"))]
    async with sitting(editor, size=(120, 30)) as ui:
        await ui.press("S", "j", "enter", "j", "j", "enter", "j", "enter")
        await ui.until(f"▽ 0/{len(own)}")
        assert [item.id for item in ui.app.review.navigation.items] == own
        await ui.press("enter", "]")
        assert ui.speech.id == own[2]
        await ui.press("/")
        await ui.until(f"{len(own)} found")
        await ui.press("escape", "e", "enter")
        await ui.until("Speeches exported")
    (path,) = Path("exports").glob("*.jsonl")
    assert [json.loads(line)["id"] for line in path.read_text().splitlines()] == own


async def test_the_screen_starts_within_a_scope_and_refuses_an_empty_one(editor):
    scope = Scope(Filter(sitting="2025-09-09", member="雪ノ下"), in_order=True)
    async with sitting(editor, scope=scope) as ui:
        assert ui.speech.topic == "補聴器の購入支援"
    with pytest.raises(CuratorError, match="No speech is of that sitting or member"):
        async with sitting(editor, scope=Scope(Filter(member="nobody"))):
            pass


async def test_minutes_are_imported_and_a_newsletter_aligned_from_the_screen(newcomer):
    async with sitting(newcomer) as ui:
        await ui.answer("i", str(MINUTES))
        await ui.until("Speeches imported")
        await ui.answer("I", str(NEWSLETTER))
        await ui.until("Entries attached")
        await ui.until("No passage fits")
    assert exchange(newcomer, "消防団")[1].references


async def test_each_sentence_of_a_transcript_shows_who_said_it(newcomer):
    turns = ["Ann: The bus is late. We need another.", "Bob: It costs too much."] * 3
    Path("talks").mkdir()
    Path("talks/bus.txt").write_text("\n".join(turns))
    Path("talks/bus.summary.txt").write_text("Another bus is too dear.")
    newcomer.import_files(["talks"])
    async with sitting(newcomer) as ui:
        assert "Ann We need another." in ui.text and "Bob It costs too much." in ui.text
