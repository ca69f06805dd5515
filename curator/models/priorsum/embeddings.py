"""Word embeddings, and how they are learned from the training text."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Ints, look_up
from curator.models.common.token_arrays import hashed

Keys = NDArray[np.uint32]
Vectors = NDArray[np.float32]

DIMENSIONS = 25
EDGE = 1
"""The key of the padding token before and after each sentence."""
_RARE = 0
"""The key that stands for every word without a vector of its own."""
MARKS = np.array([_RARE, EDGE], np.uint32)
VOCABULARY = 20_000
_FEWEST_USES = 4
_CONTEXTS = 500
"""Only the commonest words serve as contexts, which bounds time and memory."""
_WINDOW = 2
_SMOOTHING = 0.75


@lru_cache(maxsize=1 << 17)
def key_of(word: str) -> int:
    """A number for a word in any case, so that weights hold no text."""
    return hashed(word.lower())


@dataclass(frozen=True, slots=True)
class Embeddings:
    keys: Keys
    """In ascending order, so the first is `_RARE`."""
    vectors: Vectors

    def of(self, keys: Keys) -> Vectors:
        return self.vectors[_rows(self.keys, keys)]


def learn(text: Keys) -> Embeddings:
    """Factorise the positive pointwise mutual information of words and their neighbours.

    This is what word2vec does implicitly (Levy and Goldberg 2014), in one pass over the text.
    """
    types, uses = np.unique(text, return_counts=True)
    commonest = types[np.argsort(-uses, kind="stable")[: (uses >= _FEWEST_USES).sum()]]
    keys = np.union1d(commonest[:VOCABULARY], MARKS)
    words = _rows(keys, text)
    width = min(len(keys), _CONTEXTS)
    by_use = np.argsort(-np.bincount(words, minlength=len(keys)), kind="stable")
    contexts = np.argsort(by_use)[words]  # Each word's rank, the commonest first.

    counts = np.zeros((len(keys), 2 * width), np.float32)
    for distance in range(1, _WINDOW + 1):
        early, late = slice(-distance), slice(distance, None)
        for side, (here, there) in enumerate([(early, late), (late, early)]):
            cells = (2 * words[here] + side) * width + contexts[there]
            seen, times = np.unique(cells[contexts[there] < width], return_counts=True)
            counts.ravel()[seen] += times / distance
    shares = counts.sum(axis=0) ** _SMOOTHING
    expected = np.outer(counts.sum(axis=1), shares / shares.sum())
    return Embeddings(keys, condensed(np.log((counts / expected.clip(1e-9)).clip(1))))


def _rows(known: Keys, keys: Keys) -> Ints:
    """Where each key stands among the known ones. An unknown one gets `_RARE`'s row."""
    return look_up(known, np.arange(len(known)), keys)


def condensed(vectors: Vectors) -> Vectors:
    """Reduced by truncated SVD and scaled to length 1, so that one learning rate suits all."""
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -DIMENSIONS:]
    projected = np.pad(vectors @ axes, [(0, 0), (0, DIMENSIONS - axes.shape[1])])
    lengths = np.linalg.norm(projected, axis=1, keepdims=True)
    return np.asarray(projected / lengths.clip(1e-9), np.float32)
