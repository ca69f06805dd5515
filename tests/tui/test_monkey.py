"""Seeded random keys and clicks. MONKEY_SEED and MONKEY_EVENTS choose another run."""

import os
import random
from concurrent.futures import Future

import pytest

from curator.records import CuratorError
from curator.tui.app import CuratorApp
from curator.workspace import Kind, Workspace
from curator.workspace.screen import parse
from curator.workspace.workers import Jobs
from tests.shared_data import TRAINING, needs_data
from tests.tui.sitting import sitting

SEED = int(os.environ.get("MONKEY_SEED", "0"))
EVENTS = int(os.environ.get("MONKEY_EVENTS", "2000" if os.environ.get("CI") else "150"))
SIZES = [(80, 24), (80, 24), (120, 30), (40, 10)]
TYPED = [
    *"0123456789ae /[,予算。〔〕ｐ　",
    "backspace",
    "left",
    "home",
    "ctrl+u",
    "ctrl+k",
    "ctrl+z",
    "up",
    "shift+down",
    "ctrl+x",
    "ctrl+v",
]
TOUR = [
    ["home", "p", "c", "enter", "J", "C", "M"],
    ["w", "予", "enter"],
    ["s", "j", "enter", "escape"],
    ["H", "j", "escape"],
    ["/", "予", "escape", "y", "W", "予", "enter"],
]
"""Woven in among the random bursts, so that even a short run has edits of each kind to undo."""


class IdleJobs(Jobs):
    """Starts no process. So nothing is imported from, or exported to, a path typed at random."""

    def __init__(self, workspace):
        super().__init__(workspace)
        self._workspace = workspace

    def submit(self, pool, job, *args, **kwargs):
        outcome = Future()
        if job is parse:
            outcome.set_result(parse(self._workspace, *args))
        elif "progress" in kwargs:
            outcome.set_exception(CuratorError("No job runs in this test."))
        return outcome


def links(ui):
    """Where something can be clicked."""
    found = []
    for y, strip in enumerate(ui.strips):
        x = 0
        for segment in strip:
            found += [(x, y)] * bool(segment.style and "action" in segment.style.meta)
            x += segment.cell_length
    return found


def burst(ui, chance):
    """Some events that arrive at once, mostly ones that the screen in front knows."""
    screen, size = ui.app.screen, ui.app.size
    if chance.random() < 0.25:
        anywhere = [(chance.randrange(size.width), chance.randrange(size.height))]
        return [chance.choice(chance.choice([anywhere, links(ui) or anywhere]))] * chance.randint(
            1, 3
        )
    pool = [chance.choice(key.keys.split()) for key in screen.KEYS]
    if screen is ui.app.review:
        pool += ["enter", "p", "j", "tab", "space"] * 2
    else:
        pool += ["enter", "escape", *chance.sample(TYPED, 6 if screen.focused else 1)]
    return chance.choices(pool, k=chance.randint(1, 4))


async def back_to_review(ui):
    while ui.app.screen is not ui.app.review:
        await ui.press("escape")


@pytest.fixture(params=["ann", "editor", pytest.param("ntcir14", marks=needs_data)])
def workspace(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param != "ntcir14":
        yield request.getfixturevalue(request.param)
        return
    with Workspace(tmp_path / "ntcir.sqlite", "ann") as ntcir:
        ntcir.import_files([TRAINING])
        yield ntcir


async def test_random_keys_and_clicks_raise_nothing_and_are_all_undone(workspace, monkeypatch):
    monkeypatch.setattr(CuratorApp, "action_quit", lambda app: None)
    with Workspace(workspace.database.location, "bob") as bob:
        for entry in bob.queue(4):  # For disputes to adjudicate.
            if bob.speech(entry.id).sentences:
                bob.label(entry.id, 1, "negative")
    first = workspace.export("first.jsonl").path.read_bytes()
    chance, sent, screens = random.Random(SEED), [], set()

    async with sitting(workspace, lang=["en", "ja"][SEED % 2], jobs=IdleJobs) as ui:
        ui.app.screen_change_signal.subscribe(
            ui.app, lambda screen: screens.add(type(screen).__name__), immediate=True
        )
        for tour in TOUR:
            await back_to_review(ui)
            fresh = workspace.queue(9) or workspace.find(limit=9)  # All may be accepted by now.
            await ui.press("g", *fresh[-1].id, "enter")
            await back_to_review(ui)
            await ui.press(*tour)
            goal = len(sent) + EVENTS // len(TOUR)
            while len(sent) < goal:
                events = burst(ui, chance)
                print(type(ui.app.screen).__name__, ui.speech.id, ui.n, events)  # Shown on failure.
                sent += events
                await ui.press(*events)
                if chance.random() < 0.02:
                    await ui.pilot.resize_terminal(*chance.choice(SIZES))
        await back_to_review(ui)
        assert ui.app.return_code is None

    assert workspace.check() == []
    assert list(iter(workspace.undo, None))
    with workspace.database.reading() as tx:  # Random keys have undone some already.
        undone = {edit.kind for edit in tx.log.actions() if edit.undone}
    assert screens >= {"Prompt", "CutChooser", "Editor", "HistoryScreen", "SearchScreen"}
    assert undone >= {Kind.LABEL, Kind.CUT_SENTENCE, Kind.JOIN_SENTENCES, Kind.REFERENCE}
    assert undone >= {Kind.CUT_SPEECH, Kind.JOIN_SPEECHES, Kind.TOPIC, Kind.FOR_PRINT}
    assert workspace.export("last.jsonl").path.read_bytes() == first
    assert workspace.check() == []
