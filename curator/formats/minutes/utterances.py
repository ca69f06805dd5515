"""What every reader of minutes yields, and the one place where it is cut into passages."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from curator.formats.common import markup
from curator.formats.common.input_file import Input
from curator.formats.interface import Fields, Record
from curator.formats.minutes import procedure
from curator.formats.minutes.structured import RawUtterance
from curator.records import Language, Role, Span, Status
from curator.text.japanese.speakers import SPEAKER_PREFIX, Speaker, parse_speaker
from curator.text.sentences import split_sentences

_PASSAGE_WORDS = 250
_NOBODY = ("", "null", "会議録情報")


@dataclass(frozen=True, slots=True)
class Sitting:
    id: str
    date: str = ""
    title: str = ""
    language: Language | None = None
    """None leaves it to each passage."""


@dataclass(frozen=True, slots=True)
class Utterance:
    sitting: Sitting
    n: int
    speaker: str
    """As it is shown."""
    who: Speaker
    text: str
    end: int
    """Where the words end, and only applause and the like follow."""
    exclusion: str = ""
    """Why it is not worth summarising, if it is not."""
    prefix: str = ""
    """The speaker's name as it stood before the words."""
    directions: str = ""
    """Stage directions that were taken out of the text."""
    meta: Mapping[str, Any] = field(default_factory=dict)
    topic: str = ""
    whole_id: str = ""
    """The id of its file or row, when that is read as one speech."""


def parsed(raw: RawUtterance) -> Utterance:
    """With its speaker taken apart, and its procedure recognised."""
    prefix = SPEAKER_PREFIX.match(raw.text)
    text = raw.text[prefix.end() if prefix else 0 :].strip()
    introduced = prefix["speaker"] if prefix else ""
    speaker = introduced if raw.speaker in _NOBODY else raw.speaker
    end = procedure.end_of_speech(text)
    note = procedure.exclusion(introduced or speaker, text[:end])
    who = parse_speaker(introduced or speaker)
    return Utterance(
        Sitting(f"{raw.date.replace('-', '')}-{raw.sitting[:6]}", raw.date, raw.title),
        raw.position,
        speaker,
        replace(who, name=parse_speaker(speaker).name or who.name),
        text,
        end,
        note,
        prefix[0].strip() if prefix else "",
        meta=raw.meta,
    )


def records(spoken: Iterable[Utterance], file: Input) -> Iterator[Record]:
    """A record for each passage. Sittings whose date and title had to be inferred are noted."""
    sitting = None
    for utterance in (each for each in spoken if each.text):
        if utterance.sitting != sitting and (sitting := utterance.sitting).language:
            file.note(f"Sitting {sitting.id}: {sitting.title}, {sitting.date or 'without a date'}")
        for fields in _passages(utterance):
            yield Record(fields, f"{file.name}, passage {fields['id']}")


def _passages(utterance: Utterance) -> Iterator[Fields]:
    """The fields of each passage, in speaking order."""
    sitting, text, note, who = utterance.sitting, utterance.text, utterance.exclusion, utterance.who
    spoken = text[: utterance.end]
    # Markup is resolved after cutting, so that a passage's id does not depend on how it is read.
    if note:
        parts = [(markup.plain(text), "")]
    else:
        parts = [(markup.plain_part(spoken, *span), topic) for span, topic in _cut(spoken, sitting)]
    # A chair who is not excluded reports for a committee.
    reports = who.role is Role.CHAIR and not note and sitting.language is not Language.ENGLISH
    stem = f"{sitting.id}-{utterance.n:03}"
    about = {"date": sitting.date, **utterance.meta, "utterance": stem}
    about["name"] = markup.plain(who.name)
    about["position"] = about.get("position") or who.position
    shared = {
        "title": markup.plain(sitting.title),
        "speaker": markup.plain(utterance.speaker),
        "role": Role.MEMBER if reports else who.role,
        "sitting": sitting.id,
        "language": sitting.language,
        "status": (Status.EXCLUDED if note else Status.UNREVIEWED).value,
        "note": note,
        "whole_id": utterance.whole_id,
    }
    for n, (part, topic) in enumerate(parts, 1):
        meta = dict(about)
        if n == 1:
            meta["speaker_prefix"] = utterance.prefix
        if n == len(parts) and not note:
            closing = f"{utterance.directions}\n{text[len(spoken) :]}"
            meta["stage_directions"] = markup.plain(closing.strip())
        yield shared | {
            "id": f"{stem}-{n:02}",
            "text": part,
            "topic": markup.plain(topic) or utterance.topic,
            "meta": {key: value for key, value in meta.items() if value},
        }


def _cut(text: str, sitting: Sitting) -> Iterator[tuple[Span, str]]:
    """Each passage's span and topic. English is cut between sentences, into even parts."""
    if sitting.language is not Language.ENGLISH:
        from curator.text.japanese.passages import split_passages  # Slow to compile.

        yield from ((passage.span, passage.topic) for passage in split_passages(text))
        return
    left = len(text.split())
    size = left / -(-left // _PASSAGE_WORDS)
    start, taken = None, 0
    for span in split_sentences(text, Language.ENGLISH):
        start = span.start if start is None else start
        words = len(text[span.start : span.end].split())
        taken, left = taken + words, left - words
        if (taken >= size and left > size / 4) or span.end == len(text):
            yield Span(start, span.end), ""
            start, taken = None, 0
