"""From a parse to phrases that are ready for the search."""

from functools import lru_cache

from curator.reduction.grammar import constrain
from curator.reduction.parsing import Parse
from curator.reduction.phrases import Phrase, phrases_of
from curator.reduction.repairs import repair


@lru_cache(maxsize=256)
def analyse(parse: Parse) -> tuple[Phrase, ...]:
    phrases = phrases_of(parse)
    if phrases:
        repair(phrases)
        constrain(phrases)
    return tuple(phrases)
