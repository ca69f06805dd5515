"""Transcripts with `Name: text` lines, and WebVTT or SRT subtitles."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from curator.formats.common.input_file import Input
from curator.formats.interface import Fields
from curator.formats.minutes import headings, procedure, sittings
from curator.formats.minutes.sittings import Minutes, Turn
from curator.formats.minutes.utterances import Utterance
from curator.records import CuratorError, Language, Role
from curator.text.detection import language_of
from curator.text.japanese.speakers import Speaker, parse_speaker

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?"
_TIME = rf"[\[(]?{_CLOCK}(?: ?(?:-+>?|–) ?{_CLOCK})?[\])]?"
_WORD = r"[A-ZÀ-Þ][\w.'’-]{0,24}+"
_NAME = (
    rf"{_WORD}(?:,? (?:{_WORD}|\d{{1,3}}|van|von|de|der|la|bin|of|the|for)){{0,5}}"
    r"(?: \((?!\d+:)[^():]{1,40}\))?"
)
_LINE = re.compile(
    rf"\s*+(?:>>+ ?|- )?(?:{_TIME}\s*+(?:- )?)?\**(?P<name>{_NAME})"
    rf"(?:\**\s*+(?:{_TIME})?\**:\**(?:\s++|\Z)(?:{_TIME}\s*+\Z)?|\s++{_TIME}\s*+\Z)"
)
_IN_BRACKETS = re.compile(rf"\[({_NAME})\]:? +(?=\w)")
_NOT_A_NAME = re.compile(
    r"(?i)(?:title|date|time|location|venue|place|subject|re|from|to|cc|present|absent|apologies"
    r"|attendees?|participants?|agenda|meeting|topic|notes?|summary|abstract|background|methods?"
    r"|results?|conclusions?|objectives?|purpose|introduction|discussion|examples?|warning|source"
    r"|update|keywords|duration|transcript|pros|cons|tip|action(?: items?)?|decision|motion|vote"
    r"|problem|solution|first|second|third|finally|(?:step|item|figure|table|section|part|day) \w+)"
)
_STAMP = re.compile(rf"\[{_CLOCK}\]|\({_CLOCK}\)(?<![AP]M\))|\A\s*{_TIME}\s*\Z")
_DIRECTION = re.compile(
    r"(?i)[\[(](?:[\w ]{0,20} )?(?:applause|laugh\w*|music|crosstalk|silence|pause|gavel|noise"
    r"|cheer\w*|cough\w*)[\w ]{0,20}\.?[\])]|♪+"
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"</?(?:[a-z]+(?:[.\s][^<>]*)?|\d[\d:.]+)>|\{\\[^{}]*\}")
_TITLES = {
    Role.CHAIR: r"(?:the |madam |mr\.? |vice[ -]|deputy )?chair(?:man|woman|person)?|moderator"
    r"|(?:the|madam|mr\.?) (?:deputy )?speaker",
    Role.MEMBER: r"council ?(?:l?or|member|man|woman)|cllr\.?|alder(?:man|woman)|senator|sen\."
    r"|representative|rep\.|mp",
    Role.OFFICIAL: r"(?:the |prime |deputy )*minister|secretary|(?:city|town) (?:manager|attorney)"
    r"|director|(?:city |town |the )?clerk",
}
_CHAIRING = re.compile(
    r"(?i)to order|adjourn|in favou?r|roll call|next item|the floor"
    r"|recogni[sz]e|motion (?:carrie|pass)"
)
_LONGEST_PROCEDURE = 60


def in_lines(lines: Sequence[str], forced: bool) -> Minutes | None:
    """The turns of a transcript, if people speak in turn: `Note:` and `Results:` are no one."""
    found, labelled = Minutes([], []), 0
    for line in lines:
        if (label := _LINE.match(line)) and not _NOT_A_NAME.fullmatch(label["name"]):
            found.turns.append(Turn(_speaker(label["name"]), [line[label.end() :]]))
            labelled += 1
        else:
            (found.turns[-1].lines if found.turns else found.front).append(line)
    counts = Counter(turn.who for turn in found.turns)
    spoken = sum(len(line) for turn in found.turns for line in turn.lines)
    sentences = sum(bool(re.search(r"[.?!]", " ".join(turn.lines))) for turn in found.turns)
    is_dense = 2 * labelled > len(lines) and 2 * sentences > labelled
    is_evident = len(counts) > 1 and (labelled > len(counts) or is_dense)
    if not (is_evident and spoken > sum(map(len, found.front))) and not (forced and counts):
        return None
    found.date, found.title = headings.date_of(found.front), headings.title_of(found.front)
    if not found.title and found.front and len(found.front[0]) < 100 and ":" not in found.front[0]:
        found.title = found.front[0].strip("# \t")
    return found


def in_subtitles(file: Input) -> Minutes:
    """A speaker's cues are one turn, until a cue names another or marks a change with >> or -."""
    found, previous = Minutes([], []), ""
    for cue in _cues(file):
        for n, line in enumerate(cue):
            for voice, words in _voices(line):
                if n == 0 and len(cue) > 1 and words == previous:
                    continue  # Rolling captions show each line twice.
                previous = words or previous
                label = None if voice else _LINE.match(words)
                if label and not _NOT_A_NAME.fullmatch(label["name"]):
                    voice, words = label["name"], words[label.end() :]
                elif (named := _IN_BRACKETS.match(words)) and not _DIRECTION.match(words):
                    voice, words = named[1], words[named.end() :]
                change = re.match(r">>+\s*|- ?(?=[A-Z])", words)
                who = _speaker(voice)
                if not found.turns or (who != found.turns[-1].who if voice else change):
                    found.turns.append(Turn(who, [""]))
                found.turns[-1].lines.append(words[change.end() if change else 0 :])
    for turn in found.turns:
        turn.lines = [" ".join(filter(None, turn.lines))]
    return found


