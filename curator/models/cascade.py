"""Which sentences to pick: the progressive ensemble of Ogawa et al. (2019), section 2.3."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from curator.records import Language, Prediction, Source
from curator.text import rules

_SHORTFALL = {Language.JAPANESE: 10, Language.ENGLISH: 5}
"""How far below the limit picks may fall: the paper's ten characters, and as much in words."""


def predictions(
    sources: Sequence[Source], extracted: NDArray[np.bool_], scores: NDArray[np.float64]
) -> list[Prediction]:
    """From a row for each sentence of the sources, and a column for each forest from ×1 up."""
    results = []
    for source, rows in per_source(sources):
        own = tuple(scores[rows].tolist())
        extractions = ((np.flatnonzero(f) + 1).tolist() for f in extracted[rows].T[::-1])
        results.append(Prediction(own, cascade(source, extractions, own)))
    return results


def per_source(sources: Iterable[Source]) -> Iterator[tuple[Source, slice]]:
    """Each source, and where its sentences stand among those of all the sources."""
    end = 0
    for source in sources:
        start, end = end, end + len(source.sentences)
        yield source, slice(start, end)


def cascade(
    source: Source, extractions: Iterable[Sequence[int]], scores: Sequence[float]
) -> tuple[int, ...]:
    """The first extraction that suffices, given the strictest forest's first.

    The paper does not say what follows when none does: the last one is filled up by score.
    """
    picks: Sequence[int] = ()
    for picks in extractions:
        if _suffice(source, len(picks), _length(source, picks)):
            return tuple(picks)
    return by_score(source, scores, picks)


def by_score(source: Source, scores: Sequence[float], given: Sequence[int] = ()) -> tuple[int, ...]:
    """Add the best sentences to those given until they suffice (section 4)."""
    picks, length = set(given), _length(source, given)
    for n in sorted(range(1, len(scores) + 1), key=lambda n: -scores[n - 1]):
        if _suffice(source, len(picks), length):
            break
        if n not in picks:
            picks.add(n)
            length += _length(source, [n])
    return tuple(sorted(picks))


def _length(source: Source, picks: Sequence[int]) -> int:
    length = rules(source.language).length
    return sum(length(source.sentences[n - 1]) for n in picks)


def _suffice(source: Source, count: int, length: int) -> bool:
    least = 2 if source.multi_topic else 1
    return count >= least and length >= source.limit - _SHORTFALL[source.language]
