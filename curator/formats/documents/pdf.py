"""The text layer of a PDF, in the order in which it was written, across or down the page."""

from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from curator.formats.common.input_file import Input
from curator.formats.documents import layout
from curator.formats.documents.document import Document, check_size
from curator.formats.documents.layout import Line
from curator.records import CuratorError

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


def read(file: Input) -> Document:
    pages, size, em = [], 0, 0.0
    try:
        with closing(pypdfium2.PdfDocument(file.stream)) as pdf:
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text:
                    check_size(size := size + text.count_chars(), file)
                    letters = list(_letters(text))
                pages.append(list(_lines(letters)) if letters else [])
                if len(letters) > 200 or not em:
                    em = _em(letters) if letters else 0
    except pypdfium2.PdfiumError as error:
        raise CuratorError(
            f"{file.name}: not a readable PDF ({error}). "
            "Download it again, or save it without its password."
        ) from None
    blank = [
        n for n, page in enumerate(pages, 1) if sum(len(x.text) for x in page) < _LEAST_LETTERS
    ]
    if len(blank) == len(pages):
        raise CuratorError(
            f"{file.name}: the PDF has no text layer, as in a scan. "
            "Run OCR on it, or get the document as text, HTML or Word."
        )
    if blank:
        file.note(f"Pages without text, which may be scans: {', '.join(map(str, blank[:20]))}")
    scaled = [[Line(x.text, x.start / em, x.end / em, x.depth) for x in page] for page in pages]
    return Document([line.text for line in layout.paragraphs(layout.without_margins(scaled))])


def _letters(text: Any) -> Iterator[_Letter]:
    box, spaced, high = raw.FS_RECTF(), False, 0
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + ((high & 0x3FF) << 10) + (code & 0x3FF)
        letter = "-" if code == 2 else chr(min(code, 0x10FFFF))  # 2 is a hyphen that ends a line.
        if letter.isspace() or not code:
            spaced = True
        elif raw.FPDFText_GetLooseCharBox(text.raw, index, box):
            yield _Letter(letter, box.left, box.bottom, box.right, box.top, spaced)
            spaced = False


def _em(letters: list[_Letter]) -> float:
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
