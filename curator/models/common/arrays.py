"""The array types and operations that the models share. They need NumPy alone, not SciPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Values = NDArray[Any]


def places(counts: Ints) -> Ints:
    """For consecutive runs of these lengths, each item's index in its run: 2, 3 → 0 1 0 1 2."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def look_up(keys: Values, values: Values, wanted: Values) -> Values:
    """The values (along the last axis) of sorted keys, and 0 for a key that is not there."""
    if not len(keys):
        return np.zeros((*values.shape[:-1], len(wanted)), values.dtype)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[at] == wanted, values[..., at], 0)


def sigmoid(log_odds: Floats) -> Floats:
    """Computed with tanh, which cannot overflow."""
    halves: Floats = np.tanh(log_odds / 2) / 2
    return 0.5 + halves


def spread(values: Floats) -> Floats:
    """Each column's standard deviation, or 1 for a constant column, so it is safe to divide by."""
    deviation = values.std(axis=0)
    return np.where(deviation > 1e-6, deviation, 1)


def standardised(values: Floats) -> Floats:
    return (values - float(values.mean())) / spread(values)
