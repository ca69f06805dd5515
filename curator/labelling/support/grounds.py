"""A statement of a summary, and the places in its source that bear on it."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import islice
from math import copysign
from typing import NamedTuple

from curator.labelling.holders import holders_among
from curator.labelling.terms import Term, Wording, wording
from curator.records import Span, Speech
from curator.text.claims import ClaimRules, Quantity, Stance
from curator.text.reading import as_read

MOST_PLACES = 24
"""The uses of one word or number that are compared. Only a table run into one line has more."""
_CLOSEST = 4  # The sentences that a statement's words are looked up in.
_RARITY = 0.5  # A word that k sentences hold weighs k to the minus this.
# A word beside a place counts 1, and each word between them multiplies that by _FADE, down to
# _FAR for any word of the same sentence.
_FADE, _FAR = 0.6, 0.25
_BEFORE = 0.15  # What a word of the previous sentence counts.
_CROSSED = 0.5  # The share left to a word that has changed sides.
_WINDOW = 30  # Words on each side of a place.
_NEARNESS = [_FAR + (1 - _FAR) * _FADE**distance for distance in range(_WINDOW)]


class Place(NamedTuple):
    i: int
    """The sentence, from 0."""
    span: Span


class Grounds:
    """All that a summary may draw on: the sentences, other text such as a title, and the day."""

    def __init__(
        self, speech: Speech, rules: ClaimRules, context: Sequence[str], day: date | None
    ) -> None:
        self.language, self.rules, self.day = speech.language, rules, day
        self._read = tuple([as_read(sentence.text, self.language) for sentence in speech.sentences])
        self.holders = holders_among(self._read, self.language)
        self.sentences = self.holders.sentences
        self.texts = {sentence.text for sentence in self.sentences}
        self._context = context

    @cached_property
    def context(self) -> list[Wording]:
        return [wording(as_read(t, self.language), self.language) for t in self._context if t]

    def quote(self, place: Place) -> str:
        return self._read[place.i][slice(*place.span)]

    def quantities(self, sentences: Iterable[int]) -> Iterator[tuple[Place, Quantity]]:
        for i in sentences:
            for quantity in self.rules.quantities(self.sentences[i].text, self.day):
                yield Place(i, quantity.span), quantity

    @cached_property
    def all_quantities(self) -> list[tuple[Place, Quantity]]:
        return list(self.quantities(range(len(self.sentences))))

    def stance(self, place: Place) -> Stance:
        return self.rules.stance(self.sentences[place.i].text, place.span)


class CheckedStatement:
    """One sentence of a summary. Spans are offsets into that sentence."""

    def __init__(self, text: str, grounds: Grounds) -> None:
        self.grounds = grounds
        self.wording = wording(text, grounds.language)
        self.text = self.wording.text
        self.quantities = grounds.rules.quantities(self.text, grounds.day)
        counted = {offset for q in self.quantities if q.stated for offset in range(*q.span)}
        self.terms = [t for t in self.wording.terms if not t.number and t.span.start not in counted]
        self.holders = {term.key: grounds.holders[term] for term in self.terms}
        """By key, the source's sentences that hold each of its words."""
        self._weights = {key: len(held) ** -_RARITY for key, held in self.holders.items() if held}
        totals: dict[int, float] = {}
        for key, weight in self._weights.items():
            for i in self.holders[key]:
                totals[i] = totals.get(i, 0.0) + weight
        self.closest = nlargest(_CLOSEST, totals, key=totals.__getitem__)
        """The sentences that share most with it, the best first."""
        self._denials = {span.start for span in grounds.rules.negations(self.text)}

    def stances(self, keys: Container[str]) -> Iterator[tuple[Term, Stance]]:
        """What it says of each of its words that has one of these keys."""
        for term in self.terms:
            if term.key in keys and term.span.start not in self._denials:
                yield term, self.grounds.rules.stance(self.text, term.span)

    @property
    def is_quoted(self) -> bool:
        """Whether it is a whole sentence of the source."""
        return self.text in self.grounds.texts

    @cached_property
    def new_terms(self) -> list[Term]:
        """The words that neither the source nor its context has, even in a longer form."""
        grounds = self.grounds
        near = [*(grounds.sentences[i] for i in self.closest), *grounds.context]
        return [
            term
            for term in self.terms
            if not (term.stock or self.holders[term.key])
            and not any(text.holds(term) for text in grounds.context)
            and not any(grounds.rules.shortens(self.text[slice(*term.span)], t.text) for t in near)
        ]

    def places(self, term: Term) -> Iterator[Place]:
        """Where the closest sentences have a word."""
        sentences = self.grounds.sentences
        found = (Place(i, span) for i in self.closest for span in sentences[i].places(term.key))
        return islice(found, MOST_PLACES)

    def fit(self, span: Span, place: Place) -> float:
        """How alike the words around a part of it are to those around a place in the source."""
        own = _around(self.wording, span)
        theirs = dict(_around(self.grounds.sentences[place.i], place.span))
        # A sentence often leaves out what the one before it has named.
        for key in own.keys() - theirs.keys():
            if place.i - 1 in self.holders.get(key, ()):
                theirs[key] = copysign(_BEFORE, own[key])
        return sum(
            self._weights.get(key, 0.0)
            * abs(near * theirs[key])
            * (1 if near * theirs[key] > 0 else _CROSSED)
            for key, near in own.items()
            if key in theirs
        )


@lru_cache(maxsize=1 << 7)
def _around(text: Wording, span: Span) -> Mapping[str, float]:
    """How near each word is to a span. Negative for the words before it."""
    keys = text.key_starts
    first, after = (bisect_left(keys, (at, "")) for at in span)
    nearness: dict[str, float] = {}
    sides = (-1, keys[max(first - _WINDOW, 0) : first][::-1]), (1, keys[after : after + _WINDOW])
    for sign, side in sides:
        for near, (_, key) in zip(_NEARNESS, side, strict=False):
            if near > abs(nearness.get(key, 0.0)):
                nearness[key] = sign * near
    return nearness
