"""Whether a file is read as minutes or as records, whatever it is saved as.

The readers of minutes compile many patterns, so they are imported only for a file that needs them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from curator.formats.common import columns
from curator.formats.common.input_file import Input
from curator.formats.interface import Record
from curator.formats.minutes import structured
from curator.formats.reading import file_types

if TYPE_CHECKING:
    from curator.formats.minutes.utterances import Utterance

T = TypeVar("T")

_READY_MADE = ("summary", "limit", "split", "status", "sentences", "documents", "label", "n")
_OF_TOOLS = ("annotations", "exported", "Source", "curator", "labels")

Contents = tuple[list["Utterance"], Iterable[Record]]


def contents(file: Input) -> Contents:
    """A file's utterances or, if it has none to be recognised, its records."""
    if (kind := file_types.document_kind(file)) is None:
        return _of_records(file_types.records(file), file)
    from curator.formats.documents import document
    from curator.formats.minutes import recognising

    if kind in ("text", "subtitles"):
        found = recognising.in_text(file, file.stem)
        return found, () if found or kind == "subtitles" else file_types.records(file)
    file.format = kind
    if kind == "xml":
        from curator.formats.minutes import xml

        if structured.recognises((record := xml.record(file)).fields):
            return [], [record]
        if found := recognising.in_rows([record], file):
            return found, ()
        raise recognising.no_minutes(file, "XML")
    read = document.read(file, kind)
    if found := recognising.in_document(read, file, file.stem):
        return found, ()
    if kind == "html" and file.options.minutes is not False:
        raise recognising.no_minutes(file, "HTML")
    text = "\n".join(read.lines)
    return [], [Record({"id": file.stem, "text": text}, file.name)] if text.strip() else []


def passages(spoken: list["Utterance"], file: Input) -> Iterator[Record]:
    """A record for each passage. The list is emptied."""
    if spoken:
        from curator.formats.minutes import utterances

        yield from utterances.records(_drained(spoken), file)


def structured_passages(sittings: list[Record], file: Input) -> Iterator[Record]:
    """The same for the records that `structured` recognises."""
    from curator.formats.minutes import utterances

    file.format = "minutes"
    for remark in structured.remarks(sittings):
        file.note(remark)
    file.skipped = all(reply.fields.get("numberOfRecords") == 0 for reply in sittings)
    raw = structured.raw_utterances(_drained(sittings))
    return utterances.records(map(utterances.parsed, _drained(raw)), file)


def _drained(items: list[T]) -> Iterator[T]:
    """Takes each item out of a list, so that a file is not held beside the speeches made of it."""
    items.reverse()
    while items:
        yield items.pop()


def _of_records(records: Iterator[Record], file: Input) -> Contents:
    if file.options.minutes is False or (first := next(records, None)) is None:
        return [], records
    if structured.recognises(first.fields) or (
        _is_prepared(first, file) and not file.options.minutes
    ):
        return [], chain([first], records)
    from curator.formats.minutes import recognising

    held = [first, *records]
    found = recognising.in_rows(held, file)
    return found, () if found else _drained(held)


def _is_prepared(first: Record, file: Input) -> bool:
    """Whether the first record shows the file to be a data set."""
    assigned = columns.assign(first.fields, file.options.mapping)
    is_tools = first.annotations is not None or not first.fields.keys().isdisjoint(_OF_TOOLS)
    return is_tools or not assigned.keys().isdisjoint(_READY_MADE)
