"""The default model: progressive forests on a sentence's position, length and learned cues.

Each fold's forests never see that fold, not even through the cue scores that they are trained on.
They score its speeches out of sample, and all the folds' forests together score new ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from curator import parallel
from curator.models.common.arrays import Floats, sigmoid
from curator.models.common.folds import FOLDS, folds
from curator.models.common.sentence_groups import SentenceGroups
from curator.models.common.sentence_selection import select
from curator.models.common.token_arrays import Tokens
from curator.models.common.tree_arrays import RATIOS, Trees, corrected
from curator.models.forests import cues, growing
from curator.models.forests.cascade import predictions
from curator.models.forests.examples import REVIEWER_WEIGHT, Examples
from curator.models.forests.features import Matrix, describe, with_cue_scores
from curator.models.interface import ModelKind, Trained, Weights
from curator.records import Language, Prediction, Progress, Source, Speech
from curator.text.batching import batches

_FEATURE_SET = 1
"""Raise it when a feature or a cue changes, since old weights would silently misread them."""
_TRUST_IN_RULES = 0.7
_TREES_PER_FOLD = 4
_SHAPE = {"min_samples_leaf": 15, "max_features": 0.1}
_MOST_POSITIVES = 4000
"""For one tree, which keeps the weights small."""
_MIN_VOTE, _MIN_SCORE = 0.2, 0.28
"""A forest extracts a sentence that gets this vote from it and this overall score.

The threshold that maximises F is about half of that F. The score steadies a vote of few trees.
"""
_IN_PAIR = np.array([[f in pair for pair in combinations(range(FOLDS), 2)] for f in range(FOLDS)])
"""A row for each fold and a column for each pair of folds: whether the pair includes it."""


@dataclass(frozen=True, slots=True)
class Forests:
    coefficients: NDArray[np.float32]
    trees: Trees
    trust: float
    """The weight of the `rules` model in the cue score."""

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return [prediction for batch in batches(sources) for prediction in self._predict(batch)]

    def _predict(self, sources: Sequence[Source]) -> list[Prediction]:
        groups, described, cue_matrix = _read(sources, self.trust)
        cue_scores = cue_matrix.scores(self.coefficients)
        x = with_cue_scores(groups, described, cue_scores)
        return _pick(sources, *_classify(self.trees, x, cue_scores))

    def weights(self) -> Weights:
        slots = np.flatnonzero(self.coefficients).astype(np.int32)
        linear: Weights = {"slots": slots, "coefficients": self.coefficients[slots]}
        linear["trust"] = np.array(self.trust)
        return {"features": np.array(_FEATURE_SET), **linear, **self.trees.weights()}


def load(weights: Weights) -> Forests:
    if weights["features"] != _FEATURE_SET:
        raise ValueError("its features have changed")
    coefficients = np.zeros(cues.SLOTS, np.float32)
    coefficients[weights["slots"]] = weights["coefficients"]
    return Forests(coefficients, Trees.load(weights), float(weights.get("trust", 0)))


def train(speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained:
    progress("Reading the sentences", 0.0)
    examples = Examples.of(speeches).softened(speeches)
    sources = [speech.source for speech in speeches]
    trust = _TRUST_IN_RULES * (sources[0].language is Language.JAPANESE)
    read = parallel.each(partial(_read, trust=trust), batches(sources))
    _, descriptions, cue_matrices = zip(*read, strict=True)
    groups, described = SentenceGroups.of(sources), np.vstack(descriptions)
    fold = np.array(folds(sources, seed))[groups.speeches.group]

    # Nested cross-validation: one regression for each pair of folds, trained without both. So a
    # fold's forests learn from cue scores that saw neither that fold nor the scored sentence.
    progress("Learning the cues", 0.5)
    weights = np.column_stack([examples.only(~column).weight for column in _IN_PAIR[fold].T])
    coefficients, by_pair = cues.fit(cue_matrices, examples.target, weights)

    progress("Growing the forests", 0.8)
    extracted, scores = np.zeros((len(fold), len(RATIOS)), bool), np.zeros(len(fold))
    inputs, tests = [], []
    for left_out in range(FOLDS):
        cue_scores = by_pair.mean(axis=1, where=_IN_PAIR[fold] & _IN_PAIR[left_out])
        x, held = with_cue_scores(groups, described, cue_scores), fold == left_out
        training = examples.only(~held)
        if training.lacking():
            scores[held] = sigmoid(cue_scores[held])
        else:
            inputs.append(_forest_input(x, training, (seed * FOLDS + left_out) % 2**32))
            tests.append((held, x[held], cue_scores[held]))
    grown = growing.grow(inputs, {"n_estimators": _TREES_PER_FOLD, **_SHAPE})
    for trees, (held, x, cue_scores) in zip(grown, tests, strict=True):
        extracted[held], scores[held] = _classify(trees, x, cue_scores)

    model = Forests(coefficients, Trees.union(grown), trust)
    parameters = {"trees": model.trees.roots.size, **_SHAPE, "reviewer_weight": REVIEWER_WEIGHT}
    return Trained(model, _pick(sources, extracted, scores), parameters)


def _read(sources: Sequence[Source], trust: float) -> tuple[SentenceGroups, Matrix, cues.CueMatrix]:
    """The features and the cues of the sources' sentences, which no other source affects."""
    groups, tokens = SentenceGroups.of(sources), Tokens.of_sentences(sources)
    described = describe(groups, tokens)
    return groups, described, cues.CueMatrix.of(groups, tokens, described, trust)


def _forest_input(x: Matrix, examples: Examples, seed: int) -> growing.ForestInput:
    # A sentence with a soft target enters once for each class.
    weight = np.concatenate([examples.negative, examples.positive])
    weight *= min(1, _MOST_POSITIVES / examples.positive.sum())
    used = np.flatnonzero(weight)
    positive, rows = np.divmod(used, len(x))
    return growing.ForestInput(x[rows], positive, weight[used], seed)


def _classify(trees: Trees, x: Matrix, cue_scores: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """What each forest extracts, and each sentence's probability."""
    votes = trees.votes(x)
    scores = (corrected(votes, trees.rates) + sigmoid(cue_scores)) / 2
    return (votes > _MIN_VOTE) & (scores[:, None] > _MIN_SCORE), scores


def _pick(
    sources: Sequence[Source], extracted: NDArray[np.bool_], scores: Floats
) -> list[Prediction]:
    """By the cascade, except in a cluster, whose documents repeat each other."""
    cascaded = predictions(sources, extracted, scores, insist=False)
    return [
        replace(found, picks=select(source, found.scores)) if len(source.documents) > 1 else found
        for source, found in zip(sources, cascaded, strict=True)
    ]


MODEL = ModelKind(load, train, most_sentences=100_000)
