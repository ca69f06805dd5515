"""CSV and TSV."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import Any, BinaryIO

from curator.formats import limits
from curator.formats.common.input_file import Input
from curator.formats.interface import Record, WriteOptions
from curator.formats.tables import header, spreadsheet
from curator.formats.tables.header import TableRow
from curator.records import CuratorError, Speech

_SEPARATORS = {",": "comma", "\t": "tab", ";": "semicolon", "|": "bar"}
_TOP_LINES = 100
_HEADING = re.compile(r"[^\s。、.!?][^。、!?]{0,29}")
# A cell that already starts with apostrophes gets one more, so that reading can undo it exactly.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r\n]")


def records(file: Input) -> Iterator[Record]:
    separator = _separator(_first_lines(file), file)
    file.format = "tsv" if separator == "\t" else "csv"
    file.note(f"Separator: {_SEPARATORS[separator]}")
    for record in header.records(_rows(file.lines(), separator, file), file):
        if spreadsheet.is_own(record.fields):
            record = record._replace(fields={k: _unguarded(v) for k, v in record.fields.items()})
        yield record


def is_table(file: Input) -> bool:
    """Whether a file whose name does not say so starts like a table, and not like prose."""
    if file.options.mapping:
        return True
    lines = _first_lines(file)
    separator = _separator(lines, file)
    top = _top(lines, separator, file)
    if any(header.fit(row, file) > 1 for row in top):
        return True
    return (
        len(top) > 1
        and len(top[0].cells) == len(top[1].cells) > 1
        and all(map(_HEADING.fullmatch, top[0].cells))
        and f"{separator} " not in lines[0]
    )


def _first_lines(file: Input) -> list[str]:
    with closing(file.lines()) as lines:
        return [line[: limits.SENTENCE_CHARACTERS] for line in islice(lines, _TOP_LINES)]


def _separator(lines: list[str], file: Input) -> str:
    """The one that gives the header with the most known columns or, failing that, the widest."""

    def merit(separator: str) -> tuple[int, int]:
        top = _top(lines, separator, file)
        fit = max((header.fit(row, file) for row in top), default=0)
        return fit, len(top[0].cells) if top else 0

    usual = "\t" if file.suffix == ".tsv" else ","
    return max(dict.fromkeys([usual, *_SEPARATORS]), key=merit)


def _top(lines: list[str], separator: str, file: Input) -> list[TableRow]:
    top: list[TableRow] = []
    with suppress(CuratorError):  # The separator may be wrong, or the lines end inside a cell.
        top.extend(islice(header.filled(_rows(lines, separator, file)), header.HEADER_ROWS))
    return top


def _rows(lines: Iterable[str], separator: str, file: Input) -> Iterator[TableRow]:
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield TableRow(cells, file.place(line))
            line = reader.line_num + 1
    except csv.Error as error:
        raise CuratorError(
            f"{file.place(line)}: a broken cell ({error}). A cell that opens with a quote must "
            'close with one, and write a quote inside it as "".'
        ) from None


def _unguarded(cell: str | None) -> str | None:
    """Without the apostrophe by which an export keeps a cell from running as a formula."""
    return cell[1:] if cell and cell[0] == "'" and _FORMULA.match(cell) else cell


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    write_rows(spreadsheet.rows(speeches, options), stream)


def write_rows(rows: Iterable[Sequence[Any]], stream: BinaryIO) -> None:
    # Without the byte-order mark, Excel takes UTF-8 for the system's code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row])
