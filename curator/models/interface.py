"""What every model provides."""

from collections.abc import Callable, Mapping, Sequence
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
    """Each training speech's out-of-fold prediction. Equal sources share a fold."""
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ModelKind:
    """How to train and load a model. Its features must come from `Speech.source` alone."""

    load: Callable[[Weights], Model]
    train: Callable[[Sequence[Speech], int, Progress], Trained] | None = None
    """Takes a seed, and options by keyword. If None, `load({})` serves every language."""
    as_filed: bool = False
    """Whether it trains on copies and on speeches that contain others too, as its paper did."""
    most_sentences: int = 50_000
    """About how many sentences of each language `train` gets, which bounds its time and memory."""


class NothingToLearn(CuratorError):
    """The speeches of one language lack the labels or references that a model learns from."""
