"""Find the sentences that one topic of a reference was written from.

A set of sentences earns, for each of the topic's words, the best match that any of them offers,
and pays for each sentence and for the gaps between them. The best set is the answer. The sets
that come close to it tell how sure that answer is.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

from curator.labelling.holders import RARITY
from curator.labelling.terms import Term, Wording

# Earnings and costs share a unit: a word that only one sentence holds earns 1.
_STOCK = 0.3  # The share that a stock word earns.
_PHRASE = 0.2  # The extra share for each neighbour that a word keeps from the reference.
_VERBATIM = 0.5  # What a turn of phrase earns, where a sentence has it word for word.
_SENTENCE = 0.9  # What a sentence costs.
_GAP = 0.3  # Times the logarithm of the distance, up to _FAR sentences.
_FAR = 12
_HEADING = 0.8  # The extra cost of a bare heading.
_REQUEST = 0.3  # The discount on a request, when the topic is one.
_LATE = 0.1  # Speakers build up to their point, so a tie goes to the later sentence.
_SOFTNESS = 0.25  # A set that earns this much less is e times less likely.
_SHORTLIST = 6  # Besides these, the most promising holder of each word is in the running.

_Choice = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Alignment:
    """Sentences are indices from 0."""

    chosen: _Choice
    chances: dict[int, float]
    """For each sentence that was in the running."""


def align(
    terms: Sequence[Term],
    holders: Sequence[Sequence[int]],
    sentences: Sequence[Wording],
    asks: bool,
    narrowed: Callable[[Sequence[int]], Sequence[int]],
) -> Alignment:
    """The best non-empty set of sentences, if any holds a term.

    `holders` lists for each term the sentences that hold it, of which `narrowed` gives those that
    are worth trying. `asks` marks a question.
    """
    weights = [
        (_STOCK if term.stock else 1) / max(len(held), 1) ** RARITY
        for term, held in zip(terms, holders, strict=True)
    ]
    holders = [narrowed(held) for held in holders]
    totals: dict[int, float] = {}
    for weight, held in zip(weights, holders, strict=True):
        for i in held:
            totals[i] = totals.get(i, 0.0) + weight
    if not totals:
        return Alignment((), {})

    costs = {i: _cost(sentences[i], i / len(sentences), asks) for i in totals}
    promise = {i: totals[i] - costs[i] for i in totals}.__getitem__
    shortlist = {
        *nlargest(_SHORTLIST, totals, key=promise),
        *(max(held, key=promise) for held in holders if held),
    }
    pairs = [*pairwise(term.key for term in terms)]
    earnings = {i: _earnings(terms, pairs, weights, sentences[i]) for i in sorted(shortlist)}
    values = _search(earnings, costs)

    best = max(values, key=values.__getitem__)
    odds = {choice: math.exp((v - values[best]) / _SOFTNESS) for choice, v in values.items()}
    chances, whole = dict.fromkeys(earnings, 0.0), sum(odds.values())
    for choice, odd in odds.items():
        for i in choice:
            chances[i] += odd
    return Alignment(best, {i: round(odd / whole, 4) for i, odd in chances.items()})


def _cost(sentence: Wording, position: float, asks: bool) -> float:
    cost = _SENTENCE - _LATE * position
    if sentence.cues.heading.fullmatch(sentence.text):
        return cost + _HEADING
    return cost - _REQUEST if asks and sentence.cues.is_request(sentence.text) else cost


def _earnings(
    terms: Sequence[Term],
    pairs: Sequence[tuple[str, str]],
    weights: Sequence[float],
    sentence: Wording,
) -> list[float]:
    """What a sentence earns for each term. `pairs` are the keys of each term and the next."""
    joined = [False, *map(sentence.neighbours().__contains__, pairs), False]
    return [
        weights[k] * (1 + _PHRASE * (joined[k] + joined[k + 1]))
        + _VERBATIM * bool(term.sequel and term.sequel in sentence.text)
        if sentence.holds(term)
        else 0.0
        for k, term in enumerate(terms)
    ]


def _search(earnings: dict[int, list[float]], costs: dict[int, float]) -> dict[_Choice, float]:
    """Climb to a set that no single change improves. Returns the value of each set tried."""

    def value(choice: _Choice) -> float:
        rows = [earnings[i] for i in choice]
        earned = sum(map(max, *rows) if len(rows) > 1 else rows[0])
        gaps = sum(math.log(min(b - a, _FAR)) for a, b in pairwise(choice))
        return earned - sum(costs[i] for i in choice) - _GAP * gaps

    def changes(choice: _Choice) -> Iterator[_Choice]:
        for kept in (choice, *(choice[:k] + choice[k + 1 :] for k in range(len(choice)))):
            if kept:
                yield kept
            yield from (tuple(sorted((*kept, i))) for i in earnings if i not in choice)

    values: dict[_Choice, float] = {}
    best: _Choice = ()
    while True:
        values |= {choice: value(choice) for choice in changes(best) if choice not in values}
        previous, best = best, max(values, key=values.__getitem__)
        if best == previous:
            return values
