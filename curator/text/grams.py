"""What texts have in common, found without a dictionary, and so quickly enough for whole minutes.

Each language says what its grams are. A text has those of all, since scripts mix.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from curator.records import Language
from curator.text import fold, rules

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_TEXT_BITS = 31
"""A key is a gram of 32 bits, followed by the number of a text that holds it."""
_BATCH = 1000


class GramIndex:
    """Which of some texts hold each gram. A look-up costs no more than what it returns."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.size = len(texts)
        starts = range(0, len(texts) or 1, _BATCH)
        self._keys = np.concatenate([_keys(texts[at : at + _BATCH]) + at for at in starts])
        self._keys.sort()

    def weights(self, grams: Integers) -> Floats:
        """From 1 for a gram that no text holds, down to little for one that all hold."""
        first, stop = self._bounds(grams, range(self.size))
        return _weights(stop - first, self.size)

    def holds(self, grams: Integers, ranges: Sequence[range]) -> NDArray[np.bool_]:
        """A row for each gram, and a column for each text of the ranges."""
        starts, stops = np.array([(r.start, r.stop) for r in ranges]).T
        keys = grams[:, None] << _TEXT_BITS
        first, stop = (self._keys.searchsorted((keys + at).ravel()) for at in (starts, stops))
        cells, texts = self._postings(first, stop - first)
        rows, spans = np.divmod(cells, len(ranges))
        ends = np.cumsum(stops - starts)
        held = np.zeros((len(grams), ends[-1]), bool)
        held[rows, texts + (ends - stops)[spans]] = True
        return held

    def search(self, grams: Integers, within: range, count: int, effort: int) -> list[int]:
        """The texts that hold most of the rarest grams, from at most `effort` occurrences."""
        first, stop = self._bounds(grams, within)
        order = np.argsort(stop - first, kind="stable")
        read = np.diff(np.minimum(np.cumsum((stop - first)[order]), effort), prepend=0)
        rows, texts = self._postings(first[order], read)
        weights = _weights((stop - first)[order], len(within))
        by_text = np.argsort(texts)
        starts = np.flatnonzero(np.diff(texts[by_text], prepend=-1))
        found = texts[by_text[starts]]
        scores = np.add.reduceat(weights[rows[by_text]], starts)
        return [int(text) for text in found[np.argsort(-scores, kind="stable")[:count]]]

    def _bounds(self, grams: Integers, within: range) -> tuple[Integers, Integers]:
        keys = grams << _TEXT_BITS
        find = self._keys.searchsorted
        return find(keys + within.start), find(keys + within.stop)

    def _postings(self, first: Integers, counts: Integers) -> tuple[Integers, Integers]:
        """For each key in some slices of the keys, the number of its slice and its text."""
        slices = np.repeat(np.arange(len(first)), counts)
        places = np.arange(len(slices)) + (first - np.cumsum(counts) + counts)[slices]
        return slices, _split(self._keys[places])[1]


def grams_of(texts: Sequence[str]) -> list[Integers]:
    """The distinct grams of each text."""
    grams, holders = _split(_keys(texts))
    ends = np.cumsum(np.bincount(holders, minlength=len(texts)))
    return np.split(grams[np.argsort(holders, kind="stable")], ends)[:-1]


def cosines(left: Sequence[str], right: Sequence[str]) -> Floats:
    """How alike each left text is to each right one, by the grams that are rare among them all."""
    size = len(left) + len(right)
    grams, texts = _split(_keys([*left, *right]))
    columns = np.cumsum(np.diff(grams, prepend=-1) > 0) - 1
    counts = np.bincount(columns)
    weights = np.log((size + 1) / counts)[columns]
    weights /= np.sqrt(np.bincount(texts, weights**2))[texts]
    on_left = np.bincount(columns, texts < len(left))
    shared = (on_left > 0) & (on_left < counts)
    kept = shared[columns]
    vectors = np.zeros((size, shared.sum()), np.float32)
    vectors[texts[kept], (np.cumsum(shared) - 1)[columns[kept]]] = weights[kept]
    return (vectors[: len(left)] @ vectors[len(left) :].T).astype(np.float64)


def _weights(holders: Integers, texts: int) -> Floats:
    # The root keeps one rare gram, which an editor may have coined, from outweighing the rest.
    weights: Floats = np.sqrt(np.log((texts + 2) / (holders + 1)) / np.log(texts + 2))
    return weights


def _split(keys: Integers) -> tuple[Integers, Integers]:
    return keys >> _TEXT_BITS, keys & ((1 << _TEXT_BITS) - 1)


def _keys(texts: Sequence[str]) -> Integers:
    """In order, and each once."""
    folded = [fold(text) for text in texts]
    found = (find(folded) for language in Language if (find := rules(language).grams))
    keys = np.concatenate([grams << _TEXT_BITS | holders for grams, holders in found])
    keys.sort()
    return keys[np.diff(keys, prepend=-1) > 0]
