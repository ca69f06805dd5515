"""The default model: progressive forests on a sentence's context and its learned cues.

Each fold's forests never see that fold, not even through the cue scores that they are trained on.
They score its speeches out of sample, and all the folds' forests together score new ones.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from curator.models import cues
from curator.models.cascade import predictions
from curator.models.examples import REVIEWER_WEIGHT, Examples
from curator.models.folds import FOLDS, folds
from curator.models.forest_features import Layout, context_features
from curator.models.interface import Trained, Weights
from curator.models.tokens import Floats, batches
from curator.models.trees import Trees, corrected
from curator.records import Prediction, Progress, Source, Speech

_FOREST = {"n_estimators": 4, "min_samples_leaf": 8, "max_features": 0.15}
_MAJORITY = 0.35


@dataclass(frozen=True, slots=True)
class Forests:
    coefficients: NDArray[np.float32]
    trees: Trees

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return [prediction for batch in batches(sources) for prediction in self._predict(batch)]

    def _predict(self, sources: Sequence[Source]) -> list[Prediction]:
        layout = Layout.of(sources)
        context = _context(layout)
        scores = cues.Cues.of(layout, context).scores(self.coefficients)
        votes = self.trees.votes(_features(layout, context, scores))
        return predictions(sources, votes > _MAJORITY, corrected(votes, self.trees.rates))

    def weights(self) -> Weights:
        slots = np.flatnonzero(self.coefficients).astype(np.int32)
        return {"slots": slots, "coefficients": self.coefficients[slots], **self.trees.weights()}


def load(weights: Weights) -> Forests:
    coefficients = np.zeros(cues.SLOTS, np.float32)
    coefficients[weights["slots"]] = weights["coefficients"]
    return Forests(coefficients, Trees.load(weights))


def train(
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress,
    reviewer_weight: float = REVIEWER_WEIGHT,
) -> Trained:
    from curator.models.progressive_forest import ProgressiveForestClassifier

    examples = Examples.of(speeches, reviewer_weight)
    progress("Reading the sentences", 0.0)
    sources = [speech.source for speech in speeches]
    layout = Layout.of(sources)
    context = _context(layout)
    fold = np.array(folds(sources, seed))[layout.speech]
    progress("Learning the cues", 0.4)
    pairs = np.array(list(combinations(range(FOLDS), 2)))
    unseen = (pairs == fold[:, None, None]).any(axis=2)
    slots, fitted, scores = cues.fit(
        cues.Cues.of(layout, context), examples.positive, examples.weight[:, None] * ~unseen
    )
    progress("Growing the forests", 0.6)
    votes, chances = np.full((len(fold), 5), 0.0), np.full(len(fold), 0.5)

    def grow(left_out: int) -> Trees | None:
        own = examples.only(fold != left_out)
        if own.lacking():
            return None
        usable = unseen & (pairs == left_out).any(axis=1)
        x = _features(layout, context, (scores * usable).sum(axis=1) / usable.sum(axis=1))
        forest = ProgressiveForestClassifier(**_FOREST, random_state=seed + left_out)
        trees = forest.fit(x, own.positive, own.weight).to_arrays()
        held = fold == left_out
        votes[held] = trees.votes(x[held])
        chances[held] = corrected(votes[held], trees.rates)
        return trees

    with ThreadPoolExecutor(2) as pool:
        grown = [trees for trees in pool.map(grow, range(FOLDS)) if trees]
    coefficients = np.zeros(cues.SLOTS, np.float32)
    coefficients[slots] = fitted.mean(axis=1)
    model = Forests(coefficients, Trees.union(grown))
    return Trained(model, predictions(sources, votes > _MAJORITY, chances), _FOREST)


def _context(layout: Layout) -> NDArray[np.float32]:
    return np.stack(list(context_features(layout).values()), axis=1, dtype=np.float32)


def _features(layout: Layout, context: NDArray[np.float32], scores: Floats) -> NDArray[np.float32]:
    standing = [
        scores,
        scores - layout.best(scores),
        layout.rank(scores),
        layout.ahead(layout.length, scores) / layout.limit,
        layout.neighbour(scores, 1, -9),
        layout.neighbour(scores, -1, -9),
    ]
    return np.column_stack([context, *standing]).astype(np.float32)
