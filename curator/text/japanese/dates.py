"""Japanese dates: eras, fiscal years, and words that count from today, such as 来年度."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from curator.records import Span
from curator.text.claims import Quantity
from curator.text.japanese.eras import ERAS

YEAR, MONTH = "年", "月"
_UNNAMED_ERAS = ("昭和", "平成", "令和")
_LONGEST_ERA = 64
_APRIL = 4  # The fiscal year starts.

_OFFSETS = {"一昨": -2, "昨": -1, "去": -1, "今": 0, "本": 0, "来": 1, "新": 1, "次": 1, "再来": 2}
_RELATIVE = re.compile(
    r"(?:(?P<which>一昨|昨|去|今|(?<![日基資])本|再来|(?<![以従将未])来|[新次](?=年度))(?P<unit>年度|年)"
    r"|(?P<this>ことし)|(?<![\d〇一二三四五六七八九十元])(?P<within>年度|年)(?:内|末))"
)
_RELATIVE_MONTH = re.compile("(先|今|来)月")
_MONTH_OFFSETS = {"先": -1, "今": 0, "来": 1}
_SEASON = re.compile("(?:[今来昨]|[こ今]の)[春夏秋冬]|[春夏秋冬](?:に|ま|頃|ごろ|を|の|から)")
_EARLY_MONTH = re.compile("の?[1-3一二三]月")
_DURATION = re.compile("間|後|前(?!半)|ぶり|連続|目(?![途標])|以[内上]|に[1一]|ごと|余")
_WRITTEN_DAY = re.compile(rf"({'|'.join(ERAS)})?(\d{{1,4}}|元)[-/.年](\d\d?)[-/.月](\d\d?)")


def day_of(written: str, meeting: str) -> date | None:
    """The day of 2020-02-26 or 令和2年2月26日. 24-2-28 needs a meeting's name to give its era."""
    if not (found := _WRITTEN_DAY.match(unicodedata.normalize("NFKC", written).strip())):
        return None
    meeting = unicodedata.normalize("NFKC", meeting).replace("元年", "1年")
    number = 1 if found[2] == "元" else int(found[2])
    if number <= _LONGEST_ERA:
        eras = [found[1]] if found[1] else [era for era in ERAS if f"{era}{number}年" in meeting]
        if not eras:
            return None
        number += ERAS[eras[0]]
    try:
        return date(number, int(found[3]), int(found[4]))
    except ValueError:
        return None


def year(text: str, span: Span, number: int, fiscal: bool) -> Quantity:
    """A number of years or the number of one. `span` includes its 年 or 年度."""
    era = text[max(span.start - 2, 0) : span.start]
    lasts = frozenset({Decimal(number)})
    if era in ERAS:
        years, lasts, span = [ERAS[era] + number], frozenset(), Span(span.start - 2, span.end)
    elif number > ERAS["明治"]:
        years = [number]
    elif not fiscal and (number > _LONGEST_ERA or _lasts(text, span, number)):
        return Quantity(span, YEAR, lasts, counts=False)
    else:
        years = [ERAS[name] + number for name in _UNNAMED_ERAS]
    early = _EARLY_MONTH.match(text, span.end) is not None
    values = frozenset(name for one in years for name in _names(one, fiscal, early))
    # Events drop the 年 of a western year: 東京2020大会.
    western = number > ERAS["明治"]
    return Quantity(span, YEAR, values if fiscal else values | lasts, is_date=True, counts=western)


def _lasts(text: str, span: Span, number: int) -> bool:
    """Whether it can only be a length of time. An era's first year is 元年, never 1年."""
    return bool(_DURATION.match(text, span.end)) or (number == 1 and text[span.start] != "元")


def relative_dates(text: str, day: date | None) -> Iterator[Quantity]:
    for found in _RELATIVE.finditer(text) if "年" in text or "ことし" in text else ():
        offset = _OFFSETS.get(found["which"], 0)
        fiscal = "年度" in (found["unit"], found["within"])
        now = day.year - (fiscal and day.month < _APRIL) if day else 0
        values = _names(now + offset, fiscal, _EARLY_MONTH.match(text, found.end()) is not None)
        yield _date(found, YEAR, values, day, stated=not found["within"])
    for found in _RELATIVE_MONTH.finditer(text):
        offset = _MONTH_OFFSETS[found[1]]
        month = Decimal((day.month + offset - 1) % 12 + 1) if day else found[0]
        yield _date(found, MONTH, frozenset({month}), day, stated=True)
        yield implied_year(Span(*found.span()), int(month) if day else None, day)
    for found in _SEASON.finditer(text):
        yield implied_year(Span(*found.span()), None, day)


def implied_year(span: Span, month: int | None, day: date | None) -> Quantity:
    """The year that a bare month or season leaves unsaid: that of the last one or of the next."""
    values: set[str] = set()
    if day and month:
        for one in (day.year - (month > day.month), day.year + (month < day.month)):
            values |= _names(one, False, month < _APRIL)
    elif day:
        values |= _names(day.year, False, False)
    return Quantity(
        span, YEAR, frozenset(values), is_date=True, counts=False, floating=not day, stated=False
    )


def _date(
    found: re.Match[str],
    unit: str,
    values: frozenset[Decimal | str],
    day: date | None,
    stated: bool,
) -> Quantity:
    span = Span(*found.span())
    return Quantity(span, unit, values, is_date=True, counts=False, floating=not day, stated=stated)


def _names(number: int, fiscal: bool, early: bool) -> frozenset[str]:
    """2013年 may be given as 2013年度, but its first three months belong to 2012年度."""
    return frozenset({f"{number}年度"} if fiscal else {f"{number}年", f"{number - early}年度"})
