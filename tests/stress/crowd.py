"""Many processes editing the same speeches during retrains and a large import."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from time import monotonic

from curator.workspace import Workspace
from tests.stress.kills import MODEL, random_labels, votes_of
from tests.workspace.office import records

_SPEECHES, _SENTENCES_A_SPEECH = 100, 20
_FORK = multiprocessing.get_context("fork")
_storing, _finished = _FORK.Event(), _FORK.Event()


@dataclass(frozen=True)
class Figures:
    stored: int
    retrains: int
    median_seconds: float
    longest_seconds: float


def _edit(location, reviewer, labels):
    """Half of the edits wait for the import to start storing, so that they surely meet it."""
    seconds = []
    with Workspace(location, reviewer) as workspace:
        for turn, label in enumerate(labels):
            if turn == len(labels) // 2:
                _storing.wait()
            started = monotonic()
            workspace.label(*label)
            seconds.append(monotonic() - started)
    return seconds


def _import(location, path):
    try:
        with Workspace(location, "importer") as workspace:
            workspace.import_files(
                [path], split="test", progress=lambda step, _: step == "Storing" and _storing.set()
            )
    finally:
        _storing.set()


def _retrain(location):
    with Workspace(location, "trainer") as workspace:
        workspace.retrain(MODEL)
        while not _finished.wait(1):
            workspace.retrain(MODEL)


def run(office, editors, edits, sentences, seed=0):
    """An error in any process, such as one about a lock, is raised here."""
    rng = random.Random(seed)
    plans = {f"editor {i}": random_labels(rng, edits, _SPEECHES) for i in range(editors)}
    path = office.file(*records(sentences // _SENTENCES_A_SPEECH, "big", _SENTENCES_A_SPEECH))
    with office.start(*records(_SPEECHES)) as workspace:
        location, before = workspace.database.location, workspace.status().sentences
    _storing.clear()
    _finished.clear()
    with ProcessPoolExecutor(editors + 2, _FORK) as pool:
        training, importing = pool.submit(_retrain, location), pool.submit(_import, location, path)
        editing = [pool.submit(_edit, location, *plan) for plan in plans.items()]
        try:
            seconds = sorted(each for editor in editing for each in editor.result())
            importing.result()
        finally:
            _finished.set()
        training.result()

    with workspace:
        status = workspace.status()
        assert (status.edits, status.sentences) == (editors * edits, before + sentences)
        assert votes_of(workspace) == {
            (name, id, n): label for name, plan in plans.items() for id, n, label in plan
        }
        assert workspace.check() == []
    return Figures(status.edits, status.run.number, seconds[len(seconds) // 2], seconds[-1])
