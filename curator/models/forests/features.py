"""What the default forests know of a sentence besides its cues: place, size and shared words.

Every feature is zero or more, and follows from the sentence's own source alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.arrays import Floats, Ints, Values, places
from curator.models.layout import Layout, Runs
from curator.models.tokens import Tokens

Matrix = NDArray[np.float32]

_SHORT_SENTENCE = 5
"""Added to a count of terms, so that one frequent word does not make a short sentence central."""
_NO_NEIGHBOUR = -9.0
"""A cue score below that of any sentence."""


def describe(layout: Layout) -> Matrix:
    """A row for each sentence."""
    words = _Terms.of(layout.speeches, *_words(layout.tokens))
    pairs = _Terms.of(layout.speeches, *_pairs(layout.tokens))
    columns = [
        *_position(layout),
        *_size(layout, words.count),
        *_room(layout, words.count),
        *_cohesion(layout.speeches, words),
        *_centrality(layout.speeches, words),
        *_centrality(layout.speeches, pairs),
        *_heading(layout, words, pairs, [source.title for source in layout.sources]),
        *_heading(layout, words, pairs, [source.topic for source in layout.sources]),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def with_standing(layout: Layout, described: Matrix, cue_scores: Floats) -> Matrix:
    """Add how each sentence's cue score compares with those of its rivals."""
    speeches, odds = layout.speeches, np.exp(cue_scores)
    columns = [
        cue_scores,
        speeches.relative(odds),
        speeches.share(odds),
        speeches.share(odds) * layout.limit,
        layout.subjects.share(odds),
        speeches.ahead(layout.length, cue_scores) / layout.limit,
        speeches.neighbour(cue_scores, 1, _NO_NEIGHBOUR),
        speeches.neighbour(cue_scores, -1, _NO_NEIGHBOUR),
    ]
    return np.hstack([described, np.stack(columns, axis=1, dtype=np.float32)])


@dataclass(frozen=True, slots=True)
class _Terms:
    """The distinct terms of each sentence, ordered by speech, term and sentence."""

    count: Floats
    """For each sentence, how many terms it has. The other arrays have an entry for each term."""
    key: Ints
    """Equal for one term within one speech."""
    sentence: Ints
    spread: Ints
    """How many of the speech's sentences hold the term."""
    earlier: Ints
    """How many of those come before this one."""

    @classmethod
    def of(cls, speeches: Runs, sentence: Ints, term: Ints) -> Self:
        key = speeches.run[sentence] << 32 | term
        order = np.argsort(key, kind="stable")
        key, sentence = key[order], sentence[order]
        distinct = (np.diff(key, prepend=-1) != 0) | (np.diff(sentence, prepend=-1) != 0)
        key, sentence = key[distinct], sentence[distinct]
        spreads = np.diff(np.flatnonzero(np.diff(key, prepend=-1, append=-1)))
        count = np.bincount(sentence, minlength=len(speeches.run)).astype(float)
        return cls(count, key, sentence, np.repeat(spreads, spreads), places(spreads))

    def sum(self, values: Values) -> Floats:
        return np.bincount(self.sentence, values, len(self.count)).astype(float)

    def mean(self, values: Values) -> Floats:
        return self.sum(values) / np.maximum(self.count, 1)


def _words(tokens: Tokens) -> tuple[Ints, Ints]:
    return tokens.text[tokens.content], tokens.lemma[tokens.content]


def _pairs(tokens: Tokens) -> tuple[Ints, Ints]:
    """Adjacent words of which one at least has content."""
    kept = (tokens.text[1:] == tokens.text[:-1]) & (tokens.content[1:] | tokens.content[:-1])
    return tokens.text[1:][kept], (tokens.lemma[1:] * 31 + tokens.lemma[:-1])[kept] & 0xFFFFFFFF


def _position(layout: Layout) -> Iterator[Values]:
    """In a cluster, the order of the documents means nothing, so places count within each."""
    speeches, documents, subjects = layout.speeches, layout.documents, layout.subjects
    yield from (documents.place, documents.following, (documents.place + 1) / documents.size)
    yield from (subjects.place, subjects.following)
    yield speeches.size
    yield speeches.total(subjects.place == 0)
    yield np.array([source.multi_topic for source in layout.sources])[speeches.run]


def _size(layout: Layout, content: Floats) -> Iterator[Values]:
    speeches, length = layout.speeches, layout.length
    yield from (length, speeches.relative(length))
    yield from (speeches.neighbour(length, 1, 0), speeches.neighbour(length, -1, 0))
    yield layout.subjects.total(length) / np.maximum(speeches.total(length), 1)
    yield from (content, speeches.rank(content), speeches.relative(content))
    yield from (layout.subjects.relative(content), speeches.share(content**3))
    yield content / np.maximum(layout.tokens.counts, 1)


def _room(layout: Layout, content: Floats) -> Iterator[Values]:
    """How much of the limit there is for it, and how much its longer or later rivals would take."""
    speeches, length, limit = layout.speeches, layout.length, layout.limit
    yield from (limit, length / limit, limit * speeches.share(content))
    for rivals in (speeches.size, speeches.total(layout.subjects.place == 0)):
        yield limit / rivals
    for order in (content, speeches.place):
        yield speeches.ahead(length, order) / limit


def _cohesion(speeches: Runs, words: _Terms) -> Iterator[Values]:
    """How many of its words are new, never used again, or shared with telling sentences."""
    entry, later = np.arange(len(words.key)), words.spread - 1 - words.earlier
    in_previous = (words.earlier > 0) & (np.diff(words.sentence, prepend=0) == 1)
    in_first = speeches.place[words.sentence[entry - words.earlier]] == 0
    in_last = speeches.following[words.sentence[entry + later]] == 0
    yield from (words.mean(words.earlier == 0), words.mean(later == 0))
    yield words.sum(words.spread == 1)
    yield from map(words.mean, (in_previous, np.roll(in_previous, -1), in_first, in_last))


def _centrality(speeches: Runs, terms: _Terms) -> Iterator[Values]:
    """How often the rest of the speech repeats its terms."""
    echoes = terms.sum(terms.spread - 1) / np.maximum(speeches.size - 1, 1)
    yield from (speeches.relative(echoes), speeches.rank(echoes))
    yield speeches.relative(terms.sum(np.log(terms.spread)) / (terms.count + _SHORT_SENTENCE))
    yield echoes / np.maximum(terms.count, 1)


def _heading(
    layout: Layout, words: _Terms, pairs: _Terms, headings: Sequence[str]
) -> Iterator[Values]:
    """What it shares with a title or a topic."""
    tokens = Tokens.of(headings, layout.sources[0].language)
    for terms, (speech, term) in ((words, _words(tokens)), (pairs, _pairs(tokens))):
        shared = np.isin(terms.key, speech << 32 | term)
        size = np.bincount(speech, minlength=len(headings))[layout.speeches.run]
        rare = layout.speeches.relative(terms.sum(shared / terms.spread))
        yield from (terms.sum(shared) / np.maximum(size, 1), terms.mean(shared), rare)
        if terms is words:
            yield layout.subjects.best(rare)
