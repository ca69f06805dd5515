"""The Reg_Manual baseline of Cao et al. (2015): hand-made priors in a support vector regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from curator.models.common.arrays import Floats, Ints, spread
from curator.models.common.saliency_regression import Ensemble, Regressor, train_ensemble
from curator.models.interface import ModelKind, Trained
from curator.models.priorsum.context import context_features
from curator.records import Progress, Source, Speech
from curator.text import Word, rules

_SVR = {"loss": "squared_epsilon_insensitive", "epsilon": 0.1, "C": 1.0, "dual": False}
"""LIBLINEAR's defaults for regression."""


@dataclass(frozen=True, slots=True)
class RegManual(Regressor[Floats]):
    slopes: Floats
    intercept: Floats

    @staticmethod
    def describe(sources: Sequence[Source]) -> Floats:
        priors = [_priors(rules(s.language).words(text)) for s in sources for text in s.sentences]
        return np.hstack([priors, np.vstack([context_features(source) for source in sources])])

    @classmethod
    def fit(cls, features: Floats, rows: Ints, targets: Floats, rng: np.random.Generator) -> Self:
        from sklearn.svm import LinearSVR

        seen = features[rows]
        centre, scale = seen.mean(axis=0), spread(seen)
        svr = LinearSVR(**_SVR).fit((seen - centre) / scale, targets)
        slopes = svr.coef_ / scale
        return cls(slopes, svr.intercept_ - centre @ slopes)

    def rate(self, data: Floats) -> Floats:
        return data @ self.slopes[:, None] + self.intercept


def _priors(words: Sequence[Word]) -> tuple[float, float, float]:
    """NUMBER, NENTITY and STOPRATIO. Proper nouns and capitals stand in for named entities."""
    number = any(word.is_number for word in words)
    entity = any(
        word.is_proper_noun or (index > 0 and word.content and word.surface[:1].isupper())
        for index, word in enumerate(words)
    )
    return number, entity, sum(not word.content for word in words) / max(len(words), 1)


def train(speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained:
    return train_ensemble(RegManual, RegManual.fit, speeches, seed, progress, _SVR)


MODEL = ModelKind(partial(Ensemble.load, RegManual), train)
