"""The places in the minutes that one entry may come from, and how well each fits.

A place scores the share of the summaries' grams that it holds, the rare ones weighing more. The
date, the names and the stored link then shift that by a little: they settle a close call, and
cannot make up for words that are not there.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from curator.aligning.hints import Fit, name_fit, read_date
from curator.aligning.index import Block, GramsHeld, IndexedRemark, MinutesIndex
from curator.records import NewsletterEntry
from curator.text.grams import Floats, grams_of

_UNSAID = 1.0  # Weight that no place holds, so that a few common words prove little.
_TOPIC = 0.5  # What a topic's gram weighs against a summary's. The editors word it themselves.
_OFF_TOPIC = 0.08  # The most that a topic can cost.
_WEAKEST = 0.45  # A side that holds less than this share of its summary is not its source.
_ALONE = 0.15  # The cost of finding only one of two summaries.
_LINK = 0.03  # The gain where the answer is already linked to the question.
_HINT = {Fit.AGREES: 0.02, Fit.UNKNOWN: 0.0, Fit.DIFFERS: -0.06}
_WORST_HINTS, _BEST_HINTS = -0.09, 0.04  # A row that is mixed up has all of them wrong at once.
_REPLY = 0.1  # What likeness to the question is worth, among the replies to its passage.
_PLAIN = 0.7  # A side that holds this share needs nothing else to vouch for it.
_STAYS = 0.2  # The share of a summary that a rival must hold beyond the passage that has it.
_SEEDS = 5  # The remarks that are tried for each summary.


@dataclass(frozen=True, slots=True)
class Proposal:
    """A place for an entry, as the numbers of a block and of its remarks.

    Each side is one remark or two, with the one that holds more first, or is empty.
    """

    block: int
    question: tuple[int, ...]
    answer: tuple[int, ...]
    score: float
    attached: int
    """How many sides already have their summary as a reference."""


def places(
    entry: NewsletterEntry, minutes: MinutesIndex, nearby: Iterable[int] = ()
) -> list[Proposal]:
    """Where an entry may come from, in no order. The blocks `nearby` are always tried."""
    texts = [entry.question, entry.answer, entry.topic, f"{entry.topic}。{entry.question}"]
    question, answer, topic, asked = grams_of(texts)
    queries = [query for query, side in ((asked, question), (answer, answer)) if len(side)]
    attached = [minutes.summarised_as(summary) for summary in (entry.question, entry.answer)]
    known = [minutes.block_of[number] for side in attached for number in side]
    numbers = sorted({*minutes.shortlist(queries, read_date(entry.date)), *nearby, *known})
    if not numbers or not queries:
        return []
    blocks = [minutes.blocks[number] for number in numbers]
    supports = (minutes.support(grams, blocks) for grams in (question, answer, topic))
    return list(_Comparison(entry, minutes, numbers, attached, *supports).places())


class _Comparison:
    """An entry against some blocks.

    A *column* counts through the remarks of only those blocks, as each `GramsHeld` does. `q` is
    the column of a question, and `a` that of an answer.
    """

    def __init__(
        self,
        entry: NewsletterEntry,
        minutes: MinutesIndex,
        blocks: list[int],
        attached: list[list[int]],
        question: GramsHeld,
        answer: GramsHeld,
        topic: GramsHeld,
    ) -> None:
        self._entry, self._minutes = entry, minutes
        self._question, self._answer, self._topic = question, answer, topic
        self._numbers = [remark for block in blocks for remark in minutes.blocks[block].remarks]
        self._has_question, self._has_answer = (set(map(self._numbers.index, s)) for s in attached)

    def places(self) -> Iterator[Proposal]:
        """The best few remarks for each summary, each with the best counterpart in its block."""
        pairs: dict[tuple[int | None, int | None], None] = {}
        asked = self._merit(self._question, self._has_question)
        answered = self._merit(self._answer, self._has_answer)
        for q in self._seeds(asked, asking=True) if self._question.whole else ():
            if self._answer.whole:
                pairs[q, self._counterpart(q, answered, asking=True)] = None
            else:
                yield from self._with_replies(q)
        for a in self._seeds(answered, asking=False) if self._answer.whole else ():
            question = self._counterpart(a, asked, asking=False) if self._question.whole else None
            pairs[question, a] = None
        yield from filter(None, (self._place(q, a) for q, a in pairs))

    def _merit(self, side: GramsHeld, attached: set[int]) -> Floats:
        """How well each column fits one summary, before the other side and the hints count."""
        merit = side.held + _TOPIC * self._topic.held
        merit[list(attached)] += _STAYS * side.whole
        return merit

    def _seeds(self, merit: Floats, asking: bool) -> Iterator[int]:
        columns = map(int, np.argsort(-merit, kind="stable"))
        return islice((column for column in columns if self._may_be(column, asking)), _SEEDS)

    def _may_be(self, column: int, asking: bool) -> bool:
        """Where roles are unknown, a remark's side is only a guess."""
        return self._asks(column) == asking or self._remark(column).role is None

    def _counterpart(self, column: int, merit: Floats, asking: bool) -> int | None:
        """The best answer for a question or, if the column is not `asking`, the reverse."""
        bonus = _LINK * (self._question.whole + self._answer.whole)
        if self._block(column).sitting:
            side = self._opposite(column, asking)
            others = np.arange(side.start, side.stop)
        else:
            others = np.array(self._ready_made(column, asking), int)
        close = others[merit[others] + bonus >= merit[others].max(initial=0)]

        def worth(other: int) -> float:
            linked = self._linked(column, other) if asking else self._linked(other, column)
            return float(merit[other]) + bonus * linked

        return max(map(int, close), key=worth, default=None)

    def _ready_made(self, column: int, asking: bool) -> list[int]:
        """Without a sitting, only its row or its own words can vouch for the other side."""

        def fits(q: int, a: int) -> bool:
            plain = all(
                side.held[c] >= _PLAIN * side.whole
                for side, c in ((self._question, q), (self._answer, a))
            )
            return plain or self._linked(q, a)

        return [
            other
            for other in range(len(self._numbers))
            if other != column
            and not self._block(other).sitting
            and self._may_be(other, not asking)
            and (fits(column, other) if asking else fits(other, column))
        ]

    def _with_replies(self, q: int) -> Iterator[Proposal]:
        """For a blank answer. The passage may hold other questions, with replies of their own."""
        if (alone := self._place(q, None)) is None:
            return
        replies = [a for a in self._opposite(q, asking=True) if self._linked(q, a)]
        if not replies:
            yield alone
            return
        alike = [self._minutes.likeness(self._numbers[q], self._numbers[a]) for a in replies]
        for a, likeness in zip(replies, alike, strict=True):
            lag = (max(alike) - likeness) / (max(alike) or 1)
            score = self._words([(self._question, q)]) + self._hints(q, q, a) - _REPLY * lag
            yield replace(alone, answer=(self._numbers[a],), score=score)

    def _place(self, q: int | None, a: int | None) -> Proposal | None:
        q, a = _if_supported(self._question, q), _if_supported(self._answer, a)
        found = [(s, c) for s, c in ((self._question, q), (self._answer, a)) if c is not None]
        if not found:
            return None
        _, column = found[0]
        score = self._words(found) + self._hints(column, q, a)
        if q is not None and a is not None:
            score += _LINK * self._linked(q, a)
        elif self._question.whole and self._answer.whole:
            score -= _ALONE
        block = self._minutes.block_of[self._numbers[column]]
        attached = (q in self._has_question) + (a in self._has_answer)
        return Proposal(
            block, self._grown(self._question, q), self._grown(self._answer, a), score, attached
        )

    def _words(self, found: Sequence[tuple[GramsHeld, int]]) -> float:
        """The share of the summaries, and of the topic, that their columns hold."""
        held = sum(float(side.held[column]) for side, column in found)
        whole = sum(side.whole for side, _ in found) + _UNSAID
        on_topic = _TOPIC * max(float(self._topic.held[column]) for _, column in found)
        with_topic = (held + on_topic) / (whole + _TOPIC * self._topic.whole)
        return max(with_topic, held / whole - _OFF_TOPIC)

    def _hints(self, column: int, q: int | None, a: int | None) -> float:
        """What the date and the names add to a score, or take from it."""
        block = self._block(column)
        fits = [read_date(self._entry.date).fit(block.date)]
        if q is not None:
            fits.append(_speaker_fit(self._entry.asker, self._remark(q)))
        elif block.questions and not self._asks(column):
            fits.append(_speaker_fit(self._entry.asker, self._minutes.remarks[block.questions[-1]]))
        if a is not None:
            fits.append(_speaker_fit(self._entry.answerer, self._remark(a)))
        return min(max(sum(_HINT[fit] for fit in fits), _WORST_HINTS), _BEST_HINTS)

    def _grown(self, side: GramsHeld, column: int | None) -> tuple[int, ...]:
        """The number of a column's remark, and that of any neighbour that it takes in."""
        if column is None:
            return ()
        number, step = self._numbers[column], int(side.partners[column])
        return (number, number + step) if step else (number,)

    def _linked(self, q: int, a: int) -> bool:
        if not self._block(q).sitting:  # A table mostly has an answer in the next row.
            return self._numbers[a] == self._numbers[q] + 1
        return any(asked.speech in self._remark(a).replies_to for asked in self._remark(q).ranges)

    def _opposite(self, column: int, asking: bool) -> range:
        """The columns on the other side of a remark's block."""
        if self._asks(column) != asking:
            return range(0)
        block, shift = self._block(column), column - self._numbers[column]
        side = block.answers if asking else block.questions
        return range(side.start + shift, side.stop + shift)

    def _asks(self, column: int) -> bool:
        return self._numbers[column] in self._block(column).questions

    def _remark(self, column: int) -> IndexedRemark:
        return self._minutes.remarks[self._numbers[column]]

    def _block(self, column: int) -> Block:
        return self._minutes.blocks[self._minutes.block_of[self._numbers[column]]]


def _if_supported(side: GramsHeld, column: int | None) -> int | None:
    return column if column is not None and side.held[column] >= _WEAKEST * side.whole else None


def _speaker_fit(printed: str, remark: IndexedRemark) -> Fit:
    return name_fit(printed, remark.speaker, remark.language)
