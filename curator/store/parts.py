"""Where the text of a cut or joined speech comes from, and how cells are seen from there.

A cell on some text stays with the speech that was imported with that text, at its offsets there.
Cutting and joining speeches therefore copy no label, and undoing or merging one has one place to
change.
"""

from collections.abc import Callable, Iterable, Sequence

from curator.records import Span
from curator.store.cells import Cell, Elsewhere, Part


def between(parts: Iterable[Part], start: int, end: int, at: int = 0) -> tuple[Part, ...]:
    """The parts that make up characters `start` to `end` of a speech, moved to begin at `at`."""
    found = []
    for part in parts:
        first, last = max(start, part.at), min(end, part.here.end)
        if first < last:
            shift = part.start - part.at
            found.append(Part(part.subject, first + shift, last + shift, first - start + at))
    return tuple(found)


def seen_in(parts: Sequence[Part], part: Part, cell: Cell) -> Cell | None:
    """A cell of the part's subject at the speech's offsets, if it lies on that part."""

    def link(of: int | Elsewhere) -> int | Elsewhere:
        subject, offset = there = Elsewhere(part.subject, of) if isinstance(of, int) else of
        holders = (p for p in parts if p.subject == subject and p.start <= offset < p.end)
        return next((offset - p.start + p.at for p in holders), there)

    return clipped(cell, Span(part.start, part.end), part.at - part.start, link)


def stored_in(parts: Sequence[Part], part: Part, cell: Cell) -> Cell | None:
    """The reverse of `seen_in`."""

    def link(of: int | Elsewhere) -> int | Elsewhere:
        if isinstance(of, Elsewhere):
            return of
        ((subject, offset, _, _),) = between(parts, of, of + 1)
        return offset if subject == part.subject else Elsewhere(subject, offset)

    return clipped(cell, part.here, part.start - part.at, link)


def clipped(
    cell: Cell,
    window: Span,
    shift: int = 0,
    link: Callable[[int | Elsewhere], int | Elsewhere] = lambda of: of,
) -> Cell | None:
    """What lies of a cell within a window, moved along by `shift`."""

    def place(start: int, end: int) -> list[Span]:
        start, end = max(start, window.start), min(end, window.end)
        return [Span(start + shift, end + shift)] if start < end else []

    left = place(cell.key.start, cell.key.end)
    return cell.moved(left[0], place, link) if left else None
