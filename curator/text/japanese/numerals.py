"""Japanese numbers: minutes spell them in kanji, and newsletters in digits."""

import re
import unicodedata
from bisect import bisect, bisect_left
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from kanjize import kanji2number

from curator.records import Span
from curator.text.japanese.words import words_and_starts

_DIGIT = "[0-9０-９〇一二三四五六七八九]"
_KANJI_DIGIT = "[〇一二三四五六七八九]"
_COMMA = (
    r"(?:(?<=\d)[,，](?=\d{3}(?!\d))"
    # 一、五〇〇 is one number, but 一〇〇、二〇〇 and 二〇一九、一二〇 are two.
    rf"|(?<={_KANJI_DIGIT})(?<!{_KANJI_DIGIT}{{4}})(?<![十百千].)"
    rf"(?!(?<=[^、，,]〇〇)(?<![、，,]...).[^〇]〇〇)[、，,](?={_KANJI_DIGIT}{{3}}(?!{_DIGIT}|[十百千])))"
)
_WHOLE = rf"(?:{_DIGIT}|[十百千万億兆]|{_COMMA})+"
_POINT = "[.．・]"
# Before these counters a raised dot may well mean "and": 七・八月, 一・二年生.
_ORDINAL = "[年月日号番階級類種期次条項面]|学[年期]|歳児|丁目"
_FRACTION = rf"(?:[.．]{_DIGIT}++|・{_DIGIT}++(?!{_ORDINAL}))(?![十百千]|{_POINT}{_DIGIT})"
_NUMERAL = re.compile(rf"(?<!{_DIGIT}{_POINT}){_WHOLE}{_FRACTION}[万億兆]?|{_WHOLE}")
_FIRST = re.compile(f"{_DIGIT}|[十百千万億兆]")  # Far quicker to search for than all of that.
PLAIN = str.maketrans("〇一二三四五六七八九・", "0123456789.")
_DECIMAL = re.compile(r"(.+)\.(\d+)([万億兆]?)")
# Two digits before 十, 百 or 千 are a guess (二三十 is "twenty or thirty"). The bound on
# length keeps serial numbers and rows of figures out.
_EXACT = re.compile(r"(?!.*(?:\d\d[十百千]|\d{17}))[\d十百千万億兆]{1,32}")

# 数千 is vague, but in 児童数1万6千 and 件数三十 the 数 ends a noun.
_VAGUE_START = re.compile(r"(?<=[数何幾])[十百千万億兆]")
_VAGUE_AFTER = re.compile(r"数|何|余")
_GUESS = re.compile(
    "|".join(
        f"{low}、?{high}" for low, high in zip("一二三四五六七八", "二三四五六七八九", strict=True)
    )
)
_MEASURE = re.compile(r"[％%号番]|[ァ-ヺ]{2}")
_FIGURE = rf"(?:{_DIGIT}|[十百千万億兆数])++"
_EXPRESSION = re.compile(rf"{_FIGURE}(?:(?:[、，,・.．〜～~／/対]|分の|から){_FIGURE})*+")


@dataclass(frozen=True, slots=True)
class Numeral:
    span: Span
    value: Decimal


@lru_cache(maxsize=1 << 12)
def value(numeral: str) -> Decimal | None:
    """The value of 二〇二〇, 三千五百万, 一・五, ８ or 1,200. None for what is not one number."""
    plain = unicodedata.normalize("NFKC", re.sub(_COMMA, "", numeral)).translate(PLAIN)
    decimal = _DECIMAL.fullmatch(plain)
    whole, fraction, unit = decimal.groups() if decimal else (plain, "0", "")
    if not _EXACT.fullmatch(whole):
        return None
    try:
        number = Decimal(f"{kanji2number(whole)}.{fraction}") * int(kanji2number("1" + unit))
    except ValueError:
        return None
    return Decimal(format(number.normalize(), "f"))


def find_numerals(text: str) -> list[Numeral]:
    """The exact numbers of a text. The 一 of 一層, the 三 of 三鷹 and 数十 are none."""
    found, end = [], 0
    while (first := _FIRST.search(text, end)) and (match := _NUMERAL.match(text, first.start())):
        start, end = match.span()
        is_exact = not (_is_in_word(text, start, end) or _is_vague(text, match))
        if is_exact and (number := value(match[0])) is not None:
            found.append(Numeral(Span(start, end), number))
    return found


def _is_in_word(text: str, start: int, end: int) -> bool:
    analysed, starts = words_and_starts(text)
    under = analysed[max(bisect(starts, start) - 1, 0) : bisect_left(starts, end)]
    return any(w.subpos != "数詞" and any(map(str.isalpha, w.surface)) for w in under)


def _is_vague(text: str, match: re.Match[str]) -> bool:
    """Whether a numeral is part of 数十, 十数, 二、三 or 四五日, or is the blank of 〇〇年."""
    start, end = match.span()
    if match[0].startswith("〇〇"):
        return True
    if _VAGUE_START.match(text, start) or _VAGUE_AFTER.match(text, end):
        return True
    if _GUESS.fullmatch(match[0]):
        return not _MEASURE.match(text, end)
    return any(_GUESS.fullmatch(text, at, at + 3) for at in (start - 2, end - 1) if at >= 0)


def expressions(text: str) -> list[Span]:
    """Figures that mean something else if any part goes: 五、六十, 三分の一, 一・五, 3～5."""
    return [Span(*match.span()) for match in _EXPRESSION.finditer(text)]
