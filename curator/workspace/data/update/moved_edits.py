"""Moving reviewers' work from one version of an imported speech to another.

The log's changes are copied under their own action ids, with offsets moved. So undo and merging
treat the copy as the edit that it is.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from curator.records import Label, Span, fingerprint
from curator.store.cells import (
    ACCEPTED,
    BOUNDARY,
    KEPT,
    MARK,
    RULING,
    Cell,
    CellKey,
    Elsewhere,
    Extent,
    Field,
    Part,
)
from curator.store.layers import gaps
from curator.store.log import Change, Log
from curator.store.parts import between
from curator.store.stored import Stored
from curator.workspace.data.update.versions import Diff


class _Changed(Exception):
    """The text at this place is not in the new version."""


class EditMover:
    """Finds the place of the old version's cells in the new one."""

    def __init__(self, old: Stored, new: Stored) -> None:
        self._old, self._new = old, new
        self._diff = Diff(old.imported, new.imported)

    def borrow(self) -> Stored:
        """The new version, made up of the old one's parts wherever their text is unchanged.

        That is for a speech that was cut or joined, whose cells other speeches read too.
        """
        before, after = self._old.imported.text, self._new.imported.text
        runs: list[tuple[Span, int]] = []
        for span, by in self._diff.moves:
            if runs and runs[-1][1] == by:
                start, gap = runs[-1][0].start, slice(runs[-1][0].end, span.start)
                if before[gap] == after[gap.start + by : gap.stop + by]:
                    span = Span(start, span.end)
                    runs.pop()
            runs.append((span, by))
        own = replace(self._old, cells={}).parts
        parts = [part for span, by in runs for part in between(own, *span, at=span.start + by)]
        subject = fingerprint(self._new.subject, *map(tuple, parts))
        fresh = gaps(Span(0, len(after)), [part.here for part in parts])
        parts += [Part(subject, *span, span.start) for span in fresh]
        lineage = replace(self._new.lineage, parts=tuple(sorted(parts, key=lambda part: part.at)))
        self._new = replace(self._new, subject=subject, lineage=lineage)
        return self._new

    def changes_cut_off_text(self) -> bool:
        before, after = self._old.imported.text, self._new.imported.text
        end = self._old.extent.end
        return before[end:].split() != after[self._diff.end(end) :].split()

    def changes(
        self,
        log: Log,
        tail: Callable[[Extent], Extent] | None = None,
        end: Callable[[int], int] | None = None,
    ) -> Iterator[Change]:
        """The old version's changes, moved. Text that was joined on keeps its cells where they are.

        `tail` and `end` update those two sides of a cut or join, where the caller knows better.
        """
        old, new = replace(self._old, cells={}), replace(self._new, cells={})
        shared = new.subjects
        for change in log.changes(old.subjects):
            if change.address.key.on_text and change.address.subject in shared:
                continue
            for key, value in old.seen(change.address, change.value):
                if isinstance(value, Extent):
                    stop = (end or self._diff.end)(value.end)
                    value = (tail(value) if tail else value)._replace(end=stop)
                with suppress(_Changed):
                    writes = new.writes(self._cell(Cell(key, value)), change.address.owner)
                    yield from (replace(change, address=a, value=v) for a, v in writes.items())

    def left_behind(self) -> list[str]:
        """A line for each edit that has no place in the new version."""
        old, lines, cells = self._old, [], dict(self._old.cells)
        for by, each in old.acceptances():
            for label in (label for label in each.layer if label.label is not Label.NEGATIVE):
                cells.setdefault((by, CellKey(MARK, label.start, label.end)), label)
        for (owner, key), value in cells.items():
            if key.field not in _NAMES or key.end > old.extent.end:
                continue
            try:
                self._cell(Cell(key, value))
            except _Changed:
                what, by = _NAMES[key.field].format(value), f" by {owner}" if owner else ""
                lines.append(f"{old.id}: {what}{by} at “{old.imported.text[key.start :][:30]}”")
        return lines

    def _cell(self, cell: Cell) -> Cell:
        field, start, end = cell.key
        if not cell.key.on_text:
            return cell
        to = self._stretch(start, end) if field is ACCEPTED else self._span(start, end)
        return cell.moved(to, self._place, self._link)

    def _place(self, start: int, end: int) -> list[Span]:
        """Where a span now lies or, if some of it has changed, its other sentences."""
        with suppress(_Changed):
            return [self._span(start, end)]
        return [Span(max(a, start) + by, min(b, end) + by) for (a, b), by in self._on(start, end)]

    def _on(self, start: int, end: int) -> list[tuple[Span, int]]:
        """The unchanged stretches that overlap a span, each with how far it has moved."""
        return [(at, by) for at, by in self._diff.moves if start < at.end and at.start < end]

    def _link(self, of: int | Elsewhere) -> int | Elsewhere:
        if isinstance(of, Elsewhere):
            return of
        now = self._diff.offset(of)
        return Elsewhere(self._old.subject, of) if now is None else now  # In the old version only.

    def _stretch(self, start: int, end: int) -> Span:
        """Where a run of sentences now lies, even if some of them have changed."""
        if not (kept := self._on(start, end)):
            raise _Changed
        (first, early), (last, late) = kept[0], kept[-1]
        whole = end >= len(self._old.imported.text)
        return Span(
            start and max(start, first.start) + early,
            len(self._new.imported.text) if whole else min(end, last.end) + late,
        )

    def _span(self, start: int, end: int) -> Span:
        now = Span(self._offset(start), self._offset(end - 1) + 1)
        before, after = self._old.imported.text[start:end], self._new.imported.text[slice(*now)]
        if before.split() != after.split():
            raise _Changed
        return now

    def _offset(self, offset: int) -> int:
        if (now := self._diff.offset(offset)) is None:
            raise _Changed
        return now


_NAMES: dict[Field[Any], str] = {
    MARK: "the label {.label}",
    RULING: "the label {.label}",
    KEPT: "the kept segments",
    BOUNDARY: "a sentence boundary",
}
