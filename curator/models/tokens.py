"""The words of many sources as flat arrays, so that features need no loop over sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from curator.records import Language, Source
from curator.text import Word, rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_CONTENT = 1
_BATCH = 10_000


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
        return cls(text, codes >> 16, codes >> 1 & 0x7FFF, codes & _CONTENT > 0, counts)


@lru_cache(maxsize=1 << 17)
def _code(word: Word) -> int:
    letters = word.surface
    shape = f"{letters[:1].isupper()}{letters[1:].islower()}{letters[:1].isdigit()}"
    grammar = word.pos + word.subpos + word.form or shape + word.base[len(word.lemma) :]
    return _hash(word.lemma) << 16 | (_hash(grammar) & 0x7FFF) << 1 | word.content


def _hash(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))


def places(counts: Ints) -> Ints:
    """For runs of these lengths laid end to end, each item's place in its run, from 0."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def batches(sources: Sequence[Source]) -> Iterator[Sequence[Source]]:
    """Runs of sources that are small enough for their features to take little memory."""
    start = size = 0
    for end, source in enumerate(sources, 1):
        size += len(source.sentences)
        if size >= _BATCH or end == len(sources):
            yield sources[start:end]
            start, size = end, 0
