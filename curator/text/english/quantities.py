"""The amounts and dates of an English sentence, however they are spelt."""

import re
from datetime import date
from decimal import Decimal
from functools import lru_cache

from curator.records import Span
from curator.text.claims import Quantity, Rounding


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + step * i for i, name in enumerate(names.split())}


_SMALL = _numbered(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
    0,
)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth", 1)
_HINTS = {"both": 2, "pair": 2, "couple": 2, "twice": 2, "double": 2, "trio": 3, "single": 1}
_NUMBERS = _SMALL | _TENS | _ORDINALS | _HINTS | {"a": 1}
# These are more often a pronoun or a step in an argument than a count.
_WORDLIKE = frozenset({"one", "zero", "first", "second", *_HINTS})
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "k": 10**3, "m": 10**6, "bn": 10**9}
_SCALE = "dozen|hundred|thousand|million|billion|trillion"
_MEASURES = {
    "%": r"%|per[\s\xa0]?cent",
    "$": "dollars?",
    "£": "pounds?",
    "€": "euros?",
    "km": "km|kilomet(?:er|re)s?",
    "kg": "kg|kilograms?",
    **{name: f"{name}s?" for name in ("mile", "minute", "hour", "day", "week", "month", "year")},
}
_NUMBER = re.compile(
    rf"""(?P<currency>[$£€]\ ?)?(?<![\w.])
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,16}}(?:\.\d{{1,16}})?)(?!\d)(?:st|nd|rd|th)?
      |(?P<words>(?:{"|".join(_TENS)})[- ](?:{"|".join([*_SMALL, *_ORDINALS][1:])})
        |a(?=\ (?:{_SCALE}))|{"|".join(name for name in _NUMBERS if name != "a")})\b)
    (?P<scale>(?:\ ?(?:{_SCALE})\b){{1,2}}|(?:k|bn|m)\b)?
    (?:[- \xa0]?(?P<unit>{"|".join(_MEASURES.values())})(?![a-z]))?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_CALENDAR = {
    "calendar month": """January February March April May June July August September October
        November December""",
    "weekday": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
}
_DATE_WORDS = {
    spelling: (unit, name)
    for unit, names in _CALENDAR.items()
    for name in names.split()
    for spelling in (name, name[:3])
} | {"Sept": ("calendar month", "September")}
_DATE_WORD = re.compile(rf"\b(?:{'|'.join(_DATE_WORDS)})\b")
_OFFSETS = {"last": -1, "this": 0, "next": 1}
_RELATIVE_YEAR = re.compile(r"\b(last|this|next) year\b", re.IGNORECASE | re.ASCII)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_HEDGES = (
    (Rounding.OVER, ("over ", "more than ", "at least ", "above ")),
    (Rounding.UNDER, ("nearly ", "almost ", "under ", "less than ", "up to ")),
    (Rounding.ABOUT, ("about ", "around ", "some ", "roughly ", "approximately ", "~")),
)


def day_of(written: str, meeting: str) -> date | None:
    """The day of 2020-02-26 or 2020/2/26. People read 02/03/2020 in two ways."""
    found = re.match(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)", written)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


@lru_cache(maxsize=1 << 12)
def quantities(text: str, day: date | None) -> tuple[Quantity, ...]:
    found = [_quantity(match) for match in _NUMBER.finditer(text)]
    for match in _DATE_WORD.finditer(text):
        unit, name = _DATE_WORDS[match[0]]
        # May, Jan and Sun are other things too.
        plain = len(match[0]) > 3
        found.append(
            Quantity(Span(*match.span()), unit, frozenset({name}), True, False, stated=plain)
        )
    for match in _RELATIVE_YEAR.finditer(text):
        year = Decimal((day.year if day else 0) + _OFFSETS[match[1].lower()])
        span = Span(*match.span())
        found.append(Quantity(span, "calendar year", frozenset({year}), True, floating=not day))
    return tuple(sorted(found, key=lambda quantity: quantity.span))


def _quantity(match: re.Match[str]) -> Quantity:
    span, spelt = Span(*match.span()), (match["words"] or "").lower()
    if spelt:
        number = Decimal(sum(_NUMBERS[part] for part in re.split("[- ]", spelt)))
    else:
        number = Decimal(match["digits"].replace(",", ""))
    if _YEAR.fullmatch(match[0]):
        return Quantity(span, "calendar year", frozenset({number}), is_date=True)
    for scale in re.findall(f"{_SCALE}|k|bn|m", (match["scale"] or "").lower()):
        number *= _SCALES[scale]
    written = (match["unit"] or "").lower()
    units = (unit for unit, form in _MEASURES.items() if written and re.fullmatch(form, written))
    unit = next(units, (match["currency"] or "").strip())
    before = match.string[max(span.start - 16, 0) : span.start].lower()
    return Quantity(
        span,
        unit,
        frozenset({number}),
        # An age is given with its years or without.
        counts=unit in ("", "year"),
        rounding=next((kind for kind, hedge in _HEDGES if before.endswith(hedge)), Rounding.EXACT),
        stated=spelt not in _WORDLIKE or bool(match["scale"]),
    )
