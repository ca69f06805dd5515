"""The amounts and dates of a Japanese sentence, however they are spelt."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache

from curator.records import Span
from curator.text.claims import Quantity, Rounding
from curator.text.japanese import dates
from curator.text.japanese.numerals import find_numerals, value

_KA = "[かカヵヶケ箇]"
_MEASURES = (
    ("年度", "年度", 1),
    (f"{_KA}年", "箇年", 1),
    ("年(?!生)", dates.YEAR, 1),
    (f"{_KA}月", "箇月", 1),
    ("月", dates.MONTH, 1),
    ("週", "週", 1),
    ("日", "日", 1),
    ("時間", "分", 60),
    ("時", "時", 1),
    ("分(?![野類割の])", "分", 1),
    ("秒", "秒", 1),
    ("[人名]", "人", 1),
    ("[回度]", "回", 1),
    ("[歳才]", "歳", 1),
    ("円", "円", 1),
    ("ドル", "ドル", 1),
    ("[%％]|パーセント", "%", 1),
    ("割", "%", 10),
    ("ポイント", "ポイント", 1),
    ("倍", "倍", 1),
    ("キロワット|kW", "kW", 1),
    ("メガワット|MW", "kW", 1000),
    ("キログラム|kg", "kg", 1),
    ("トン", "kg", 1000),
    ("平方メートル|平米|㎡", "㎡", 1),
    ("ヘクタール|ha", "㎡", 10_000),
    ("キロ(?:メートル)?|km|㎞", "mm", 1_000_000),
    ("センチ(?:メートル)?|cm|㎝", "mm", 10),
    ("ミリ(?:メートル)?|mm|㎜", "mm", 1),
    ("メートル|[mｍ]", "mm", 1000),
)
"""How a unit is written, the unit that it is compared in, and how many of those it makes."""
_COUNTERS = (
    ("戸|世帯", "戸", 1),
    ("台|両", "台", 1),
    *((name, name, 1) for name in "件校社棟床駅園隻頭冊枚階位号"),
    *((name, name, 1) for name in ("路線", "編成", "団体", "区間", "店舗", "病院")),
    (f"{_KA}所|つ|個", "", 1),
)
_UNITS = (*_MEASURES, *_COUNTERS)
_UNIT = re.compile("|".join(f"({written})" for written, _, _ in _UNITS))

_RUN = re.compile(r"[\d〇一二三四五六七八九十百千][\d〇一二三四五六七八九十百千万億兆]*|元(?=年)")
_VAGUE = re.compile("[数何幾][十百千]|[十百千][数何]")
_FRACTION = re.compile(r"([\d一二三四五六七八九十百]{1,3})分の([\d一二三四五六七八九十]{1,3})")
_WORDS = {
    **dict.fromkeys(("半数", "半分", "半額", "半減"), ("%", 50)),
    **dict.fromkeys(("全て", "すべて", "全額"), ("%", 100)),
    **{"半年": ("箇月", 6), "倍増": ("倍", 2), "ゼロ": ("", 0), "毎年": (dates.YEAR, 1)},
}
_WORD = re.compile("|".join(_WORDS))
_SAYING = re.compile("[1一](?:日(?:も|でも)|人(?:ひとり|[1一]人|でも|暮らし|親)|つ|[時度番])")
_HEDGES = (
    (Rounding.OVER, re.compile("以上|[をも]?超|余|強|を上回")),
    (Rounding.UNDER, re.compile("弱|近[くい]|足らず")),
    (Rounding.ABOUT, re.compile("程度|ほど|前後|規模")),
)
_ABOUT = ("約", "およそ", "概ね", "おおむね", "ほぼ")


@lru_cache(maxsize=1 << 12)
def quantities(text: str, day: date | None) -> tuple[Quantity, ...]:
    found = list(dates.relative_dates(text, day))
    for word in _WORD.finditer(text):
        unit, number = _WORDS[word[0]]
        values = frozenset({Decimal(number)})
        found.append(Quantity(Span(*word.span()), unit, values, counts=not unit, stated=False))
    in_fractions: set[int] = set()
    for fraction in _FRACTION.finditer(text):
        if (whole := value(fraction[1])) and (part := value(fraction[2])):
            span = Span(*fraction.span())
            in_fractions.update(range(*span))
            values = frozenset({100 * part / whole})
            found.append(Quantity(span, "%", values, counts=False, rounding=_rounding(text, span)))
    for span, amount, plain in _numbers(text):
        if amount is None:  # A serial number, or a slip such as 2万46130.
            found.append(Quantity(span, "", frozenset({text[slice(*span)]})))
        elif span.start not in in_fractions:
            found += _with_unit(text, span, amount, plain, day)
    return tuple(sorted(found, key=lambda quantity: quantity.span))


def _numbers(text: str) -> Iterator[tuple[Span, Decimal | None, bool]]:
    """Each number, and whether it plainly is one. The dictionary takes 二人 and 三鷹 for words."""
    taken: set[int] = set()
    for numeral in find_numerals(text):
        taken.update(range(*numeral.span))
        yield numeral.span, numeral.value, True
    taken.update(offset for vague in _VAGUE.finditer(text) for offset in range(*vague.span()))
    for run in _RUN.finditer(text):
        number = Decimal(1) if run[0] == "元" else value(run[0])
        plain = run[0] == "元" or run[0][0].isdecimal()
        if run.start() not in taken and (plain or number is not None):
            yield Span(*run.span()), number, plain


def _with_unit(
    text: str, span: Span, number: Decimal, plain: bool, day: date | None
) -> Iterator[Quantity]:
    written = text[slice(*span)]
    unit, factor, counts = "", 1, True
    if (after := _UNIT.match(text, span.end)) and after.lastindex:
        _, unit, factor = _UNITS[after.lastindex - 1]
        counts = after.lastindex > len(_MEASURES)
        span = Span(span.start, after.end())
    if unit in ("年度", dates.YEAR) and number == int(number):
        yield dates.year(text, span, int(number), fiscal=unit == "年度")
        return
    is_month = unit == dates.MONTH and 1 <= number <= 12
    if is_month and not text.endswith(("年", "年の"), 0, span.start):
        yield dates.implied_year(span, int(number), day)
    yield Quantity(
        span,
        dates.YEAR if unit == "箇年" else unit,
        frozenset({number * factor}),
        is_date=is_month or (unit == "日" and text.endswith("月", 0, span.start)),
        counts=counts,
        rounding=_rounding(text, span),
        stated=bool(unit or (plain and written != "一")) and not _SAYING.match(text, span.start),
    )


def _rounding(text: str, span: Span) -> Rounding:
    otherwise = Rounding.ABOUT if text.endswith(_ABOUT, 0, span.start) else Rounding.EXACT
    return next((kind for kind, hedge in _HEDGES if hedge.match(text, span.end)), otherwise)
