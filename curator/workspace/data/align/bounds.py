"""Cutting and joining passages, so that each entry's sentences are one speech."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from curator.records import Speech, Status
from curator.store.cells import ALIGNED, Hold
from curator.store.database import Transaction
from curator.store.log import Action, Kind, Writes
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.text import rules
from curator.workspace.review import cut_and_join
from curator.workspace.review.cell_writes import hold_writes
from curator.workspace.review.edit import Edit

Place = tuple[str, int]
"""A sentence, by the id of its passage and its number there before any cut."""

_COURTESY = "It only opens or closes a turn."


class UncutPassage(NamedTuple):
    """As it was before any cut."""

    stored: Stored
    speech: Speech


class Bounds:
    """Records its cuts and joins as one undo step. Refreshing the `subjects` is for the caller."""

    def __init__(
        self, tx: Transaction, passages: Mapping[str, UncutPassage], reviewer: str, step: str
    ) -> None:
        self._tx, self._passages, self._reviewer, self._step = tx, passages, reviewer, step
        self.holders: dict[Place, str] = {}
        """The speech that each sentence of those passages is in afterwards."""
        self.subjects: set[str] = set()

    def make(self, wanted: Iterable[Sequence[Place]]) -> None:
        """Runs of sentences that overlap become one speech."""
        runs = _merged(wanted)
        ends: dict[str, set[int]] = defaultdict(set)
        for run in runs:
            for id, _ in run:
                ends[id].add(len(self._passages[id].speech.sentences))
            ends[run[0][0]].add(run[0][1] - 1)
            ends[run[-1][0]].add(run[-1][1])
        used = {place for run in runs for place in run}
        for id, own in ends.items():
            # An entry is about one occasion, though the same words were spoken on another.
            if len(self._tx.speeches.copies(self._passages[id].stored)) > 1:
                cut_and_join.set_apart(edit := self._editing(id))
                self._record(Kind.ALIGN, edit)
            self._cut(id, sorted(own | {0}), used)
        for run in runs:
            first, *others = dict.fromkeys(self.holders[place] for place in run)
            for other in others:
                edit = self._editing(first)
                cut_and_join.join(edit, self._tx.speeches.one(other))
                self._record(Kind.JOIN_SPEECHES, edit)
            self.holders |= dict.fromkeys(run, first)

    def _cut(self, id: str, ends: Sequence[int], used: Collection[Place]) -> None:
        """Cut a passage after each of these sentences. They run from 0 to its last."""
        piece = id
        for start, end in pairwise(ends):
            self.holders |= {(id, n): piece for n in range(start + 1, end + 1)}
            size, is_used = end - start, (id, end) in used
            if end < ends[-1]:
                cut_and_join.cut(edit := self._editing(piece), size)
                # In the same action, since a merge may undo the cut and give back the text.
                edit.writes |= {} if is_used else _left_over(edit, size)
                self._record(Kind.CUT_SPEECH, edit, size)
                piece = edit.detail
            elif not is_used:
                edit = self._editing(piece)
                edit.writes = _left_over(edit, size)
                self._record(Kind.ALIGN, edit)

    def _editing(self, id: str) -> Edit:
        stored = self._tx.speeches.one(id)
        return Edit(self._tx, stored, resolve(stored).speech)

    def _record(self, kind: Kind, edit: Edit, n: int = 0) -> None:
        action = Action(self._reviewer, kind, edit.stored.id, n, edit.detail, step=self._step)
        self._tx.log.record(action, edit.writes)
        self.subjects.update(address.subject for address in edit.writes)


def _left_over(edit: Edit, size: int) -> Writes:
    """For a piece of `size` sentences that no entry uses. A mere courtesy is excluded."""
    # An empty cell says that aligning made the cut, so the piece stays unreviewed.
    writes = edit.stored.assign(ALIGNED, (), alone=True)
    phrases = rules(edit.speech.language).debate().phrases
    if all(phrases.is_courtesy(sentence.text) for sentence in edit.speech.sentences[:size]):
        writes |= hold_writes(edit.stored, Hold(Status.EXCLUDED, _COURTESY), copies=False)
    return writes


def _merged(wanted: Iterable[Sequence[Place]]) -> list[list[Place]]:
    """Runs that overlap become one. Each run is in speaking order, and so is the merged one."""
    runs: dict[Place, list[Place]] = {}
    for given in wanted:
        run = list(given)
        for other in {id(runs[place]): runs[place] for place in run if place in runs}.values():
            first, second = (other, run) if run[0] in other else (run, other)
            run = list(dict.fromkeys(first + second))
        runs |= dict.fromkeys(run, run)
    return list({id(run): run for run in runs.values()}.values())
