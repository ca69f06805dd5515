import numpy as np
import pytest
from scipy.stats import bootstrap

from curator.scoring.intervals import RESAMPLES, Estimate, estimate, paired_difference

pytestmark = pytest.mark.filterwarnings("error")

ROWS = np.random.default_rng(1).random((50, 2))


def test_each_column_gets_the_interval_of_bootstrapping_it_alone():
    for found, column in zip(estimate(ROWS, seed=3), ROWS.T, strict=True):
        rng = np.random.default_rng(3)
        alone = bootstrap((column,), np.mean, n_resamples=RESAMPLES, method="percentile", rng=rng)
        expected = column.mean(), *alone.confidence_interval
        assert (found.value, found.low, found.high) == pytest.approx(expected)


def test_the_seed_decides_the_interval():
    assert estimate(ROWS, seed=1) == estimate(ROWS, seed=1) != estimate(ROWS, seed=2)


def test_a_ratio_is_of_the_sums_and_zero_over_nothing():
    ratio, empty = estimate([[1, 0], [1, 0]], seed=0, denominators=[[1, 0], [3, 0]])
    assert ratio == Estimate(0.5, 1 / 3, 1)
    assert empty == Estimate(0, 0, 0)


def test_one_speech_gives_no_interval():
    assert estimate([[0.25]], seed=0) == [Estimate(0.25)]


def test_a_paired_difference_is_as_narrow_as_the_pairs_are_alike():
    close = paired_difference([[f + 0.01, f] for f in ROWS[:, 0]], seed=0)
    assert (close.value, close.low, close.high) == pytest.approx((0.01, 0.01, 0.01))
    assert paired_difference([[1, 1]], seed=0, denominators=[[2, 4]]) == Estimate(0.25)
