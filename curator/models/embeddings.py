"""Word embeddings, learned from the training text or read from a word2vec or GloVe text file."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from curator.records import CuratorError

Keys = NDArray[np.uint32]
Vectors = NDArray[np.float32]

DIMENSIONS = 25
EDGE = 1
"""The key of the mark that stands before and after each sentence."""
_RARE = 0
"""The key that stands for every word without a vector of its own."""
_FEWEST_USES = 4
_VOCABULARY = 20_000
_CONTEXTS = 500
"""Only the commonest words serve as contexts, which bounds time and memory."""
_REACH = 2
_SMOOTHING = 0.75
_LARGEST = 1e9
"""A file's numbers must be smaller, so that sums of their squares cannot overflow."""


@lru_cache(maxsize=1 << 17)
def key_of(word: str) -> int:
    """A number for a word in any case, so that weights hold no text."""
    return crc32(word.lower().encode(errors="surrogatepass"))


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
    keys = np.union1d(commonest[:_VOCABULARY], np.array([_RARE, EDGE], np.uint32))
    words = _rows(keys, text)
    width = min(len(keys), _CONTEXTS)
    contexts = np.argsort(np.argsort(-np.bincount(words, minlength=len(keys)), kind="stable"))[
        words
    ]

    counts = np.zeros((len(keys), 2 * width), np.float32)
    for distance in range(1, _REACH + 1):
        early, late = slice(-distance), slice(distance, None)
        for side, (here, there) in enumerate([(early, late), (late, early)]):
            cells = (2 * words[here] + side) * width + contexts[there]
            seen, times = np.unique(cells[contexts[there] < width], return_counts=True)
            counts.ravel()[seen] += times / distance
    shares = counts.sum(axis=0) ** _SMOOTHING
    expected = np.outer(counts.sum(axis=1), shares / shares.sum())
    return Embeddings(keys, _condensed(np.log((counts / expected.clip(1e-9)).clip(1))))


def read(path: Path) -> "Table":
    """Read lines of a word and its numbers, after word2vec's header line if there is one."""
    vectors: dict[int, Vectors] = {}
    size = 0
    try:
        with path.open(encoding="utf-8-sig", newline="\n") as file:
            for number, line in enumerate(file, 1):
                cells = line.rstrip().replace("\t", " ").split(" ")
                header = number == 1 and len(cells) == 2 and all(map(str.isdecimal, cells))
                if cells != [""] and not header:
                    size = size or len(cells) - 1
                    word, vector = _entry(cells, size, f"{path}, line {number}")
                    vectors.setdefault(key_of(word), vector)
    except OSError as error:
        raise CuratorError(f"{path}: {error.strerror}. Check the embeddings' path.") from error
    except UnicodeDecodeError as error:
        raise CuratorError(
            f"{path} is not UTF-8 text. Unpack it, or save the embeddings in word2vec's text "
            "format instead of its binary one."
        ) from error
    if not vectors:
        raise CuratorError(f"{path} holds no embeddings. Give a word2vec or GloVe text file.")
    return Table(np.array(list(vectors), np.uint32), _condensed(np.array(list(vectors.values()))))


@dataclass(frozen=True, slots=True)
class Table:
    """A file's embeddings in the file's order, which puts the commonest words first."""

    keys: Keys
    vectors: Vectors

    def for_text(self, text: Keys) -> Embeddings:
        """The text's words and the commonest others. The rest would only swell the weights."""
        kept = np.isin(self.keys, text)
        kept[:_VOCABULARY] = True
        keys = np.concatenate([np.array([_RARE, EDGE], np.uint32), self.keys[kept]])
        marks = np.array([np.zeros(DIMENSIONS), np.full(DIMENSIONS, DIMENSIONS**-0.5)], np.float32)
        keys, order = np.unique(keys, return_index=True)
        return Embeddings(keys, np.concatenate([marks, self.vectors[kept]])[order])


def _entry(cells: list[str], size: int, place: str) -> tuple[str, Vectors]:
    """GloVe's largest file has spaces in some words, so the numbers are counted from the end."""
    try:
        vector = np.array(cells[-size:], float)
        sound = 0 < size < len(cells) and (abs(vector) < _LARGEST).all()
    except ValueError:
        sound = False
    if not sound or (len(cells) > size + 1 and _is_number(cells[-size - 1])):
        raise CuratorError(
            f"{place}: expected a word and then {size or 'some'} numbers. "
            "Give a word2vec or GloVe text file."
        )
    return " ".join(cells[:-size]), vector.astype(np.float32)


def _is_number(cell: str) -> bool:
    return cell.lstrip("-").replace(".", "", 1).isdecimal()


def _rows(known: Keys, keys: Keys) -> NDArray[np.intp]:
    rows = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return np.where(known[rows] == keys, rows, 0)


def _condensed(vectors: Vectors) -> Vectors:
    """On their strongest axes and of length 1, so that one learning rate suits any source."""
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -DIMENSIONS:]
    condensed = np.pad(vectors @ axes, [(0, 0), (0, DIMENSIONS - axes.shape[1])])
    lengths = np.linalg.norm(condensed, axis=1, keepdims=True)
    return np.asarray(condensed / lengths.clip(1e-9), np.float32)
