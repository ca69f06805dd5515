"""What Curator should do, said as simply as possible. It shares only the labellers with it.

Every sentence may be cut in one place, so a label is kept for each half. A reviewer's work is a
stack of snapshots, and a copy of the database knows some moment of each reviewer's stack.
"""

from dataclasses import dataclass, field, replace

from curator import labelling
from curator.records import Language
from tests.samples import speech_of
from tests.workspace.office import record

RECORDS = {id: record(id, 3, limit=12) for id in "ab"}
CUT_AT = 18
"""The characters in a sentence's first three words."""


@dataclass(frozen=True)
class Work:
    labels: dict = field(default_factory=dict)
    accepted: dict = field(default_factory=dict)
    cuts: frozenset = frozenset()
    edits: int = 0

    def label(self, half):
        return self.labels.get(half) or self.accepted.get(half)


def joined(labels):
    return "positive" if "positive" in list(labels) else "negative"


def text_of(halves):
    id, i, _ = halves[0]
    whole = RECORDS[id]["sentences"][i]
    return " ".join((whole[: CUT_AT - 1], whole[CUT_AT:])[side] for _, _, side in halves)


class Copy:
    def __init__(self):
        self.work, self.moments = {}, {}
        self.labeller, self.switches = "coverage", 0

    def sentences(self, id):
        """Each as a list of its halves."""
        cuts = {cut for work in self.work.values() for cut in work.cuts}
        pairs = (((id, i), [(id, i, 0), (id, i, 1)]) for i in range(3))
        return [s for key, two in pairs for s in ([two[:1], two[1:]] if key in cuts else [two])]

    def auto(self, id):
        sentences, given = self.sentences(id), RECORDS[id]
        fields = {"references": (given["summary"],), "language": Language.ENGLISH}
        speech = speech_of(*map(text_of, sentences), limit=given["limit"], **fields)
        marks = labelling.label(speech, self.labeller).marks
        return {half: m.label for s, m in zip(sentences, marks, strict=True) for half in s}

    def seen(self, id, viewer=None):
        """For each sentence: its text, its label, whether that is disputed, and the votes."""
        auto, rows = self.auto(id), []
        for halves in self.sentences(id):
            votes = {
                name: joined(work.label(half) or auto[half] for half in halves)
                for name, work in self.work.items()
                if any(map(work.label, halves))
            }
            lead = sum(1 if label == "positive" else -1 for label in votes.values())
            majority = "positive" if lead > 0 else "negative"
            label = majority if lead else joined(auto[half] for half in halves)
            rows.append(
                (text_of(halves), votes.get(viewer, label), bool(votes) and not lead, votes)
            )
        return rows

    def status(self, id):
        if any((id, 0, 0) in work.accepted for work in self.work.values()):
            return "reviewed"
        begun = any(key[0] == id for w in self.work.values() for key in (*w.labels, *w.cuts))
        return "in-progress" if begun else "unreviewed"

    def relabel(self, labeller):
        self.switches += labeller != self.labeller
        self.labeller = labeller

    def merge(self, other):
        for name, moment in other.moments.items():
            if moment > self.moments.get(name, 0):
                self.work[name], self.moments[name] = other.work[name], moment
        if other.switches > self.switches:
            self.labeller, self.switches = other.labeller, other.switches


class Reviewer:
    def __init__(self, name, copy):
        self.name, self.copy = name, copy
        self.done, self.undone = [Work()], []

    def label(self, id, n, label):
        halves = self.copy.sentences(id)[n - 1]
        self._edit(labels=self.done[-1].labels | dict.fromkeys(halves, label))

    def accept(self, id):
        rows = zip(self.copy.sentences(id), self.copy.seen(id, self.name), strict=True)
        frozen = {half: row[1] for halves, row in rows for half in halves}
        self._edit(accepted=self.done[-1].accepted | frozen)

    def cut(self, id, n):
        self._edit(cuts=self.done[-1].cuts | {self.copy.sentences(id)[n - 1][0][:2]})

    def undo(self):
        return len(self.done) > 1 and self._move(self.done, self.undone)

    def redo(self):
        return bool(self.undone) and self._move(self.undone, self.done)

    def _edit(self, **changes):
        self.undone = [replace(self.done[-1], edits=len(self.done), **changes)]
        self.redo()

    def _move(self, source, target):
        target.append(source.pop())
        self.copy.work[self.name] = self.done[-1]
        self.copy.moments[self.name] = self.copy.moments.get(self.name, 0) + 1
        return True
