"""Which reader a file needs, by its first bytes, its name, or how its text starts."""

import io
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from curator.formats.common import markup, values
from curator.formats.common.input_file import Input, is_content
from curator.formats.interface import Record
from curator.formats.json import nested_records
from curator.formats.registry import FORMATS, by_ending
from curator.formats.tables import delimited
from curator.records import CuratorError

_BY_SUFFIX = {
    ".json": "json.parser",
    ".jsonl": "json.parser",
    ".ndjson": "json.parser",
    ".csv": "tables.delimited",
    ".tsv": "tables.delimited",
    ".xlsx": "tables.xlsx",
    ".xlsm": "tables.xlsx",
    ".parquet": "tables.parquet",
}
DOCUMENT_SUFFIXES = (".html", ".htm", ".xhtml", ".xml", ".docx", ".pdf")
_BY_SIGNATURE = {b"PK\x03\x04": "tables.xlsx", b"PAR1\x15": "tables.parquet"}
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as xlsx, CSV or docx.",
    b"\x1f\x8b": "compressed with gzip. Unpack it first.",
    b"\xfd7zXZ": "compressed with xz. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Unpack it first.",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first.",
    b"SQLite format 3": "a database. Bring its work in with `curator merge`.",
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{\]])')


def holds_records(path: Path) -> bool:
    """Whether the name says so, in a folder where other files are texts."""
    return path.suffix.lower() in _BY_SUFFIX or by_ending(path, "read") is not None


def document_kind(file: Input) -> str | None:
    """pdf, docx, html, xml, subtitles or text; None for a file of records."""
    if _plug_in(file):
        return None
    if file.head(4) == b"%PDF":
        return "pdf"
    if "word/document.xml" in file.zip_names() or (file.head(2), file.suffix) == (b"PK", ".docx"):
        return "docx"
    if file.head(16).startswith((*_UNREADABLE, *_BY_SIGNATURE)) or file.suffix == ".parquet":
        return None
    if (kind := markup.kind(file)) and kind != "RTF":
        is_page = file.suffix in (".html", ".htm", ".xhtml")
        return "html" if is_page or kind == "HTML" or markup.opens_as_html(file) else "xml"
    if markup.has_cues(file):
        return "subtitles"
    if file.suffix in (".html", ".htm"):
        return "html"
    return "text" if _reader(file) == "plain_text.files" else None


def records(file: Input) -> Iterator[Record]:
    if name := _plug_in(file):
        return _plugged_in(name, file)
    found: Iterator[Record] = import_module(f"curator.formats.{_reader(file)}").records(file)
    return found


def _plug_in(file: Input) -> str | None:
    """The format of a package that reads files with this ending, unless Curator itself does."""
    path = Path(file.name)
    if file.suffix in _BY_SUFFIX and "." not in path.stem:
        return None  # No longer ending can fit, which spares the search for packages.
    name = by_ending(path, "read")
    return name if name and FORMATS[name].suffix not in _BY_SUFFIX else None


def _plugged_in(name: str, file: Input) -> Iterator[Record]:
    file.format, format = name, FORMATS[name]
    stream = file.stream if format.binary else io.StringIO("".join(file.pieces()), newline=None)
    with values.at(file.name), FORMATS.guarding(name):
        found = values.as_json(list(format.read(stream))) if format.read else []
    for n, fields in enumerate(found, 1):
        yield from nested_records.unwrapped(fields, f"{file.name}, record {n}", file)


def _reader(file: Input) -> str:
    """The module whose `records` reads the file."""
    if _is_doccanos_zip(file):
        return "annotation_tools.doccano_zip"
    head = file.head(16)
    for signature, problem in _UNREADABLE.items():
        if head.startswith(signature):
            raise CuratorError(f"{file.name}: the file is {problem}")
    if head.startswith(b"%PDF"):
        raise CuratorError(f"{file.name}: the file is a PDF. Give a table or JSON here.")
    for signature, reader in _BY_SIGNATURE.items():
        if head.startswith(signature):
            return reader
    named = _BY_SUFFIX.get(file.suffix)
    if named != "tables.parquet":
        markup.refuse(file)
    if named:
        return named
    if _JSON.match(file.opening()):
        return "json.parser"
    return "tables.delimited" if delimited.is_table(file) else "plain_text.files"


def _is_doccanos_zip(file: Input) -> bool:
    """Whether it holds only JSON files, as doccano's export has one for each member."""
    names = list(filter(is_content, file.zip_names()))
    return bool(names) and all(name.endswith((".jsonl", ".json")) for name in names)
