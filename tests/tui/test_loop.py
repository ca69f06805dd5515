import json
import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest

from curator import summarising
from curator.records import Label
from curator.store.recent import Recent
from curator.workspace import Filter, screen
from curator.workspace.review import preview
from curator.workspace.runs import predictions
from tests.tui.sitting import marks, sitting, write

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")

ANIMALS = ["owls", "foxes", "bees", "crabs", "moles", "swans", "toads", "wasps", "hares", "seals"]
ABSTRACTS = [
    {
        "id": name,
        "text": f"Many people have written about {name} over the last hundred years. "
        f"We show that {name} remember distant places much better after a long sleep. "
        "Our code and all of the data are open to anyone who asks.",
        "summary": f"{name} remember distant places better after sleep",
    }
    for name in ANIMALS
]


async def test_from_no_database_to_an_export(newcomer):
    write(*ABSTRACTS)
    async with sitting(newcomer) as ui:
        assert "There are no speeches" in ui.text
        await ui.answer("i", "nowhere.csv")
        await ui.until("✗")
        assert not newcomer.exists()
        await ui.press("ctrl+u", *"spe*.jsonl")
        await ui.press("enter")
        await ui.until("Speeches imported: 10")

        id = ui.speech.id
        await ui.press("end", "p", "t", "k", "n", "u")
        assert "Training" in ui.text and marks(newcomer, id) == "npp"
        await ui.until("Trained forests")
        await ui.until(lambda: ui.app.review.previews and ui.app.review.previews[1].summary)
        assert newcomer.runs()[0].reviewed and (ui.speech.id, ui.n) == (id, 2)

        await ui.press("m", "j", "j", "enter")
        await ui.until("Trained priorsum")
        await ui.until(lambda: ui.app.review.state.has_priors)
        await ui.press("P")
        await ui.until(lambda: ui.app.review.state.phrases.get(2))
        await ui.press("d")
        await ui.until("priorsum")
        await ui.press("r", "j", "enter")
        await ui.until("Run 1 is now in use")
        assert newcomer.status().run.model == "forests"

        await ui.press("escape", "enter", "e")
        await ui.press("tab", "right")
        await ui.press("enter")
        await ui.until("Speeches exported: 1")
    (line,) = next(Path("exports").glob("*.jsonl")).read_text().splitlines()
    assert [s["label"] for s in json.loads(line)["sentences"]] == [
        "negative",
        "positive",
        "positive",
    ]


async def test_an_export_goes_on_behind_the_review_and_overwrites_nothing(ann):
    Path("mine.jsonl").write_text("mine")
    async with sitting(ann, "demo-01") as ui:
        await ui.press("e", "tab", "tab", "tab", *"mine.jsonl", "enter", "escape", "home", "p")
        assert "Exporting" in ui.text and marks(ann, "demo-01")[0] == "p"
        await ui.until("✗")
    assert Path("mine.jsonl").read_text() == "mine"


async def test_the_screen_finishes_the_scoring_that_a_retrain_left(ann, monkeypatch):
    monkeypatch.setattr(predictions, "_HEAD", 2)
    monkeypatch.setattr(predictions, "_SLICE", 4)
    screen.retrain_ahead(ann, "lead", Filter())
    assert screen.is_scoring(ann)
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "p")
        await ui.until(lambda: not screen.is_scoring(ann))
    with ann.database.reading() as tx:
        assert not tx.listing.unscored(ann.run())
    assert marks(ann, "demo-01")[0] == "p"


async def test_a_crashed_training_leaves_the_screen_and_the_model_working(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("t")
        for process in ui.app.jobs.general._spawner.started:
            process.kill()
        await ui.until("The job failed")
        await ui.press("home", "p")
        assert marks(ann, "demo-01")[0] == "p" and ui.app.review.state.insight.prediction


async def test_a_preview_follows_an_edit_once_its_sentence_is_parsed(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("end", "n", "k", "k", "k", "c", "enter", "p")
        await ui.until("parsing…")
        await ui.until(lambda: "parsing…" not in ui.text)
        assert "気分" in ui.text.split("From labels")[1].split("From model")[0]


def living(session):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, own, *_ = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        found += [path.parent.name] * (int(own) == session and state != "Z")
    return found


@on_linux
@pytest.mark.parametrize("ending", ["quit", "terminate", "hang up", "kill"])
def test_a_shown_label_survives_and_no_process_is_left(ann, ending):
    from tests.tui.terminal import Terminal

    with Terminal(ann.database.location, "demo-01", NO_COLOR="1") as terminal:
        terminal.until("From labels")
        terminal.press("t")
        terminal.until("Training")
        assert len(living(terminal.process.pid)) > 1
        terminal.press("g1\rp")
        terminal.until(r" 1\*●")
        if ending == "quit":
            assert terminal.quit() == 0 and not re.search("Traceback|Warning", terminal.text)
        elif ending == "terminate":
            terminal.process.terminate()
            assert terminal.wait() == 128 + signal.SIGTERM and "Traceback" not in terminal.text
            own_screen, no_mouse, cursor = b"\x1b[?1049l", b"\x1b[?1000l", b"\x1b[?25h"
            assert all(code in terminal.raw for code in (own_screen, no_mouse, cursor))
        elif ending == "hang up":
            terminal.hang_up()
        else:
            terminal.stall()
            os.kill(terminal.process.pid, signal.SIGKILL)
        for _ in range(600):
            if not (left := living(terminal.process.pid)):
                break
            time.sleep(0.05)
    assert not left and ann.speech("demo-01").sentences[0].label is Label.POSITIVE


async def test_the_next_speechs_preview_is_made_before_it_is_opened(ann, monkeypatch):
    summarised, summarise = [], summarising.summarise

    def watched(source, *rest):
        made = summarise(source, *rest)
        summarised.append(source)
        return made

    monkeypatch.setattr(preview, "summarise", watched)
    monkeypatch.setattr(preview, "_previews", Recent(8))
    async with sitting(ann, "demo-01") as ui:
        coming = ann.speech(screen.upcoming(ann, ui.speech.id).id)
        await ui.until(lambda: coming.source in summarised)
        await ui.press("enter")
        await ui.until(lambda: ui.speech == coming and ui.app.review.previews)
    assert summarised.count(coming.source) == 1
