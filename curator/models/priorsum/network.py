"""PriorSum's network (Cao et al. 2015, equations 1 to 4), its gradients and AdaGrad."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from curator.models.common.arrays import Floats, Ints
from curator.models.priorsum.embeddings import DIMENSIONS

WIDEST = 3
FEATURES = 20
BATCH = 64
EPOCHS = 5
RATE = 0.03
DECAY = 0.003
"""The L2 penalty on the filters."""
_FEWEST_STEPS = 100
_FEATURE_INDEXES = np.arange(FEATURES)


@dataclass(frozen=True, slots=True)
class Batch:
    windows: Floats
    """For each place in the sentences, the embeddings of `WIDEST` words, side by side."""
    counts: Ints
    """How many of the places each sentence has: one at least."""
    context: Floats
    """For each sentence, the document-dependent features, and last a 1 for the intercept."""


@dataclass(frozen=True, slots=True)
class Network:
    widths: Ints
    filters: Floats
    """For each width and feature, a window's weights. Those beyond the width stay at zero."""
    regression: Floats
    """The weights of the prior features, then of the context."""

    @classmethod
    def start(cls, widths: Sequence[int], context: int, rng: np.random.Generator) -> Self:
        filters = rng.normal(0, 0.1, (len(widths), FEATURES, WIDEST * DIMENSIONS))
        filters *= _width_mask(np.array(widths))
        regression = np.concatenate([rng.normal(0, 0.1, FEATURES), np.zeros(context)])
        return cls(np.array(widths), filters.astype(np.float32), regression.astype(np.float32))

    def prior_features(self, batch: Batch) -> Floats:
        return np.tanh(self._pool(batch)[-1])

    def winners(self, batch: Batch) -> tuple[Floats, Ints, Ints]:
        """For each sentence and prior feature: its value, and which place and filter gave it."""
        maps, by_place, pooled = self._pool(batch)
        won = np.flatnonzero(by_place == pooled.repeat(batch.counts, axis=0))
        places, features = np.divmod(won, FEATURES)
        at = np.empty(pooled.shape, np.intp)
        at[np.arange(len(pooled)).repeat(batch.counts)[places], features] = places
        return np.tanh(pooled), at, maps[:, at, _FEATURE_INDEXES].argmax(axis=0)

    def _pool(self, batch: Batch) -> tuple[Floats, Floats, Floats]:
        # Maxima commute, and tanh keeps order, so it is applied to the winners alone.
        maps = batch.windows @ self.filters.transpose(0, 2, 1)
        by_place = maps.max(axis=0)
        return maps, by_place, np.maximum.reduceat(by_place, batch.counts.cumsum() - batch.counts)

    def gradients(self, batch: Batch, targets: Floats) -> tuple[Floats, Floats]:
        """Of half the mean squared error and L2 penalty, for `filters` and for `regression`."""
        priors, at, filters = self.winners(batch)
        features = np.hstack([priors, batch.context])
        errors = (features @ self.regression - targets) / len(targets)
        by_pooled = errors[:, None] * self.regression[:FEATURES] * (1 - priors**2)
        # Max pooling passes the gradient to the winning window only.
        by_map = (filters == np.arange(len(self.widths))[:, None, None]) * by_pooled
        by_filter = (by_map.transpose(2, 0, 1) @ batch.windows[at.T]).transpose(1, 0, 2)
        return by_filter * _width_mask(self.widths) + DECAY * self.filters, errors @ features

    def fit(
        self, batch_of: Callable[[Ints], Batch], targets: Floats, rng: np.random.Generator
    ) -> None:
        """Diagonal AdaGrad, in place. `batch_of` is given positions in `targets`."""
        weights = self.filters, self.regression
        squares = [np.full_like(array, 1e-6) for array in weights]
        steps = -(-len(targets) // BATCH)
        for _ in range(max(EPOCHS, _FEWEST_STEPS // steps)):
            for chosen in np.array_split(rng.permutation(len(targets)), steps):
                gradients = self.gradients(batch_of(chosen), targets[chosen].astype(np.float32))
                for array, gradient, total in zip(weights, gradients, squares, strict=True):
                    total += gradient**2
                    array -= RATE * gradient / np.sqrt(total)


def _width_mask(widths: Ints) -> Floats:
    """1 for the weights that lie within each filter's width, else 0."""
    return (np.arange(WIDEST * DIMENSIONS) < DIMENSIONS * widths[:, None, None]).astype(np.float32)
