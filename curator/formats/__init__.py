"""Files in and out. A reader or writer is imported only when it is used."""

import re
from collections.abc import Iterable
from pathlib import Path

from curator.formats.interface import (
    Format,
    Reading,
    ReadOptions,
    Record,
    SpreadsheetEdit,
    WriteOptions,
    Written,
)
from curator.formats.label_diff import Difference, DifferenceKind, differences
from curator.formats.reading.duplicate_ids import distinct
from curator.records import CuratorError, Speech

__all__ = [
    "FORMATS",
    "Difference",
    "DifferenceKind",
    "Format",
    "ReadOptions",
    "Reading",
    "SpreadsheetEdit",
    "WriteOptions",
    "Written",
    "described",
    "differences",
    "distinct",
    "format_of",
    "read",
    "read_edits",
    "read_summaries",
    "speech_from_text",
    "write",
]

FORMATS = {
    "jsonl": Format("Everything, a line a speech", "json.jsonl", ".jsonl"),
    "csv": Format("A row a sentence", "tables.delimited", ".csv"),
    "xlsx": Format("A row a sentence, for review in Excel", "tables.xlsx", ".xlsx", binary=True),
    "parquet": Format("Everything, a row a speech", "tables.parquet", ".parquet", binary=True),
    "hf": Format("A Hugging Face folder with a dataset card", "tables.hf", ""),
    "ntcir": Format("The NTCIR-14 task's JSON", "json.ntcir", ".json"),
    "label-studio": Format(
        "Tasks and a labelling config", "annotation_tools.label_studio", ".label-studio.json"
    ),
    "doccano": Format(
        "Examples for sequence labelling", "annotation_tools.doccano", ".doccano.jsonl"
    ),
    "pairs": Format("Sentences and reductions", "json.pairs", ".pairs.jsonl", needs_summary=True),
    "digest": Format(
        "Finished summaries, as Markdown",
        "digest.markdown",
        ".md",
        needs_summary=True,
        dataset=False,
    ),
    "digest-csv": Format(
        "Finished summaries", "digest.table", ".digest.csv", needs_summary=True, dataset=False
    ),
}
_OTHER_ENDINGS = {
    ".jsonl": (".json", ".ndjson", ".txt"),
    ".json": (".txt",),
    ".csv": (".txt",),
    ".md": (".markdown", ".txt"),
}
"""What else a file of each kind may truthfully be called."""
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz")
_ENDING = re.compile(r"\.(?!v\d)\d*[a-z][a-z\d]*")
"""Not the end of a date or a version, as in `data.2024.05` or `data.v2`."""
_READ, _WRITE = ReadOptions(), WriteOptions()


def read(path: Path | str, options: ReadOptions = _READ) -> Reading:
    """The speeches of a file, a folder or, for "-", standard input."""
    from curator.formats.reading import pipeline

    return pipeline.read(path, options)


def read_edits(
    path: Path | str, options: ReadOptions = _READ, *, untouched: bool = False
) -> list[SpreadsheetEdit]:
    """The rows that were changed in a CSV or xlsx export and, if asked for, the others."""
    from curator.formats.reading import spreadsheet_edits

    return spreadsheet_edits.read_edits(path, options, untouched)


def read_summaries(path: Path | str, options: ReadOptions = _READ) -> dict[str, str]:
    """From each id to its summary, out of JSON, JSONL, NTCIR's format or a table."""
    from curator.formats.reading import system_summaries

    return system_summaries.read_summaries(path, options)


def speech_from_text(text: str, options: ReadOptions = _READ) -> Speech:
    from curator.formats.reading.record_to_speech import build

    return build(Record({"text": text}, "the text"), options)


def write(
    name: str, speeches: Iterable[Speech], path: Path | None, options: WriteOptions = _WRITE
) -> Written:
    """Export to a path, with a manifest beside it, or for None to standard output."""
    from curator.formats import writing

    if path is None:
        return writing.to_stdout(name, described(name), speeches, options)
    _check_ending(path, name)
    return writing.to_path(name, described(name), speeches, path, options)


def described(name: str) -> Format:
    if name not in FORMATS:
        raise CuratorError(f"No format is called {name}. Use one of {', '.join(FORMATS)}.")
    return FORMATS[name]


def format_of(path: Path) -> str:
    """The format that a file's ending asks for. A bare .json says too little, and means JSONL."""
    endings = {f.suffix: name for name, f in FORMATS.items() if f.suffix not in ("", ".json")}
    fitting = [ending for ending in endings if path.name.lower().endswith(ending)]
    if path.suffix.lower() == ".txt":
        raise CuratorError(f"{path}: .txt names no format. Choose one with --format: {_listed()}.")
    return endings[max(fitting, key=len)] if fitting else "jsonl"


def _check_ending(path: Path, name: str) -> None:
    """Refuse a name that promises another kind of file than the format writes."""
    ending, own = path.suffix.lower(), _kind(described(name))
    is_written = ending in map(_kind, FORMATS.values())
    if own:
        fits = ending in (own, *_OTHER_ENDINGS.get(own, ()))
    else:  # A folder's name may well hold a dot.
        fits = not is_written and ending not in _ARCHIVES
    if _ENDING.fullmatch(ending) and not fits:
        subject = f"the {name} format does not write" if is_written else "no format writes"
        raise CuratorError(f"{path}: {subject} {ending} files. The formats are {_listed()}.")


def _kind(format: Format) -> str:
    return Path(f"name{format.suffix}").suffix


def _listed() -> str:
    return ", ".join(f"{name} ({f.suffix or 'a folder'})" for name, f in FORMATS.items())
