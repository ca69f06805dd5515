"""Sentences in groups, such as speeches, with sums and ranks within each group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats, Ints, Values, places
from curator.records import Source
from curator.text import rules


@dataclass(frozen=True, slots=True)
class Groups:
    """Groups of consecutive sentences. Every array has an entry for each sentence."""

    group: Ints
    place: Ints
    """How many sentences of its group come before it."""
    following: Ints

    @classmethod
    def of(cls, opens: NDArray[np.bool_]) -> Self:
        sizes = np.diff(np.flatnonzero(opens), append=len(opens))
        group, place = np.cumsum(opens) - 1, places(sizes)
        return cls(group, place, sizes[group] - 1 - place)

    @property
    def size(self) -> Ints:
        return self.place + self.following + 1

    def total(self, values: Values) -> Floats:
        return np.bincount(self.group, values).astype(float)[self.group]

    def best(self, values: Values) -> Values:
        return np.maximum.reduceat(values, np.flatnonzero(self.place == 0))[self.group]

    def relative(self, values: Values) -> Floats:
        """As a share of the group's greatest value."""
        shares: Floats = values / np.maximum(self.best(values), 1e-9)
        return shares

    def share(self, values: Values) -> Floats:
        """As a share of the group's total."""
        shares: Floats = values / np.maximum(self.total(values), 1e-9)
        return shares

    def ahead(self, amounts: Ints, by: Values) -> Ints:
        """The sum of the amounts of those sentences of the group that rank higher."""
        order = np.lexsort((-by, self.group))
        before = np.cumsum(amounts[order]) - amounts[order]
        sums = np.empty_like(before)
        sums[order] = before - before[np.arange(len(before)) - self.place]
        return sums

    def rank(self, values: Values) -> Ints:
        return self.ahead(np.ones_like(self.place), values)

    def neighbour(self, values: Values, step: int, missing: float) -> Values:
        """The value of the next (1) or previous (-1) sentence."""
        room = self.following if step > 0 else self.place
        return np.where(room > 0, np.roll(values, -step), missing)


@dataclass(frozen=True, slots=True)
class SentenceGroups:
    """The sentences of some sources in one language. Every source has at least one."""

    sources: Sequence[Source]
    length: Ints
    limit: Ints
    speeches: Groups
    documents: Groups
    subjects: Groups
    """A subject starts with each document, and at each transition word such as 次に."""

    @classmethod
    def of(cls, sources: Sequence[Source]) -> Self:
        language = rules(sources[0].language)
        texts = [text for source in sources for text in source.sentences]
        counts = np.array([len(source.sentences) for source in sources])
        opens_speech = places(counts) == 0
        opens_document = opens_speech.copy()
        for start, source in zip(np.flatnonzero(opens_speech), sources, strict=True):
            opens_document[[start + n - 1 for n in source.documents]] = True
        moves_on = np.array([text.startswith(language.cues.openers) for text in texts])
        return cls(
            sources,
            np.fromiter(map(language.length, texts), np.int64, len(texts)),
            np.repeat([max(source.limit, 1) for source in sources], counts),
            Groups.of(opens_speech),
            Groups.of(opens_document),
            Groups.of(opens_document | moves_on),
        )
