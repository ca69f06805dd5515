"""Features of a sentence in its speech: place, length and shared words. None of them is learned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.tokens import Floats, Ints, Tokens, places
from curator.records import Source
from curator.text import rules


@dataclass(frozen=True, slots=True)
class Layout:
    """The sentences of some sources in one language, end to end. Most arrays go by sentence."""

    sources: Sequence[Source]
    tokens: Tokens
    counts: Ints
    """For each source, how many sentences it has."""
    speech: Ints
    place: Ints
    length: Ints
    limit: Ints

    @classmethod
    def of(cls, sources: Sequence[Source]) -> Self:
        language = sources[0].language
        texts = [text for source in sources for text in source.sentences]
        counts = np.array([len(source.sentences) for source in sources])
        return cls(
            sources,
            Tokens.of(texts, language),
            counts,
            np.repeat(np.arange(len(sources)), counts),
            places(counts),
            np.fromiter(map(rules(language).length, texts), np.int64, len(texts)),
            np.repeat([max(source.limit, 1) for source in sources], counts),
        )

    @property
    def following(self) -> Ints:
        """How many sentences of its speech come after each."""
        return self.counts[self.speech] - 1 - self.place

    def total(self, values: Floats | Ints) -> Floats:
        """The sum over each sentence's speech."""
        return np.bincount(self.speech, values)[self.speech]

    def best(self, values: Floats | Ints) -> Floats:
        """The maximum over each sentence's speech."""
        return np.maximum.reduceat(values, np.cumsum(self.counts) - self.counts)[self.speech]

    def ahead(self, amounts: Ints, by: Floats | Ints) -> Ints:
        """The sum of the amounts of those sentences of the speech that rank higher."""
        order = np.lexsort((-by, self.speech))
        before = np.cumsum(amounts[order]) - amounts[order]
        sums = np.empty_like(before)
        sums[order] = before - before[np.arange(len(before)) - self.place]
        return sums

    def rank(self, values: Floats | Ints) -> Ints:
        return self.ahead(np.ones_like(self.place), values)

    def neighbour(self, values: Floats | Ints, step: int, missing: float) -> Floats:
        """The value of the next (1) or previous (-1) sentence."""
        room = self.following if step > 0 else self.place
        return np.where(room >= abs(step), np.roll(values, -step), missing)


@dataclass(frozen=True, slots=True)
class _Terms:
    """The distinct terms of each sentence, ordered by speech, term and sentence."""

    layout: Layout
    key: Ints
    """Equal for one term within one speech."""
    sentence: Ints
    spread: Ints
    """How many of the speech's sentences hold the term."""
    earlier: Ints
    """How many of those come before this one."""

    @classmethod
    def of(cls, layout: Layout, sentence: Ints, term: Ints) -> Self:
        key = layout.speech[sentence] << 32 | term
        order = np.argsort(key, kind="stable")
        key, sentence = key[order], sentence[order]
        distinct = (np.diff(key, prepend=-1) != 0) | (np.diff(sentence, prepend=-1) != 0)
        key, sentence = key[distinct], sentence[distinct]
        runs = np.diff(np.flatnonzero(np.diff(key, prepend=-1, append=-1)))
        return cls(layout, key, sentence, np.repeat(runs, runs), places(runs))

    def sum(self, values: NDArray[np.generic] | None = None) -> Floats:
        return np.bincount(self.sentence, values, len(self.layout.speech)).astype(float)

    def mean(self, values: NDArray[np.generic]) -> Floats:
        return self.sum(values) / np.maximum(self.sum(), 1)


def context_features(layout: Layout) -> dict[str, Floats | Ints]:
    tokens = layout.tokens
    words, pairs = _Terms.of(layout, *_words(tokens)), _Terms.of(layout, *_pairs(tokens))
    return {
        **_position(layout),
        **_size(layout, words),
        **_cohesion(layout, words),
        **_centrality(layout, words, "words"),
        **_centrality(layout, pairs, "pairs"),
        **_heading(layout, words, pairs, [source.title for source in layout.sources], "title"),
        **_heading(layout, words, pairs, [source.topic for source in layout.sources], "topic"),
    }


