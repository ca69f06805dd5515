"""Minutes with a known layout: NTCIR-15's, and replies of the Diet's API."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from curator.formats.common.values import as_list
from curator.formats.interface import Fields, Record
from curator.records import CuratorError, fingerprint

_DATE = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?")
_PRELIMINARY = re.compile(r"[〔（(【]速報版[〕）)】]")
_ERROR_CODE = re.compile(r"\(\d{5}\)")
_DIET_FIELDS = {"party": "speakerGroup", "position": "speakerPosition", "url": "speechURL"}


@dataclass(frozen=True, slots=True)
class RawUtterance:
    """As the file has it, with any prefix such as ○山田君 still in its text."""

    sitting: str
    """What tells its sitting from all others on that date."""
    date: str
    title: str
    position: int
    speaker: str
    text: str
    meta: dict[str, str]


def recognises(fields: Fields) -> bool:
    """Whether a record is a sitting, or a reply of the API."""
    return _reader(fields) is not None


def _reader(fields: Fields) -> Callable[[Fields, str], Iterable[RawUtterance]] | None:
    if "speechOrder" in fields and "issueID" in fields:
        return _diet_speech
    if "message" in fields and fields.keys() <= {"message", "details"}:
        is_error = "details" in fields or _ERROR_CODE.match(str(fields["message"]))
        return _diet_error if is_error else None
    return next((reader for key, reader in _READERS.items() if key in fields), None)


def remarks(replies: Iterable[Record]) -> Iterator[str]:
    """What the API's replies say of records that they do not hold."""
    for fields in (reply.fields for reply in replies):
        total, held = fields.get("numberOfRecords"), fields.get("numberOfReturn")
        if total == 0:
            yield "Passed over: a reply of the Diet's API that found no records"
        elif following := fields.get("nextRecordPosition"):
            yield (
                f"One page of the Diet's API: {held} of {total} records. "
                f"The next starts at startRecord={following}"
            )


def raw_utterances(sittings: Iterable[Record]) -> list[RawUtterance]:
    """In speaking order."""
    found: list[RawUtterance] = []
    for fields, place, *_ in sittings:
        if reader := _reader(fields):
            found += reader(fields, place)
    # The API lists the newest sitting first, and a search may list its speeches in any order.
    return sorted(found, key=lambda raw: (raw.date, raw.title, raw.sitting, raw.position))


def _assembly(sitting: Fields, place: str) -> Iterator[RawUtterance]:
    day, title = _date(sitting, "Date", place), _text(sitting, "ProceedingTitle", place)
    meta = {"prefecture": _text(sitting, "Prefecture", place), "url": _text(sitting, "URL", place)}
    name = fingerprint(*meta.values(), _PRELIMINARY.sub("", title))
    for n, (spoken, where) in enumerate(_objects(sitting, "Proceeding", place), 1):
        speaker, text = _text(spoken, "Speaker", where), _required(spoken, "Utterance", where)
        yield RawUtterance(name, day, title, n, speaker, text, meta)


def _diet_meetings(reply: Fields, place: str) -> Iterator[RawUtterance]:
    for meeting, where in _objects(reply, "meetingRecord", place):
        yield from _diet_speeches(meeting, where)


def _diet_speeches(parent: Fields, place: str) -> Iterator[RawUtterance]:
    for own, where in _objects(parent, "speechRecord", place):
        # A meeting states its date and name once for all its speeches.
        yield from _diet_speech(parent | own, where)


def _diet_speech(spoken: Fields, where: str) -> Iterator[RawUtterance]:
    if "speech" not in spoken:
        raise CuratorError(
            f"{where}: no speech text, as in a reply of the API's meeting_list. "
            "Fetch the minutes from its meeting or speech endpoint."
        )
    order = str(spoken.get("speechOrder"))
    if not re.fullmatch(r"[0-9]{1,6}", order):
        raise _malformed(where, "speechOrder is not a whole number")
    names = (_text(spoken, key, where) for key in ("nameOfHouse", "nameOfMeeting", "issue"))
    yield RawUtterance(
        fingerprint(_required(spoken, "issueID", where)),
        _date(spoken, "date", where),
        " ".join(filter(None, names)),
        int(order),
        _text(spoken, "speaker", where),
        _text(spoken, "speech", where),
        {name: _text(spoken, key, where) for name, key in _DIET_FIELDS.items()},
    )


def _diet_nothing(reply: Fields, place: str) -> Iterable[RawUtterance]:
    if reply.get("numberOfReturn"):
        raise _malformed(place, "the reply has no speechRecord or meetingRecord")
    return ()


def _diet_error(reply: Fields, place: str) -> Iterable[RawUtterance]:
    said = [reply["message"], *as_list(reply.get("details"))]
    raise CuratorError(
        f"{place}: the Diet's API replied with an error: "
        f"{' '.join(map(str, filter(None, said)))[:300]} Correct the request and fetch it again."
    )


_READERS: dict[str, Callable[[Fields, str], Iterable[RawUtterance]]] = {
    "Proceeding": _assembly,
    "meetingRecord": _diet_meetings,
    "speechRecord": _diet_speeches,
    "numberOfRecords": _diet_nothing,
}


def _objects(parent: Fields, key: str, place: str) -> Iterator[tuple[Fields, str]]:
    if not isinstance(parent.get(key), list):
        raise _malformed(place, f"{key} is not a list")
    for n, child in enumerate(parent[key], 1):
        where = f"{place}, {key} {n}"
        if not isinstance(child, dict):
            raise _malformed(where, "not an object")
        yield child, where


def _text(record: Fields, key: str, place: str) -> str:
    return "" if record.get(key) is None else _required(record, key, place)


def _required(record: Fields, key: str, place: str) -> str:
    if not isinstance(value := record.get(key), str):
        raise _malformed(place, f"{key} is missing or is not text")
    return value


def _date(record: Fields, key: str, place: str) -> str:
    if match := _DATE.fullmatch(_required(record, key, place).strip()):
        with suppress(ValueError):
            return date(*map(int, match.groups())).isoformat()
    raise _malformed(place, f"{key} is not a date such as 2020-02-19")


def _malformed(place: str, cause: str) -> CuratorError:
    return CuratorError(f"{place}: {cause}. Correct the minutes, or download them again.")
