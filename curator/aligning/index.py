"""The stored minutes, laid out so that an entry is compared with only a few exchanges."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise, starmap

import numpy as np

from curator.aligning.hints import Fit, PrintedDate, date_of
from curator.pairing.exchanges import Exchange, exchanges
from curator.pairing.remarks import Remark, SentenceRange, whole_remark
from curator.pairing.replies import pair_remarks
from curator.records import Language, Role, Speech, Status, comparable
from curator.text.grams import Floats, GramIndex, Integers
from curator.text.topics import split_topics

_SHORTLIST = 4
"""The remarks that one search returns."""
_EFFORT = 1000
"""The occurrences that one search may read, which keeps its cost apart from the minutes' size."""
_GROWTH = 0.15
"""The share of a summary that a neighbouring remark must add, to be taken in."""
_LONG = 2000
"""A longer text holds many grams by chance, so they count for less."""
_MOST_DATES = 10
"""A date without a year may fit a sitting in each year. So many of the last are searched."""


@dataclass(frozen=True, slots=True)
class IndexedRemark:
    """What is kept of a remark besides its grams. Years of minutes would not fit in memory."""

    ranges: tuple[SentenceRange, ...]
    speaker: str
    """As a newsletter may name them: the position, with the name in brackets."""
    role: Role | None
    language: Language
    replies_to: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Block:
    """An exchange, as the numbers of its remarks."""

    questions: range
    answers: range
    sitting: str
    date: datetime.date | None
    pairs: Mapping[tuple[int, int], float]
    """What `pair_remarks` gives for it, if the index was made `with_pairs`."""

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
    """Remarks are numbered through all the blocks, which come in the order of the speeches."""

    def __init__(self, speeches: Iterable[Speech], with_pairs: bool) -> None:
        """Only one sitting is in memory at a time, so its passages must follow each other."""
        self.remarks: list[IndexedRemark] = []
        self.blocks: list[Block] = []
        self.block_of: list[int] = []
        self._sittings: dict[tuple[int, int], dict[str, range]] = {}
        self._summarised: dict[str, list[int]] = {}
        texts: list[str] = []
        sizes: list[int] = []
        continues: list[bool] = []
        for exchange in _exchanges(speeches):
            self._add(exchange, with_pairs)
            for utterance in (*exchange.questions, *exchange.answers):
                texts += (f"{remark.passages[0].topic}。{remark.text}" for remark in utterance)
                sizes += (len(remark.text) for remark in utterance)
                continues += (False, *starmap(_joinable, pairwise(utterance)))
        self._continues = np.array(continues, bool)
        self._index = GramIndex(texts)
        self._trust = (_LONG / np.maximum(sizes, _LONG)) ** 0.1

    def _add(self, exchange: Exchange, with_pairs: bool) -> None:
        questions, answers = exchange.sides()
        start = len(self.remarks)
        for number, remark in enumerate(chain(questions, answers), start):
            self.remarks.append(_indexed(remark))
            for reference in remark.passages[0].references:
                for topic in split_topics(reference):
                    self._summarised.setdefault(comparable(topic.text), []).append(number)
        last, middle = (answers or questions)[-1].passages[0], start + len(questions)
        block = Block(
            range(start, middle),
            range(middle, len(self.remarks)),
            last.sitting,
            date_of(last),
            pair_remarks(exchange) if with_pairs else {},
        )
        self.block_of += [len(self.blocks)] * len(block.remarks)
        self.blocks.append(block)
        if block.date:
            sittings = self._sittings.setdefault((block.date.month, block.date.day), {})
            first = sittings.get(block.sitting, block.remarks).start
            sittings[block.sitting] = range(first, block.remarks.stop)

    def summarised_as(self, summary: str) -> list[int]:
        """The remarks that already have a summary as their reference, or as a topic of it."""
        key = comparable(summary)
        return self._summarised.get(key, [])[-_MOST_DATES:] if key else []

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
        # Without a sitting, the other side of an exchange may be in the row before or after.
        rows = {n + step for n in blocks if not self.blocks[n].sitting for step in (-1, 1)}
        return blocks | {n for n in rows if 0 <= n < len(self.blocks)}

    def likeness(self, question: int, answer: int) -> float:
        """How alike two remarks of a block are if pairing joins them, and otherwise 0."""
        block = self.blocks[self.block_of[question]]
        return block.pairs.get((question - block.questions.start, answer - block.answers.start), 0)

    def support(self, grams: Integers, blocks: Sequence[Block]) -> GramsHeld:
        """How much of these grams each remark of the blocks holds, in order."""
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


def _exchanges(speeches: Iterable[Speech]) -> Iterator[Exchange]:
    """A speech that was not cut from minutes stands alone, and whole."""
    for sitting, own in groupby(speeches, lambda speech: speech.sitting):
        if sitting:
            yield from exchanges(own, _keeps_bounds)
            continue
        for speech in own:
            if speech.sentences and speech.status is not Status.EXCLUDED:
                side = [[whole_remark(speech)]]
                yield Exchange(answers=side) if speech.role is Role.OFFICIAL else Exchange(side)


def _indexed(remark: Remark) -> IndexedRemark:
    first = remark.passages[0]
    speaker = f"{first.meta.get('position', '')}({first.speaker})"
    asked = tuple(id for passage in remark.passages for id in passage.replies_to)
    return IndexedRemark(remark.ranges, speaker, first.role, first.language, asked)
