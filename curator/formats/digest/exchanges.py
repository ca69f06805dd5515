"""Who asked what, who answered it, and which of that goes into print."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from curator.formats.digest.wording import name_of
from curator.records import Role, Speech
from curator.text import rules


class Side(StrEnum):
    QUESTION = "question"
    ANSWER = "answer"
    NEITHER = ""


class Proceedings:
    """Whole sittings in speaking order, so that an answer knows its member under any filter."""

    def __init__(self, speeches: Iterable[Speech]) -> None:
        self.speeches = {speech.id: speech for speech in speeches}
        self.names = {id: name_of(speech) for id, speech in self.speeches.items()}
        self._places = {id: place for place, id in enumerate(self.speeches)}
        self._questions = dict(self._ready_made()) | {
            s.id: sorted(known, key=self._places.__getitem__)
            for s in self.speeches.values()
            if (known := self.speeches.keys() & set(s.replies_to))
        }
        self._answered = {id for ids in self._questions.values() for id in ids}
        self._follows = dict(self._unlinked_answers())

    def questions(self, id: str) -> Sequence[str]:
        return self._questions.get(id, ())

    def owners(self, id: str) -> Sequence[str]:
        """The speeches under whose speakers it may stand: what it answers, or else itself."""
        return self.questions(id) or [self._follows.get(id, id)]

    def member(self, id: str) -> tuple[str, str]:
        """Equal for one speaker's speeches in one sitting."""
        speech = self.speeches[id]
        return speech.sitting or speech.title, self.names[id].full

    def side(self, id: str) -> Side:
        speech, is_member = self.speeches[id], self.names[id].role is Role.MEMBER
        if speech.replies_to or id in self._questions or id in self._follows:
            return Side.QUESTION if is_member and id in self._answered else Side.ANSWER
        asks = id in self._answered or (speech.role is Role.MEMBER and _asks(speech))
        return Side.QUESTION if asks else Side.NEITHER

    def for_print(self, ids: Iterable[str]) -> list[str]:
        """The ids to print: once a member has any exchange chosen, their others are left out."""
        chosen = {id for id, speech in self.speeches.items() if speech.for_print}
        choosers = {
            self.member(owner)
            for id in chosen
            # An answer that also serves another member chooses nothing of theirs.
            for owner in chosen.intersection(self.owners(id)) or self.owners(id)
        }

        def is_printed(id: str) -> bool:
            owners = self.owners(id)
            is_free = not choosers.issuperset(map(self.member, owners))
            return is_free or not chosen.isdisjoint([id, *self.questions(id)])

        return list(filter(is_printed, ids))

    def exchanges(self, printed: Collection[str]) -> list[list[str]]:
        """Those that share a question or an answer go together, each answer after its questions.

        An exchange starts with a question, which may itself not be printed.
        """
        ranks: dict[str, tuple[int, ...]] = {}
        neighbours = defaultdict(list)
        for id in printed:
            ranks[id] = (self._places[id],)
            if asked := self.questions(id):
                asked = [question for question in asked if question in printed] or asked
                ranks[id] = (self._places[asked[-1]], self._places[id])
                for question in asked:
                    ranks.setdefault(question, (self._places[question],))
                    if self.member(question) == self.member(asked[-1]):
                        neighbours[question].append(id)
                        neighbours[id].append(question)
        found, taken = [], set()
        for first in sorted(ranks, key=ranks.__getitem__):
            if first not in taken:
                taken.add(first)
                exchange = [first]
                for id in exchange:
                    exchange += (new := [other for other in neighbours[id] if other not in taken])
                    taken.update(new)
                found.append(sorted(exchange, key=ranks.__getitem__))
        return found

    def _ready_made(self) -> Iterator[tuple[str, list[str]]]:
        """Links for speeches without minutes: an official answers whoever just raised the topic."""
        loose = [s for s in self.speeches.values() if not (s.sitting or s.replies_to)]
        for (_, topic), speeches in groupby(loose, lambda s: (s.title, s.topic)):
            question = None
            for speech in speeches if topic else ():
                if self.names[speech.id].role is not Role.OFFICIAL:
                    question = speech.id if speech.speaker else None
                elif question:
                    yield speech.id, [question]

    def _unlinked_answers(self) -> Iterator[tuple[str, str]]:
        """Officials' speeches that link to no question, each with the member's speech before it.

        Officials who go on speaking after the last answer have moved to other business.
        """
        spoken = [s for s in self.speeches.values() if s.sitting and s.role is not Role.CHAIR]
        asker: Speech | None = None
        for (sitting, role), group in groupby(spoken, lambda s: (s.sitting, s.role)):
            turn = list(group)
            if role is not Role.OFFICIAL:
                own = [s for s in turn if s.speaker == turn[-1].speaker]
                asks = any(speech.id in self._answered or _asks(speech) for speech in own)
                asker = turn[-1] if asks else None
            elif asker and asker.sitting == sitting:
                utterances = [list(g) for _, g in groupby(turn, _utterance)]
                linked = [n for n, u in enumerate(utterances) if any(s.replies_to for s in u)]
                for utterance in utterances[: max(linked, default=0) + 1]:
                    yield from ((s.id, asker.id) for s in utterance if not s.replies_to)


def _utterance(speech: Speech) -> object:
    return speech.meta.get("utterance") or speech.speaker


def _asks(speech: Speech) -> bool:
    calls_for_answer = rules(speech.language).debate().phrases.calls_for_answer
    return any(calls_for_answer(sentence.text) for sentence in speech.sentences)
