"""Which sentences hold each word of a reference."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from operator import add

from curator.labelling.terms import Term, Wording, wording
from curator.records import Language

RARITY = 0.8
"""A word that k sentences hold weighs k to the minus this."""
_FEW_TERMS = 128
"""Reading all the sentences for each of so many terms takes as long as indexing them."""


class Holders:
    """For any term, the indices of the sentences for which `Wording.holds` is true."""

    def __init__(self, sentences: Iterable[Wording]) -> None:
        self.sentences = [*sentences]
        self._found: dict[tuple[str, str, bool], list[int]] = {}

    def __getitem__(self, term: Term) -> Sequence[int]:
        key, spelling, number = name = term.key, term.spelling, term.number
        if name not in self._found:
            tried = enumerate(self.sentences) if len(self._found) < _FEW_TERMS else self._near(term)
            # This is `holds`, without the cost of a call for each sentence.
            if number:
                found = [i for i, s in tried if key in s.numbers]
            else:
                found = [i for i, s in tried if key in s.keys or (spelling and spelling in s.text)]
            self._found[name] = found
        return self._found[name]

    def missing(self, terms: Sequence[Term]) -> float:
        """The share of some terms that no sentence holds."""
        return sum(not self[term] for term in terms) / max(len(terms), 1)

    def _near(self, term: Term) -> Iterable[tuple[int, Wording]]:
        """The sentences that have its key, or the rarest pair of letters in its spelling."""
        by_pair = [self._index.get(pair, []) for pair in _pairs(term.spelling)]
        indices = {*self._index.get(term.key, []), *min(by_pair, key=len, default=[])}
        return [(i, self.sentences[i]) for i in sorted(indices)]

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for i, sentence in enumerate(self.sentences):
            for part in {*sentence.keys, *sentence.numbers, *_pairs(sentence.text)}:
                index[part].append(i)
        return index


def _pairs(text: str) -> Iterable[str]:
    return map(add, text, text[1:])


@lru_cache(maxsize=3)  # On the screen: the open speech, and those before and after it.
def holders_among(texts: tuple[str, ...], language: Language) -> Holders:
    """For a speech's sentences as read. Labelling it and checking it look for the same words."""
    return Holders(wording(text, language) for text in texts)


def nearest(place: int, most: int, indices: Sequence[int]) -> Sequence[int]:
    """Of some indices in order, at most so many around a place."""
    if len(indices) <= most:
        return indices
    start = max(min(bisect(indices, place) - most // 2, len(indices) - most), 0)
    return indices[start : start + most]
