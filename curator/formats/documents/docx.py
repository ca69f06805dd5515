"""The paragraphs and tables of a Word file, with tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from curator.formats import limits
from curator.formats.common.input_file import Input
from curator.formats.documents.document import Document, check_size
from curator.records import CuratorError

_P, _T, _TABLE, _ROW, _CELL = (qn(f"w:{name}") for name in ("p", "t", "tbl", "tr", "tc"))
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNREAD = ("}Fallback", "}rt", "}del", "}moveFrom", "}pPr")
"""A text box's second copy, furigana, deleted text and tab stops."""


def read(file: Input) -> Document:
    try:
        file.archive()  # Refuses one that would swell.
        body = docx.Document(file.stream).element.body
        text = "".join(_text(body))
    except (CuratorError, MemoryError):
        raise
    except Exception as error:  # The library lets through whatever a damaged part raises.
        raise CuratorError(
            f"{file.name}: not a readable Word file ({str(error)[:100]}). Save it again as docx."
        ) from None
    check_size(len(text), file)
    tables = [[_cells(row) for row in table.iterchildren(_ROW)] for table in body.iter(_TABLE)]
    return Document([line for line in text.splitlines() if line.strip()], tables=tables)


def _text(element: Any) -> Iterator[str]:
    """python-docx's own `text` leaves out insertions and text boxes."""
    for child in element:
        if child.tag == _T:
            yield child.text or ""
        elif child.tag in _SIGNS:
            yield _SIGNS[child.tag]
        elif child.tag == _ROW:
            yield "　".join(_cells(child)) + "\n"
        elif isinstance(child.tag, str) and not child.tag.endswith(_UNREAD):
            yield from _text(child)
            yield "\n" * (child.tag == _P)


def _cells(row: Any) -> list[str]:
    cells = []
    for cell in row.iterchildren(_CELL):
        cells += ["".join(_text(cell)).strip(), *[""] * (min(cell.grid_span, limits.COLUMNS) - 1)]
    return cells
