"""MeCab with UniDic, which maps a dictionary of 250 MB into whichever process runs it."""

import re
import shlex
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from pathlib import Path
from threading import Lock
from typing import cast

from curator.records import Span

_EVERY_WORD = ("-a", "-F", r"%f[1]\t%ps\t%pe\n", "-U", r"\n", "-E", r"\n")
"""Prints the kind and the bytes of each dictionary word that occurs, not just the best reading."""
_TAGGING = Lock()  # A tagger has one output buffer.
# MeCab stops at a NUL, cannot be sent a lone surrogate, and crashes on a very long text.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_PROPER_NOUN = re.compile(r"固有名詞\t(\d+)\t(\d+)")
_STRETCH = re.compile(r".{1,8000}(?:\Z|(?<=[。\n]))|.{1,8000}", re.DOTALL)


@cache
def _tagger(*options: str) -> Callable[[str], str]:
    """A tagger that prints a line a word, which is several times faster than its node objects."""
    import fugashi
    import unidic_lite

    folder = Path(unidic_lite.DICDIR)
    # MeCab's own layout prints every field, and is still faster than one that picks a few.
    settings = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", *options]
    return cast(Callable[[str], str], fugashi.GenericTagger(shlex.join(settings)).parse)


def tagged(text: str) -> list[str]:
    """A line for each word: its surface, a tab, and UniDic's fields with commas between."""
    lines: list[str] = []
    for stretch in _STRETCH.findall(_UNREADABLE.sub(" ", text)):
        with _TAGGING:
            lines += _tagger()(stretch).split("\n")
        del lines[-1]  # EOS
    return lines


def proper_nouns(text: str) -> set[Span]:
    """Wherever the text spells one of the dictionary's proper nouns."""
    found = set()
    for stretch in _STRETCH.finditer(_UNREADABLE.sub(" ", text)):
        with _TAGGING:
            lattice = _tagger(*_EVERY_WORD)(stretch[0])
        sizes = accumulate((len(letter.encode()) for letter in stretch[0]), initial=0)
        offsets = {size: at for at, size in enumerate(sizes, stretch.start())}
        found |= {Span(offsets[int(a)], offsets[int(b)]) for a, b in _PROPER_NOUN.findall(lattice)}
    return found
