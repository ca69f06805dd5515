"""Japanese words, from MeCab with UniDic."""

import re
import shlex
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import fugashi
import unidic_lite

from curator.text import Word

_FUNCTION_WORDS = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_FIELDS = r"%m\t%f[0]\t%f[1]\t%f[2]\t%f[5]"
_TAGGING = Lock()  # A tagger has one output buffer.
# MeCab stops at a NUL, cannot be sent a lone surrogate, and crashes on a very long text.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_STRETCH = re.compile(r".{1,8000}(?:\Z|(?<=[。\n]))|.{1,8000}", re.DOTALL)


@cache
def _tagger() -> fugashi.GenericTagger:
    """A tagger that prints a line a word, which is several times faster than its node objects."""
    folder = Path(unidic_lite.DICDIR)
    known, unknown = _FIELDS + r"\t%f[7]\t%f[10]\n", _FIELDS + r"\t%m\t%m\n"
    options = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-E", r"\n"]
    return fugashi.GenericTagger(shlex.join([*options, "-F", known, "-U", unknown]))


@lru_cache(maxsize=1 << 17)
def _word(line: str) -> Word:
    # fugashi strips its output, which takes the empty fields off a final space.
    surface, pos, subpos, detail, form, lemma, base = (line + "\t" * 6).split("\t")[:7]
    content = pos not in _FUNCTION_WORDS
    return Word(surface, lemma or surface, content, pos, subpos, detail, form, base or surface)


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[Word, ...]:
    stretches = _STRETCH.findall(_UNREADABLE.sub(" ", text))
    with _TAGGING:
        lines = "\n".join(map(_tagger().parse, stretches))
    return tuple(map(_word, filter(None, lines.split("\n"))))


def length(text: str) -> int:
    return len(text)
