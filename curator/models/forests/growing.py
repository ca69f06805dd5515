"""Fitting progressive forests, in a worker process if there is one.

Importing scikit-learn takes about as long as training on a small database, so a command has a
second process import it while the first reads the sentences.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from curator import parallel

if TYPE_CHECKING:
    from curator.models.common.arrays import Floats, Ints
    from curator.models.common.tree_arrays import Trees


@dataclass(frozen=True, slots=True)
class ForestInput:
    """The examples and the seed of one `ProgressiveForestClassifier`."""

    x: Floats
    positive: Ints
    weight: Floats
    seed: int


def grow(inputs: Sequence[ForestInput], parameters: Mapping[str, Any]) -> list[Trees]:
    """The forests that each input gives, with these parameters of the classifier."""
    return parallel.call(partial(_grow, parameters=parameters), inputs)


def _grow(inputs: Sequence[ForestInput], parameters: Mapping[str, Any]) -> list[Trees]:
    from curator.models.progressive_forest import ProgressiveForestClassifier

    def fit(given: ForestInput) -> Trees:
        forests = ProgressiveForestClassifier(**parameters, random_state=given.seed)
        return forests.fit(given.x, given.positive, given.weight).to_arrays()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(fit, inputs))


def preload() -> None:
    """For a process that is going to grow forests."""
    import curator.models.progressive_forest  # noqa: F401
