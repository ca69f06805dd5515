"""From who said what in a Japanese assembly to utterances: roles, procedure and ids."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from curator.formats.common.input_file import Input
from curator.formats.documents.document import Document
from curator.formats.minutes import headings, procedure
from curator.formats.minutes.speaker_lines import PROSE, speaker_lines
from curator.formats.minutes.utterances import Sitting, Utterance
from curator.records import Language, Role, comparable, fingerprint
from curator.text.japanese.speakers import Speaker, parse_speaker

_NUMBER = re.compile(r"\s*(?:No\.)?\d{1,4}[:：]?\s*")
_DIRECTION = re.compile(
    r"[〔［\[][^〔［]*[〕］\]]|[（(](?:「.*|[^（(。]*(?:拍手|登壇|降壇|あり|笑声?|参照|起立|挙手|着席|退席|退場"
    r"|入場|多し|騒然|掲載|朗読|交代|移動|休憩|再開|提示|示す)[^。]{0,4})[）)]"
)
_RULE = re.compile(r"[─━―—＝=◇◆○〜～＊*・…\s_－-]{3,}")
_TIME = re.compile(
    r"\d*[（(]?(?:休憩|再開|散会|閉会|延会)?午[前後][\d〇零一二三四五六七八九十時分]{2,9}"
    r"(?:休憩|開議|再開|開会|散会|閉会|延会|・)*[）)]?"
)
_AGENDA = re.compile(r"△|[◎○◯]?日程第")
SPOKEN = re.compile(r"(?:ま[すせし]|です|でしょう|ください)[ぁ-ん]{0,4}[。、？．，]")
_ADJOURNS = re.compile(r"散会|延会|閉会")
_STRAY_SPACE = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])")
_PRESIDING = re.compile(r"(?:議長|委員長|会長|主査|座長)\Z")
_BY_MARK = {"◆": Role.MEMBER, "◎": Role.OFFICIAL}


@dataclass(slots=True)
class Turn:
    """One speaker's lines as they are written. The other fields are those of `Utterance`."""

    who: Speaker
    lines: list[str]
    prefix: str = ""
    meta: Mapping[str, Any] = field(default_factory=dict)
    topic: str = ""
    whole_id: str = ""


@dataclass(slots=True)
class Minutes:
    """One sitting as it is written."""

    front: list[str]
    """What stands above the first utterance."""
    turns: list[Turn]
    date: str = ""
    title: str = ""


def in_document(document: Document, forced: bool = False) -> list[Minutes]:
    """The sittings that a document's speaker lines make, however few those are."""
    lines = [line for line in document.lines if not _NUMBER.fullmatch(line)]
    starts = speaker_lines(lines, forced)
    sittings = [Minutes(lines[: min(starts, default=len(lines))], [])]
    ends = [*list(starts)[1:], len(lines)]
    for (n, line), end in zip(starts.items(), ends, strict=False):
        body, current = [line.words, *lines[n + 1 : end]], sittings[-1]
        if not any(map(PROSE.search, body)):
            if not current.turns and not (line.words and line.label.endswith("）")):
                current.front += lines[n:end]  # A roster, or a list of the speakers.
                continue
            if not line.words and end in starts and starts[end].label == line.label:
                continue  # A heading that repeats the speaker.
        who = parse_speaker(line.label)
        if line.mark in _BY_MARK and not who.position:
            who = replace(who, role=_BY_MARK[line.mark])
        cut = _next_sitting(body) if end < len(lines) else len(body)
        current.turns.append(Turn(who, body[:cut], line.prefix))
        if body[cut:]:
            sittings.append(Minutes(body[cut:], []))
    for each in sittings:
        above = [*each.front, *re.split(r"\s*[|｜]\s*", document.title)]
        chairing = ("".join(t.lines) for t in each.turns if t.who.role is Role.CHAIR)
        each.date, each.title = headings.date_of(above), headings.title_of(above, chairing)
    return [each for each in sittings if each.turns]


def _next_sitting(body: list[str]) -> int:
    """Where another day's heading starts, after the chair has adjourned."""
    last = max(
        (
            n
            for n, line in enumerate(body)
            if _ADJOURNS.search(line[-30:]) and (SPOKEN.search(line))
        ),
        default=None,
    )
    if last is None or not headings.date_of(body[last + 1 :]):
        return len(body)
    return next(n for n in range(last + 1, len(body)) if not _is_aside(body[n]))


