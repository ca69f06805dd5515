"""Telling the line breaks that only wrap a paragraph from those that end one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from curator.records import Language, Span
from curator.text import locate
from curator.text.english.abbreviations import ends_sentence
from curator.text.japanese.speakers import prefix_end
from curator.text.japanese.words import words
from curator.text.reading import unwrap

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*+)(?:\r\n|.|\Z)", re.DOTALL)
_BULLET = re.compile(r"[○◯●◎◆◇■□▼▽△▲•※〔①-⑳]|[─━=]{3}|-{3,}$")
# Wrapping may bring any of these to the start of a line, as in 安全\n・安心 and 一、五〇〇円.
_NUMBERING = re.compile(
    r"・|[―-]{3}|[-*#]++\s|\d{1,2}[.．)）](?!\d)|[(（](?:\d{1,2}|[a-z一二三四五六七八九十])[)）]"
    r"|[一二三四五六七八九十]{1,3}(?:　|、(?![〇一二三四五六七八九]{3}))|\d{1,2}　"
)
_COUNT = re.compile(r"[\da-z一二三四五六七八九十]+")
_FULL_LINE = 0.8
"""A line that has this share of the text's width may have been wrapped."""
_NARROWEST = {Language.JAPANESE: 15, Language.ENGLISH: 30}
"""A shorter line counts as full only among others that show the text to be that narrow."""
_HAS_STOPS = re.compile(r"[。｡．！？]|[.!?][\"'”’)]*+(?:\s|\Z)")
_STOPPED = re.compile(r"[。｡．！？.!?][\"'”’)）」』]*\Z")

_UNFINISHED = tuple("、，,をがはにのや「『（")
_NO_START = tuple("、，。｡､．を」』）ゃゅょっんーｰ\u3099\u309aﾞﾟ")
_FINISHED = ("です", "ます", "ません", "でした", "ました", "ください", "」", "）", "〕")
_DEPENDENT = ("助詞", "助動詞", "接尾辞")
_CONTEXT = 12


def paragraphs(text: str, language: Language) -> Iterator[Span]:
    """The text cut at each line break that is more than wrapping."""
    matches = list(_LINE.finditer(text))
    lines = [match[1] for match in matches]
    full = margin = None
    if _HAS_STOPS.search(text):  # Without any, the line breaks are all that marks the sentences.
        full = max(max(map(len, lines)) * _FULL_LINE, _NARROWEST[language])
        margin = _margin(lines, language)
    wraps = _japanese_wraps if language is Language.JAPANESE else _english_wraps
    start, numbering = 0, _numbering(lines[0].strip())
    for match, (line, following) in zip(matches[1:], pairwise(lines), strict=True):
        before, after = line.strip(), following.strip()
        if before and after and not _BULLET.match(after) and prefix_end(before) < len(before):
            reaches = margin is not None and _reach(before, after, language) >= margin
            if own := _numbering(after):
                if reaches and own != numbering and not _STOPPED.search(before[-8:]):
                    continue
            elif reaches or wraps(line, following, full):
                continue
        yield Span(start, match.start())
        start, numbering = match.start(), _numbering(after)
    yield Span(start, len(text))


def _numbering(line: str) -> str:
    """Equal for the items of one list, and empty for a line that is no item."""
    item = _NUMBERING.match(line)
    return _COUNT.sub("1", item[0]) if item else ""


def _reach(before: str, after: str, language: Language) -> int:
    """The length of a line, with the word that might not have fitted on it."""
    return len(before) + (1 + len(after.split(maxsplit=1)[0])) * (language is Language.ENGLISH)


def _margin(lines: Sequence[str], language: Language) -> float | None:
    """The reach of a full line, if the text is evidently wrapped at one width throughout."""
    stripped = [line.strip() for line in lines]
    breaks = [(a, b) for a, b in pairwise(stripped) if a and b and not _STOPPED.search(a[-8:])]
    if len(breaks) < 2:
        return None
    width = sorted(len(before) for before, _ in breaks)[3 * len(breaks) // 4]
    margin = min(width * _FULL_LINE, width - 2)
    full = [pair for pair in breaks if _reach(*pair, language) >= margin]
    overlong = sum(len(line) * _FULL_LINE > width + 2 for line in stripped)
    if len(full) < 2 or 10 * overlong > len(full):
        return None
    if language is Language.JAPANESE:
        return margin if any(_within_phrase(*pair) for pair in full) else None
    return margin if any(after[0].islower() and not _numbering(a) for a, after in full) else None


def _japanese_wraps(line: str, following: str, full: float | None) -> bool:
    before, after = line.strip(), following.strip()
    if after.startswith(_NO_START) or before.endswith(("、", "，", "､")):
        return True
    long, kana = full is not None and len(line) >= full, "ぁ" <= after[0] <= "ん"
    if (long or kana) and _within_phrase(before, after):
        return True
    if full is None or (before.endswith(_FINISHED) and not kana):
        return False
    if _indented(line, following) or following[0] == "　":
        # So a paragraph starts, but the heading above one has no punctuation.
        running = "、" in before or "。" in before or before.endswith(_UNFINISHED)
        return long and running and not _numbering(before) and not _STOPPED.search(before[-8:])
    return long or before.endswith(_UNFINISHED)


def _within_phrase(before: str, after: str) -> bool:
    """Whether a Japanese break falls in a word, or before one that cannot start a sentence."""
    if after.startswith(_NO_START):
        return True
    if not (before[-1].isalpha() and after[0].isalpha()) or "　　" in after:  # A table's row.
        return False
    left, right = (
        unwrap(s, Language.JAPANESE).text for s in (before[-_CONTEXT:], after[:_CONTEXT])
    )
    analysed = words(left + right)
    for word, span in zip(analysed, locate(left + right, analysed), strict=True):
        if span.end > len(left):
            leans = word.pos in _DEPENDENT and "ぁ" <= right[0] <= "ん"
            return span.start < len(left) or (leans and not before.endswith(_FINISHED))
    return False


def _english_wraps(line: str, following: str, full: float | None) -> bool:
    before, after = line.strip(), following.strip()
    if full is None:
        return before.endswith(",")
    if before.endswith((",", "-", "\xad")) or (after[0].islower() and not before.endswith(".")):
        return True
    if after[0].islower():
        return not ends_sentence(before, len(before) - 1, after, ".", lower_case_starts=True)
    # Before an indented line, a heading's last word has a capital, and "met" or "the" has none.
    heading = _indented(line, following) and not before.rsplit(maxsplit=1)[-1].islower()
    return not heading and len(line) + len(after.split(maxsplit=1)[0]) >= full


def _indented(line: str, following: str) -> bool:
    return len(following) - len(following.lstrip()) > len(line) - len(line.lstrip())
