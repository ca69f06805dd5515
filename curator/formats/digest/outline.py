"""What a digest says and in which order, whatever kind of file it is written to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from curator.formats.digest.exchanges import Proceedings, Side
from curator.formats.digest.wording import Name, heading, wording
from curator.formats.interface import WriteOptions
from curator.records import Speech
from curator.text import rules

NOTHING = "—"


class Author(StrEnum):
    REFERENCE = "reference"
    APPROVED = "approved"
    SYSTEM = "system"
    NOBODY = ""


@dataclass(frozen=True, slots=True)
class Item:
    """One speech's summary, with the headings that it stands under."""

    speech: Speech
    summary: str
    author: Author
    side: Side
    name: Name
    title: str
    member: str
    topic: str
    answered_under: str = ""
    """The other member with whose question its answer is printed."""

    @property
    def length(self) -> int:
        return rules(self.speech.language).length(self.summary)

    @property
    def too_long(self) -> bool:
        return self.length > self.speech.limit

    @property
    def sign(self) -> str:
        words = wording(self.speech)
        return {Side.QUESTION: words.question, Side.ANSWER: words.answer}.get(self.side, "")

    @property
    def speaker(self) -> str:
        """Empty where the heading names them."""
        return self.name.short if self.name.full != self.member else ""

    @property
    def marks(self) -> list[str]:
        """What an editor has to see to before printing."""
        words = wording(self.speech)
        too_long = words.too_long.format(length=self.length, limit=self.speech.limit)
        return [words.not_approved] * (self.author is Author.SYSTEM) + [too_long] * self.too_long

    @property
    def cross_reference(self) -> str:
        name = self.answered_under
        return name and wording(self.speech).answered_under.format(name=name)


class Heading(NamedTuple):
    level: int
    text: str


class PrintedLine(NamedTuple):
    item: Item
    topic: str = ""
    """To go before the summary, where the topic has no heading."""


def sections(speeches: Iterable[Speech], options: WriteOptions) -> list[list[Item]]:
    """A section for each turn to speak, except that a member's later turns join their questions."""
    printed = {s.id: s for s in speeches if s.references or s.approved_summary or s.sentences}
    known = Proceedings(options.around or printed.values())
    exchanges = known.exchanges(printed.keys())
    owners = [known.owners(exchange[0])[-1] for exchange in exchanges]
    owner_of = {id: owner for ids, owner in zip(exchanges, owners, strict=True) for id in ids}
    elsewhere = {
        question: known.names[owner_of[id]].full
        for id in printed
        for question in known.questions(id)
        if question in printed and known.member(owner_of[question]) != known.member(owner_of[id])
    }
    found: list[list[Item]] = []
    latest: dict[tuple[str, str], list[Item]] = {}
    for exchange, owner in zip(exchanges, owners, strict=True):
        member = known.member(owner)
        earlier = latest.get(member)
        if earlier is None or not (earlier is found[-1] or any(item.side for item in earlier)):
            latest[member] = []
            found.append(latest[member])
        headings = heading(known.speeches[owner]), known.names[owner].full
        latest[member] += [
            Item(
                printed[id],
                *_summary(printed[id], options),
                known.side(id),
                known.names[id],
                *headings,
                topic,
                elsewhere.get(id, ""),
            )
            for id, topic in zip(exchange, _topics(known, exchange), strict=True)
            if id in printed
        ]
    return list(filter(None, found))


def _topics(known: Proceedings, exchange: Sequence[str]) -> Iterator[str]:
    """Questions in a row and their answers share the first topic that any of them has."""
    sides = [known.side(id) for id in exchange]
    starts = [
        n for n, pair in enumerate(pairwise(sides), 1) if pair == (Side.ANSWER, Side.QUESTION)
    ]
    topic = ""
    for start, end in pairwise([0, *starts, len(exchange)]):
        topics = (known.speeches[id].topic.strip() for id in exchange[start:end])
        topic = next(filter(None, topics), topic)
        yield from [topic] * (end - start)


def items(speeches: Iterable[Speech], options: WriteOptions) -> list[Item]:
    return [item for section in sections(speeches, options) for item in section]


def outline(speeches: Iterable[Speech], options: WriteOptions) -> Iterator[Heading | PrintedLine]:
    title = member = ""
    for section in sections(speeches, options):
        first = section[0]
        if first.title != title:
            yield Heading(1, first.title or NOTHING)
            member = ""
        if first.member or member:
            yield Heading(2, first.member or NOTHING)
        title, member = first.title, first.member
        if any(item.side for item in section):
            yield from _by_topic(section)
        else:
            yield from (PrintedLine(item, item.topic) for item in section)


def _by_topic(section: Sequence[Item]) -> Iterator[Heading | PrintedLine]:
    for n, (topic, group) in enumerate(groupby(section, lambda item: item.topic)):
        lines = list(map(PrintedLine, group))
        if topic or n:  # Or else they would seem to be on the topic above.
            yield Heading(3, topic or wording(lines[0].item.speech).no_topic)
        yield from lines


def _summary(speech: Speech, options: WriteOptions) -> tuple[str, Author]:
    if speech.references:
        return speech.references[0].strip(), Author.REFERENCE
    if speech.approved_summary:
        return speech.approved_summary, Author.APPROVED
    draft = options.summary(speech) if options.summary else None
    return (draft.text, Author.SYSTEM) if draft else ("", Author.NOBODY)
