"""The framework of Cao et al. (2015): regress each sentence's saliency, then select greedily.

One regressor is fitted for each fold. It scores the speeches that it did not see, and new speeches
get the mean of all of them, so out-of-sample scores cost no extra fit.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np

from curator.models.common.arrays import Floats, Ints, Values, sigmoid, standardised
from curator.models.common.folds import FOLDS, folds
from curator.models.common.saliency_targets import Rater, Saliency, rouge_2
from curator.models.common.sentence_selection import per_source, select
from curator.models.interface import NothingToLearn, Trained, Weights
from curator.records import Prediction, Progress, Source, Speech
from curator.text.batching import batches

Data = TypeVar("Data")

_STEEPNESS = 2.5


@dataclass(frozen=True, slots=True)
class Regressor(ABC, Generic[Data]):
    """A fitted regression, whose fields are arrays or dataclasses of them."""

    @staticmethod
    @abstractmethod
    def describe(sources: Sequence[Source]) -> Data:
        """The features of the sources' sentences that need no fitting."""

    @abstractmethod
    def rate(self, data: Data) -> Floats:
        """A row for each sentence: its saliency in standard deviations, and any prior."""

    @classmethod
    def predict(cls, members: Sequence[Self], sources: Sequence[Source]) -> list[Prediction]:
        data = cls.describe(sources)
        return predictions(sources, np.mean([member.rate(data) for member in members], axis=0))


Fitted = TypeVar("Fitted", bound=Regressor[Any])


@dataclass(frozen=True, slots=True)
class Ensemble(Generic[Fitted]):
    members: Sequence[Fitted]

    @classmethod
    def load(cls, kind: type[Fitted], weights: Weights) -> Self:
        return cls([_unflatten(kind, weights, str(n)) for n in range(int(weights["members"]))])

    def weights(self) -> Weights:
        named = (pair for n, member in enumerate(self.members) for pair in _flatten(member, str(n)))
        return {"members": np.array(len(self.members)), **dict(named)}

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        predict = self.members[0].predict
        return [each for batch in batches(sources) for each in predict(self.members, batch)]


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Values]]:
    """The arrays in nested dataclasses, each under its dotted name."""
    if is_dataclass(value):
        for field in fields(value):
            yield from _flatten(getattr(value, field.name), f"{name}.{field.name}")
    else:
        yield name, value


def _unflatten(kind: Any, weights: Weights, name: str) -> Any:
    """The reverse of `_flatten`."""
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return weights[name]
    return kind(
        *(_unflatten(field.type, weights, f"{name}.{field.name}") for field in fields(kind))
    )


def train_ensemble(
    kind: type[Regressor[Data]],
    fit: Callable[[Data, Ints, Floats, np.random.Generator], Regressor[Data]],
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress,
    parameters: Mapping[str, Any],
    rater: Rater = rouge_2,
) -> Trained:
    """`fit` is given the rows of its examples and their standardised targets."""
    progress("Rating sentences", 0)
    saliency = Saliency.of(speeches, rater)
    if not (saliency.values > 0).any():
        raise NothingToLearn(
            "No sentence matches its reference or has a reviewer's positive label, so there is "
            "nothing to learn. Import speeches with summaries, or label some in `curator review`."
        )
    sources = [speech.source for speech in speeches]
    data = kind.describe(sources)
    fold_of = np.array(folds(sources, seed))
    fold_of_row = fold_of.repeat([len(source.sentences) for source in sources])
    members: list[Regressor[Data]] = []
    held_out: dict[int, Prediction] = {}
    for fold in range(FOLDS):
        progress(f"Fitting fold {fold + 1} of {FOLDS}", (fold + 1) / (FOLDS + 1))
        seen = np.flatnonzero((fold_of_row != fold) & ~np.isnan(saliency.values))
        targets = saliency.targets(seen)
        places = np.flatnonzero(fold_of == fold).tolist()
        own = [sources[place] for place in places]
        if targets.any():
            rng = np.random.default_rng([seed, fold])
            members.append(fit(data, seen, standardised(targets), rng))
            predicted = Ensemble(members[-1:]).predict(own)
        else:  # This fold holds every example, so nothing is known of it out of sample.
            predicted = predictions(own, np.zeros(((fold_of_row == fold).sum(), 1)))
        held_out.update(zip(places, predicted, strict=True))
    progress("Fitted", 1)
    in_order = [held_out[place] for place in range(len(sources))]
    return Trained(Ensemble(members), in_order, {"folds": FOLDS, **parameters})


def predictions(sources: Sequence[Source], ratings: Floats) -> list[Prediction]:
    """From what `Regressor.rate` gives, with PriorSum's selection."""
    # A logistic curve keeps the ranking. It passes 0.5 one deviation above the mean saliency.
    scaled = sigmoid(_STEEPNESS * (ratings.astype(float) - 1))
    predicted = []
    for source, rows in per_source(sources):
        scores, *priors = map(tuple, scaled[rows].T.tolist())
        predicted.append(Prediction(scores, select(source, scores), next(iter(priors), ())))
    return predicted
