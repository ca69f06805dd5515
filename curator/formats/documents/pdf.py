"""The text layer of a PDF, in the order in which it was written, across or down the page."""

import logging
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from curator.formats.common.input_file import Input
from curator.formats.documents import layout
from curator.formats.documents.document import Document, check_size
from curator.formats.documents.layout import Line
from curator.records import CuratorError

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # It warns of harmless flaws.

_OTHER_WAY = "Run OCR on it, or get the document as text, HTML or Word."
_ASIDE = ((0, 0), (1, 0), (0, 1), (0, -1), (1, 1), (1, -1))
_FULL_PAGE = 200
_LEAST_LETTERS = 20
"""A scanned page may have a stamped number or heading."""
_UPRIGHT = str.maketrans("︑︒︵︶﹁﹂﹃﹄︹︺︻︼", "、。（）「」『』〔〕【】")


class _Letter(NamedTuple):
    text: str
    left: float
    bottom: float
    right: float
    top: float
    spaced: bool
    """Whether a space stands before it."""


def read(file: Input) -> Document:
    pages: list[list[Line]] = []
    size, em, unknown = 0, 0.0, 0
    for letters in _pages(file):
        check_size(size := size + len(letters), file)
        unknown += sum(letter.text.startswith("(cid:") for letter in letters)
        pages.append(list(_lines(letters)) if letters else [])
        if letters and (len(letters) > _FULL_PAGE or not em):
            em = _em(letters)
    if 10 * unknown > size:
        raise CuratorError(f"{file.name}: the PDF's fonts do not tell their letters. {_OTHER_WAY}")
    if unknown:
        file.note(f"Letters that the PDF's fonts do not tell, shown as (cid:…): {unknown:,}")
    blank = [
        n for n, page in enumerate(pages, 1) if sum(len(x.text) for x in page) < _LEAST_LETTERS
    ]
    if len(blank) == len(pages):
        raise CuratorError(f"{file.name}: the PDF has no text layer, as in a scan. {_OTHER_WAY}")
    if blank:
        file.note(f"Pages without text, which may be scans: {', '.join(map(str, blank[:20]))}")
    scaled = [[Line(x.text, x.start / em, x.end / em, x.depth) for x in page] for page in pages]
    return Document([line.text for line in layout.paragraphs(layout.without_margins(scaled))])


def _pages(file: Input) -> Iterator[list[_Letter]]:
    """Without the library's layout analysis, which takes Japanese columns out of order."""
    fonts = PDFResourceManager()
    device = PDFPageAggregator(fonts)
    interpreter = PDFPageInterpreter(fonts, device)
    try:
        for page in PDFPage.get_pages(file.stream):
            interpreter.process_page(page)
            yield list(_letters(device.get_result()))
    except MemoryError:
        raise
    except Exception as error:  # The library lets through whatever a damaged part raises.
        raise CuratorError(
            f"{file.name}: not a readable PDF ({str(error)[:100] or type(error).__name__}). "
            "Download it again, or save it without its password."
        ) from None


def _letters(container: Iterable[Any]) -> Iterator[_Letter]:
    spaced, seen = False, set[tuple[str, int, int]]()
    for item in container:
        if isinstance(item, LTContainer):
            yield from _letters(item)
        elif not isinstance(item, LTChar):
            continue
        elif not (text := item.get_text()).strip():
            spaced = True
        elif (place := (text, round(item.x0), round(item.y0))) not in seen:
            # Bold type may be the same letter drawn again, a little aside.
            seen.update((text, place[1] + x, place[2] + y) for x, y in _ASIDE)
            yield _Letter(text, *item.bbox, spaced)
            spaced = False


def _em(letters: list[_Letter]) -> float:
    """The usual width of a full-width letter."""
    return median((x.right - x.left) * (1 + x.text.isascii()) for x in letters) or 1.0


def _lines(letters: list[_Letter]) -> Iterator[Line]:
    em = _em(letters)
    down = sum(abs(a.left - b.left) < abs(a.top - b.top) for a, b in pairwise(letters))
    is_vertical = 2 * down > len(letters)
    if is_vertical:  # Turned, it reads like any other page.
        middles = ((x, -(x.top + x.bottom) / 2) for x in letters)
        letters = [
            _Letter(x.text, at - em / 2, x.left, at + em / 2, x.right, False) for x, at in middles
        ]
    runs = [[letters[0]]]
    for before, letter in pairwise(letters):
        across = abs(letter.top + letter.bottom - before.top - before.bottom) / 2
        level = is_vertical and abs(letter.left - before.left) < em / 4 and across < 1.2 * em
        if level or (across < 0.7 * em and letter.left > before.left - em):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    for run in runs:
        text = run[0].text + "".join(_gap(a, b, em) + b.text for a, b in pairwise(run))
        # On a vertical page too, heads and numbers stand above and below the text.
        depth = (run[0].left + run[-1].right) / 2 if is_vertical else -run[0].top
        yield Line(text.translate(_UPRIGHT), run[0].left, run[-1].right, depth)


def _gap(before: _Letter, letter: _Letter, em: float) -> str:
    if before.text.isascii() and letter.text.isascii() and letter.spaced:
        return " "
    return "　" if letter.left - before.right > 0.7 * em else " " * letter.spaced
