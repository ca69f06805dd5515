"""Folds for out-of-sample scores."""

from collections.abc import Sequence

from curator.records import Source, fingerprint

FOLDS = 5


def folds(sources: Sequence[Source], seed: int) -> list[int]:
    """Each source's fold, from 0. Equal texts share a fold; with few texts, some are empty.

    Unlike `GroupKFold`, this ignores the order of the sources and needs no scikit-learn.
    """
    keys = [source.fold_key for source in sources]
    shuffled = sorted(set(keys), key=lambda key: fingerprint(seed, key))
    fold_of = {key: turn % FOLDS for turn, key in enumerate(shuffled)}
    return [fold_of[key] for key in keys]
