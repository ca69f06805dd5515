"""Bootstrap intervals for figures that are ratios of sums over speeches, a row a speech.

They are percentiles over resampled rows. The same seed and number of rows give the same resamples.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

CONFIDENCE = 0.95
RESAMPLES = 1000
_DRAWS_AT_ONCE = 1_000_000  # Bounds the memory, however many speeches there are.

Rows = Sequence[Sequence[float]]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its interval. A single speech gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None


def estimate(numerators: Rows, seed: int, denominators: Rows | None = None) -> list[Estimate]:
    """For each column, its sum divided by its denominators' sum or, without those, its mean."""
    return _estimates(_resampled(numerators, seed, denominators))


def paired_difference(numerators: Rows, seed: int, denominators: Rows | None = None) -> Estimate:
    """The figure of the first column less that of the second, both on the same resamples."""
    ratios = _resampled(numerators, seed, denominators)
    return _estimates(ratios[:, :1] - ratios[:, 1:2])[0]


def _resampled(numerators: Rows, seed: int, denominators: Rows | None) -> Any:
    """The columns' figures: in the first row as they are, and in each other for one resample."""
    import numpy as np

    above = np.array(numerators, dtype=float)
    count, rng = len(above), np.random.default_rng(seed)
    below = np.ones((count, 1)) if denominators is None else np.array(denominators, dtype=float)

    def ratios(weights: Any) -> Any:
        # Counting how often each row is drawn turns all the columns' sums into one product.
        sums, totals = weights @ above, weights @ below
        return np.divide(sums, totals, out=np.zeros_like(sums), where=totals > 0)

    found, step = [ratios(np.ones((1, count)))], max(1, _DRAWS_AT_ONCE // count)
    for start in range(0, RESAMPLES if count > 1 else 0, step):
        drawn = rng.integers(0, count, (min(step, RESAMPLES - start), count))
        found.append(ratios(np.apply_along_axis(np.bincount, 1, drawn, minlength=count)))
    return np.concatenate(found)


def _estimates(ratios: Any) -> list[Estimate]:
    import numpy as np

    tail = (1 - CONFIDENCE) / 2
    ends = np.quantile(ratios[1:], [tail, 1 - tail], axis=0).tolist() if len(ratios) > 1 else []
    return [Estimate(*figures) for figures in zip(ratios[0].tolist(), *ends, strict=True)]
