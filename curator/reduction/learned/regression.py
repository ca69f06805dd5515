"""A logistic regression whose penalty pulls towards the hand weights, and not towards zero."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit
from threadpoolctl import threadpool_limits

from curator.reduction.learned.features import Example
from curator.reduction.learned.hand_weights import HAND_WEIGHTS

_RAREST_FEATURE = 2
_C = 0.015
_TOLERANCE = 1e-5


class Regression:
    """The examples of each speech as one matrix, from which every fold takes its rows."""

    def __init__(self, speeches: Sequence[Sequence[Example]]) -> None:
        examples = [*chain.from_iterable(speeches)]
        used = [*chain.from_iterable(example.features for example in examples)]
        self._names = sorted({*HAND_WEIGHTS, *used})
        column = {name: at for at, name in enumerate(self._names)}
        columns = np.fromiter(map(column.get, used), np.int32)
        starts = np.cumsum([0, *(len(example.features) for example in examples)])
        self._x = csr_array((np.ones(len(used)), columns, starts), (len(examples), len(column)))
        self._kept_and_weight = np.array([(example.kept, example.weight) for example in examples])
        self._speech = np.repeat(range(len(speeches)), [*map(len, speeches)])
        self._by_hand = np.array([name in HAND_WEIGHTS for name in self._names])

    def weights(self, speeches: Sequence[int]) -> dict[str, float]:
        """Fitted to the speeches at these places."""
        rows = np.isin(self._speech, speeches)
        x, (kept, weight) = self._x[rows], self._kept_and_weight[rows].T
        frequent = np.bincount(x.indices, minlength=len(self._names)) >= _RAREST_FEATURE
        columns = frequent | self._by_hand
        x, names = x[:, columns], [*compress(self._names, columns)]
        prior = np.array([HAND_WEIGHTS.get(name, 0.0) for name in names])
        # Steps in units of each feature's own curvature take a third as many rounds.
        scale = (x.T @ weight / 4 + 1 / _C) ** -0.5

        def loss(steps: Any) -> tuple[float, Any]:
            moved = steps * scale
            odds = x @ (prior + moved)
            total = weight @ (np.logaddexp(0, odds) - kept * odds) + moved @ moved / (2 * _C)
            return total, (x.T @ (weight * (expit(odds) - kept)) + moved / _C) * scale

        # BLAS's threads would slow these short sums down, and round them by the number of cores.
        with threadpool_limits(1, user_api="blas"):
            steps = minimize(loss, 0 * prior, jac=True, method="L-BFGS-B", tol=_TOLERANCE).x
        return dict(zip(names, (prior + steps * scale).round(3).tolist(), strict=True))
