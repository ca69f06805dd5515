from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from curator.models.common.folds import FOLDS, folds
from curator.records import Source

SOURCES = [Source((f"{n}番です。",), 50) for n in range(23)]


def test_a_source_shares_its_fold_with_itself_cut_differently():
    fold_of = folds([Source(("一。", "二。"), 50), *SOURCES, Source(("一。 二。",), 99)], 0)
    assert fold_of[0] == fold_of[-1]


def test_the_seed_changes_the_folds_and_the_order_does_not():
    assert folds(SOURCES, 0) == folds(SOURCES[::-1], 0)[::-1] != folds(SOURCES, 1)


@given(st.integers(0, 23), st.integers(0, 99))
def test_folds_are_as_even_as_can_be(count, seed):
    sizes = Counter(folds(SOURCES[:count], seed))
    assert sorted(sizes) == list(range(min(count, FOLDS)))
    assert all(abs(size - count / FOLDS) < 1 for size in sizes.values())
