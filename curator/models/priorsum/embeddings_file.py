"""Word embeddings from a word2vec or GloVe text file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from curator.models.priorsum.embeddings import (
    DIMENSIONS,
    MARKS,
    VOCABULARY,
    Embeddings,
    Keys,
    Vectors,
    condensed,
    key_of,
)
from curator.records import CuratorError, Speech
from curator.text import rules

_LARGEST = 1e9
"""A file's numbers must be smaller, so that sums of their squares cannot overflow."""
_LEAST_KNOWN = 0.25
"""The share of the running text that a file must cover."""


@dataclass(frozen=True, slots=True)
class Table:
    """A file's embeddings in the file's order, which puts the commonest words first."""

    keys: Keys
    vectors: Vectors

    def for_text(self, text: Keys) -> Embeddings:
        """The text's words and the commonest others. The rest would only swell the weights."""
        kept = np.isin(self.keys, text)
        kept[:VOCABULARY] = True
        keys = np.concatenate([MARKS, self.keys[kept]])
        marks = np.array([np.zeros(DIMENSIONS), np.full(DIMENSIONS, DIMENSIONS**-0.5)], np.float32)
        keys, order = np.unique(keys, return_index=True)
        return Embeddings(keys, np.concatenate([marks, self.vectors[kept]])[order])


def read_for(speeches: Sequence[Speech], path: Path) -> Table:
    """As `read`, but refuse a file that knows too little of the speeches."""
    table = read(path)
    words = rules(speeches[0].language).words
    texts = (sentence.text for speech in speeches for sentence in speech.sentences)
    keys = np.fromiter((key_of(word.surface) for text in texts for word in words(text)), np.uint32)
    known = np.isin(keys, table.keys).sum()
    if known < _LEAST_KNOWN * len(keys):
        raise CuratorError(
            f"{path} has embeddings for only {known / len(keys):.0%} of the "
            f"{speeches[0].language.name.title()} training text. Give a file for that language, "
            "or none, to learn them from the text."
        )
    return table


def read(path: Path) -> Table:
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
    return Table(np.array(list(vectors), np.uint32), condensed(np.array(list(vectors.values()))))


def _entry(cells: list[str], size: int, place: str) -> tuple[str, Vectors]:
    """GloVe's largest file has spaces in some words, so the numbers are counted from the end."""
    try:
        vector = np.array(cells[-size:], float)
        valid = 0 < size < len(cells) and (abs(vector) < _LARGEST).all()
    except ValueError:
        valid = False
    if not valid or (len(cells) > size + 1 and _is_number(cells[-size - 1])):
        raise CuratorError(
            f"{place}: expected a word and then {size or 'some'} numbers. "
            "Give a word2vec or GloVe text file."
        )
    return " ".join(cells[:-size]), vector.astype(np.float32)


def _is_number(cell: str) -> bool:
    return cell.lstrip("-").replace(".", "", 1).isdecimal()
