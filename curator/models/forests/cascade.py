"""Which sentences to pick: the progressive ensemble of Ogawa et al. (2019), section 2.3."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from curator.models.arrays import Floats
from curator.records import Language, Prediction, Source
from curator.text import rules

_SHORTFALL = {Language.JAPANESE: 10, Language.ENGLISH: 5}
"""How far below the limit picks may fall: the paper's ten characters, and as much in words."""


def predictions(
    sources: Sequence[Source], extracted: NDArray[np.bool_], scores: Floats, *, insist: bool
) -> list[Prediction]:
    """From a row for each sentence of the sources, and a column for each forest from ×1 up."""
    results = []
    for source, rows in per_source(sources):
        own = tuple(scores[rows].tolist())
        extractions = ((np.flatnonzero(f) + 1).tolist() for f in extracted[rows].T[::-1])
        results.append(Prediction(own, cascade(source, extractions, own, insist=insist)))
    return results


def per_source(sources: Iterable[Source]) -> Iterator[tuple[Source, slice]]:
    """Each source, and where its sentences stand among those of all the sources."""
    end = 0
    for source in sources:
        start, end = end, end + len(source.sentences)
        yield source, slice(start, end)


def cascade(
    source: Source, extractions: Iterable[Sequence[int]], scores: Sequence[float], *, insist: bool
) -> tuple[int, ...]:
    """The first extraction that is long enough and, for several topics, has two sentences.

    The strictest forest's comes first. The paper does not say what follows when none will do: the
    last one is filled up by score. To `insist` is to add a second sentence that no forest extracts.
    """
    fewest = 2 if source.multi_topic else 1
    picks: Sequence[int] = ()
    for picks in extractions:
        if len(picks) >= fewest and _room(source, picks) <= 0:
            return tuple(picks)
    return by_score(source, scores, picks, fewest if insist else 1)


def by_score(
    source: Source, scores: Sequence[float], given: Sequence[int] = (), fewest: int = 1
) -> tuple[int, ...]:
    """Add the best sentences to those given until they are long enough (section 4)."""
    picks, room = set(given), _room(source, given)
    for n in sorted(range(1, len(scores) + 1), key=lambda n: -scores[n - 1]):
        if len(picks) >= fewest and room <= 0:
            break
        if n not in picks:
            picks.add(n)
            room -= rules(source.language).length(source.sentences[n - 1])
    return tuple(sorted(picks))


def _room(source: Source, picks: Sequence[int]) -> int:
    """How much longer the picks must be."""
    length = sum(rules(source.language).length(source.sentences[n - 1]) for n in picks)
    return source.limit - _SHORTFALL[source.language] - length
