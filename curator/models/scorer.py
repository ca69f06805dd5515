"""Models that only score sentences. Curator does their folds, picks and storage.

A plug-in takes one of two forms, and gives a score from 0 to 1 for each sentence:

- A function `(sentences: list[str]) -> list[float]`, which learns nothing.
- A module or object with `fit(speeches: list[Speech], seed: int) -> dict[str, numpy.ndarray]` and
  `score(source: Source, weights) -> list[float]`. `fit` is given labelled speeches of one language,
  once for each fold and once in all. Its arrays, of numbers or strings, are all that is stored.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from curator.models.common.folds import FOLDS, folds
from curator.models.common.sentence_selection import by_score
from curator.models.interface import Model, ModelKind, NothingToLearn, Trained, Weights
from curator.plugins import checked_chances
from curator.records import CuratorError, Label, Prediction, Progress, Source, Speech, silent


@dataclass(frozen=True, slots=True)
class Scorer:
    score: Callable[[Source, Weights], Iterable[float]]
    arrays: Weights = field(default_factory=dict)
    pick: Callable[[Source, Sequence[float]], tuple[int, ...]] = by_score

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        scores = (checked_chances(self.score(s, self.arrays), len(s.sentences)) for s in sources)
        return [Prediction(r, self.pick(s, r)) for s, r in zip(sources, scores, strict=True)]

    def weights(self) -> Weights:
        return self.arrays


def kind_of(target: Any) -> ModelKind:
    if isinstance(target, ModelKind):
        return target
    if not hasattr(target, "fit"):
        return ModelKind(partial(Scorer, lambda source, _: target([*source.sentences])))

    def fit(seed: int, speeches: Sequence[Speech]) -> Scorer:
        if not any(s.label is Label.POSITIVE for speech in speeches for s in speech.sentences):
            raise NothingToLearn("No training sentence is positive. Label some: `curator review`.")
        arrays = {str(k): np.array(v) for k, v in target.fit([*speeches], seed).items()}
        if not arrays or any(array.dtype.hasobject for array in arrays.values()):
            raise CuratorError("Its `fit` must give arrays of numbers or strings, one at least.")
        return Scorer(target.score, arrays)

    def train(speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained:
        return Trained(fit(seed, speeches), out_of_fold(partial(fit, seed), speeches, seed))

    return ModelKind(partial(Scorer, target.score), train)


def by_position(source: Source, weights: Weights) -> list[float]:
    return [1 / n for n in range(1, len(source.sentences) + 1)]


def out_of_fold(
    fit: Callable[[Sequence[Speech]], Model],
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress = silent,
) -> list[Prediction]:
    """Each speech's prediction by a model fitted to the other folds."""
    sources = [speech.source for speech in speeches]
    fold_of = folds(sources, seed)
    held_out: dict[int, Prediction] = {}
    for fold in sorted(set(fold_of)):
        progress("Scoring out of sample", fold / FOLDS)
        held = [place for place, own in enumerate(fold_of) if own == fold]
        try:
            model = fit([s for s, own in zip(speeches, fold_of, strict=True) if own != fold])
        except NothingToLearn:
            model = Scorer(by_position)
        held_out.update(zip(held, model.predict([sources[p] for p in held]), strict=True))
    return [held_out[place] for place in range(len(speeches))]
