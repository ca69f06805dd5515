"""Where the text of a cut or joined speech comes from, and how cells are seen from there.

A cell on some text stays with the speech that was imported with that text, at its offsets there.
Cutting and joining speeches therefore copy no label, and undoing or merging one has one place to
change. A link to a sentence of another imported speech is `[subject, offset]`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from curator.records import Span

Cell = tuple[str, Any]
"""A key, such as `mark 0 31`, and its value."""


class Part(NamedTuple):
    """Characters `start` to `end` of a subject's text, which stand at offset `at` of a speech."""

    subject: str
    start: int
    end: int
    at: int

    @property
    def here(self) -> Span:
        return Span(self.at, self.at + self.end - self.start)

    def overlaps(self, other: "Part") -> bool:
        return self.subject == other.subject and self.start < other.end and other.start < self.end


def between(parts: Iterable[Part], start: int, end: int, at: int = 0) -> tuple[Part, ...]:
    """The parts of some of a speech's text, once that stands at offset `at`."""
    found = []
    for part in parts:
        first, last = max(start, part.at), min(end, part.here.end)
        if first < last:
            shift = part.start - part.at
            found.append(Part(part.subject, first + shift, last + shift, first - start + at))
    return tuple(found)


def is_placed(key: str) -> bool:
    """Whether a cell lies on text, or else concerns a whole speech."""
    return " " in key


def width(key: str) -> int:
    offsets = [int(offset) for offset in key.split()[1:]]
    return offsets[-1] - offsets[0] if offsets else 0


def seen_in(parts: Sequence[Part], part: Part, cell: Cell) -> Cell | None:
    """A cell of the part's subject at the speech's offsets, if it lies on that part."""

    def link(of: Any) -> Any:
        subject, offset = (part.subject, of) if isinstance(of, int) else of
        holders = (p for p in parts if p.subject == subject and p.start <= offset < p.end)
        return next((offset - p.start + p.at for p in holders), [subject, offset])

    return clipped(cell, Span(part.start, part.end), part.at - part.start, link)


def stored_in(parts: Sequence[Part], part: Part, cell: Cell) -> Cell | None:
    """The reverse of `seen_in`."""

    def link(of: Any) -> Any:
        if not isinstance(of, int):
            return of
        ((subject, offset, _, _),) = between(parts, of, of + 1)
        return offset if subject == part.subject else [subject, offset]

    return clipped(cell, part.here, part.start - part.at, link)


def clipped(
    cell: Cell, window: Span, shift: int = 0, link: Callable[[Any], Any] = lambda of: of
) -> Cell | None:
    """What lies of a cell within a window, moved along by `shift`."""

    def place(start: int, end: int) -> list[Span]:
        start, end = max(start, window.start), min(end, window.end)
        return [Span(start + shift, end + shift)] if start < end else []

    kind, *offsets = cell[0].split()
    start, end = int(offsets[0]), int(offsets[-1]) + (len(offsets) == 1)
    if not (left := place(start, end)):
        return None
    key = " ".join([kind, *map(str, left[0][: len(offsets)])])
    return key, moved(kind, cell[1], place, link)


def moved(
    kind: str, value: Any, place: Callable[[int, int], list[Span]], link: Callable[[Any], Any]
) -> Any:
    """A cell's value with its spans and links elsewhere. `place` gives what is left of a span."""

    def mark(label: str, of: Any, *rest: Any) -> list[Any]:
        return [label, None if of is None else link(of), *rest]

    if value is None or kind == "boundary":
        return value
    if kind == "kept":
        return value | {"spans": [list(to) for span in value["spans"] for to in place(*span)]}
    if kind == "accepted":
        layer = [[*to, *mark(*rest)] for a, b, *rest in value["layer"] for to in place(a, b)]
        return value | {"layer": layer}
    return mark(*value)