def _words(tokens: Tokens) -> tuple[Ints, Ints]:
    return tokens.text[tokens.content], tokens.lemma[tokens.content]


def _pairs(tokens: Tokens) -> tuple[Ints, Ints]:
    """Adjacent words of which one at least has content."""
    kept = (tokens.text[1:] == tokens.text[:-1]) & (tokens.content[1:] | tokens.content[:-1])
    return tokens.text[1:][kept], (tokens.lemma[1:] * 31 + tokens.lemma[:-1])[kept] & 0xFFFFFFFF


def _position(layout: Layout) -> dict[str, Floats | Ints]:
    """In a cluster, the order of the documents means nothing, so places count within each."""
    sizes = np.concatenate(
        [np.diff(sorted({1, *s.documents, len(s.sentences) + 1})) for s in layout.sources]
    )
    place, size = places(sizes), np.repeat(sizes, sizes)
    return {
        "from start": place,
        "from end": size - 1 - place,
        "position": (place + 1) / size,
        "sentences": layout.counts[layout.speech],
        "multi-topic": np.repeat([int(s.multi_topic) for s in layout.sources], layout.counts),
    }


def _size(layout: Layout, words: _Terms) -> dict[str, Floats | Ints]:
    length, content = layout.length, words.sum()
    return {
        "length": length,
        "length to limit": length / layout.limit,
        "length to longest": length / np.maximum(layout.best(length), 1),
        "next length": layout.neighbour(length, 1, 0),
        "previous length": layout.neighbour(length, -1, 0),
        "limit": layout.limit,
        "limit a sentence": layout.limit / layout.counts[layout.speech],
        "content words": content,
        "content to most": content / np.maximum(layout.best(content), 1),
        "content density": content / np.maximum(layout.tokens.counts, 1),
    }


def _cohesion(layout: Layout, words: _Terms) -> dict[str, Floats | Ints]:
    later = words.spread - 1 - words.earlier
    in_previous = (words.earlier > 0) & (np.diff(words.sentence, prepend=0) == 1)
    first = words.sentence[np.arange(len(later)) - words.earlier]
    last = words.sentence[np.arange(len(later)) + later]
    return {
        "new words": words.mean(words.earlier == 0),
        "last mentions": words.mean(later == 0),
        "words of its own": words.sum(words.spread == 1),
        "shared with previous": words.mean(in_previous),
        "shared with next": words.mean(np.roll(in_previous, -1)),
        "shared with first": words.mean(layout.place[first] == 0),
        "shared with last": words.mean(layout.following[last] == 0),
    }


def _centrality(layout: Layout, terms: _Terms, name: str) -> dict[str, Floats | Ints]:
    others = np.maximum(layout.counts[layout.speech] - 1, 1)
    echoes = terms.sum(terms.spread - 1) / others
    density = terms.sum(np.log(terms.spread)) / (terms.sum() + 5)
    return {
        f"{name} echoed": echoes / np.maximum(layout.best(echoes), 1e-9),
        f"{name} central": density / np.maximum(layout.best(density), 1e-9),
        f"{name} frequency": echoes / np.maximum(terms.sum(), 1),
    }


def _heading(
    layout: Layout, words: _Terms, pairs: _Terms, headings: Sequence[str], name: str
) -> dict[str, Floats | Ints]:
    tokens = Tokens.of(headings, layout.sources[0].language)
    features: dict[str, Floats | Ints] = {}
    for kind, terms, (speech, term) in (
        ("words", words, _words(tokens)),
        ("pairs", pairs, _pairs(tokens)),
    ):
        shared = np.isin(terms.key, speech << 32 | term)
        size = np.bincount(speech, minlength=len(headings))[layout.speech]
        features[f"{name} {kind} covered"] = terms.sum(shared) / np.maximum(size, 1)
        features[f"{name} {kind} share"] = terms.mean(shared)
        rare = terms.sum(shared / terms.spread)
        features[f"{name} {kind} rare"] = rare / np.maximum(layout.best(rare), 1e-9)
    return features
