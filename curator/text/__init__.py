"""What differs between languages: sentences, words and length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from curator.records import Language, Span

_MODULES = {Language.JAPANESE: "japanese", Language.ENGLISH: "english"}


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
