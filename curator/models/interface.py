"""What every model provides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from numpy.typing import NDArray

from curator.records import CuratorError, Prediction, Progress, Source, Speech

Weights = dict[str, NDArray[Any]]
"""Plain arrays of numbers or strings, which `numpy.savez` stores without pickle."""


class Model(Protocol):
    def predict(self, sources: Sequence[Source]) -> list[Prediction]: ...

    def weights(self) -> Weights: ...


@dataclass(frozen=True, slots=True)
class Trained:
    model: Model
    held_out: list[Prediction]
    """For each training speech, from a fold that saw neither it nor an equal source."""
    parameters: Mapping[str, Any] = field(default_factory=dict)


class ModelModule(Protocol):
    """A model's file. Labels and references are targets; features come from `Speech.source`."""

    def train(self, speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained: ...

    def load(self, weights: Weights) -> Model: ...


class NothingToLearn(CuratorError):
    """The speeches of one language lack the labels or references that a model learns from."""
