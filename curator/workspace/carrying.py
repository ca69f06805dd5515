"""Carrying reviewers' work from one version of an imported speech to another.

The log's changes are copied under their own action ids, with offsets moved. So undo and merging
treat the copy as the edit that it is.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from curator.records import Label, Span
from curator.store.log import Change
from curator.store.stored import Stored


class _Changed(Exception):
    """The text at this place is not in the new version."""


class Carrier:
    def __init__(self, old: Stored, new: Stored) -> None:
        self._old, self._new = old, new
        before, after = old.imported, new.imported
        self._moves: list[tuple[Span, int]] = []
        """Unchanged stretches of the old text, each with how far it has moved."""
        if before.text == after.text:
            self._moves.append((Span(0, len(before.text)), 0))
        else:
            was, now = ([s.text for s in speech.sentences] for speech in (before, after))
            for i, j, size in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks():
                pairs = zip(
                    before.sentences[i : i + size], after.sentences[j : j + size], strict=True
                )
                self._moves += [(Span(a.start, a.end), b.start - a.start) for a, b in pairs]
        source = old.shared("source")
        self._tail = source["end"] if source and source["tail"] else len(before.text)

    def changes(self, changes: Iterable[Change]) -> list[Change]:
        carried = []
        for change in changes:
            try:
                key, value = self._cell(change.address.key, change.value)
            except _Changed:
                continue
            address = self._new.address(key, change.address.owner)
            carried.append(replace(change, address=address, value=value))
        return carried

    def left_behind(self) -> list[str]:
        """A line for each edit that has no place in the new version."""
        lines, text = [], self._old.imported.text
        cells = list(self._old.cells.items())
        for owner, value in self._old.acceptances().items():
            cells += [
                ((owner, f"mark {a} {b}"), mark)
                for a, b, *mark in value["layer"]
                if mark[0] != Label.NEGATIVE and (owner, f"mark {a} {b}") not in self._old.cells
            ]
        for (owner, key), value in cells:
            try:
                self._cell(key, value)
            except _Changed:
                kind, *offsets = key.split()
                start = int(offsets[0]) if offsets else value["end"]
                what = f"the label {value[0]}" if kind in ("mark", "ruling") else _NAMES[kind]
                by = f" by {owner}" if owner else ""
                lines.append(f"{self._old.id}: {what}{by} at “{text[start : start + 30]}”")
        return lines

    def _cell(self, key: str, value: Any) -> tuple[str, Any]:
        kind, *numbers = key.split()
        if kind == "boundary":
            return f"{kind} {self._offset(int(numbers[0]))}", value
        if numbers:
            start, end = self._span(*map(int, numbers))
            key = f"{kind} {start} {end}"
        if value is None:
            return key, None
        if kind in ("mark", "ruling"):
            return key, self._mark(value)
        if kind == "kept":
            return key, [list(self._span(*span)) for span in value]
        if kind == "source":
            return key, value | {"end": self._end(value["end"])}
        if kind == "accepted":
            return key, value | {"layer": self._layer(value["layer"])}
        return key, value

    def _layer(self, layer: Sequence[Sequence[Any]]) -> list[list[Any]]:
        carried = []
        for start, end, *mark in layer:
            try:
                carried.append([*self._span(start, end), *self._mark(mark)])
            except _Changed:
                continue
        return carried

    def _mark(self, value: Sequence[Any]) -> list[Any]:
        label, of, *rest = value
        try:
            return [label, None if of is None else self._offset(of), *rest]
        except _Changed:
            return [Label.POSITIVE.value, None, *rest]  # What it repeated is gone.

    def _span(self, start: int, end: int) -> Span:
        moved = Span(self._offset(start), self._offset(end - 1) + 1)
        before, after = self._old.imported.text[start:end], self._new.imported.text[slice(*moved)]
        if end <= self._tail and before.split() != after.split():
            raise _Changed
        return moved

    def _end(self, end: int) -> int:
        """Where a cut or joined source now stops."""
        if end == len(self._old.imported.text):
            return len(self._new.imported.text)
        earlier = [(span, shift) for span, shift in self._moves if span.start < end]
        if earlier and end <= earlier[-1][0].end:
            return end + earlier[-1][1]
        # The last sentence before the cut has changed, but the first after it may not have.
        for span, shift in self._moves[len(earlier) :][:1]:
            if not self._old.imported.text[end : span.start].strip():
                return len(self._new.imported.text[: span.start + shift].rstrip())
        raise _Changed

    def _offset(self, offset: int) -> int:
        if offset >= self._tail:
            return offset - self._tail + self._end(self._tail)
        i = bisect_right(self._moves, offset, key=lambda move: move[0].start) - 1
        if i < 0 or offset >= self._moves[i][0].end:
            raise _Changed
        return offset + self._moves[i][1]


_NAMES = {"kept": "the kept segments", "boundary": "a sentence boundary", "source": "the cut"}