def are_evident(sittings: Sequence[Minutes]) -> bool:
    """Whether people speak in turn, or this is a speech with bullets such as ○民生委員."""
    turns = [turn for each in sittings for turn in each.turns]
    if len(turns) < 2:
        return False
    before = sum(len(line) for line in sittings[0].front if SPOKEN.search(line))
    spoken = [turn for turn in turns if any(map(SPOKEN.search, turn.lines))]
    speakers = {turn.who for turn in spoken}
    if before > sum(len(line) for turn in turns for line in turn.lines) or not spoken:
        return False
    if any(who.role is Role.CHAIR for who in speakers) or 1 < len(speakers) < len(spoken):
        return True
    named = [turn for turn in turns if turn.who.name and turn.who.role]
    return (not before and bool(named)) or sum(t.prefix.endswith("）") for t in named) > 1


def utterances(minutes: Minutes, file: Input, whole_id: str = "") -> Iterator[Utterance]:
    sitting = sitting_of(minutes, file, Language.JAPANESE)
    if front := _tidy(minutes.front):
        yield Utterance(
            sitting, 0, "", Speaker(), front, 0, procedure.NOT_SPEECH, whole_id=whole_id
        )
    chairs = Counter(t.who.position for t in minutes.turns if _PRESIDING.search(t.who.position))
    has_chair = any(turn.who.role is Role.CHAIR for turn in minutes.turns)
    presiding = max(chairs, key=chairs.__getitem__, default="")
    untitled = _untitled_chairs(minutes.turns)
    for n, turn in enumerate(minutes.turns, 1):
        who = turn.who
        if who in untitled:
            who = replace(who, role=Role.CHAIR)
        elif who.position == presiding and not has_chair and chairs[presiding] > 2:
            who = replace(who, role=Role.CHAIR)  # 予算特別委員長, in that committee.
        elif who.position == "主査" != presiding:
            who = replace(who, role=Role.OFFICIAL)
        text, directions = _without_asides(turn.lines)
        end = procedure.end_of_speech(text)
        label = who.position or who.name
        if note := procedure.exclusion(label, text[:end], who.role is Role.CHAIR):
            text = _tidy(turn.lines)
        if text:
            yield Utterance(
                *(sitting, n, who.name or who.position, who, text, end, note, turn.prefix),
                *(directions, turn.meta, turn.topic, turn.whole_id or whole_id),
            )


def _untitled_chairs(turns: Sequence[Turn]) -> set[Speaker]:
    """The speakers without an office whose turns mostly run the meeting, as a deputy chair's do."""
    balance = Counter[Speaker]()
    for turn in turns:
        if turn.who.name and not turn.who.position:
            balance[turn.who] += 1 if procedure.is_chairing(_without_asides(turn.lines)[0]) else -1
    return set(+balance)


def sitting_of(minutes: Minutes, file: Input, language: Language) -> Sitting:
    """Its id comes from how it opens, so no file type, name or later correction changes it."""
    others = [turn for turn in minutes.turns if turn.who.role is not Role.CHAIR]
    size = 20 if minutes.date else 100
    words = [
        comparable("".join(line for line in turn.lines[:20] if not _is_aside(line))[:999])[:size]
        for turn in (*minutes.turns[:1], *others[: 1 if minutes.date else 3])
    ]
    speakers = [comparable(t.who.name or t.who.position) for t in (minutes.turns[0], *others[:3])]
    key = fingerprint(*speakers, *words)
    id = f"{minutes.date.replace('-', '') or key[6:14]}-{key[:6]}"
    date = minutes.date or headings.date_in(file.stem)
    return Sitting(id, date, minutes.title or file.stem, language)


def _is_aside(line: str) -> bool:
    """Whether a line is a stage direction, a ruled line or a time of day."""
    line = "".join(line.split())
    return bool(_DIRECTION.fullmatch(line) or _RULE.fullmatch(line) or _TIME.fullmatch(line))


def _without_asides(lines: list[str]) -> tuple[str, str]:
    """The words, and what the stenographer put among and after them."""
    lines = [line.strip() for line in lines if line.strip()]
    last = max((n for n, line in enumerate(lines) if SPOKEN.search(line)), default=0)
    end = len(lines)
    for n in range(last + 1, len(lines)):
        is_break = _is_aside(lines[n]) and not _DIRECTION.fullmatch(lines[n])
        if is_break or _AGENDA.match(lines[n]) or not any(map(PROSE.search, lines[n : n + 50])):
            end = n if is_break or _AGENDA.match(lines[n]) or PROSE.search(lines[n - 1]) else end
            break
    asides = {n for n, line in enumerate(lines) if n >= end or _is_aside(line) or line[0] == "△"}
    words = [line for n, line in enumerate(lines) if n not in asides]
    return _tidy(words), _tidy([lines[n] for n in sorted(asides)])


def _tidy(lines: Sequence[str]) -> str:
    """The lines as one text with even spaces, which differ by file type and stray in PDFs."""
    spaced = (re.sub(r"\s{2,}|\t", "　", line.strip()) for line in lines)
    return "\n".join(_STRAY_SPACE.sub("", line) for line in spaced if line)
