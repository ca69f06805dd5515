"""Which reader a file needs, by its first bytes, its name, or how its text starts."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from curator.formats.annotation_tools import doccano
from curator.formats.common import markup
from curator.formats.common.input_file import Input
from curator.formats.interface import Record
from curator.formats.json import nested_records
from curator.records import CuratorError

BY_SUFFIX = {
    ".json": "json.parser",
    ".jsonl": "json.parser",
    ".ndjson": "json.parser",
    ".csv": "tables.delimited",
    ".tsv": "tables.delimited",
    ".xlsx": "tables.xlsx",
    ".xlsm": "tables.xlsx",
    ".parquet": "tables.parquet",
}
_BY_SIGNATURE = {b"PK\x03\x04": "tables.xlsx", b"PAR1\x15": "tables.parquet"}
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as xlsx or CSV.",
    b"%PDF": "a PDF. Save its text as a .txt file.",
    b"\x1f\x8b": "compressed with gzip. Unpack it first.",
    b"\xfd7zXZ": "compressed with xz. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Unpack it first.",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first.",
    b"SQLite format 3": "a database. Bring its work in with `curator merge`.",
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{\]])')


def records(file: Input) -> Iterator[Record]:
    if doccano.is_export(_zipped(file)):
        return doccano.members(file)
    reader = _reader(file)
    found: Iterator[Record] = import_module(f"curator.formats.{reader}").records(file)
    if reader == "tables.parquet":  # Its rows can be nested, as JSON is.
        return (
            inner
            for row in found
            for inner in nested_records.unwrapped(row.fields, row.place, file)
        )
    return found


def _zipped(file: Input) -> list[str]:
    """The names in a zip. A damaged one is left to its reader to describe."""
    try:
        return ZipFile(file.stream).namelist() if file.head(2) == b"PK" else []
    except (BadZipFile, NotImplementedError, ValueError):
        return []


def _reader(file: Input) -> str:
    head = file.head(16)
    for signature, problem in _UNREADABLE.items():
        if head.startswith(signature):
            raise CuratorError(f"{file.name}: the file is {problem}")
    for signature, reader in _BY_SIGNATURE.items():
        if head.startswith(signature):
            return reader
    named = BY_SUFFIX.get(Path(file.name).suffix.lower())
    if named != "tables.parquet":
        markup.refuse(file)
    if named:
        return named
    if _JSON.match("".join(line[:100] for line in file.first_lines(10))):
        return "json.parser"
    from curator.formats.tables import delimited

    return (
        "tables.delimited"
        if file.options.mapping or delimited.is_table(file)
        else "plain_text.files"
    )
