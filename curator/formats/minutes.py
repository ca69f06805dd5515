"""Raw minutes: a local assembly's as NTCIR-15 publishes them, and replies of the Diet's API."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from curator.records import CuratorError, Language, Status, fingerprint
from curator.text import fold
from curator.text.passages import split_passages
from curator.text.sentences import SPEAKER_PREFIX, STAGE_DIRECTION, split_sentences

_DATE = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?")
_PRELIMINARY = re.compile(r"[〔（(【]速報版[〕）)】]")
_NOBODY = ("", "null", "会議録情報")
_CHAIR = re.compile(
    r"(?:副|仮|臨時|小)?(?:議長|委員長|会長|主査|座長)(?:代理)?(?:\(.*)?"
    # Committees write 山田委員長. The head of a board who answers there is not their chair.
    r"|(?!.*(?:教育|公安|管理|人事|農業|監査|規制|取引|委員会))"
    r".{1,10}(?:議長|委員長|会長|主査|座長)(?:代理)?"
)
_COMMITTEE_REPORT = re.compile(r"(?:審査|調査)の?(?:経過|結果|概要).{0,20}報告")
_CLERK = re.compile(r"(?:議事[部課]長|議会局長|(?:議会)?事務局長|事務総長|書記長?)(?:\(.*)?")
_MOTION = re.compile(r"動議を提出|(?:され|せられ)ん?ことを望みます")
_LONGEST_MOTION = 300
_RECORD_KEEPING = re.compile(
    rf"{STAGE_DIRECTION.pattern}|〔.*〕|[─━―—＝=◇\s-]+|午[前後]\S{{1,12}}(?:休憩|開議|再開|散会|閉会)"
)
_DIET_FIELDS = {"party": "speakerGroup", "position": "speakerPosition", "url": "speechURL"}


@dataclass(frozen=True, slots=True)
class _Utterance:
    sitting: str
    """What tells its sitting from all others on that date."""
    date: str
    title: str
    position: int
    speaker: str
    text: str
    meta: dict[str, str]


def recognises(data: object) -> bool:
    """Whether decoded JSON is one sitting or reply, or a list of them."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and any(key in first for key in _READERS)


def passages(data: object) -> Iterator[dict[str, Any]]:
    """A plain record for each passage, in speaking order."""
    utterances: list[_Utterance] = []
    for n, entry in enumerate(data if isinstance(data, list) else [data], 1):
        if not isinstance(entry, dict) or not (keys := [key for key in _READERS if key in entry]):
            raise _malformed(f"entry {n}", f"has none of {', '.join(_READERS)}")
        utterances += _READERS[keys[0]](entry, f"entry {n}")
    # The API lists the newest sitting first, and a search may list its speeches in any order.
    utterances.sort(key=lambda spoken: (spoken.date, spoken.title, spoken.sitting, spoken.position))
    for utterance in utterances:
        yield from _records(utterance)


def _assembly(sitting: dict[str, Any], place: str) -> Iterator[_Utterance]:
    day, title = _date(sitting, "Date", place), _text(sitting, "ProceedingTitle", place)
    meta = {"prefecture": _text(sitting, "Prefecture", place), "url": _text(sitting, "URL", place)}
    name = fingerprint(*meta.values(), _PRELIMINARY.sub("", title))
    for n, (spoken, where) in enumerate(_objects(sitting, "Proceeding", place), 1):
        speaker, text = _text(spoken, "Speaker", where), _required(spoken, "Utterance", where)
        yield _Utterance(name, day, title, n, speaker, text, meta)


def _diet_meetings(reply: dict[str, Any], place: str) -> Iterator[_Utterance]:
    for meeting, where in _objects(reply, "meetingRecord", place):
        yield from _diet_speeches(meeting, where)


