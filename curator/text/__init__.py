"""What differs between languages: sentences, words and length."""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from curator.records import Language, Span

_MODULES = {Language.JAPANESE: "japanese.words", Language.ENGLISH: "english.words"}
_LIMITS = {
    Language.JAPANESE: ((0, 50), (1000, 100), (2400, 150), (5000, 200)),
    Language.ENGLISH: ((0, 25), (1000, 50), (3000, 100)),
}
"""From each length of source upwards, the limit.

The Japanese steps follow NTCIR-14's training limits. In English, 25 words hold most of SciTLDR's
summaries of an abstract, and DUC allowed 100 for a cluster of articles.
"""


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A word type. Its occurrences share one object, so it carries no offset."""

    surface: str
    lemma: str
    """UniDic's lemma, or the Porter stem in lower case."""
    content: bool
    """False for particles, auxiliaries, punctuation, spaces and English stop words."""
    pos: str = ""
    subpos: str = ""
    detail: str = ""
    form: str = ""
    """UniDic's conjugation form."""
    base: str = ""
    """The dictionary form in the text's own spelling."""


class Rules(Protocol):
    """What a language's module provides."""

    def words(self, text: str) -> tuple[Word, ...]: ...

    def length(self, text: str) -> int:
        """In the unit of limits."""


@cache
def rules(language: Language) -> Rules:
    return cast(Rules, import_module(f"{__name__}.{_MODULES[language]}"))


def locate(text: str, words: Sequence[Word]) -> list[Span]:
    """Where each of a text's words stands in it."""
    spans, end = [], 0
    for word in words:
        start = text.index(word.surface, end)
        end = start + len(word.surface)
        spans.append(Span(start, end))
    return spans


def default_limit(text: str, language: Language) -> int:
    """The limit for a source that came without one."""
    parts = text.split()
    size = sum(map(len, parts)) if language is Language.JAPANESE else len(parts)
    steps = _LIMITS[language]
    return steps[bisect(steps, size, key=lambda step: step[0]) - 1][1]


def fold(text: str) -> str:
    """A text as search compares it, with no difference of width or case."""
    # Most lines are normal already, which is far quicker to see than to normalise.
    return "\n".join([unicodedata.normalize("NFKC", line) for line in text.split("\n")]).casefold()
