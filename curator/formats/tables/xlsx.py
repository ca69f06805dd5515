"""Excel workbooks."""

import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import chain, islice, zip_longest
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from curator.formats import limits
from curator.formats.common import columns, office, split_names, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Record, WriteOptions
from curator.formats.tables import header, spreadsheet
from curator.formats.tables.header import TableRow
from curator.records import CuratorError, Label, Speech

_CELL_UNITS = 32_767
_ROWS = 1_048_576
# ECMA-376 writes what XML cannot hold as _xHHHH_, and so also an underscore that looks like that.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")
_NOT_WORKBOOKS = {
    "word/": "a Word document. Save its text as a .txt file.",
    "ppt/": "a PowerPoint presentation. Save its text as a .txt file.",
    "content.xml": "in OpenDocument format (ods, odt or odp). Save it as xlsx, CSV or .txt.",
    "xl/workbook.bin": "a binary Excel workbook (xlsb). Save it as xlsx or CSV.",
    "Index/Document.iwa": "a Numbers or Pages document. Export it as xlsx, CSV or .txt.",
}
_FORMULA_STARTS = tuple("=+-@#")


def records(file: Input) -> Iterator[Record]:
    file.format = "xlsx"
    try:
        _check_parts(file)
        skipped, found = [], False
        workbook, parts = _workbook(file, computed=False)
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                file.note(f"Passed over: sheet {sheet.title}, which is hidden")
                continue
            rows = header.filled(_unmerged(_rows(sheet, file), _merges(parts[sheet.title], file)))
            top = list(islice(rows, header.HEADER_ROWS))
            if any(header.fit(row, file) for row in top):
                found = True
                yield from _in_split(header.records(chain(top, rows), file), sheet.title, file)
            elif top:
                file.note(
                    f"Passed over: sheet {sheet.title}, without a {file.wanted} column among "
                    + header.headings(top)
                )
                skipped.append(top)
        if skipped and not found:
            raise header.no_header(max(skipped, key=len), file)
    except (CuratorError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise CuratorError(
            f"{file.name}: not a readable xlsx workbook ({str(error)[:100]}). "
            "Save it again as xlsx or CSV."
        ) from None


def _check_parts(file: Input) -> None:
    names = file.archive().namelist()
    for start, problem in _NOT_WORKBOOKS.items():
        if any(name.startswith(start) for name in names):
            raise CuratorError(f"{file.name}: the file is {problem}")
    if "[Content_Types].xml" not in names:
        raise CuratorError(
            f"{file.name}: the file is a zip archive. Unpack it, and name its files."
        )


def _in_split(found: Iterable[Record], title: str, file: Input) -> Iterator[Record]:
    """A sheet called `test` holds that split, unless it has a column that says otherwise."""
    split, mapping = split_names.called(title), file.options.mapping
    for record in found:
        if split and "split" not in (
            *mapping,
            *columns.assign(record.fields, mapping, file.wanted),
        ):
            record.fields["split"] = split
        yield record


def _merges(part: str, file: Input) -> dict[int, dict[int, int]]:
    """By first row and column, the last row of each merged range.

    openpyxl tells of them only if it holds the whole workbook in memory.
    """
    merges: dict[int, dict[int, int]] = {}
    with ZipFile(file.stream).open(part) as xml:
        tail = b""
        while chunk := xml.read(1 << 20):
            for found in _MERGE.finditer(window := tail + chunk):
                column, first, _, last = range_boundaries(found[1].decode())
                if column and first and last and last > first:
                    merges.setdefault(first, {})[column - 1] = last
            tail = window[-100:]
    return merges


def _unmerged(rows: Iterable[TableRow], merges: dict[int, dict[int, int]]) -> Iterator[TableRow]:
    """A value that is merged over rows stands in each one that has anything of its own."""
    held: dict[int, tuple[Any, int]] = {}
    for number, row in enumerate(rows, 1):
        if held and not all(map(values.blank, row.cells)):
            held = {column: merge for column, merge in held.items() if merge[1] >= number}
            cells = [*row.cells, *[None] * (max(held, default=0) + 1 - len(row.cells))]
            for column, (value, _) in held.items():
                cells[column] = value
            row = TableRow(cells, row.place, bool(held))
        for column, last in merges.get(number, {}).items():
            if column < len(row.cells):
                held[column] = row.cells[column], last
        yield row


def _workbook(file: Input, computed: bool) -> tuple[Any, dict[str, str]]:
    """The workbook, and the part of the zip that holds each sheet."""
    reader: Any = ExcelReader(file.stream, read_only=True, data_only=computed, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions that go unread.
        reader.read()
        return reader.wb, {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # What a file says of its own size is often wrong.
    rows = enumerate(map(_narrowed, islice(sheet.iter_rows(), _ROWS)), 1)
    while True:
        with warnings.catch_warnings(action="ignore"):
            batch = list(islice(rows, 100))
        if not batch:
            return
        yield from batch


def _narrowed(cells: Any) -> Any:
    """One coloured cell far to the right brings thousands of empty ones with it."""
    if len(cells) <= limits.COLUMNS:
        return cells
    filled = [cell.column for cell in cells if cell is not EMPTY_CELL and cell.value is not None]
    return cells[: max(filled, default=0)]


def _rows(sheet: Any, file: Input) -> Iterator[TableRow]:
    results = None
    for number, cells in _cells(sheet):
        if any(cell.data_type == "f" for cell in cells):
            # A "formula" that was never computed is text which a script wrote carelessly.
            results = results or _cells(_workbook(file, computed=True)[0][sheet.title])
            computed = next(row for n, row in results if n == number)
            cells = [
                cell if result.value is None and result.data_type != "str" else result
                for cell, result in zip_longest(cells, computed, fillvalue=EMPTY_CELL)
            ]
        yield TableRow(list(map(_value, cells)), f"{file.name}, sheet {sheet.title}, row {number}")


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value) if "_x" in value else value
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value if isinstance(value, int | float) else None


@dataclass(frozen=True, slots=True)
class Layout:
    """How a sheet looks, by the names of its columns."""

    title: str
    widths: Mapping[str, int]
    wrapped: Sequence[str]
    choices: Mapping[str, str]
    shaded: Mapping[str, object] = field(default_factory=dict)
    """The value that makes a cell stand out."""
    lines: int = 1
    """The height of a row, for programs that do not fit it to its text."""


_SENTENCES = Layout(
    "sentences",
    {"id": 16, "n": 5, "label": 11, "of": 5, "topics": 7, "text": 70, "reference": 50},
    wrapped=("text",),
    choices={"label": ",".join(Label), "accept": "yes"},
)


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    write_rows(spreadsheet.rows(speeches, options), stream, _SENTENCES)


def write_rows(rows: Iterator[Sequence[Any]], stream: BinaryIO, layout: Layout) -> None:
    """The first row is the header, which has an `id`."""
    workbook = Workbook(write_only=True)
    workbook.properties.creator = "Curator"
    workbook.properties.created = workbook.properties.modified = office.EPOCH
    sheet, names = workbook.create_sheet(layout.title), next(rows)
    _lay_out(sheet, names, layout)
    id, wrapped = names.index("id"), [*map(names.index, layout.wrapped)]
    wrapping = Alignment(wrap_text=True, vertical="top")
    shaded = {names.index(name): value for name, value in layout.shaded.items()}
    try:
        for number, row in enumerate(chain([names], rows), 1):
            limits.check(number, _ROWS, "The sheet", "rows", "Export one split, or as csv.")
            cells = [_cell(sheet, value, row[id]) for value in row]
            for column in wrapped:
                cells[column] = _text_cell(sheet, _escaped(row[column] or "", row[id]))
                cells[column].alignment = wrapping
            for column in (column for column, value in shaded.items() if row[column] == value):
                cells[column] = WriteOnlyCell(sheet, row[column])
                cells[column].fill = PatternFill("solid", "FFE699")
            sheet.append(cells)
    finally:
        sheet.close()
    with tempfile.TemporaryFile() as scratch:
        ExcelWriter(workbook, ZipFile(scratch, "w")).save()
        office.repack(scratch, stream)


def _lay_out(sheet: Any, names: Sequence[str], layout: Layout) -> None:
    letters = {name: get_column_letter(n) for n, name in enumerate(names, 1)}
    cells = {name: f"{letter}2:{letter}{_ROWS}" for name, letter in letters.items()}
    sheet.sheet_format.defaultRowHeight *= layout.lines
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A:{letters[names[-1]]}"
    for name, width in layout.widths.items():
        sheet.column_dimensions[letters[name]].width = width
    for name, choices in layout.choices.items():
        sheet.data_validations.append(DataValidation("list", f'"{choices}"', sqref=cells[name]))


def _escaped(text: str, id: str) -> str:
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    units = len(text.encode("utf-16-le")) // 2
    limits.check(units, _CELL_UNITS, f"A cell of speech {id}", "characters", "Export as csv.")
    return text


def _cell(sheet: Any, value: Any, id: str) -> Any:
    if not isinstance(value, str):
        return value
    text = _escaped(value, id)
    return _text_cell(sheet, text) if text.startswith(_FORMULA_STARTS) else text or None


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    if text.startswith(_FORMULA_STARTS):
        cell.quotePrefix = True  # Stays text even after someone edits it.
    return cell
