"""Whether the date and the names that a newsletter prints fit a passage."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import product

from curator.records import Language, Speech
from curator.text import fold, rules
from curator.text.debate import Calendar, Naming


class Fit(Enum):
    AGREES = auto()
    UNKNOWN = auto()
    DIFFERS = auto()


_EITHER_ORDER = re.compile(r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})")
_IN_FIGURES = Calendar(
    (
        _EITHER_ORDER,
        re.compile(r"(?P<year>\d{1,4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
        re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
        re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)"),
        re.compile(r"(?<!\d)(?P<month>\d\d?)[/.-](?P<day>\d\d?)"),
    )
)
_BRACKETS = re.compile(r"[()\[\]【】〔〕]")
_LONGEST_HINT = 200


@dataclass(frozen=True, slots=True)
class PrintedDate:
    """As much of a date as is printed."""

    years: frozenset[int] = frozenset()
    """All that it may mean: 2年 could be of any era."""
    days: frozenset[tuple[int, int | None]] = frozenset()
    """Likewise each month and day: 3/4 is March in one country, and April in another."""

    def fit(self, date: datetime.date | None) -> Fit:
        if date is None:
            return Fit.UNKNOWN
        if self.years and date.year not in self.years:
            return Fit.DIFFERS
        if (date.month, date.day) in self.days:
            return Fit.AGREES
        # A month alone may name the session or the issue, and the sitting lie in another.
        return Fit.DIFFERS if any(day for _, day in self.days) else Fit.UNKNOWN


def date_of(speech: Speech) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(str(speech.meta.get("date"))[:10])
    except ValueError:
        return None


def sittings_near(printed: Iterable[str], held: Mapping[str, datetime.date | None]) -> list[str]:
    """Of the sittings, each with the day that it was `held`, those worth searching for some dates.

    They are the undated ones, and those of a printed year or the year on either side. A date that
    has no year, or is far from every sitting, could mean any.
    """
    years, searched = {day.year for day in held.values() if day}, set[int]()
    for date in map(read_date, set(printed)):
        searched |= years & {year + step for year in date.years for step in (-1, 0, 1)} or years
    return [sitting for sitting, day in held.items() if day is None or day.year in searched]


@lru_cache(maxsize=1 << 12)
def read_date(printed: str) -> PrintedDate:
    """令和2年2月26日, R2.2.26, 26 Feb 2020 and so on, in any language. Other text says nothing."""
    # Without its spaces, a time of day would run into the date's last figure.
    timed = re.sub(r"(?<=\d)\s+(?=\d+:)", "t", fold(printed[:_LONGEST_HINT]))
    text = "".join(timed.split())
    calendars = [_IN_FIGURES, *(rules(language).debate().calendar for language in Language)]
    readings = [
        (found, calendar)
        for calendar in calendars
        for pattern in calendar.patterns
        if (found := pattern.search(calendar.in_digits(text)))
    ]
    if not readings:
        return PrintedDate()
    found, calendar = max(readings, key=lambda reading: _fullness(reading[0]))
    era, year, month, day = map(found.groupdict().get, ("era", "year", "month", "day"))
    if era:
        offsets = {calendar.eras[era]}
    elif year and len(year) < 4:
        offsets = {2000, *(start for each in calendars for start in each.eras.values())}
    else:
        offsets = {0}
    years = frozenset(int(year) + offset for offset in offsets) if year else frozenset()
    if not month:
        return PrintedDate(years)
    number = int(month) if month.isdecimal() else calendar.months.index(month) + 1
    days = {(number, int(day) if day else None)}
    if day and (found.re is _EITHER_ORDER or number > 12):
        days.add((int(day), number))
    return PrintedDate(years, frozenset(days))


def _fullness(date: re.Match[str]) -> tuple[bool, bool, int]:
    """Of several readings, the best has a day, or else a month, or else is the longest."""
    fields = date.groupdict()
    return bool(fields.get("day")), bool(fields.get("month")), len(date[0])


@lru_cache(maxsize=1 << 14)
def name_fit(printed: str, speaker: str, language: Language) -> Fit:
    """山田はなこ（無所属） agrees with 六番（山田花子君）, and 住政局長 with 住宅政策局長."""
    naming = rules(language).debate().naming
    pairs = list(product(_names(printed, naming), _names(speaker, naming)))
    # A deputy's title contains that of the chief, who is somebody else.
    peers = [(a, b) for a, b in pairs if _alike_in(naming.deputy.search, a, b)]
    if any(_abbreviates(*pair) for pair in peers):
        return Fit.AGREES
    # Readings need a dictionary, so they come last.
    if any(_contains(*map(naming.reading, pair)) for pair in peers):
        return Fit.AGREES
    # An office says nothing against a bare name, nor a name against a bare office.
    if not any(_alike_in(naming.office.search, *pair) for pair in pairs):
        return Fit.UNKNOWN
    return Fit.UNKNOWN if any(_half_agrees(*pair, naming) for pair in pairs) else Fit.DIFFERS


def _names(text: str, naming: Naming) -> list[str]:
    """The name, and whatever stands in brackets beside it."""
    pieces = _BRACKETS.split(naming.usual_spelling(fold(text[:_LONGEST_HINT])))
    names = (re.sub(r"\W", "", naming.honorific.sub("", piece.strip())) for piece in pieces)
    return list(filter(None, names))


def _alike_in(test: Callable[[str], object], one: str, other: str) -> bool:
    return bool(test(one)) == bool(test(other))


def _contains(one: str, other: str) -> bool:
    return one in other or other in one


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    return short in long or (short[0] == long[0] and all(letter in letters for letter in short))


def _half_agrees(one: str, other: str, naming: Naming) -> bool:
    """As when the other half of a name is spelled in a way of its own."""
    if naming.office.search(one) or naming.office.search(other):
        return one[:2] == other[:2]
    if not _alike_in(naming.is_phonetic, one, other):
        return True  # Nobody can tell for sure how a surname is read.
    return one[:2] == other[:2] or one[-2:] == other[-2:]
