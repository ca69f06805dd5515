"""From lines as they stand on pages to paragraphs: no page numbers, running heads or wrapping."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

PAGE_NUMBER = re.compile(
    r"\s*(?:[-‐–—―−－─ー]\s*[\d一二三四五六七八九〇十]{1,4}\s*[-‐–—―−－─ー]|(?i:p\.?|page)\s*\d{1,4}"
    r"(?: of \d+)?|\d{1,4}\s*(?:/\s*\d{1,4}|ページ|頁)|<PAGE=\"?\d+\"?>)\s*"
)
_BARE_NUMBER = re.compile(r"\s*[(（]?[\d一二三四五六七八九〇十]{1,4}[)）]?\s*")
_STOPPED = re.compile(r"[。．？！.?!〕][」』）)\"”]?\Z|[（(〔][^（(〔]*(?:拍手|登壇|あり)[）)]\Z")
_STARTS_ANEW = re.compile(
    r"\s*(?:[○◯◎◆◇●△■□【〔]|〇(?![〇一二三四五六七八九十年万円人件%％、。])|[─━―＝=-]{3}"
    r"|(?:問|答|質問|答弁|[QAＱＡ])[\s:：]|[^\s、。]{1,15}（[^、。（）]{2,12}）\s"
    r"|(?:[A-Z][\w.'-]* ?){1,4}: )"
)
_SHORTEST_FULL_LINE = 10
_EDGE_LINES = 2


class Line(NamedTuple):
    """Positions are in ems: `start` and `end` along the line, and `depth` across the lines."""

    text: str
    start: float
    end: float
    depth: float
    n: int = 0
    """Its number in a text file."""


def typed(text: str, n: int) -> Line:
    """A line of a text file, where a half-width character takes half an em."""

    def width(part: str) -> float:
        return len(part) - len(part.encode("ascii", "ignore")) / 2

    text = text.rstrip()
    return Line(text, width(text[: -len(text.lstrip())]), width(text), n, n)


def without_margins(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """Drops page numbers, and running heads: edge lines that many pages share but for numbers."""

    def head(line: Line) -> str:
        return re.sub(r"[\d\s]+", "", line.text)

    edges = []
    for page in pages:
        ordered = sorted(page, key=lambda line: line.depth)
        edges.append({*ordered[:_EDGE_LINES], *ordered[-_EDGE_LINES:]})
    counts = Counter(text for edge in edges for text in set(map(head, edge)))

    def is_margin(line: Line) -> bool:
        if PAGE_NUMBER.fullmatch(line.text) or _BARE_NUMBER.fullmatch(line.text):
            return True
        is_text = _STOPPED.search(line.text) or "、" in line.text or _STARTS_ANEW.match(line.text)
        is_name = "議" in line.text or len(re.findall("[ぁ-ん]", line.text)) < 2
        return counts[head(line)] >= max(2, len(pages) / 3) and is_name and not is_text

    return [
        line
        for page, edge in zip(pages, edges, strict=True)
        for line in page
        if not (line in edge and is_margin(line))
    ]


def paragraphs(lines: Sequence[Line]) -> list[Line]:
    """Joins wrapped lines. They are so if many break off in mid-sentence at the same place."""
    lines = [line for line in lines if not PAGE_NUMBER.fullmatch(line.text)]
    broken = [
        (line, following)
        for line, following in pairwise(lines)
        if line.end - line.start >= _SHORTEST_FULL_LINE
        and not _STOPPED.search(line.text[-40:])
        and re.search("[ぁ-ん].*[ぁ-ん]|[a-z] [a-z]", line.text)
        and not _STARTS_ANEW.match(following.text)
    ]
    margins = _common(line.end for line, _ in broken)
    if not margins or 20 * sum(line.end > max(margins) + 4 for line in lines) > len(lines):
        return lines
    full = [(a, b) for a, b in broken if _near(a.end, margins, 1.5)]
    starts = _common(following.start for _, following in full)
    width, size = (
        sorted(sizes)[len(full) // 2]
        for sizes in ([a.end - a.start for a, _ in full], [len(a.text) for a, _ in full])
    )
    groups = [[lines[0]]]
    for line, following in pairwise(lines):
        is_latin = line.text[-1].isascii() and following.text.lstrip()[0].isascii()
        is_latin &= " " in line.text.strip() and not re.search("[ぁ-ん]", line.text)
        is_stopped = bool(_STOPPED.search(line.text[-40:]))
        # A line falls short by the word, or the letter and comma, that did not fit on it.
        slack = len(following.text.split()[0]) / 2 + 2 if is_latin else 1.6 - is_stopped
        reaches = _near(line.end, margins, slack) and line.end - line.start > width / 2
        reaches |= size - (not is_stopped) <= len(line.text) <= size + 1
        is_prose = not is_stopped and re.search("[、。，,]", line.text)
        goes_on = is_prose or _near(following.start, starts, 0.55)
        if reaches and goes_on and not _STARTS_ANEW.match(following.text):
            groups[-1].append(following._replace(text=" " * is_latin + following.text.lstrip()))
        else:
            groups.append([following])
    return [group[0]._replace(text="".join(line.text for line in group)) for group in groups]


def _common(positions: Iterable[float]) -> list[float]:
    """The positions that many lines share. Columns and facing pages each have their own."""
    counts = Counter(round(position * 2) / 2 for position in positions)
    least = max(2, max(counts.values(), default=0) / 4)
    return [position for position, count in counts.items() if count >= least]


def _near(position: float, usual: Iterable[float], slack: float) -> bool:
    return any(abs(position - each) <= slack for each in usual)