def _cues(file: Input) -> list[list[str]]:
    import webvtt

    text = "\n".join(line.rstrip().replace("\xa0", " ") for line in file.lines()).lstrip()
    file.format = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        captions = webvtt.from_buffer(io.StringIO(text), format=file.format).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise CuratorError(f"{file.name}: broken subtitles ({error}). Export them again.") from None
    return [caption.lines for caption in captions]


def _voices(line: str) -> Iterator[tuple[str, str]]:
    parts = ["", *_VOICE.split(line)]
    for voice, words in zip(parts[::2], parts[1::2], strict=True):
        if (words := html.unescape(_TAG.sub("", words)).strip()) or voice:
            yield html.unescape(voice).strip(), words


def _speaker(label: str) -> Speaker:
    if label and language_of(label) is Language.JAPANESE:
        return parse_speaker(label)
    name, _, position = label.removesuffix(")").partition(" (")
    for role, titles in _TITLES.items():
        if title := re.search(rf"(?i)\b(?:{titles})(?!\w)", label):
            return Speaker(name, position or title[0], role)
    return Speaker(name, position)


def _words(turn: Turn) -> tuple[str, str]:
    """A turn's words without times, and its stage directions."""
    lines = [_STAMP.sub("", line) for line in turn.lines]
    directions = [found for line in lines for found in _DIRECTION.findall(line)]
    parts = filter(None, (" ".join(_DIRECTION.sub("", line).split()) for line in lines))
    text = re.sub(r"(?<![.?!\"”:])\n(?![-*•])|\n(?=[a-z])", " ", "\n".join(parts))
    return re.sub(r"(?<=[、-鿿]) (?=[、-鿿])", "", text), " ".join(directions)


def utterances(minutes: Minutes, file: Input, whole_id: str) -> Iterator[Utterance]:
    if not minutes.turns:
        return
    language = language_of(" ".join(turn.lines[-1][:200] for turn in minutes.turns[:20]))
    sitting = sittings.sitting_of(minutes, file, language)
    if front := "\n".join(minutes.front).strip():
        yield Utterance(
            sitting, 0, "", Speaker(), front, 0, procedure.NOT_SPEECH, whole_id=whole_id
        )
    for n, turn in enumerate(minutes.turns, 1):
        who, (text, directions) = turn.who, _words(turn)
        is_brief = len(text.split()) <= _LONGEST_PROCEDURE and _CHAIRING.search(text)
        may_chair = who.role is Role.CHAIR or who.name.lower().startswith("mayor")
        chairs = may_chair and (is_brief or language is Language.JAPANESE)
        if text:
            yield Utterance(
                *(sitting, n, who.name or who.position, who, text, len(text)),
                exclusion=procedure.CHAIRING if chairs else "",
                directions=directions,
                whole_id=whole_id,
            )


def as_one(minutes: Minutes) -> Fields:
    """The text of a whole meeting, a turn a line, and where each speaker starts."""
    texts, turns, start = [], [], 0
    for turn in minutes.turns:
        if text := _words(turn)[0]:
            texts.append(text)
            turns.append({"start": start, "speaker": turn.who.name or turn.who.position})
            start += len(text) + 2
    # Only an empty line surely ends a sentence that has no full stop.
    return {"text": "\n\n".join(texts), "turns": turns}
