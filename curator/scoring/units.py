"""The words that ROUGE counts."""

from enum import StrEnum
from functools import lru_cache

from curator.records import Language
from curator.text import rules


class Unit(StrEnum):
    CONTENT = "content"
    STEM = "stem"
    SURFACE = "surface"


def headline_unit(language: Language) -> Unit:
    """The unit that published figures are usually given in."""
    return Unit.CONTENT if rules(language).rouge_compounds else Unit.STEM


@lru_cache(maxsize=1 << 15)
def unit_words(text: str, language: Language, unit: Unit) -> tuple[str, ...]:
    own = rules(language)
    if unit is Unit.CONTENT and own.rouge_compounds:
        return own.rouge_compounds(text)
    words = own.rouge_words(text)
    if unit is Unit.SURFACE:  # NTCIR's scorer, which reads compounds, minds the case.
        return tuple(w.surface if own.rouge_compounds else w.surface.lower() for w in words)
    return tuple(word.lemma for word in words if word.content or unit is Unit.STEM)
