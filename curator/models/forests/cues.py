"""A logistic regression on words, openings and endings, whose score the forests build on.

Trees are poor at thousands of rare cues, and a linear model is poor at their interactions.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats, Ints, Values, places, sigmoid
from curator.models.common.sentence_groups import SentenceGroups
from curator.models.common.token_arrays import Tokens
from curator.models.forests.features import Matrix
from curator.models.rules import log_odds
from curator.parallel import SPARE_CORES

SLOTS = 1 << 20
"""Cues are hashed into this many coefficients."""
_PENALTY = 60.0
_OPENING_WORDS, _ENDING_WORDS = 3, 6
_BASE_SCORE = -1.5
"""The log odds of a sentence about which nothing is known."""
_SCORE_RANGE = 12.0
_STEPS = 16
_THREADS = 1 + SPARE_CORES


@dataclass(frozen=True, slots=True)
class CueMatrix:
    """A sparse matrix, with a row for each sentence and a column for each slot."""

    row: NDArray[np.int32]
    slot: NDArray[np.int32]
    value: NDArray[np.float32]
    base: NDArray[np.float32]
    """Each sentence's log odds before anything is learned."""

    @classmethod
    def of(cls, groups: SentenceGroups, tokens: Tokens, described: Matrix, trust: float) -> Self:
        """`trust` is the weight of the `rules` model in the base."""
        base = np.full(len(described), _BASE_SCORE, np.float32)
        if trust:
            by_rules = [odds for source in groups.sources for odds in log_odds(source)]
            base += trust * (np.array(by_rules, np.float32) - base)
        rows, slots, values = [], [], []
        for family, (row, cue, value) in enumerate(_families(groups, tokens, described)):
            rows.append(row.astype(np.int32))
            slots.append((_hash_pair(family, cue) % SLOTS).astype(np.int32))
            values.append(np.broadcast_to(value, len(row)))
        value = np.concatenate(values, dtype=np.float32)
        return cls(np.concatenate(rows), np.concatenate(slots), value, base)

    def scores(self, coefficients: NDArray[np.float32]) -> Floats:
        """The log odds that each sentence is positive."""
        sums = np.bincount(self.row, coefficients.take(self.slot) * self.value)
        return _clipped(sums + self.base)


def _families(
    groups: SentenceGroups, tokens: Tokens, described: Matrix
) -> Iterator[tuple[Ints, Ints, Values | float]]:
    """Each kind of cue: its sentences, its hashes and its scale (larger is penalised less)."""
    documents, place = groups.documents, places(tokens.counts)
    pair = _hash_pair(np.where(place > 0, np.roll(tokens.lemma, 1), 0), tokens.lemma)
    for cues, scale in ((tokens.lemma, 1.5), (pair, 1.0)):
        present = np.sort(tokens.text << 32 | cues)
        present = present[np.diff(present, prepend=-1) != 0]
        yield present >> 32, present & 0xFFFFFFFF, scale
    yield tokens.text, tokens.tag, 0.7
    for edge in (place < _OPENING_WORDS, place >= tokens.counts[tokens.text] - _ENDING_WORDS):
        rows, cues = tokens.text[edge], pair[edge]
        yield rows, cues, 1.5
        # A bare 見解を伺います makes the sentence before it the question.
        for step, room in ((-1, documents.place), (1, documents.following)):
            near = room[rows] > 0
            yield rows[near] + step, cues[near], 1.5
    rows = np.arange(len(described))
    yield rows, np.minimum(documents.place, 5), 3.0
    yield rows, np.minimum(documents.following, 5), 3.0
    for column in np.log1p(described).T:
        yield rows, np.zeros_like(rows), 3.0 * column


def _hash_pair(first: Ints | int, second: Ints) -> Ints:
    mixed = (first * 1_000_003 + second) & 0xFFFFFFFF
    return mixed * 0x5BD1E995 >> 16 & 0xFFFFFFFF


def _clipped(sums: Values) -> Floats:
    return np.asarray(sums, float).clip(-_SCORE_RANGE, _SCORE_RANGE)


def fit(
    batches: Sequence[CueMatrix], targets: Floats, weights: Floats
) -> tuple[NDArray[np.float32], Floats]:
    """Fit a regression for each column of `weights`: their mean coefficients, and their scores.

    Preconditioned conjugate gradients, written out so that one pass over the cues serves every
    regression, which is many times faster than fitting them one by one with scikit-learn.
    """
    # A cue that occurs once cannot help with another sentence.
    shared = np.sum([np.bincount(batch.slot, minlength=SLOTS) for batch in batches], axis=0) > 1
    by_sentence, by_cue = _blocks(batches, shared)
    y, w = targets.astype(np.float32)[:, None], weights.astype(np.float32)
    scale = 1 / (_product([block.power(2) for block in by_cue], w) * 0.1 + _PENALTY)
    base = np.concatenate([batch.base for batch in batches])
    fitted, direction = np.zeros_like(scale), np.zeros_like(scale)
    sums, previous = np.zeros_like(w) + base[:, None], np.ones(w.shape[1], np.float32)
    for _ in range(_STEPS):
        p = sigmoid(sums)
        descent = _product(by_cue, w * (y - p)) - _PENALTY * fitted
        size = _dot(descent, scale * descent)
        direction = scale * descent + size / previous * direction
        change = _product(by_sentence, direction)
        # Newton's step along the direction; the floor keeps it short where the loss is flat.
        curvature = _dot(w * np.maximum(p * (1 - p), 0.05), change**2)
        step = _dot(descent, direction) / (curvature + _PENALTY * _dot(direction, direction) + 1e-9)
        fitted += step * direction
        sums += step * change
        previous = size + 1e-9
    coefficients = np.zeros(SLOTS, np.float32)
    coefficients[shared] = fitted.mean(axis=1)
    return coefficients, _clipped(sums)


def _blocks(batches: Sequence[CueMatrix], used: NDArray[np.bool_]) -> tuple[list[Any], list[Any]]:
    """SciPy's sparse matrix of the used slots, and its transpose, each as blocks of rows."""
    from scipy.sparse import csr_array, vstack

    column, width = np.cumsum(used, dtype=np.int32) - 1, used.sum()

    def compressed(batch: CueMatrix) -> Any:
        kept = used[batch.slot]
        cells = batch.value[kept], (batch.row[kept], column[batch.slot[kept]])
        return csr_array(cells, shape=(len(batch.base), width))

    with ThreadPoolExecutor(_THREADS) as threads:
        by_sentence = list(threads.map(compressed, batches))
    whole, cuts = vstack(by_sentence, format="csr"), np.linspace(0, width, _THREADS + 1, dtype=int)
    return by_sentence, [whole[:, start:end].T for start, end in pairwise(cuts)]


def _product(blocks: Sequence[Any], dense: Floats) -> Floats:
    """Each row is summed by one thread, so the result does not depend on how many there are."""
    with ThreadPoolExecutor(_THREADS) as threads:
        return np.vstack(list(threads.map(lambda block: block @ dense, blocks)))


def _dot(left: Floats, right: Floats) -> Floats:
    """Column-wise dot products."""
    dots: Floats = np.einsum("ij,ij->j", left, right)
    return dots
