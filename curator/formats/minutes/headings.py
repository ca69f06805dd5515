"""The date and the title of a sitting, from what stands above its first utterance."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from curator.text.japanese.eras import ERAS, INITIALS

_ERAS = ERAS | INITIALS
_N = "[0-9〇一二三四五六七八九十元]"
_YEAR = rf"(?P<era>令和|平成|昭和|(?<![A-Za-z])[RHS])?(?P<year>(?<![0-9]){_N}{{1,4}})"
_DATES = (
    re.compile(
        rf"{_YEAR}(?:\(\w{{1,6}}\))?[年./_-](?:\(\w{{1,6}}\))?"
        rf"(?P<month>{_N}{{1,2}})[月./_-](?P<day>{_N}{{1,3}})"
    ),
    re.compile(r"(?P<era>)(?<!\d)(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)"),
    re.compile(r"(?<![A-Za-z])(?P<era>[RH])(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)"),
    # 令和７年第１回定例会（第１日 ２月14日）
    re.compile(rf"{_YEAR}年(?!度).{{0,40}}?(?P<month>{_N}{{1,2}})月(?P<day>{_N}{{1,3}})日"),
)
_ENGLISH_DATE = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th)? )?([A-Z][a-z]{2})[a-z]*\.?(?: (\d\d?)(?:st|nd|rd|th)?)?,? (\d{4})"
)
_OF_THE_DAY = re.compile(r"開催日|開議|日時|期日|曜|[(（][月火水木金土日][)）]|議事日程")
_OF_ANOTHER_DAY = re.compile(r"告示|更新|掲載|公開日|提出|専決|日付け|日から|。")
_NAMED = re.compile(r"(?i)(?:会議の?名称? ?[:： ]|(?:title|meeting|subject):) ?(.+)")
MEETING = re.compile(r"定例会|臨時会|委員会|本会議|審議会|協議会|分科会|定例月?会議|会議録|議事録")
_SESSION = re.compile(
    r"(?:令和|平成|昭和)\w{1,3}年\w{0,24}?(?:定例会|臨時会)|(?<=から)\w{1,24}?委員会(?=を開)"
)
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST_HEADING = 80


def date_in(text: str) -> str:
    """The first date, as 2020-02-27, or nothing."""
    text = unicodedata.normalize("NFKC", text[:200])
    joined = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text)
    for found in (match for pattern in _DATES for match in pattern.finditer(joined)):
        with suppress(ValueError):
            year, month, day = (_number(found[part]) for part in ("year", "month", "day"))
            if 1880 < (year := year + _ERAS.get(found["era"], 0)) < 2200:
                return date(year, month, day).isoformat()
    if english := _ENGLISH_DATE.search(text):
        with suppress(ValueError):
            written = f"{english[1] or english[3]} {english[2]} {english[4]}"
            return datetime.strptime(written, "%d %b %Y").date().isoformat()
    return ""


def cell_date(value: object) -> str:
    """A cell as text. Without its format, a spreadsheet's date is a count of days."""
    text = "" if value is None else str(value).strip()
    if re.fullmatch(r"[2-6][0-9]{4}(?:\.[0-9]+)?", text):
        return (_EXCEL_EPOCH + timedelta(days=int(text[:5]))).isoformat()
    return text


def _number(text: str) -> int:
    digits = text.translate(str.maketrans("〇一二三四五六七八九元", "01234567891"))
    tens, ten, ones = digits.partition("十")
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(digits)


def date_of(lines: Sequence[str]) -> str:
    """A line that says when the sitting opened beats an earlier one with some other date."""
    short = [line for line in lines if len("".join(line.split())) <= _LONGEST_HEADING]
    dated = [line for line in short if not _OF_ANOTHER_DAY.search(line) and date_in(line)]
    return next(map(date_in, [*filter(_OF_THE_DAY.search, dated), *dated]), "")


def title_of(lines: Sequence[str], chairing: Iterable[str] = ()) -> str:
    """The meeting's name in a heading or, failing that, in the chair's words."""
    short = [" ".join(line.split()) for line in lines[:60]]
    short = [line for line in short if len(line) <= _LONGEST_HEADING and "。" not in line]
    if named := next(filter(None, map(_NAMED.fullmatch, short)), None):
        return named[1]
    headings = [line for line in short if MEETING.search(line.replace(" ", ""))]
    # A site's name, such as 青森市議会会議録, is the same for every sitting.
    full = [line for line in headings if re.search(r"年.*(?:議会|会議録|議事録)", line)]
    own = [line for line in headings if re.search("定例|臨時|委員会|審議会", line)]
    said = (found[0] for text in chairing if (found := _SESSION.search(text)))
    best = next(iter([*full[:1], *own[:1]]), "") or next(said, "") or next(iter(headings), "")
    return best.removesuffix("本文").strip()
