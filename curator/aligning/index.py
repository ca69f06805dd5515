"""The stored minutes, laid out so that an entry is compared with only a few exchanges."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, starmap

import numpy as np

from curator.aligning.hints import Fit, PrintedDate
from curator.pairing.exchanges import Exchange, exchanges
from curator.pairing.remarks import Remark, whole_remark
from curator.pairing.replies import pair_remarks
from curator.records import Role, Speech, Status, comparable
from curator.text.grams import Floats, GramIndex, Integers
from curator.text.topics import split_topics

_SHORTLIST = 4
_EFFORT = 1000
"""The occurrences that one search may read, which keeps its cost apart from the minutes' size."""
_GROWTH = 0.15
"""The share of a summary that a neighbouring remark must add, to be taken in."""
_LONG = 2000
"""A longer text holds many grams by chance, so they count for less."""
_MOST_DATES = 10
"""A date without a year may fit a sitting in each year. So many of the last are searched."""


@dataclass(frozen=True, slots=True)
class Block:
    """An exchange, as the numbers of its remarks."""

    exchange: Exchange
    questions: range
    answers: range
    sitting: str
    date: datetime.date | None

    @property
    def remarks(self) -> range:
        return range(self.questions.start, self.answers.stop)


@dataclass(frozen=True, slots=True)
class GramsHeld:
    """How well each of some remarks supports a text."""

    held: Floats
    """The weight of the text's grams that the remark holds, with its partner if it has one."""
    partners: Integers
    """-1 or 1 for a remark that needs the one before or after it, and otherwise 0."""
    whole: float
    """The weight of all the text's grams."""


class MinutesIndex:
    def __init__(self, speeches: Sequence[Speech]) -> None:
        self.remarks: list[Remark] = []
        self.blocks: list[Block] = []
        self.block_of: list[int] = []
        self._sittings: dict[tuple[int, int], dict[str, range]] = {}
        self._pairs: dict[int, dict[tuple[int, int], float]] = {}
        self._summarised: dict[str, list[int]] = {}
        continues: list[bool] = []
        for exchange in chain(exchanges(speeches, _keeps_bounds), _ready_made(speeches)):
            sides = []
            for side in (exchange.questions, exchange.answers):
                start = len(self.remarks)
                for utterance in side:
                    self.remarks += utterance
                    continues += (False, *starmap(_joinable, pairwise(utterance)))
                sides.append(range(start, len(self.remarks)))
            last = self.remarks[-1].passages[0]
            self._add(Block(exchange, sides[0], sides[1], last.sitting, _date(last)))
        for number, remark in enumerate(self.remarks):
            for reference in remark.passages[0].references:
                for topic in split_topics(reference):
                    self._summarised.setdefault(comparable(topic.text), []).append(number)
        self._continues = np.array(continues, bool)
        self._index = GramIndex([f"{s.passages[0].topic}。{s.text}" for s in self.remarks])
        sizes = np.array([len(remark.text) for remark in self.remarks])
        self._trust = (_LONG / np.maximum(sizes, _LONG)) ** 0.1

    def summarised_as(self, summary: str) -> list[int]:
        """The remarks that already have a summary as their reference, or as a topic of it."""
        key = comparable(summary)
        return self._summarised.get(key, [])[-_MOST_DATES:] if key else []

    def _add(self, block: Block) -> None:
        self.block_of += [len(self.blocks)] * len(block.remarks)
        self.blocks.append(block)
        if block.date:
            sittings = self._sittings.setdefault((block.date.month, block.date.day), {})
            start = sittings.get(block.sitting, block.remarks).start
            sittings[block.sitting] = range(start, block.remarks.stop)

    def shortlist(self, texts: Iterable[Integers], date: PrintedDate) -> set[int]:
        """The blocks that texts may come from: the likeliest of all, and of the printed date."""
        dated = [
            remarks
            for month, day in sorted(date.days, key=str)
            for remarks in self._sittings.get((month, day or 0), {}).values()
            if date.fit(self.blocks[self.block_of[remarks.start]].date) is Fit.AGREES
        ]
        found: list[int] = []
        for grams in texts:
            hits = self._index.search(grams, range(len(self.remarks)), _SHORTLIST, _EFFORT)
            for sitting in dated[-_MOST_DATES:]:
                if not any(remark in sitting for remark in hits):
                    hits += self._index.search(grams, sitting, _SHORTLIST, _EFFORT)
            found += hits
        blocks = {self.block_of[remark] for remark in found}
        rows = {n + step for n in blocks if not self.blocks[n].sitting for step in (-1, 1)}
        return blocks | {n for n in rows if 0 <= n < len(self.blocks)}

    def likeness(self, question: int, answer: int) -> float:
        """Of two remarks of a block, if pairing joins them, and otherwise 0."""
        block = self.blocks[number := self.block_of[question]]
        if number not in self._pairs:
            self._pairs[number] = pair_remarks(block.exchange)
        pair = (question - block.questions.start, answer - block.answers.start)
        return self._pairs[number].get(pair, 0.0)

    def support(self, grams: Integers, blocks: Sequence[Block]) -> GramsHeld:
        """For each remark of the blocks, in order."""
        ranges = [block.remarks for block in blocks]
        holds, weights = self._index.holds(grams, ranges), self._index.weights(grams)
        whole = float(weights.sum())
        own = weights @ holds
        joinable = np.concatenate([self._continues[r.start : r.stop] for r in ranges])[1:]
        joined = (weights @ (holds[:, :-1] | holds[:, 1:]) - _GROWTH * whole) * joinable
        # The remark that holds more takes in the other, so that two are not offered twice.
        leads = own[:-1] >= own[1:]
        options = np.zeros((3, len(own)))
        options[0], options[1, 1:], options[2, :-1] = own, joined * ~leads, joined * leads
        trust = np.concatenate([self._trust[r.start : r.stop] for r in ranges])
        return GramsHeld(
            trust * options.max(axis=0), np.array([0, -1, 1])[options.argmax(axis=0)], whole
        )


def _keeps_bounds(passage: Speech) -> bool:
    """A reference or a review was made for this very text, so a second run leaves it alone."""
    return bool(passage.references) or passage.status is Status.REVIEWED


def _joinable(first: Remark, second: Remark) -> bool:
    return not _keeps_bounds(first.passages[0]) and not _keeps_bounds(second.passages[0])


def _ready_made(speeches: Iterable[Speech]) -> Iterator[Exchange]:
    """A speech that was not cut from minutes stands alone, and whole."""
    for speech in speeches:
        if not speech.sitting and speech.sentences and speech.status is not Status.EXCLUDED:
            side = [[whole_remark(speech)]]
            yield Exchange(answers=side) if speech.role is Role.OFFICIAL else Exchange(side)


def _date(speech: Speech) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(str(speech.meta.get("date"))[:10])
    except ValueError:
        return None
