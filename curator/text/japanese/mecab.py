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

_FIELDS = r"%m\t%f[0]\t%f[1]\t%f[2]\t%f[5]"
_TAGGING = Lock()  # A tagger has one output buffer.
# MeCab stops at a NUL, cannot be sent a lone surrogate, and crashes on a very long text.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_PROPER_NOUN = re.compile(r"固有名詞\t(\d+)\t(\d+)")
_STRETCH = re.compile(r".{1,8000}(?:\Z|(?<=[。\n]))|.{1,8000}", re.DOTALL)


@cache
def _tagger(lattice: bool = False) -> Callable[[str], str]:
    """A tagger that prints a line a word, which is several times faster than its node objects.

    With `lattice`, it prints every word of the dictionary that occurs, and not the best reading.
    """
    import fugashi
    import unidic_lite

    folder = Path(unidic_lite.DICDIR)
    known, unknown = _FIELDS + r"\t%f[7]\t%f[10]\n", _FIELDS + r"\t%m\t%m\n"
    if lattice:
        known, unknown = r"%f[1]\t%ps\t%pe\n", r"\n"
    options = ["-a"] * lattice
    options += ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-E", r"\n"]
    tagger = fugashi.GenericTagger(shlex.join([*options, "-F", known, "-U", unknown]))
    return cast(Callable[[str], str], tagger.parse)


def tagged(text: str) -> str:
    """A line for each word: its surface, three parts of speech, form, lemma and base, with tabs."""
    stretches = _STRETCH.findall(_UNREADABLE.sub(" ", text))
    with _TAGGING:
        return "\n".join(map(_tagger(), stretches))


def proper_nouns(text: str) -> set[Span]:
    """Wherever the text spells one of the dictionary's proper nouns."""
    found = set()
    for stretch in _STRETCH.finditer(_UNREADABLE.sub(" ", text)):
        with _TAGGING:
            lattice = _tagger(lattice=True)(stretch[0])
        sizes = accumulate((len(letter.encode()) for letter in stretch[0]), initial=0)
        offsets = {size: at for at, size in enumerate(sizes, stretch.start())}
        found |= {Span(offsets[int(a)], offsets[int(b)]) for a, b in _PROPER_NOUN.findall(lattice)}
    return found
