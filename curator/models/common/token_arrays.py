"""The words of many sources as flat arrays, so that features need no loop over sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Ints
from curator.records import Language, Source
from curator.text import Word, rules


@dataclass(frozen=True, slots=True)
class Tokens:
    """The words of some texts, end to end."""

    text: Ints
    """For each word, which text it is in."""
    lemma: Ints
    """A 32-bit hash, so that no vocabulary is kept."""
    tag: Ints
    """A hash of its grammar: part of speech and form, or else the shape of its letters."""
    content: NDArray[np.bool_]
    counts: Ints
    """For each text, how many words it has."""

    @classmethod
    def of(cls, texts: Sequence[str], language: Language) -> Self:
        worded = list(map(rules(language).words, texts))
        counts = np.fromiter(map(len, worded), np.int64, len(worded))
        codes = np.fromiter(map(_code, chain.from_iterable(worded)), np.int64, counts.sum())
        text = np.repeat(np.arange(len(texts)), counts)
        return cls(text, codes >> 16, codes >> 1 & 0x7FFF, codes & 1 > 0, counts)

    @classmethod
    def of_sentences(cls, sources: Sequence[Source]) -> Self:
        return cls.of([text for each in sources for text in each.sentences], sources[0].language)


@lru_cache(maxsize=1 << 17)
def _code(word: Word) -> int:
    """In one number, from the highest bits: its lemma (32), its tag (15) and its content (1)."""
    letters = word.surface
    shape = f"{letters[:1].isupper()}{letters[1:].islower()}{letters[:1].isdigit()}"
    grammar = word.pos + word.subpos + word.form or shape + word.base[len(word.lemma) :]
    return hashed(word.lemma) << 16 | (hashed(grammar) & 0x7FFF) << 1 | word.content


def hashed(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))
