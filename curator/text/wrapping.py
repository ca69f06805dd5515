"""Telling the line breaks that only wrap a paragraph from those that end one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Protocol, cast

from curator.records import Language, Span
from curator.text import rules
from curator.text.reading import LINE_ENDS

_LINE = re.compile(rf"([^{LINE_ENDS}]*+)(?:\r\n|.|\Z)", re.DOTALL)
_BULLET = re.compile(r"[○◯●◎◆◇■□▼▽△▲•※〔①-⑳]|[─━=]{3}|-{3,}$")
# Wrapping may bring any of these to the start of a line, as in 安全\n・安心 and 一、五〇〇円.
_NUMBERING = re.compile(
    r"・|[―-]{3}|[-*#]++\s|\d{1,2}[.．)）](?!\d)|[(（](?:\d{1,2}|[a-z一二三四五六七八九十])[)）]"
    r"|[一二三四五六七八九十]{1,3}(?:　|、(?![〇一二三四五六七八九]{3}))|\d{1,2}　"
)
_COUNT = re.compile(r"[\da-z一二三四五六七八九十]+")
_FULL_LINE = 0.8
"""A line that has this share of the text's width may have been wrapped."""
_HAS_STOPS = re.compile(r"[。｡．！？]|[.!?][\"'”’)]*+(?:\s|\Z)")
STOPPED = re.compile(r"[。｡．！？.!?][\"'”’)）」』]*\Z")


class Splitter(Protocol):
    """A language's `sentences.py`."""

    NARROWEST: int
    """A shorter line counts as full only among others that show the text to be that narrow."""

    DOUBTFUL_BREAK: re.Pattern[str]
    """A line break that may be mere wrapping. In a text without one, each line is a paragraph."""

    def ends(self, block: str) -> Iterable[int]:
        """The offsets at which sentences end in an unwrapped paragraph."""

    def wraps(self, line: str, following: str, full: float | None) -> bool:
        """Whether a paragraph goes on. `full` is a full line's length, if the text has stops."""

    def within_phrase(self, before: str, after: str) -> bool:
        """Whether the break between two lines falls where no writer would put one."""


@cache
def splitter(language: Language) -> Splitter:
    return cast(Splitter, import_module(f"curator.text.{language.name.lower()}.sentences"))


def paragraphs(text: str, language: Language) -> Iterator[Span]:
    """The text cut at each line break that is more than wrapping."""
    if not splitter(language).DOUBTFUL_BREAK.search(text):
        start = 0
        for line in text.split("\n"):
            yield Span(start, min(start := start + len(line) + 1, len(text)))
        return
    matches = list(_LINE.finditer(text))
    lines = [match[1] for match in matches]
    full = margin = None
    if _HAS_STOPS.search(text):  # Without any, the line breaks are all that marks the sentences.
        full = max(max(map(len, lines)) * _FULL_LINE, splitter(language).NARROWEST)
        margin = _margin(lines, language)
    wraps, prefix_end = splitter(language).wraps, rules(language).prefix_end
    start, first = 0, lines[0].strip()
    for match, (line, following) in zip(matches[1:], pairwise(lines), strict=True):
        before, after = line.strip(), following.strip()
        reaches = after and margin is not None and _reach(before, after, language) >= margin
        if before and after and (reaches or wraps(line, following, full)):
            own = list_marker(after)
            is_item = own and (
                not reaches or own == list_marker(first) or STOPPED.search(before[-8:])
            )
            if not is_item and not _BULLET.match(after) and prefix_end(before) < len(before):
                continue
        yield Span(start, match.start())
        start, first = match.start(), after
    yield Span(start, len(text))


def list_marker(line: str) -> str:
    """Equal for the items of one list, and empty for a line that is no item."""
    item = _NUMBERING.match(line)
    return _COUNT.sub("1", item[0]) if item else ""


def _reach(before: str, after: str, language: Language) -> int:
    """The length of a line, with the word that might not have fitted on it."""
    return len(before) + (1 + len(after.split(maxsplit=1)[0])) * bool(rules(language).separator)


def _margin(lines: Sequence[str], language: Language) -> float | None:
    """The reach of a full line, if the text is evidently wrapped at one width throughout."""
    stripped = [line.strip() for line in lines]
    breaks = [(a, b) for a, b in pairwise(stripped) if a and b and not STOPPED.search(a[-8:])]
    if len(breaks) < 2:
        return None
    width = sorted(len(before) for before, _ in breaks)[3 * len(breaks) // 4]
    margin = min(width * _FULL_LINE, width - 2)
    full = [pair for pair in breaks if _reach(*pair, language) >= margin]
    overlong = sum(len(line) * _FULL_LINE > width + 2 for line in stripped)
    if len(full) < 2 or 10 * overlong > len(full):
        return None
    return margin if any(splitter(language).within_phrase(*pair) for pair in full) else None


def indented(line: str, following: str) -> bool:
    return len(following) - len(following.lstrip()) > len(line) - len(line.lstrip())
