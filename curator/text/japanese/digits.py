"""Writing the kanji numbers of minutes in digits, and leaving names and sayings alone.

A number left in kanji is still right, so whatever is in doubt stays as it is.
"""

import re
from collections.abc import Iterator

from curator.records import Span
from curator.text import Word, locate
from curator.text.japanese.names import names
from curator.text.japanese.numerals import PLAIN, find_numerals, value
from curator.text.japanese.words import words

# These are mostly part of a word (一歩, 三者, 二酸化, 七五三), unless a counter follows.
_WORDLIKE = re.compile(".|[一二三四五六七八九]{3}|三三五五")
_COUNTER = re.compile(
    r"(?:・[〇一二三四五六七八九十]+)*(?:[年月日週人名件回倍割円歳校点台棟戸床階号％%]|時間|分[間の]|[かカヵヶケ箇][月年所国]|路線|項目"
    r"|制(?![一-鿿])|施設|団体|地区|種類|段階|世帯|区市|都県|丁目|キロ|メートル|トン|ヘクタール|ポイント|パーセント)"
)
_IDIOM = re.compile(
    r"一日(?:も|でも|千秋|の長)|一年中|一人(?:ひとり|一人|暮らし|親|前|者)|一件落着|一点張り|一段階"
    r"|一丁目一番地|百人力|百人一首|三日三晩|一年の計"
    r"|二人三脚|三日坊主|十人十色|百年の(?:大)?計|百条|千載|四六時中|五十歩|百歩|十二分[なにで]|八百(?:[長屋]|万の神)|八十八夜|五十音"
    r"|百万[石遍]|二十四節気|四十九日|八十八[かカヵヶケ箇]所|三十六計|[四五]十肩|一人称|一年生植物"
)
_COUNTED = re.compile(
    "[区市町村校者位園館駅局署席便冊歳才弱強超]|世紀|以[上下内降来]|未満|程度|前後|近く|事業|法人|企業"
    "|自治体|店舗|病院|学[級校年]|部屋|品目|都市|都道府県|議案|議席|大会|会議|改革|万|億"
    "|平方|立方|地域|道府県|疾[患病]|[項橋店]"
)
"""Like a counter, but only after a numeral that is no word: 二十三区, 五十事業."""
_PLAINLY_A_NUMBER = re.compile(".*[〇万億兆・].*|.{4,}")
_DATE_OR_AMOUNT = re.compile("[年月日倍名階部]|ケ月")
"""五月 and 二階 are also surnames, but seldom."""
_NAME_GOES_ON = re.compile(
    "[ヶケヵが]?[^区市町ぁ-ん、。](?:[町市村堂寺駅橋川山島浜峠堀坂氏君]|さん|通り|公園|神社|[議委]員(?!会))"
    "|さん|氏"
)
"""What follows the numeral in 三十三間堂 and 十八条駅."""
_DECIMAL_BEFORE = re.compile(
    r"[万億兆倍円人件回割度点歳年日分秒台個床％%]|時間|[かカヵヶケ箇]月|平方|立方|以[上下内]|未満|程度|前後"
    r"|[^一-鿿]|\Z"
)
"""Before anything else a raised dot is no decimal point: 六・三制, 二・二六事件."""
_DAYS = re.compile("(?:三・一一|九・一一|一・一七)(?![％%倍万億兆]|ポイント)")
_GUESS = re.compile("|".join(map("{}[、，]{}〇〇".format, "一二三四五六七八", "二三四五六七八九")))
"""二、三〇〇 may be 2,300, or two or three hundred."""
_LINKED = re.compile(
    "[〇一二三四五六七八九十百千万億兆]+(?:[、，・.．〜～][〇一二三四五六七八九十百千万億兆]+)+"
)
_SCALED = re.compile("[〇一二三四五六七八九][・.．][一二三四五六七八九]+[百千]")  # 一・五千


def to_digits(text: str) -> str:
    """Write numbers as a newsletter does: 八月 as 8月, 三千五百万円 as 3500万円."""
    pieces: list[str] = []
    end = 0
    for span in _whole_lists(text, list(_counting(text))):
        digits = _digits(text[slice(*span)])
        dotted = _DAYS.match(text, span.start) or not _DECIMAL_BEFORE.match(text, span.end)
        if dotted and not digits.startswith("0.") and digits[-1] not in "万億兆":
            digits = digits.replace(".", "・")
        pieces += text[end : span.start], digits
        end = span.end
    return "".join([*pieces, text[end:]])


def _counting(text: str) -> Iterator[Span]:
    """The numerals in kanji that count something, as against those in names and sayings."""
    numerals = [
        span
        for span in (numeral.span for numeral in find_numerals(text))
        if not any(map(str.isdecimal, text[max(span.start - 1, 0) : span.end + 1]))
    ]
    if not numerals:
        return
    kept = (match for pattern in (_IDIOM, _SCALED) for match in pattern.finditer(text))
    fixed = {offset for match in kept for offset in range(*match.span())}
    located = list(zip(locate(text, words(text)), words(text), strict=True))
    starting = {span.start: word for span, word in located}
    ending = {span.end: word for span, word in located}
    for start, end in numerals:
        if start in fixed or _GUESS.fullmatch(text, start, end):
            continue
        counts = _COUNTER.match(text, end) or text.endswith("分の", 0, start)
        if not counts:
            surname = start in ending and ending[start].detail == "人名"  # 山本五十六
            if surname or _WORDLIKE.fullmatch(text, start, end):
                continue
            plainly = _PLAINLY_A_NUMBER.fullmatch(text, start, end) or _COUNTED.match(text, end)
            if not plainly and _makes_a_compound(starting.get(end)):
                continue
        longer = _NAME_GOES_ON.match(text, end)
        if not (longer and longer.end() in ending) and not _in_a_name(text, start, end):
            yield Span(start, end)


def _makes_a_compound(following: Word | None) -> bool:
    """Whether the word after a numeral is a noun and no unit, as in 七十七銀行."""
    if following is None or following.pos not in ("名詞", "接尾辞"):
        return False
    return not following.detail.startswith("助数詞") and not following.surface.isascii()


def _in_a_name(text: str, start: int, end: int) -> bool:
    return any(
        name.start <= start
        and end <= name.end
        and name != (start, end)
        and not (name.start == start and _DATE_OR_AMOUNT.fullmatch(text, end, name.end))
        for name in names(text)
    )


def _whole_lists(text: str, spans: list[Span]) -> list[Span]:
    """Without the numerals of a list or a range that would be left half in kanji."""
    rewritten = {offset for span in spans for offset in range(*span)}
    for linked in _LINKED.finditer(text):
        offsets = range(*linked.span())
        if any(at not in rewritten and text[at] not in "、，・.．〜～" for at in offsets):
            rewritten.difference_update(offsets)
    return [span for span in spans if span.start in rewritten]


def _digits(numeral: str) -> str:
    """Each group of a numeral in digits, with 万, 億 and 兆 left between them."""
    return re.sub("[^万億兆]+", lambda group: _group(group[0]), numeral)


def _group(group: str) -> str:
    # Digit by digit where possible, which keeps the zeros of 〇三 and 一・五〇.
    plain = re.sub("[、，,]", "", group).translate(PLAIN)
    return plain if plain.isascii() else str(value(group))
