"""A logistic regression on words, openings and endings, whose score the forests build on.

Trees are poor at thousands of rare cues, and a linear model is poor at their interplay.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from curator.models.forest_features import Layout
from curator.models.tokens import Floats, Ints, places

SLOTS = 1 << 20
"""Cues are hashed into this many coefficients."""
_OPENING, _ENDING = 3, 6
_PENALTY = 60.0
_STEPS = 20


@dataclass(frozen=True, slots=True)
class Cues:
    """A sparse matrix, with a row for each sentence and a column for each slot."""

    row: Ints
    slot: Ints
    value: NDArray[np.float32]

    @classmethod
    def of(cls, layout: Layout, context: NDArray[np.float32]) -> Self:
        families = list(_families(layout, context))
        return cls(
            np.concatenate([rows for rows, _, _ in families]),
            np.concatenate([_mix(n, cue) % SLOTS for n, (_, cue, _) in enumerate(families)]),
            np.concatenate(
                [np.broadcast_to(value, len(rows)) for rows, _, value in families], dtype=np.float32
            ),
        )

    def scores(self, coefficients: NDArray[np.float32]) -> Floats:
        return np.bincount(self.row, coefficients[self.slot] * self.value)


def _families(layout: Layout, context: NDArray[np.float32]) -> Iterator[tuple[Ints, Ints, Any]]:
    """Each kind of cue: its sentences, its hashes and its scale, which loosens the penalty."""
    tokens = layout.tokens
    place = places(tokens.counts)
    pair = _mix(np.where(place > 0, np.roll(tokens.lemma, 1), 0), tokens.lemma)
    yield tokens.text, tokens.lemma, 1.0
    yield tokens.text, pair, 1.0
    for edge in (place < _OPENING, place >= tokens.counts[tokens.text] - _ENDING):
        rows, cues = tokens.text[edge], pair[edge]
        yield rows, cues, 1.0
        for step, room in ((-1, layout.place), (1, layout.following)):
            near = room[rows] > 0
            yield rows[near] + step, cues[near], 1.0
    rows = np.arange(len(context))
    yield rows, np.minimum(layout.place, 5), 3.0
    yield rows, np.minimum(layout.following, 5), 3.0
    for column in np.log1p(context).T:
        yield rows, np.zeros_like(rows), 3.0 * column


def _mix(first: Ints | int, second: Ints) -> Ints:
    mixed = (first * 1_000_003 + second) & 0xFFFFFFFF
    return mixed * 0x5BD1E995 >> 16 & 0xFFFFFFFF


def fit(
    cues: Cues, targets: Floats, weights: Floats
) -> tuple[Ints, NDArray[np.float32], NDArray[np.float32]]:
    """Fit a regression for each column of `weights`: the slots used, coefficients and scores.

    Conjugate gradients, written out because one pass over the cues then serves every
    regression, which is many times faster than fitting them one by one with scikit-learn.
    """
    from scipy.sparse import csr_array
    from scipy.special import expit

    shared = np.bincount(cues.slot, minlength=SLOTS) > 1
    kept, column = shared[cues.slot], np.cumsum(shared) - 1
    x = csr_array(
        (cues.value[kept], (cues.row[kept], column[cues.slot[kept]])),
        shape=(len(targets), shared.sum()),
    )
    y, w = targets.astype(np.float32)[:, None], weights.astype(np.float32)
    scale = 1 / (x.power(2).T @ w * 0.1 + _PENALTY)
    coefficients, direction = np.zeros_like(scale), np.zeros_like(scale)
    scores, previous = np.zeros_like(w), np.ones(w.shape[1], np.float32)
    for _ in range(_STEPS):
        chances = expit(scores - 2)
        descent = x.T @ (w * (y - chances)) - _PENALTY * coefficients
        size = _dot(descent, scale * descent)
        direction = scale * descent + size / previous * direction
        change = x @ direction
        curvature = _dot(w * np.maximum(chances * (1 - chances), 0.05), change**2)
        step = _dot(descent, direction) / (curvature + _PENALTY * _dot(direction, direction) + 1e-9)
        coefficients += step * direction
        scores += step * change
        previous = size + 1e-9
    return np.flatnonzero(shared), coefficients, scores


def _dot(left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float32]:
    dots: NDArray[np.float32] = np.einsum("ij,ij->j", left, right)
    return dots
