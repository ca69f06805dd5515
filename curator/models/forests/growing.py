"""Growing progressive forests, here or in a process that has loaded scikit-learn in the meantime.

Importing scikit-learn takes as long as all else that a retrain does, so a command that starts
from cold has a second core do it. That then also shares the scoring of a large database.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from curator import parallel

if TYPE_CHECKING:
    from curator.models.arrays import Floats, Ints
    from curator.models.forests.trees import Trees


@dataclass(frozen=True, slots=True)
class Lesson:
    """The examples and the seed of one `ProgressiveForestClassifier`."""

    x: Floats
    positive: Ints
    weight: Floats
    seed: int


def grow(lessons: Sequence[Lesson], parameters: Mapping[str, Any]) -> list[Trees]:
    """The forests that each lesson gives, with these parameters of the classifier."""
    return parallel.call(partial(_grow, parameters=parameters), lessons)


def _grow(lessons: Sequence[Lesson], parameters: Mapping[str, Any]) -> list[Trees]:
    from concurrent.futures import ThreadPoolExecutor

    from curator.models.progressive_forest import ProgressiveForestClassifier

    def fit(lesson: Lesson) -> Trees:
        forests = ProgressiveForestClassifier(**parameters, random_state=lesson.seed)
        return forests.fit(lesson.x, lesson.positive, lesson.weight).to_arrays()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(fit, lessons))


def preload() -> None:
    """For a process that is going to grow forests."""
    import curator.models.progressive_forest  # noqa: F401
