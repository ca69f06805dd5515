"""kill -9 at random moments of edits, imports, retrains, merges and exports.

Each victim is forked from this process, which has loaded everything, so that the kills land in the
work and not in Python's start-up. A victim acknowledges each step once its call has returned.
"""

import multiprocessing
import random
import signal
from collections import Counter, defaultdict
from itertools import count
from time import monotonic

from curator.workspace import Workspace
from tests.workspace.office import records

MODEL = "reg-manual"
_SPEECHES, _BATCH, _EDITS = 40, 30, 20
_KILLS_A_DATABASE = 24
_FORK = multiprocessing.get_context("fork")


def votes_of(workspace):
    return {
        (vote.reviewer, speech.id, s.n): vote.mark.label
        for speech in workspace.speeches()
        for s in speech.sentences
        for vote in s.votes
    }


def random_labels(rng, size, speeches=_SPEECHES):
    return [
        (f"s{rng.randrange(speeches)}", rng.randint(1, 5), rng.choice(["positive", "negative"]))
        for _ in range(size)
    ]


class Trial:
    """A database and what it must hold. A job yields its steps, and is told how many returned."""

    def __init__(self, office, rng):
        self.office, self.rng, self.numbers = office, rng, count()
        self.workspace = office.start(*records(_SPEECHES))
        self.workspace.retrain(MODEL)
        self.speeches, self.edits, self.votes = _SPEECHES, 0, {}

    def edit(self):
        labels = random_labels(self.rng, _EDITS)
        done = yield [lambda w, each=each: w.label(*each) for each in labels]
        stored = self.workspace.status().edits - self.edits
        assert stored in (done, done + 1), "an acknowledged edit was lost"
        self._expect("ann", labels[:stored])

    def import_(self):
        path = self._new_file()
        done = yield [lambda w: w.import_files([path])]
        self._all_or_nothing(done)

    def first_import(self):
        path, new = self._new_file(), self.office.empty()
        done = yield [lambda _: new.import_files([path])]
        with new:
            assert new.status().speeches == _BATCH if new.exists() else not done, "a half import"
            new.import_files([path])
            assert new.check() == []

    def retrain(self):
        before = len(self.workspace.runs())
        done = yield [lambda w: w.retrain(MODEL)]
        assert len(self.workspace.runs()) - before in (done, 1), "an acknowledged run was lost"
        self.workspace.use_run(self.workspace.run().number)  # Its weights must load.

    def merge(self):
        name, labels = f"colleague {next(self.numbers)}", random_labels(self.rng, 5)
        with self.office.open(self.office.path(".sqlite"), name) as other:
            other.import_files([self.office.file(*records(_SPEECHES)), self._new_file()])
            for label in labels:
                other.label(*label)
        done = yield [lambda w: w.merge(other.database.location)]
        if self._all_or_nothing(done):
            self._expect(name, labels)

    def export(self):
        suffix = self.rng.choice([".jsonl", ".csv"])
        path, whole = self.office.path(suffix), self.workspace.export(self.office.path(suffix))
        done = yield [lambda w: w.export(path)]
        if done or path.exists():
            assert path.read_bytes() == whole.path.read_bytes(), "a partial export"

    def verify(self):
        status = self.workspace.status()
        assert (status.speeches, status.edits) == (self.speeches, self.edits)
        assert votes_of(self.workspace) == self.votes, "an acknowledged edit was lost"
        assert self.workspace.check() == []

    def _new_file(self):
        return self.office.file(*records(_BATCH, f"batch{next(self.numbers)}-"))

    def _all_or_nothing(self, done):
        added = self.workspace.status().speeches - self.speeches
        assert added in (done * _BATCH, _BATCH), "a half import or merge"
        self.speeches += added
        return added

    def _expect(self, reviewer, labels):
        self.edits += len(labels)
        self.votes |= {(reviewer, id, n): label for id, n, label in labels}


JOBS = (Trial.edit, Trial.import_, Trial.retrain, Trial.merge, Trial.export, Trial.first_import)


def _work(location, steps, done):
    with Workspace(location, "ann") as workspace:
        for step in steps:
            step(workspace)
            done.value += 1


def _attempt(trial, job, delay):
    """Returns whether the kill came before the job was done, and the seconds that it ran."""
    script, done = job(trial), _FORK.RawValue("i", 0)
    steps = next(script)
    trial.workspace.close()  # A connection must not cross a fork.
    victim = _FORK.Process(target=_work, args=(trial.workspace.database.location, steps, done))
    victim.start()
    started = monotonic()
    victim.join(delay)
    victim.kill()
    victim.join()
    seconds = monotonic() - started
    assert victim.exitcode in (0, -signal.SIGKILL), "the work failed"
    with trial.workspace.database.writing(announce=False):
        pass  # A server may still be committing what the victim sent last.
    try:
        script.send(done.value)
    except StopIteration:
        trial.verify()
    return done.value < len(steps), seconds


def run(office, kills, seed=0):
    """Returns the number of kills that landed in each job."""
    rng, landed, lasts = random.Random(seed), Counter(), defaultdict(lambda: None)
    for turn in range(kills):
        if turn % _KILLS_A_DATABASE == 0:
            trial = Trial(office, rng)
        job, killed = JOBS[turn % len(JOBS)], False
        while not killed:  # The first attempt at a job runs to its end, and so times it.
            killed, seconds = _attempt(trial, job, lasts[job] and rng.uniform(0, lasts[job]))
            lasts[job] = 1.1 * (lasts[job] if killed else seconds)
        landed[job.__name__.strip("_").replace("_", " ")] += 1
    return landed
