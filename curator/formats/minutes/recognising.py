"""Whether a document or a table is minutes or a transcript, which its speakers tell."""

from collections.abc import Callable, Sequence
from pathlib import Path

from curator.formats.common import markup
from curator.formats.common.input_file import Input, opened
from curator.formats.documents import document
from curator.formats.documents.document import Document
from curator.formats.interface import Fields, ReadOptions, Record
from curator.formats.minutes import rows, sittings, transcripts
from curator.formats.minutes.utterances import Utterance
from curator.records import CuratorError, Language
from curator.text.detection import language_of, other_language

_SPEAKER_LINES = "speaker lines such as ○議長（山田太郎君） or `Name: text`"
_SAMPLE = 20_000


def in_text(file: Input, whole_id: str) -> list[Utterance]:
    """The utterances of a text file. `whole_id` is the id that it has as one speech."""
    if markup.has_cues(file):
        _note(file, "a transcript, by its cues")
        return list(transcripts.utterances(transcripts.in_subtitles(file), file, whole_id))
    if file.options.minutes is False:
        return []
    found = in_document(document.read(file, "text"), file, whole_id)
    file.format = "text" if found else file.format
    return found


def as_one_meeting(path: Path, options: ReadOptions, note: Callable[[str], None]) -> Fields:
    """The text and turns of a transcript that has a reference; nothing for any other text."""
    found = None
    with opened(path, options) as file:
        if markup.has_cues(file):
            found = transcripts.in_subtitles(file)
        elif options.minutes is not False:
            found = transcripts.in_lines(document.read(file, "text").lines, bool(options.minutes))
    if found is None:
        return {}
    note("Transcripts with a reference: one speech each, with the speakers of its sentences")
    return transcripts.as_one(found)


def in_document(read: Document, file: Input, whole_id: str) -> list[Utterance]:
    """Its utterances, if it is a Japanese assembly's minutes or a transcript."""
    forced = file.options.minutes
    sample = "\n".join(read.lines[:400])[:_SAMPLE]
    if forced is False or "@highlight" in read.lines or "<TEXT>" in sample:
        return []
    if language_of(sample) is Language.JAPANESE:
        found = sittings.in_document(read, bool(forced))
        if found and (forced or file.format == "html" or sittings.are_evident(found)):
            _note(file, "minutes, by their speaker lines")
            return [u for each in found for u in sittings.utterances(each, file, whole_id)]
        if found or any(line.lstrip().startswith(tuple("○◯〇◆◎")) for line in read.lines):
            file.note("Read as one speech, as its ○ lines are no exchange. --minutes cuts at them")
    elif (file.options.language or not other_language(sample[:2000])) and (
        transcript := transcripts.in_lines(read.lines, bool(forced))
    ):
        _note(file, "a transcript, by its speakers' names")
        return list(transcripts.utterances(transcript, file, whole_id))
    if forced:
        raise CuratorError(
            f"{file.name}: no {_SPEAKER_LINES}. Leave out --minutes to read it whole."
        )
    return []


def in_rows(records: Sequence[Record], file: Input) -> list[Utterance]:
    if found := rows.minutes_in(records, file):
        _note(file, "minutes, a row an utterance")
        return [u for each in found for u in sittings.utterances(each, file)]
    if file.options.minutes:
        raise CuratorError(
            f"{file.name}: no speaker column, and no {_SPEAKER_LINES}. "
            "Name the column with --map speaker=COLUMN, or leave out --minutes."
        )
    return []


def _note(file: Input, reading: str) -> None:
    other_way = "" if "cues" in reading else ". --no-minutes reads it uncut"
    file.note(f"Read as {reading}{other_way}")


def no_minutes(file: Input, kind: str) -> CuratorError:
    return CuratorError(
        f"{file.name}: the file is {kind} without {_SPEAKER_LINES}. Save the page or frame that "
        "shows the minutes, or save other text as a .txt file and records as CSV or JSONL."
    )
