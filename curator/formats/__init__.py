"""Files in and out. A reader or writer is imported only when it is used."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from curator.formats.interface import (
    DigestEdit,
    Format,
    GivenPrediction,
    Newsletter,
    Reading,
    ReadOptions,
    Record,
    SpreadsheetEdit,
    WriteOptions,
    Written,
    standing_of,
)
from curator.formats.label_diff import differences
from curator.formats.reading.duplicates import distinct
from curator.formats.registry import FORMATS, export_formats, format_of
from curator.records import Speech

__all__ = [
    "FORMATS",
    "DigestEdit",
    "Format",
    "GivenPrediction",
    "Newsletter",
    "ReadOptions",
    "Reading",
    "SpreadsheetEdit",
    "WriteOptions",
    "Written",
    "differences",
    "distinct",
    "export_formats",
    "format_of",
    "holds_records",
    "predictions_in",
    "read",
    "read_edits",
    "read_newsletter",
    "read_predictions",
    "read_text",
    "speech_from_text",
    "standing_of",
    "write",
]

_READ, _WRITE = ReadOptions(), WriteOptions()


def read(path: Path | str, options: ReadOptions = _READ) -> Reading:
    """The speeches of a file, a folder or, for "-", standard input."""
    from curator.formats.reading import pipeline

    return pipeline.read(path, options)


def read_edits(
    path: Path | str, options: ReadOptions = _READ
) -> list[SpreadsheetEdit | DigestEdit]:
    """The rows of a CSV or xlsx export, as they were and as they are now."""
    from curator.formats.reading import spreadsheet_edits

    return spreadsheet_edits.read_edits(path, options)


def read_newsletter(path: Path | str, options: ReadOptions = _READ) -> Newsletter:
    """The entries of a table, of NTCIR-16's JSON, or of a document with 問 and 答 marks."""
    from curator.formats.newsletters import entries

    return entries.read(path, options)


def read_predictions(
    path: Path | str, options: ReadOptions = _READ
) -> tuple[list[GivenPrediction], list[str]]:
    """A system's predictions out of JSON, NTCIR's format or a table, and the columns taken."""
    from curator.formats.reading import predictions

    return predictions.read(path, options)


def predictions_in(
    records: Iterable[Mapping[str, Any]], options: ReadOptions = _READ
) -> tuple[list[GivenPrediction], list[str]]:
    """As `read_predictions`, from dicts that a program gives."""
    from curator.formats.reading import predictions

    return predictions.from_python(records, options)


def read_text(path: Path) -> str:
    """The text of a file in any of the usual encodings, with Unix line ends."""
    from curator.formats.common.input_file import opened

    with opened(path, _READ) as file:
        file.has_options = False
        return "".join(file.pieces()).replace("\r\n", "\n")


def holds_records(path: Path) -> bool:
    """Whether its name is that of JSON or a table."""
    from curator.formats.reading import file_types

    return file_types.holds_records(path)


def speech_from_text(text: str, options: ReadOptions = _READ) -> Speech:
    from curator.formats.reading.record_to_speech import build

    return build(Record({"text": text}, "the text"), options)


def write(
    name: str, speeches: Iterable[Speech], path: Path | None, options: WriteOptions = _WRITE
) -> Written:
    """Export to a path, with a manifest beside it, or for None to standard output."""
    from curator.formats import writing

    if path is None:
        return writing.to_stdout(name, speeches, options)
    return writing.to_path(name, speeches, path, options)
