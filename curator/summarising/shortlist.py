"""Which sentences are worth parsing, and how likely each is to belong in the summary."""

from curator.records import Prediction, Source

_SHORTEST_REDUCTION = 5
_SHARPNESS = 2.0
_CHARACTERS_A_SENTENCE = 40
_CHARACTERS_A_CANDIDATE = 25
_LEAST_CHANCE = 0.1


def ranked(source: Source, prediction: Prediction) -> list[int]:
    """The numbers of the sentences that have text, best first."""
    numbers = [n for n, text in enumerate(source.sentences, 1) if text.strip()]
    return sorted(numbers, key=lambda n: -prediction.scores[n - 1])


def picked(source: Source, prediction: Prediction) -> list[int]:
    """The model's picks, best first, and no more than could ever fit."""
    picks = set(prediction.picks)
    best = [n for n in ranked(source, prediction) if n in picks]
    return best[: 1 + source.limit // _SHORTEST_REDUCTION]


def chances(source: Source, prediction: Prediction) -> list[float]:
    """Scores as probabilities, whatever their scale: they add up to the sentences that fit."""
    weights = [score**_SHARPNESS + 1e-9 for score in prediction.scores]
    scale = max(1.0, source.limit / _CHARACTERS_A_SENTENCE) / (sum(weights) or 1.0)
    return [min(1.0, weight * scale) for weight in weights]


def shortlist(source: Source, prediction: Prediction) -> list[int]:
    """The picks and the runners-up, in speaking order."""
    chance = chances(source, prediction)
    best = ranked(source, prediction)[: 2 + source.limit // _CHARACTERS_A_CANDIDATE]
    likely = [n for n in best if chance[n - 1] >= _LEAST_CHANCE]
    return sorted({*picked(source, prediction), *best[:1], *likely})
