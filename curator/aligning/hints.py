"""Whether the date and the names that a newsletter prints fit a passage."""

import datetime
import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from curator.records import Language
from curator.text import fold, rules


class Fit(Enum):
    AGREES = auto()
    UNKNOWN = auto()
    DIFFERS = auto()


_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "r": 2018, "h": 1988, "s": 1925}
"""The year before each era's first."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_YEAR = rf"(?P<era>{'|'.join(_ERAS)})?\.?(?P<year>\d{{1,4}})"
_ORDINAL = r"(?P<day>\d{1,2})(?!\d)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})",
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?:{_YEAR}\)?年(?!度)\D*(?:\d+回\D*)?)?(?P<month>\d\d?)月(?:(?P<day>\d\d?)日?(?![\d・、~〜-]))?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?<!\d){_ORDINAL}(?:of|-)?{_MONTH}[-,.]*(?P<year>\d{{4}})?",
        rf"{_MONTH}\.?(?P<day>\d\d??)(?:st|nd|rd|th)?,?(?P<year>\d{{4}})?(?!\d)",
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)",
        r"(?P<month>\d\d?)[/.-](?P<day>\d\d?)",
        rf"{_YEAR}\)?年(?!度)",
    )
]
_KANJI_NUMBER = re.compile("[〇一二三四五六七八九十千]+|元(?=年)")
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


@lru_cache(maxsize=1 << 12)
def read_date(printed: str) -> PrintedDate:
    """令和2年2月26日, R2.2.26, 二月二十六日, 26 Feb 2020 and so on. Other text says nothing."""
    text = re.sub(r"(?<=\d)\s+(?=\d+:)", "t", fold(printed[:_LONGEST_HINT]))
    text = _KANJI_NUMBER.sub(_in_digits, "".join(text.split()))
    found = next(filter(None, (pattern.search(text) for pattern in _DATES)), None)
    if found is None:
        return PrintedDate()
    era, year, month, day = map(found.groupdict().get, ("era", "year", "month", "day"))
    offsets = [_ERAS[era]] if era else [0] if len(year or "") == 4 else [2000, *_ERAS.values()]
    years = frozenset(int(year) + offset for offset in offsets) if year else frozenset()
    if not month:
        return PrintedDate(years)
    number = int(month) if month.isdecimal() else _MONTHS.index(month) + 1
    days = {(number, int(day) if day else None)}
    if day and (found.re is _DATES[0] or number > len(_MONTHS)):
        days.add((int(day), number))
    return PrintedDate(years, frozenset(days))


def _in_digits(number: re.Match[str]) -> str:
    from curator.text.japanese.numerals import value

    return "1" if number[0] == "元" else str(value(number[0]) or "")


_BRACKETS = re.compile(r"[()\[\]【】〔〕]")
_NO_NAME = re.compile(
    r"[○◯〇◆◎]|[\d〇一二三四五六七八九十百]+番|(?:議員|委員|君|さん|氏)\Z"
    r"|\b(?:mr|mrs|ms|dr|cllr|councillor|councilmember|senator|hon)\b"
)
_DEPUTY = re.compile(r"副|次長|\b(?:deputy|vice)\b")
_OFFICE = re.compile(".[長監官]|知事|大臣|管理者|理事|参事")
_KANA_START = re.compile("[ぁ-ヺ]{2}")
_VARIANTS = str.maketrans(
    "髙﨑嵜邊邉齋齊斎澤濱濵廣國櫻德惠眞嶋龍ヶ", "高崎崎辺辺斉斉斉沢浜浜広国桜徳恵真島竜ケ"
)
_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


@lru_cache(maxsize=1 << 14)
def name_fit(printed: str, speaker: str) -> Fit:
    """山田はなこ（無所属） agrees with 六番（山田花子君）, and 住政局長 with 住宅政策局長."""
    ours, theirs = _names(printed), _names(speaker)
    if not ours or not theirs:
        return Fit.UNKNOWN
    pairs = [(our, their) for our in ours for their in theirs]
    if any(_same(*pair) for pair in pairs):
        return Fit.AGREES
    # An office says nothing against a bare name, nor a name against a bare office.
    if not any(bool(_OFFICE.search(a)) == bool(_OFFICE.search(b)) for a, b in pairs):
        return Fit.UNKNOWN
    return Fit.UNKNOWN if any(_alike(*pair) for pair in pairs) else Fit.DIFFERS


@lru_cache(maxsize=1 << 12)
def _names(text: str) -> tuple[str, ...]:
    """The name, and whatever stands in brackets beside it."""
    pieces = _BRACKETS.split(fold(text[:_LONGEST_HINT]).translate(_VARIANTS))
    names = (re.sub(r"\W", "", _NO_NAME.sub("", piece.strip())) for piece in pieces)
    return tuple(filter(None, names))


def _same(one: str, other: str) -> bool:
    if bool(_DEPUTY.search(one)) != bool(_DEPUTY.search(other)):
        return False
    short, long = sorted((one, other), key=len)
    if short in long or _reading(short) in _reading(long):
        return True
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)


def _alike(one: str, other: str) -> bool:
    """Whether half of a name agrees, as when the other half is spelled in a way of its own."""
    if _OFFICE.search(one) or _OFFICE.search(other):
        return one[:2] == other[:2]
    if bool(_KANA_START.match(one)) != bool(_KANA_START.match(other)):
        return True  # Nobody can tell for sure how a surname's kanji are read.
    return one[:2] == other[:2] or one[-2:] == other[-2:]


@lru_cache(maxsize=1 << 12)
def _reading(name: str) -> str:
    """In katakana as far as it is known: UniDic's lemma for a person's name is its reading."""
    if name.isascii():
        return name
    words = rules(Language.JAPANESE).words(name)
    return "".join(w.lemma if w.detail == "人名" else w.surface for w in words).translate(_KATAKANA)
