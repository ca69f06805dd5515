"""Sentence boundaries, by rule. Only white space falls between sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from curator.records import Language, Span
from curator.text.brackets import BRACKETS
from curator.text.english.abbreviations import ends_sentence
from curator.text.japanese.speakers import SPEAKER_PREFIX
from curator.text.reading import unwrap
from curator.text.wrapping import paragraphs

_PARTNERS = {closer: opener for opener, closer in BRACKETS.items()}
_OPENERS, _CLOSERS = "".join(BRACKETS), "".join(_PARTNERS)
_JAPANESE_BRACKET = re.compile(f"[{re.escape(_OPENERS + _CLOSERS)}]")
_ENGLISH_BRACKET = re.compile(r"[()\[\]]")  # An English quotation is cut into its sentences.
_HALF_WIDTH = str.maketrans("（）［］", "()[]")  # Typists mix the widths within a pair.
_LONGEST_ASIDE = 300
"""Brackets around more characters than this hold a text of their own, or are a mistake."""

STAGE_DIRECTION = re.compile(
    r"\s*+(?:[（(〔［][^\n（(〔［）)〕］]{0,120}?(?:拍手|登壇|降壇|あり|笑声?"
    r"|参照|起立|挙手|着席|退席|退場|入場|多し|騒然|掲載)[）)〕］]"
    r"|[─━]{3,}+)"
)
"""What the stenographer saw or heard, such as （拍手）, or a rule between two items."""

_JAPANESE_STOP = re.compile(
    r"(?:[。｡．！？!?]|(?<=[ぁ-ん])\.(?!\.))"
    r"[。｡．！？!?]*+[」』）)〕］\]】〉》”｣]*+"
)
_JAPANESE_GOES_ON = re.compile(
    r"[、，,]|って|を|と(?:[、，いうのし思言考聞述申尋問答話呼書題は]|も、)|など"
)
_AFTER_QUESTION = re.compile(r"[のがはにでとも](?![ぁ-ん])|(?<=[A-Za-z0-9/][!?])[^\s]")
_AFTER_QUOTATION = re.compile(r"\s|[こそ][のれうこし]|私|しかし|また、|次に|まず")
_NUMBER = re.compile(r"[0-9０-９A-Za-zＡ-Ｚａ-ｚ]．")
_KANJI_DECIMAL = re.compile(r"[〇一二三四五六七八九十]．[〇一二三四五六七八九]")

_ENGLISH_STOP = re.compile(r"[.!?…]++(?: \.(?!\w))*+[\"'”’)\]]*+(\s*+)")


def split_sentences(text: str, language: Language) -> list[Span]:
    """The sentences of a text, in order, without the white space around them."""
    ends = _ENDS[language]
    cuts = []
    for start, end in paragraphs(text, language):
        block = unwrap(text[start:end].rstrip(), language)
        cuts.append(start)
        cuts.extend(start + block.starts[cut] for cut in ends(block.text))
    spans = (_trimmed(text, start, end) for start, end in pairwise([*cuts, len(text)]))
    return [span for span in spans if span.start < span.end]


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end].lstrip()
    start = end - len(part)
    return Span(start, start + len(part.rstrip()))


def _enclosed(block: str, brackets: re.Pattern[str]) -> list[Span]:
    """The outermost pairs of brackets. A bracket without a partner encloses nothing."""
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENERS}
    pairs: list[Span] = []
    for match in brackets.finditer(block):
        bracket = match[0].translate(_HALF_WIDTH)
        if bracket in waiting:
            waiting[bracket].append(match.start())
        elif opened := waiting[_PARTNERS[bracket]]:
            start = opened.pop()
            if match.start() - start <= _LONGEST_ASIDE:
                while pairs and pairs[-1].end > start:
                    start = min(start, pairs.pop().start)
                pairs.append(Span(start, match.end()))
    return pairs


def _stops(
    block: str, stop: re.Pattern[str], brackets: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Span | None]]:
    """Each stop that is outside brackets, or that ends a pair of them, with that pair."""
    pairs = iter(_enclosed(block, brackets))
    pair = next(pairs, None)
    for match in stop.finditer(block):
        while pair and pair.end <= match.start():
            pair = next(pairs, None)
        if not pair or match.start() < pair.start:
            yield match, None
        elif pair.end <= match.end():
            yield match, pair


def _japanese_ends(block: str) -> list[int]:
    prefix = SPEAKER_PREFIX.match(block)
    cuts = list(_with_directions(block, prefix.end() if prefix else 0))
    for stop, pair in _stops(block, _JAPANESE_STOP, _JAPANESE_BRACKET):
        at, end = stop.span()
        if at < cuts[-1] or (stop[0] != "。" and _JAPANESE_GOES_ON.match(block, end)):
            continue
        if pair:
            # A bracketed sentence stands alone only where another plainly starts after it.
            if pair.start > cuts[-1] + 3 or not _AFTER_QUOTATION.match(block, end):
                continue
        elif block[at] == "．":
            if at and (_NUMBER.match(block, at - 1) or _KANJI_DECIMAL.match(block, at - 1)):
                continue
        elif block[at] in "！？!?" and _AFTER_QUESTION.match(block, end):
            continue
        cuts += _with_directions(block, end)
    return cuts


def _with_directions(block: str, at: int) -> Iterator[int]:
    """A boundary, and one more after each stage direction that follows it."""
    yield at
    while direction := STAGE_DIRECTION.match(block, at):
        at = direction.end()
        yield at


def _english_ends(block: str) -> Iterator[int]:
    last = len(block) - len(block.lstrip())
    lower_case = block.islower()
    for stop, pair in _stops(block, _ENGLISH_STOP, _ENGLISH_BRACKET):
        at, end = stop.span()
        if not stop[1] or (pair and pair.start > last):
            continue
        if at - last <= 2 and block[last:at].isdigit():  # The number of an item.
            continue
        if ends_sentence(block, at, block[end : end + 40], stop[0].rstrip(), lower_case):
            yield end
            last = end


_ENDS: dict[Language, Callable[[str], Iterable[int]]] = {
    Language.JAPANESE: _japanese_ends,
    Language.ENGLISH: _english_ends,
}
