"""Which sentences are worth parsing, and how likely each is to belong in the summary."""

from curator.records import Prediction, Source

_SHORTEST_REDUCTION = 5
_PULL = 0.8
_SMOOTHING = 0.01
_CHARACTERS_A_SENTENCE = 28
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
    """Scores as probabilities, whatever their scale: the odds follow the room for each score."""
    room = source.limit / _CHARACTERS_A_SENTENCE / (sum(prediction.scores) + _SMOOTHING)
    odds = [
        room**_PULL * (score + _SMOOTHING) / (1 - score + _SMOOTHING) for score in prediction.scores
    ]
    return [odd / (1 + odd) for odd in odds]


def shortlist(source: Source, prediction: Prediction) -> list[int]:
    """The picks and the runners-up, in speaking order."""
    chance = chances(source, prediction)
    best = ranked(source, prediction)[: 2 + source.limit // _CHARACTERS_A_CANDIDATE]
    likely = [n for n in best if chance[n - 1] >= _LEAST_CHANCE]
    return sorted({*picked(source, prediction), *best[:2], *likely})
