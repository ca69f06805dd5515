"""Files in and out. A reader or writer is imported only when it is used."""

from collections.abc import Iterable
from pathlib import Path

from curator.formats.interface import Format, Reading, ReadOptions, Record, WriteOptions, Written
from curator.records import CuratorError, Speech

__all__ = [
    "FORMATS",
    "Format",
    "ReadOptions",
    "Reading",
    "WriteOptions",
    "Written",
    "read",
    "speech_from_text",
    "write",
]

FORMATS = {
    "jsonl": Format("jsonl", ".jsonl", "Everything, a line a speech"),
    "ntcir": Format("ntcir", ".json", "The NTCIR-14 task's JSON"),
}
_READ, _WRITE = ReadOptions(), WriteOptions()


def read(path: Path | str, options: ReadOptions = _READ) -> Reading:
    """The speeches of a file, a folder or, for "-", standard input."""
    from curator.formats import reading

    return reading.read(path, options)


def speech_from_text(text: str, options: ReadOptions = _READ) -> Speech:
    from curator.formats.building import build

    return build(Record({"text": text}, "the text"), options)


def write(
    name: str, speeches: Iterable[Speech], path: Path | None, options: WriteOptions = _WRITE
) -> Written:
    """Export to a path, with a manifest beside it, or for None to standard output."""
    from curator.formats import saving

    if name not in FORMATS:
        raise CuratorError(f"No format is called {name}. Use one of {', '.join(FORMATS)}.")
    if path is None:
        return saving.to_stdout(name, FORMATS[name], speeches, options)
    return saving.to_path(name, FORMATS[name], speeches, path, options)
