"""Logistic regression that starts from `coverage`, and leaves it as far as the reviews demand."""

from collections.abc import Mapping, Sequence

import numpy as np

from curator.labelling.learned.evidence import Evidence, Floats
from curator.labelling.learned.weights import LanguageWeights, Weights
from curator.records import Label, Language

PRIOR = {"bias": -1.5, "chosen": 2.5, "log odds": 0.8}
"""The mean of the coefficients' Gaussian prior, which labels as `coverage` does. The rest are 0."""
# Its variance is the corrections that `coverage` needed for each positive, times this, so a team
# that seldom corrects `coverage` is not moved away from it by a few odd sentences.
_VARIANCE = 1.5
_WIDER = {"bias": 3.0, "chosen": 3.0}  # How often to choose differs most from team to team.
_FEWEST = 5  # Fewer speeches cannot tell a convention from a slip.
_REPEATS_TRUSTED = 3  # Redundant marks stay until so many more were made negative than were kept.
_MOST_STEPS, _SETTLED = 50, 1e-7
_DIGITS = 5


def fit_evidence(reviewed: Sequence[Evidence]) -> Weights:
    """Fit to the labels in force. The order of the speeches does not matter."""
    usable = learnable(reviewed)
    by_language = {each: [e for e in usable if e.speech.language is each] for each in Language}
    languages = {
        language: _fit(own) for language, own in by_language.items() if len(own) >= _FEWEST
    }
    return Weights(languages, reviewed[0].encoder if reviewed else None)


def learnable(reviewed: Sequence[Evidence]) -> list[Evidence]:
    """Those that are labelled throughout, in a fixed order. Exact copies count once."""
    distinct = {
        (e.speech.group, tuple(s.label or "" for s in e.speech.sentences)): e
        for e in reviewed
        if e.features and all(s.label for s in e.speech.sentences)
    }
    return [distinct[key] for key in sorted(distinct)]


def chances(evidence: Evidence, coefficients: Mapping[str, float]) -> Floats:
    names = evidence.features
    row = np.array([coefficients.get(name, 0.0) for name in names])
    return _logistic(row @ np.array([*names.values()]))


def _fit(reviewed: Sequence[Evidence]) -> LanguageWeights:
    names = [*reviewed[0].features]
    features = np.array([np.concatenate([e.features[name] for e in reviewed]) for name in names])
    labels = np.array([s.label for e in reviewed for s in e.speech.sentences])
    positive = (labels == Label.POSITIVE).astype(float)
    corrected = (np.sum(positive != features[names.index("chosen")]) + 1) / (positive.sum() + 5)
    coefficients = _most_probable(
        features,
        positive,
        np.array([PRIOR.get(name, 0.0) for name in names]),
        1 / np.array([_VARIANCE * corrected * _WIDER.get(name, 1.0) for name in names]),
    )
    repeats = labels[features[names.index("repeats")] > 0]
    overruled = np.sum(repeats == Label.NEGATIVE) - np.sum(labels == Label.REDUNDANT)
    return LanguageWeights(
        dict(zip(names, coefficients.round(_DIGITS).tolist(), strict=True)),
        marks_repeats=bool(overruled < _REPEATS_TRUSTED),
        speeches=len(reviewed),
    )


def _most_probable(features: Floats, positive: Floats, prior: Floats, precision: Floats) -> Floats:
    """Newton's method, with each step halved until it lowers the loss."""

    def loss(at: Floats) -> float:
        odds = at @ features
        misfit = np.logaddexp(0, odds).sum() - positive @ odds
        return float(misfit + precision @ (at - prior) ** 2 / 2)

    at, lowest = prior, loss(prior)
    for _ in range(_MOST_STEPS):
        chance = _logistic(at @ features)
        slope = features @ (chance - positive) + precision * (at - prior)
        curvature = (features * (chance * (1 - chance))) @ features.T + np.diag(precision)
        step = np.linalg.solve(curvature, slope)
        while np.abs(step).max() > _SETTLED and (reached := loss(at - step)) > lowest:
            step /= 2
        if np.abs(step).max() <= _SETTLED:
            break
        at, lowest = at - step, reached
    return at


def _logistic(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2  # Unlike `exp`, it cannot overflow.
    return chance
