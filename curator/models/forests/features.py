"""The default forests' features besides the cues: position, length and shared words.

Every feature is zero or more, and follows from the sentence's own source alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats, Ints, Values, places
from curator.models.common.sentence_groups import Groups, SentenceGroups
from curator.models.common.token_arrays import Tokens

Matrix = NDArray[np.float32]

_SHORT_SENTENCE = 5
"""Added to a count of terms, so that one frequent word does not make a short sentence central."""
_NO_NEIGHBOUR = -9.0
"""A cue score below that of any sentence."""


def describe(groups: SentenceGroups, tokens: Tokens) -> Matrix:
    """A row for each sentence."""
    words = _Terms.of(groups.speeches, *_words(tokens))
    pairs = _Terms.of(groups.speeches, *_pairs(tokens))
    columns = [
        *_position(groups),
        *_size(groups, words.count),
        words.count / np.maximum(tokens.counts, 1),
        *_limit_shares(groups, words.count),
        *_cohesion(groups.speeches, words),
        *_centrality(groups.speeches, words),
        *_centrality(groups.speeches, pairs),
        *_heading(groups, words, pairs, [source.title for source in groups.sources]),
        *_heading(groups, words, pairs, [source.topic for source in groups.sources]),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def with_cue_scores(groups: SentenceGroups, described: Matrix, cue_scores: Floats) -> Matrix:
    """Append each sentence's cue score, and how it compares with the others of its speech."""
    speeches, odds = groups.speeches, np.exp(cue_scores)
    columns = [
        cue_scores,
        speeches.relative(odds),
        speeches.share(odds),
        speeches.share(odds) * groups.limit,
        groups.subjects.share(odds),
        speeches.ahead(groups.length, cue_scores) / groups.limit,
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
    frequency: Ints
    """How many of the speech's sentences hold the term."""
    earlier: Ints
    """How many of those come before this one."""

    @classmethod
    def of(cls, speeches: Groups, sentence: Ints, term: Ints) -> Self:
        key = speeches.group[sentence] << 32 | term
        order = np.argsort(key, kind="stable")
        key, sentence = key[order], sentence[order]
        distinct = (np.diff(key, prepend=-1) != 0) | (np.diff(sentence, prepend=-1) != 0)
        key, sentence = key[distinct], sentence[distinct]
        sizes = np.diff(np.flatnonzero(np.diff(key, prepend=-1, append=-1)))
        count = np.bincount(sentence, minlength=len(speeches.group)).astype(float)
        return cls(count, key, sentence, np.repeat(sizes, sizes), places(sizes))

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


def _position(groups: SentenceGroups) -> Iterator[Values]:
    """In a cluster, the order of the documents means nothing, so places count within each."""
    speeches, documents, subjects = groups.speeches, groups.documents, groups.subjects
    yield from (documents.place, documents.following, (documents.place + 1) / documents.size)
    yield from (subjects.place, subjects.following)
    yield speeches.size
    yield speeches.total(subjects.place == 0)
    yield np.array([source.multi_topic for source in groups.sources])[speeches.group]


def _size(groups: SentenceGroups, content: Floats) -> Iterator[Values]:
    speeches, length = groups.speeches, groups.length
    yield from (length, speeches.relative(length))
    yield from (speeches.neighbour(length, 1, 0), speeches.neighbour(length, -1, 0))
    yield groups.subjects.total(length) / np.maximum(speeches.total(length), 1)
    yield from (content, speeches.rank(content), speeches.relative(content))
    yield from (groups.subjects.relative(content), speeches.share(content**3))


def _limit_shares(groups: SentenceGroups, content: Floats) -> Iterator[Values]:
    """Its share of the limit, and how much of the limit longer or later sentences would take."""
    speeches, length, limit = groups.speeches, groups.length, groups.limit
    yield from (limit, length / limit, limit * speeches.share(content))
    for count in (speeches.size, speeches.total(groups.subjects.place == 0)):
        yield limit / count
    for order in (content, speeches.place):
        yield speeches.ahead(length, order) / limit


def _cohesion(speeches: Groups, words: _Terms) -> Iterator[Values]:
    """How many of its words are new, never reused, or in an adjacent, first or last sentence."""
    entry, later = np.arange(len(words.key)), words.frequency - 1 - words.earlier
    in_previous = (words.earlier > 0) & (np.diff(words.sentence, prepend=0) == 1)
    in_first = speeches.place[words.sentence[entry - words.earlier]] == 0
    in_last = speeches.following[words.sentence[entry + later]] == 0
    yield from (words.mean(words.earlier == 0), words.mean(later == 0))
    yield words.sum(words.frequency == 1)
    yield from map(words.mean, (in_previous, np.roll(in_previous, -1), in_first, in_last))


def _centrality(speeches: Groups, terms: _Terms) -> Iterator[Values]:
    """How often the rest of the speech repeats its terms."""
    repeats = terms.sum(terms.frequency - 1) / np.maximum(speeches.size - 1, 1)
    yield from (speeches.relative(repeats), speeches.rank(repeats))
    yield speeches.relative(terms.sum(np.log(terms.frequency)) / (terms.count + _SHORT_SENTENCE))
    yield repeats / np.maximum(terms.count, 1)


def _heading(
    groups: SentenceGroups, words: _Terms, pairs: _Terms, headings: Sequence[str]
) -> Iterator[Values]:
    """What it shares with a title or a topic."""
    tokens = Tokens.of(headings, groups.sources[0].language)
    for terms, (speech, term) in ((words, _words(tokens)), (pairs, _pairs(tokens))):
        shared = np.isin(terms.key, speech << 32 | term)
        size = np.bincount(speech, minlength=len(headings))[groups.speeches.group]
        rare = groups.speeches.relative(terms.sum(shared / terms.frequency))
        yield from (terms.sum(shared) / np.maximum(size, 1), terms.mean(shared), rare)
        if terms is words:
            yield groups.subjects.best(rare)
