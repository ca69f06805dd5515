"""The stored minutes, laid out so that an entry is compared with only a few exchanges."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from curator.aligning.hints import Fit, PrintedDate
from curator.pairing import SittingPassage
from curator.pairing.exchanges import Exchange, exchanges
from curator.pairing.replies import pair_segments
from curator.pairing.segments import Segment
from curator.text.grams import Floats, GramIndex, Integers

_SHORTLIST = 4
_EFFORT = 1000
"""The occurrences that one search may read, which keeps its cost apart from the minutes' size."""
_GROWTH = 0.15
"""The share of a summary that a neighbouring segment must add, to be taken in."""
_MOST_DATES = 10
"""A date without a year may fit a sitting in each year. So many of the last are searched."""


@dataclass(frozen=True, slots=True)
class Block:
    """An exchange, as the numbers of its segments."""

    exchange: Exchange
    questions: range
    answers: range
    sitting: str
    date: datetime.date | None

    @property
    def segments(self) -> range:
        return range(self.questions.start, self.answers.stop)


@dataclass(frozen=True, slots=True)
class GramsHeld:
    """How well each of some segments supports a text."""

    held: Floats
    """The weight of the text's grams that the segment holds, with its partner if it has one."""
    partners: Integers
    """-1 or 1 for a segment that needs the one before or after it, and otherwise 0."""
    whole: float
    """The weight of all the text's grams."""


class MinutesIndex:
    def __init__(self, passages: Iterable[SittingPassage]) -> None:
        self.segments: list[Segment] = []
        self.blocks: list[Block] = []
        self.block_of: list[int] = []
        self._sittings: dict[tuple[int, int], dict[str, range]] = {}
        self._pairs: dict[int, dict[tuple[int, int], float]] = {}
        continues: list[bool] = []
        for exchange in exchanges(passages):
            sides = []
            for side in (exchange.questions, exchange.answers):
                start = len(self.segments)
                self.segments += (segment for utterance in side for segment in utterance)
                continues += (at > 0 for utterance in side for at in range(len(utterance)))
                sides.append(range(start, len(self.segments)))
            last = self.segments[-1].passages[0]
            self._add(Block(exchange, sides[0], sides[1], last.sitting, last.date))
        self._continues = np.array(continues, bool)
        self._index = GramIndex([f"{p.passages[0].speech.topic}。{p.text}" for p in self.segments])

    def _add(self, block: Block) -> None:
        self.block_of += [len(self.blocks)] * len(block.segments)
        self.blocks.append(block)
        if block.date:
            sittings = self._sittings.setdefault((block.date.month, block.date.day), {})
            start = sittings.get(block.sitting, block.segments).start
            sittings[block.sitting] = range(start, block.segments.stop)

    def shortlist(self, texts: Iterable[Integers], date: PrintedDate) -> set[int]:
        """The blocks that texts may come from: the likeliest of all, and of the printed date."""
        dated = [
            segments
            for month, day in sorted(date.days, key=str)
            for segments in self._sittings.get((month, day or 0), {}).values()
            if date.fit(self.blocks[self.block_of[segments.start]].date) is Fit.AGREES
        ]
        found: list[int] = []
        for grams in texts:
            hits = self._index.search(grams, range(len(self.segments)), _SHORTLIST, _EFFORT)
            for sitting in dated[-_MOST_DATES:]:
                if not any(segment in sitting for segment in hits):
                    hits += self._index.search(grams, sitting, _SHORTLIST, _EFFORT)
            found += hits
        return {self.block_of[segment] for segment in found}

    def likeness(self, question: int, answer: int) -> float:
        """Of two segments of a block, if pairing joins them, and otherwise 0."""
        block = self.blocks[number := self.block_of[question]]
        if number not in self._pairs:
            self._pairs[number] = pair_segments(block.exchange)
        pair = (question - block.questions.start, answer - block.answers.start)
        return self._pairs[number].get(pair, 0.0)

    def support(self, grams: Integers, blocks: Sequence[Block]) -> GramsHeld:
        """For each segment of the blocks, in order."""
        ranges = [block.segments for block in blocks]
        holds, weights = self._index.holds(grams, ranges), self._index.weights(grams)
        whole = float(weights.sum())
        own = weights @ holds
        joinable = np.concatenate([self._continues[r.start : r.stop] for r in ranges])[1:]
        joined = (weights @ (holds[:, :-1] | holds[:, 1:]) - _GROWTH * whole) * joinable
        # The segment that holds more takes in the other, so that two are not offered twice.
        leads = own[:-1] >= own[1:]
        options = np.zeros((3, len(own)))
        options[0], options[1, 1:], options[2, :-1] = own, joined * ~leads, joined * leads
        return GramsHeld(options.max(axis=0), np.array([0, -1, 1])[options.argmax(axis=0)], whole)
