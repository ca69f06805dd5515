"""Which sentences are worth parsing, and how likely each is to belong in the summary."""

from collections.abc import Iterable
from itertools import islice

from curator.records import Prediction, Source

_SHORTEST_REDUCTION = 5
_ROOM_EXPONENT = 0.8
_SMOOTHING = 0.01
_CHARACTERS_PER_SENTENCE = 28
_CHARACTERS_OF_ONE_ANSWER = 80
"""Editors print one sentence of an answer fully, and little of any other."""
_CHARACTERS_PER_CANDIDATE = 25
_LEAST_CHANCE = 0.25


def best(source: Source, prediction: Prediction, most: int) -> list[int]:
    """The numbers of the highest scoring sentences that have text, best first."""
    return _ranked(source, prediction, range(1, len(source.sentences) + 1), most)


def picked(source: Source, prediction: Prediction) -> list[int]:
    """The model's picks, best first, and no more than could ever fit."""
    return _ranked(source, prediction, prediction.picks, 1 + source.limit // _SHORTEST_REDUCTION)


def shortlist(source: Source, prediction: Prediction) -> dict[int, float]:
    """The picks and the runners-up in speaking order, each with its chance."""
    from curator.text.japanese.signposts import is_answer

    single = is_answer(source) and not source.multi_topic
    share = _CHARACTERS_OF_ONE_ANSWER if single else _CHARACTERS_PER_SENTENCE
    room = source.limit / share / (sum(prediction.scores) + _SMOOTHING)
    top = best(source, prediction, 2 + source.limit // _CHARACTERS_PER_CANDIDATE)
    sure = {*picked(source, prediction), *top[:2]}
    chances = {n: _chance(prediction.scores[n - 1], room) for n in sorted({*sure, *top})}
    return {n: chance for n, chance in chances.items() if n in sure or chance >= _LEAST_CHANCE}


def _chance(score: float, room: float) -> float:
    """A score as a probability. `room` is how many sentences fit, over the sum of the scores."""
    odds: float = room**_ROOM_EXPONENT * (score + _SMOOTHING) / (1 - score + _SMOOTHING)
    return odds / (1 + odds)


def _ranked(source: Source, prediction: Prediction, numbers: Iterable[int], most: int) -> list[int]:
    ordered = sorted(numbers, key=lambda n: -prediction.scores[n - 1])
    return list(islice((n for n in ordered if source.sentences[n - 1].strip()), most))
