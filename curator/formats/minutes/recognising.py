"""Whether a file is minutes, which its speaker lines tell, whatever it is saved as."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from curator.formats.common.input_file import Input, opened
from curator.formats.documents import document
from curator.formats.documents.document import Document
from curator.formats.interface import Fields, ReadOptions, Record
from curator.formats.minutes import rows, sittings, structured, transcripts, utterances
from curator.formats.minutes.utterances import Utterance
from curator.formats.reading import file_types
from curator.records import CuratorError, Language
from curator.text.detection import language_of, other_language

_SPEAKER_LINES = "speaker lines such as ○議長（山田太郎君） or `Name: text`"
_SAMPLE = 20_000


def in_file(file: Input) -> tuple[list[Utterance], Iterable[Record]]:
    """A file's utterances or, if it is not such minutes, its records."""
    kind = file_types.document_kind(file)
    name = "" if file.name == "stdin" else Path(file.name).stem
    if kind is None:
        return _in_records(file_types.records(file), file)
    if kind == "xml":
        from curator.formats.minutes import xml

        file.format = kind
        record = xml.record(file)
        if structured.recognises(record.fields):
            return [], [record]
        if not (found := _in_records(iter([record]), file)[0]):
            raise _no_minutes(file, "XML")
        return found, ()
    if kind in ("text", "subtitles"):
        found = in_text(file, name)
        return found, () if found or kind == "subtitles" else file_types.records(file)
    file.format = kind
    read = document.read(file, kind)
    if found := _in_document(read, file, name):
        return found, ()
    if kind == "html" and file.options.minutes is not False:
        raise _no_minutes(file, "HTML")
    text = "\n".join(read.lines)
    return [], [Record({"id": name, "text": text}, file.name)] if text.strip() else []


def in_text(file: Input, whole: str) -> list[Utterance]:
    """The utterances of a text file. `whole` is the id that it has as one speech."""
    if file_types.has_cues(file):
        _note(file, "a transcript, by its cues")
        return list(transcripts.utterances(transcripts.in_subtitles(file), file.name, whole))
    if file.options.minutes is False:
        return []
    found = _in_document(document.read(file, "text"), file, whole)
    file.format = "text" if found else file.format
    return found


def as_one_meeting(path: Path, options: ReadOptions, note: Callable[[str], None]) -> Fields:
    """The text and turns of a transcript that has a reference; nothing for any other text."""
    with opened(path, options) as file:
        if file_types.has_cues(file):
            found = transcripts.in_subtitles(file)
        elif options.minutes is False or not (
            lines := transcripts.in_lines(document.read(file, "text").lines, bool(options.minutes))
        ):
            return {}
        else:
            found = lines
    note("Transcripts with a reference: one speech each, with the speakers of its sentences")
    return transcripts.as_one(found)


def passages(spoken: Iterable[Utterance], file: Input) -> Iterator[Record]:
    sitting = None
    for utterance in spoken:
        if utterance.sitting != sitting and (sitting := utterance.sitting).language:
            file.note(f"Sitting {sitting.id}: {sitting.title}, {sitting.date or 'without a date'}")
        for fields in utterances.passages(utterance):
            yield Record(fields, f"{file.name}, passage {fields['id']}")


def _in_document(read: Document, file: Input, whole: str) -> list[Utterance]:
    forced = file.options.minutes
    sample = "\n".join(read.lines[:400])[:_SAMPLE]
    if forced is False or "@highlight" in read.lines or "<TEXT>" in sample:
        return []
    if language_of(sample) is Language.JAPANESE:
        found = sittings.in_document(read, bool(forced))
        if found and (forced or file.format == "html" or sittings.are_evident(found)):
            _note(file, "minutes, by their speaker lines")
            return [u for each in found for u in sittings.utterances(each, file.name, whole)]
        if found or any(line.lstrip().startswith(tuple("○◯〇◆◎")) for line in read.lines):
            file.note("Read as one speech, as its ○ lines are no exchange. --minutes cuts at them")
    elif (file.options.language or not other_language(sample[:2000])) and (
        transcript := transcripts.in_lines(read.lines, bool(forced))
    ):
        _note(file, "a transcript, by its speakers' names")
        return list(transcripts.utterances(transcript, file.name, whole))
    if forced:
        raise CuratorError(
            f"{file.name}: no {_SPEAKER_LINES}. Leave out --minutes to read it whole."
        )
    return []


def _in_records(records: Iterator[Record], file: Input) -> tuple[list[Utterance], Iterable[Record]]:
    if file.options.minutes is False or (first := next(records, None)) is None:
        return [], records
    if structured.recognises(first.fields) or not (
        file.options.minutes or rows.may_hold_minutes(first, file)
    ):
        return [], chain([first], records)
    held = [first, *records]
    if found := rows.minutes_in(held, file):
        _note(file, "minutes, a row an utterance")
        return [u for each in found for u in sittings.utterances(each, file.name)], ()
    if file.options.minutes:
        raise CuratorError(
            f"{file.name}: no speaker column, and no {_SPEAKER_LINES}. "
            "Name the column with --map speaker=COLUMN, or leave out --minutes."
        )
    return [], held


def _note(file: Input, reading: str) -> None:
    other_way = "" if "cues" in reading else ". --no-minutes reads it uncut"
    file.note(f"Read as {reading}{other_way}")


def _no_minutes(file: Input, kind: str) -> CuratorError:
    return CuratorError(
        f"{file.name}: the file is {kind} without {_SPEAKER_LINES}. Save the page or frame that "
        "shows the minutes, or save other text as a .txt file and records as CSV or JSONL."
    )