def _diet_speeches(parent: dict[str, Any], place: str) -> Iterator[_Utterance]:
    for own, where in _objects(parent, "speechRecord", place):
        spoken = parent | own  # A meeting states its date and name once for all its speeches.
        if "speech" not in spoken:
            raise CuratorError(
                f"{where}: no speech text, as in a reply of the API's meeting_list. "
                "Fetch the minutes from its meeting or speech endpoint."
            )
        order = str(spoken.get("speechOrder"))
        if not re.fullmatch(r"[0-9]{1,6}", order):
            raise _malformed(where, "speechOrder is not a whole number")
        names = (_text(spoken, key, where) for key in ("nameOfHouse", "nameOfMeeting", "issue"))
        yield _Utterance(
            fingerprint(_required(spoken, "issueID", where)),
            _date(spoken, "date", where),
            " ".join(filter(None, names)),
            int(order),
            _text(spoken, "speaker", where),
            _text(spoken, "speech", where),
            {name: _text(spoken, key, where) for name, key in _DIET_FIELDS.items()},
        )


_READERS = {
    "Proceeding": _assembly,
    "meetingRecord": _diet_meetings,
    "speechRecord": _diet_speeches,
}


def _records(utterance: _Utterance) -> Iterator[dict[str, Any]]:
    prefix = SPEAKER_PREFIX.match(utterance.text)
    text = utterance.text[prefix.end() if prefix else 0 :].strip()
    if not text:
        return
    introduced = prefix["speaker"] if prefix else ""
    speaker = introduced if utterance.speaker in _NOBODY else utterance.speaker
    spoken = text[: _end_of_speech(text)]
    note = _exclusion(introduced or speaker, spoken)
    if note:
        parts = [(text, "")]
    else:
        parts = [(spoken[slice(*part.span)], part.topic) for part in split_passages(spoken)]
    stem = f"{utterance.date.replace('-', '')}-{utterance.sitting[:6]}-{utterance.position:03}"
    for n, (part, topic) in enumerate(parts, 1):
        meta = {"date": utterance.date, **utterance.meta, "utterance": stem}
        if n == 1 and prefix:
            meta["speaker_prefix"] = prefix[0].strip()
        if n == len(parts) and not note:
            meta["stage_directions"] = text[len(spoken) :].strip()
        yield {
            "id": f"{stem}-{n:02}",
            "text": part,
            "title": utterance.title,
            "topic": topic,
            "speaker": speaker,
            "status": (Status.EXCLUDED if note else Status.UNREVIEWED).value,
            "note": note,
            "meta": {key: value for key, value in meta.items() if value},
        }


def _end_of_speech(text: str) -> int:
    """Where applause and the next speaker's entry start. Models would take them for the close."""
    spans = reversed(split_sentences(text, Language.JAPANESE))
    return next((end for start, end in spans if not _RECORD_KEEPING.fullmatch(text, start, end)), 0)


def _exclusion(speaker: str, spoken: str) -> str:
    """Why an utterance is not worth summarising; empty if it is."""
    role = "".join(fold(speaker).split())
    if not role or not spoken:
        return "Not speech: a roll call, an agenda or another document."
    reports = "委員長" in role and _COMMITTEE_REPORT.search(spoken)
    if _CHAIR.fullmatch(role) and not reports:
        return "The chair's procedure."
    if _CLERK.fullmatch(role):
        return "The clerk's report."
    if len(spoken) <= _LONGEST_MOTION and _MOTION.search(spoken):
        return "A procedural motion."
    return ""


def _objects(parent: dict[str, Any], key: str, place: str) -> Iterator[tuple[dict[str, Any], str]]:
    if not isinstance(parent.get(key), list):
        raise _malformed(place, f"{key} is not a list")
    for n, child in enumerate(parent[key], 1):
        where = f"{place}, {key} {n}"
        if not isinstance(child, dict):
            raise _malformed(where, "not an object")
        yield child, where


def _text(record: dict[str, Any], key: str, place: str) -> str:
    return "" if record.get(key) is None else _required(record, key, place)


def _required(record: dict[str, Any], key: str, place: str) -> str:
    if not isinstance(value := record.get(key), str):
        raise _malformed(place, f"{key} is missing or is not text")
    return value


def _date(record: dict[str, Any], key: str, place: str) -> str:
    if match := _DATE.fullmatch(_required(record, key, place).strip()):
        with suppress(ValueError):
            return date(*map(int, match.groups())).isoformat()
    raise _malformed(place, f"{key} is not a date such as 2020-02-19")


def _malformed(place: str, cause: str) -> CuratorError:
    return CuratorError(f"{place}: {cause}. Correct the minutes, or download them again.")
