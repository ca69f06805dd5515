"""Which sentences hold each word of a reference, found in one pass over the sentences."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from operator import add

from curator.labelling.terms import Term, Wording

_FEW_SPELLINGS = 50
"""Up to this many are quicker to try one by one than to look up."""


class Holders:
    """For each of some terms, the indices of the sentences for which `Wording.holds` is true."""

    def __init__(self, terms: Sequence[Term], sentences: Sequence[Wording]) -> None:
        keys = {term.key for term in terms if not term.number}
        numbers = {term.key for term in terms if term.number}
        spellings = {term.spelling for term in terms if term.spelling}
        openings = defaultdict(list)
        for spelling in spellings:
            openings[spelling[:2]].append(spelling)
        by_key, by_number, by_spelling = (defaultdict[str, list[int]](list) for _ in range(3))
        for i, sentence in enumerate(sentences):
            for key in keys & sentence.keys:
                by_key[key].append(i)
            for key in numbers and numbers & sentence.numbers:
                by_number[key].append(i)
            text, likely = sentence.text, spellings
            if len(spellings) > _FEW_SPELLINGS:
                likely = {s for pair in {*map(add, text, text[1:])} for s in openings.get(pair, ())}
            for spelling in filter(text.__contains__, likely):
                by_spelling[spelling].append(i)
        self._found = {
            (key, spelling, number): by_number[key]
            if number
            else sorted({*by_key[key], *by_spelling[spelling]})
            for key, spelling, number in {(t.key, t.spelling, t.number) for t in terms}
        }

    def __getitem__(self, term: Term) -> Sequence[int]:
        return self._found[term.key, term.spelling, term.number]


def nearest(place: int, most: int, indices: Sequence[int]) -> Sequence[int]:
    """Of some indices in order, at most so many around a place."""
    start = max(min(bisect(indices, place) - most // 2, len(indices) - most), 0)
    return indices[start : start + most]
