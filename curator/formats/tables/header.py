"""From the rows of a table to records, wherever its header stands."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from curator.formats import limits
from curator.formats.common import columns, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Record
from curator.formats.tables import spreadsheet
from curator.records import CuratorError

HEADER_ROWS = 30
"""How far down a header is looked for."""
_LONGEST_NAME = 100


class TableRow(NamedTuple):
    cells: Sequence[Any]
    place: str
    merged: bool = False
    """Whether some of its cells are merged with those above."""


def _names(row: TableRow) -> list[str]:
    return ["" if cell is None else str(cell)[:_LONGEST_NAME].strip() for cell in row.cells]


def fit(row: TableRow, file: Input) -> int:
    """How many fields a row would name as the header; 0 without the one that is wanted."""
    assigned = columns.assign(_names(row), file.options.mapping, file.wanted)
    return len(assigned) if columns.has(file.wanted, assigned) else 0


def filled(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    """The rows that are not empty. One that is too wide is refused."""
    for row in rows:
        what = f"{row.place}: the row"
        limits.check(len(row.cells), limits.COLUMNS, what, "cells", "Remove some.")
        if not all(map(values.blank, row.cells)):
            yield row


def headings(top: Sequence[TableRow]) -> str:
    """What seem to be the columns of a table whose header is not known."""
    widest = max((list(filter(None, _names(row))) for row in top), key=len)
    return ", ".join(name[:20] for name in widest[:8])


def no_header(top: Sequence[TableRow], file: Input) -> CuratorError:
    """The error for a table without the wanted column, on its first row of full width."""
    header = max(top, key=lambda row: sum(map(bool, _names(row))))
    if file.wanted == "text" and spreadsheet.is_digest(_names(header)):
        return CuratorError(f"{file.name} is a digest. Bring its changes in with --as-edits.")
    below = top[min(top.index(header) + 1, len(top) - 1)]
    sample = {name: cell for name, cell in zip_longest(_names(header), below.cells) if name}
    return CuratorError(f"{header.place}: {columns.missing(file.wanted, sample, file.has_options)}")


def records(rows: Iterable[TableRow], file: Input) -> Iterator[Record]:
    rest = filled(rows)
    if not (top := list(islice(rest, HEADER_ROWS))):
        return
    header = max(top, key=lambda row: fit(row, file))
    if not fit(header, file):
        raise no_header(top, file)
    if header.place != file.place(1):
        file.note(f"Header: {header.place.removeprefix(file.name + ', ')}")
    names = _distinct(header, file)
    below = top[top.index(header) + 1 :]
    if below and below[0].merged and fit(below[0], file):  # The header takes two rows.
        del below[0]
    for row in chain(below, rest):
        # Tables pasted one below another, or out of a Markdown code block.
        if row.cells == header.cells or row.cells == ["```"]:
            continue
        if not all(map(values.blank, row.cells[len(names) :])):
            raise CuratorError(
                f"{row.place}: more cells than the header's {len(names)}. Name every column, "
                "and put quotes around a cell that holds the separator."
            )
        yield Record(
            {name: cell for name, cell in zip_longest(names, row.cells) if name}, row.place
        )


def _distinct(header: TableRow, file: Input) -> list[str]:
    names = spreadsheet.restored(_names(header))
    used = columns.assign(names, file.options.mapping, file.wanted).values()
    seen = set()
    for i, name in enumerate(names):
        if name in seen and name in used:
            raise CuratorError(f"{header.place}: two columns are called {name}. Rename one.")
        if name and name in seen:
            names[i] = f"{name} ({i + 1})"
        seen.add(name)
    return names
