"""Bootstrap intervals for figures that are ratios of sums over speeches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

CONFIDENCE = 0.95
RESAMPLES = 1000
_DRAWS_AT_ONCE = 1_000_000  # Bounds the memory, however many speeches there are.


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its interval. A single speech gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None


def estimate(
    numerators: Sequence[Sequence[float]],
    seed: int,
    denominators: Sequence[Sequence[float]] | None = None,
) -> list[Estimate]:
    """For each column, its sum over the rows (a row a speech) divided by its denominators' sum.

    Without denominators that is the column's mean. The intervals are percentiles over resampled
    rows, and the same seed and number of rows give the same resamples.
    """
    import numpy as np
    from scipy.stats import bootstrap

    above = np.array(numerators, dtype=float)
    count = len(above)
    below = np.ones((count, 1)) if denominators is None else np.array(denominators, dtype=float)

    def ratios(drawn: Any, axis: int = -1) -> Any:
        # Resampling row numbers turns all the columns' sums into one matrix product.
        weights = np.apply_along_axis(np.bincount, axis, drawn.astype(int), minlength=count)
        sums, totals = weights @ above, weights @ below
        return np.divide(sums, totals, out=np.zeros_like(sums), where=totals > 0).T

    rows = np.arange(count)
    values = ratios(rows).tolist()
    if count < 2:
        return [Estimate(value) for value in values]
    low, high = bootstrap(
        (rows,),
        ratios,
        n_resamples=RESAMPLES,
        batch=max(1, _DRAWS_AT_ONCE // count),
        vectorized=True,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=np.random.default_rng(seed),
    ).confidence_interval
    return list(map(Estimate, values, low.tolist(), high.tolist()))
