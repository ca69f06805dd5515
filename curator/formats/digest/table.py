"""The digest as a table, a row a speech, and the edits that an editor makes in it.

As in the sheet of sentences, what a row was at the export stands in one cell of JSON, `exported`.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from curator.formats.common import values
from curator.formats.digest.outline import Author, Item, items
from curator.formats.interface import DigestEdit, Fields, WriteOptions, check_of, standing_of
from curator.formats.tables import delimited, spreadsheet
from curator.records import CuratorError, Speech
from curator.text.controls import harmless

_CSV_COLUMNS = (
    *("id", "title", "speaker", "topic", "summary", "length", "limit", "from", "status"),
    *("too_long", "member", "side", "approve", "n", "exported"),
)
_XLSX_WIDTHS = {
    **{"n": 6, "member": 16, "topic": 24, "side": 7, "speaker": 16, "summary": 60, "approve": 11},
    **{"length": 9, "limit": 8, "from": 11, "too_long": 11, "status": 12, "title": 40, "id": 24},
    "exported": 12,
}
_CODE_PAGES = ("cp932", "cp1252")
"""What Excel saves CSV in, losing the characters that they lack."""


def write_csv(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    delimited.write_rows(_rows(speeches, options, _CSV_COLUMNS), stream)


def write_xlsx(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    from curator.formats.tables import xlsx

    layout = xlsx.Layout(
        "digest",
        _XLSX_WIDTHS,
        wrapped=("member", "topic", "side", "speaker", "summary"),
        choices={"approve": "yes"},
        shaded={"from": Author.SYSTEM, "too_long": True},
        lines=3,
    )
    xlsx.write_rows(_rows(speeches, options, [*_XLSX_WIDTHS]), stream, layout)


def _rows(
    speeches: Iterable[Speech], options: WriteOptions, names: Sequence[str]
) -> Iterator[Sequence[Any]]:
    yield names
    for n, item in enumerate(items(speeches, options), 1):
        speech = item.speech
        cells = {
            **{"n": n, "id": speech.id, "title": speech.title, "member": item.member},
            **{"topic": speech.topic, "side": item.sign, "summary": item.summary},
            "speaker": item.speaker or item.name.full,
            **{"length": item.length, "limit": speech.limit, "too_long": item.too_long},
            **{"from": item.author.value, "status": speech.status.value, "approve": None},
            "exported": _exported(item, n),
        }
        yield [cells[name] for name in names]


def _exported(item: Item, n: int) -> str:
    """A row's `exported` cell. It is in ASCII, which outlasts any encoding."""
    speech = item.speech
    cell = {"id": speech.id, "n": n, "standing": standing_of(speech)}
    cell |= {"summary": _checks(item.summary), "topic": _checks(speech.topic)}
    if item.author is Author.SYSTEM:
        cell["draft"] = item.summary
    return json.dumps(cell, separators=(",", ":"))


def _checks(text: str) -> list[str]:
    """The checksums of a text, and of what saving the table may make of it."""
    shown = harmless(text)
    saved = (shown.encode(page, "replace").decode(page) for page in _CODE_PAGES)
    return sorted({_check(each) for each in (shown, *saved)})


def _check(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", harmless(text)).split())
    return check_of(re.sub(r"\?+", "?", spaced))


def edit(fields: Fields, place: str) -> DigestEdit:
    was = spreadsheet.exported_cell(fields)
    id, standing, draft = (values.string(was.get(key), key) for key in ("id", "standing", "draft"))
    summary, topic = (_changed(fields, was, name) for name in ("summary", "topic"))
    if summary == "":
        raise CuratorError(
            "the summary was emptied. Restore it, or delete the whole row to leave it as it is."
        )
    if summary is None and draft and values.flag(fields.get("approve"), "approve"):
        summary = draft
    return DigestEdit(id, place, standing, summary, topic and " ".join(topic.split()), draft)


def _changed(fields: Fields, was: Fields, name: str) -> str | None:
    """A column that was deleted has changed nothing."""
    text = values.string(fields.get(name), f"the {name}")
    if name not in fields or _check(text) in values.listed(was.get(name), "`exported`"):
        return None
    return text.strip().replace("\r\n", "\n")
