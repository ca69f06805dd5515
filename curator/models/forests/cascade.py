"""Which sentences to pick: the progressive ensemble of Ogawa et al. (2019), section 2.3."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats
from curator.models.common.sentence_selection import by_score, per_source, shortfall
from curator.records import Prediction, Source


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


def cascade(
    source: Source, extractions: Iterable[Sequence[int]], scores: Sequence[float], *, insist: bool
) -> tuple[int, ...]:
    """The first extraction that is long enough and, for several topics, has two sentences.

    `extractions` run from ×5 to ×1. The paper does not say what to do if none qualifies, so the
    last is filled up by score: to the length and, with `insist`, also to two sentences.
    """
    fewest = 2 if source.multi_topic else 1
    picks: Sequence[int] = ()
    for picks in extractions:
        if len(picks) >= fewest and shortfall(source, picks) <= 0:
            return tuple(picks)
    return by_score(source, scores, picks, fewest if insist else 1)
