"""Sentence boundaries, by rule. Only white space falls between sentences."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from curator.records import Language, Span
from curator.text.brackets import BRACKETS
from curator.text.reading import unwrap
from curator.text.wrapping import paragraphs, splitter

_PARTNERS = {closer: opener for opener, closer in BRACKETS.items()}
_HALF_WIDTH = str.maketrans("（）［］", "()[]")  # Typists mix the widths within a pair.
_LONGEST_ASIDE = 300
"""Brackets around more characters than this hold a text of their own, or are a mistake."""


def split_sentences(text: str, language: Language) -> list[Span]:
    """The sentences of a text, in order, without the white space around them."""
    return [
        Span(start + a, start + b)
        for start, end in paragraphs(text, language)
        for a, b in _in_paragraph(text[start:end].rstrip(), language)
    ]


@lru_cache(maxsize=512)  # Minutes are split to find their passages, and then each passage is.
def _in_paragraph(text: str, language: Language) -> list[tuple[int, int]]:
    block = unwrap(text, language)
    cuts = [0, *(block.starts[cut] for cut in splitter(language).ends(block.text)), len(text)]
    return [
        (end - len(part), end - len(part) + len(part.rstrip()))
        for start, end in pairwise(cuts)
        if (part := text[start:end].lstrip())
    ]


def _enclosed(block: str, brackets: re.Pattern[str]) -> list[Span]:
    """The outermost pairs of brackets. A bracket without a partner encloses nothing."""
    waiting: dict[str, list[int]] = {opener: [] for opener in BRACKETS}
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


def stops(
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
