"""What a reviewer approves is what they saw, and what the screen says of the outcome."""

import shutil
from pathlib import Path
from threading import Event

import pytest

from curator.records import Status
from curator.workspace import screen
from tests.tui.sitting import marks, sitting, write


def bold(ui):
    return "".join(ui.styled(lambda style: style.bold).split())


def story(sentences, limit):
    words = [f"Bus {n} leaves from stop {n * 7} on weekdays." for n in range(sentences)]
    return {"id": "a", "text": "\n".join(words), "limit": limit}


async def test_enter_stores_the_suggestions_that_were_shown_even_after_a_retrain(newcomer):
    newcomer.import_files([write(story(5, 8))])
    newcomer.retrain("lead")
    async with sitting(newcomer) as ui:
        await ui.previews()
        with ui.app.review.thread_locks["poll"]:  # So the screen has not heard of it yet.
            newcomer.retrain("tail")
            await ui.press("enter")
    assert marks(newcomer, "a") == "pnnnn"


async def test_enter_stores_the_marked_summary_and_a_change_of_labels_only_offers_another(ann):
    async with sitting(ann, "demo-33") as ui:
        await ui.previews()
        shown = ui.app.review.previews[1].summary.text
        assert "enter approves" in ui.text and "▸ From model" in ui.text and shown in bold(ui)
        await ui.press("enter", "[")
        await ui.until("▸ is the approved summary")
        assert ann.speech("demo-33").approved_summary == shown
        assert f"Approved    {shown[:20]}" in ui.text

        await ui.press("L", *"20", "enter")
        await ui.until("enter replaces the approved summary")
        await ui.previews()
        live = ui.app.review.previews[0].summary.text
        assert live in bold(ui) and ann.speech("demo-33").approved_summary == shown != live
        await ui.press("w")
        assert f"{len(shown)}/20 characters" in ui.text
        await ui.press("escape")
        await ui.press("enter")
    assert ann.speech("demo-33").approved_summary == live


async def test_correcting_an_approved_summary_keeps_it_reviewed(ann):
    approved = ann.accept("demo-33").approved_summary
    async with sitting(ann, "demo-33") as ui:
        await ui.answer("w", "急げ。")
    speech = ann.speech("demo-33")
    assert (speech.references, speech.draft_summary) == ((approved + "急げ。",), approved)
    assert speech.status is Status.REVIEWED


async def test_a_summary_that_is_not_drawn_yet_is_not_approved(newcomer, monkeypatch):
    newcomer.import_files([write(story(3, 30))])
    ready, previews = Event(), newcomer.previews
    monkeypatch.setattr(
        newcomer, "previews", lambda *what, **how: ready.wait(30) and previews(*what, **how)
    )
    async with sitting(newcomer) as ui:
        for keys in (["p", "enter"], ["j", "p", "enter"]):  # With no preview, and with an old one.
            ready.clear()
            await ui.press(*keys)
            assert "not on screen yet" in ui.text and ui.speech.status is Status.IN_PROGRESS
            ready.set()
            await ui.previews()
        await ui.press("enter")
    assert "Bus 1" in newcomer.speech("a").approved_summary


async def test_no_summary_is_offered_once_every_suggestion_is_rejected(ann):
    for n in screen.insight(ann, ann.speech("demo-33")).prediction.picks:
        ann.label("demo-33", n, "negative")
    async with sitting(ann, "demo-33") as ui:
        await ui.previews()
        assert "▸" not in ui.text
        await ui.press("enter")
    speech = ann.speech("demo-33")
    assert (speech.status, speech.approved_summary) == (Status.REVIEWED, "")


@pytest.mark.parametrize(("sentences", "size"), [(9, (80, 24)), (60, (80, 24)), (3, (80, 7))])
async def test_every_word_is_shown_before_it_is_approved(newcomer, sentences, size):
    newcomer.import_files([write(story(sentences, sentences * 9))])
    for n in range(1, sentences + 1):
        newcomer.label("a", n, "positive")
    async with sitting(newcomer, size=size) as ui:
        await ui.previews()
        seen = set(ui.text.partition("▸ From labels")[2].split())
        for presses in range(1, 6):  # noqa: B007
            await ui.press("enter")
            if approved := newcomer.speech("a").approved_summary:
                break
            seen.update(ui.text.split())
    assert len(approved.split()) == sentences * 8 and set(approved.split()) <= seen
    assert (presses == 1) == (sentences == 9)


async def test_an_exclusion_names_the_copies(newcomer):
    newcomer.import_files([write(*(story(2, 9) | {"id": id} for id in ("one", "two", "three")))])
    async with sitting(newcomer, "two") as ui:
        await ui.press("X")
        assert "So are its copies (2): one, three" in ui.text


async def test_an_import_says_how_it_read_and_an_export_what_it_left_out(newcomer):
    newcomer.import_files([write(story(2, 9))], split="test")
    Path("more.csv").write_text(
        "id,body\nb,Bus 0 leaves from stop 0 on weekdays. Bus 1 leaves from stop 7 on weekdays.\n"
    )
    async with sitting(newcomer) as ui:
        await ui.answer("i", "more.csv")
        await ui.until("Speeches imported: 1")
        await ui.until("more.csv: csv")
        await ui.press("e", "enter")
        await ui.until("Speeches exported: 1")
        await ui.until("dev or test")


@pytest.mark.parametrize("replaced", [False, True])
async def test_an_edit_is_refused_once_the_database_has_gone(ann, trained_demo, replaced):
    async with sitting(ann, "demo-01") as ui:
        await ui.previews()
        Path(ann.database.location).unlink()
        if replaced:
            shutil.copy(trained_demo, ann.database.location)
        await ui.press("home", "p")
        assert "✗" in ui.text and " 1*●" not in ui.text and ui.speech.status is Status.UNREVIEWED
        for key in ["enter", *"uX]>HAd/TCv"]:
            await ui.press(key)
            await ui.press("escape")
        await ui.answer("L", "9")
        assert "✗" in ui.text and (ui.speech.id, ui.speech.limit) == ("demo-01", 50)
        await ui.press("escape")
        ui.send("q")
        await ui.until(lambda: ui.app.return_code == 0)
