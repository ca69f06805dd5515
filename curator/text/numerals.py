"""Japanese numbers: minutes spell them in kanji, and newsletters in digits."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from kanjize import kanji2number

from curator.records import Span
from curator.text import locate
from curator.text.japanese import words

_DIGIT = "[0-9０-９〇一二三四五六七八九]"
_COMMA = r"(?<=\d)[,，](?=\d{3}(?!\d))"
_WHOLE = rf"(?:{_DIGIT}|[十百千万億兆]|{_COMMA})+"
_POINT = "[.．・]"
# Before these counters a raised dot may well mean "and": 七・八月, 一・二年生.
_ORDINAL = "[年月日号番階級類種期次条項面]|学[年期]|歳児|丁目"
_FRACTION = rf"(?:[.．]{_DIGIT}++|・{_DIGIT}++(?!{_ORDINAL}))(?![十百千]|{_POINT}{_DIGIT})"
_NUMERAL = re.compile(rf"(?<!{_DIGIT}{_POINT}){_WHOLE}{_FRACTION}[万億兆]?|{_WHOLE}")
_PLAIN = str.maketrans("〇一二三四五六七八九・", "0123456789.")
_DECIMAL = re.compile(r"(.+)\.(\d+)([万億兆]?)")
# Two digits before 十, 百 or 千 are a guess (二三十 is "twenty or thirty"). The bound on
# length keeps serial numbers and rows of figures out.
_EXACT = re.compile(r"(?!.*(?:\d\d[十百千]|\d{17}))[\d十百千万億兆]{1,32}")

_VAGUE_BEFORE = re.compile(r"[数何幾]$")
_VAGUE_AFTER = re.compile(r"数|何|余")
_GUESS = re.compile(
    "|".join(
        f"{low}、?{high}" for low, high in zip("一二三四五六七八", "二三四五六七八九", strict=True)
    )
)
_MEASURE = re.compile(r"[％%号番]|[ァ-ヺ]{2}")
# These are mostly part of a word (一歩, 三者, 二酸化, 七五三), unless a counter follows.
_WORDLIKE = re.compile(".|[一二三四五六七八九]{3}|三三五五")
_COUNTER = re.compile(
    rf"(?:・{_WHOLE})*(?:[年月日週人名件回倍割円歳校点台棟戸床階号％%]|時間|分[間の]|[かカヵヶケ箇][月年所国]|路線|項目"
    r"|施設|団体|地区|種類|段階|世帯|区市|都県|丁目|キロ|メートル|トン|ヘクタール|ポイント|パーセント)"
)
_IDIOM = re.compile(
    r"一日(?:も|でも|千秋|の長)|一年中|一人(?:ひとり|一人|暮らし|親|前|者)|一件落着|一点張り|一段階"
    r"|一丁目一番地|百人力|百人一首|三日三晩|一年の計"
    r"|二人三脚|三日坊主|十人十色|百年の(?:大)?計|百条|千載|四六時中|五十歩|百歩|十二分[なにで]|八百(?:[長屋]|万の神)|八十八夜|五十音"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    span: Span
    value: Decimal


def value(numeral: str) -> Decimal | None:
    """The value of 二〇二〇, 三千五百万, 一・五, ８ or 1,200. None for what is not one number."""
    plain = unicodedata.normalize("NFKC", re.sub(_COMMA, "", numeral)).translate(_PLAIN)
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
    matches = list(_NUMERAL.finditer(text))
    if not matches:
        return []
    analysed = words(text)
    in_words = {
        offset
        for word, span in zip(analysed, locate(text, analysed), strict=True)
        if word.subpos != "数詞" and any(map(str.isalpha, word.surface))
        for offset in range(*span)
    }
    return [
        Numeral(Span(*match.span()), number)
        for match in matches
        if in_words.isdisjoint(range(*match.span()))
        and not _is_vague(text, match)
        and (number := value(match[0])) is not None
    ]


def _is_vague(text: str, match: re.Match[str]) -> bool:
    """Whether a numeral is part of 数十, 十数, 二、三 or 四五日, or is the blank of 〇〇年."""
    start, end = match.span()
    if match[0].startswith("〇〇"):
        return True
    if _VAGUE_BEFORE.search(text[max(start - 1, 0) : start]) or _VAGUE_AFTER.match(text, end):
        return True
    if _GUESS.fullmatch(match[0]):
        return not _MEASURE.match(text, end)
    return any(_GUESS.fullmatch(text, at, at + 3) for at in (start - 2, end - 1) if at >= 0)


def to_digits(text: str) -> str:
    """Write numbers as a newsletter does: 八月 as 8月, 三千五百万円 as 3500万円."""
    pieces: list[str] = []
    end = 0
    for numeral in _counting(text):
        pieces += text[end : numeral.span.start], _digits(text[slice(*numeral.span)])
        end = numeral.span.end
    return "".join([*pieces, text[end:]])


def _counting(text: str) -> Iterator[Numeral]:
    """The numerals in kanji that count something, as against those in names and sayings."""
    idioms = {offset for idiom in _IDIOM.finditer(text) for offset in range(*idiom.span())}
    for numeral in find_numerals(text):
        start, end = numeral.span
        if start in idioms or any(map(str.isdecimal, text[max(start - 1, 0) : end + 1])):
            continue
        counts = _COUNTER.match(text, end) or text.endswith("分の", 0, start)
        if counts or not _WORDLIKE.fullmatch(text, start, end):
            yield numeral


def _digits(numeral: str) -> str:
    """Each group of a numeral in digits, with 万, 億 and 兆 left between them."""
    return re.sub("[^万億兆]+", lambda group: _group(group[0]), numeral)


def _group(group: str) -> str:
    # Digit by digit where possible, which keeps the zeros of 〇三 and 一・五〇.
    plain = group.translate(_PLAIN)
    return plain if plain.isascii() else str(value(group))
