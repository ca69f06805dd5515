"""A sitting as exchanges: what was asked in one go, and what was said in reply to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from curator.pairing.segments import (
    Role,
    Segment,
    SittingPassage,
    answer_segments,
    phrases,
    question_segments,
)
from curator.records import Status

_Utterance = Sequence[SittingPassage]

_INTERJECTION = 30
"""An utterance as short as this, such as はい or a call on the next speaker, ends no exchange."""
_MOST_WAITING = 4
"""So many utterances may put their questions before anybody answers."""


@dataclass(slots=True)
class Exchange:
    """Each side is a list of utterances in segments. A statement has only one side."""

    questions: list[list[Segment]] = field(default_factory=list)
    answers: list[list[Segment]] = field(default_factory=list)

    @property
    def asker(self) -> str:
        """Whoever spoke last before the answers."""
        return self.questions[-1][0].passages[0].speech.speaker

    def sides(self) -> tuple[list[Segment], list[Segment]]:
        """All the questions, and all the answers."""
        return list(chain(*self.questions)), list(chain(*self.answers))


def exchanges(passages: Iterable[SittingPassage]) -> Iterator[Exchange]:
    """The exchanges of each sitting, from its passages in speaking order."""
    sittings: dict[str, list[SittingPassage]] = {}
    for passage in passages:
        sittings.setdefault(passage.sitting, []).append(passage)
    for sitting in sittings.values():
        utterances = [list(run) for _, run in groupby(sitting, key=lambda p: p.utterance)]
        yield from (e for e in _exchanges(utterances) if e.questions or e.answers)


def _exchanges(utterances: Sequence[_Utterance]) -> Iterator[Exchange]:
    curiosity = _curiosity(utterances)
    current, adjourned = Exchange(), False
    for whole in utterances:
        utterance = [p for p in whole if p.speech.status is not Status.EXCLUDED]
        role = whole[0].role
        if role is Role.CHAIR or not utterance:
            adjourned |= any(phrases(p.speech).moves_on(p.speech.text) for p in whole)
        if not utterance or _interjects(utterance, current):
            continue
        if role in (Role.CHAIR, Role.UNKNOWN):
            role = _acts_as(utterance, current, curiosity)
        segments = (answer_segments if role is Role.OFFICIAL else question_segments)(utterance)
        if not segments:
            continue
        if role is Role.OFFICIAL:
            belongs = _replies(utterance, current, adjourned)
        else:
            waits = not current.answers and 0 < len(current.questions) < _MOST_WAITING
            belongs = waits and not adjourned and _asks(current.questions[-1])
        if not belongs:
            yield current
            current = Exchange()
        (current.answers if role is Role.OFFICIAL else current.questions).append(segments)
        adjourned = False
    yield current


def _replies(utterance: _Utterance, current: Exchange, adjourned: bool) -> bool:
    """Whether an official answers, rather than presents a bill or a report."""
    if not current.questions:
        return False
    asked = any(map(_asks, current.questions))
    says_so = _says_it_answers(utterance)
    if adjourned:
        return asked and says_so
    return asked or says_so or len(utterance) == 1


def _interjects(utterance: _Utterance, current: Exchange) -> bool:
    first = utterance[0]
    if sum(len(p.speech.text) for p in utterance) > _INTERJECTION:
        return False
    if first.role is Role.CHAIR:
        return True
    # "Yes." may well be the whole answer, but not from whoever asked.
    speaker, waiting = first.speech.speaker, current.questions and not current.answers
    return bool(waiting and speaker) and speaker == current.asker and not _requests(utterance)


def _acts_as(utterance: _Utterance, current: Exchange, curiosity: dict[str, float]) -> Role:
    """Without a role, whoever follows a question answers it, unless they are there to ask."""
    if not current.questions or not _asks(current.questions[-1]):
        return Role.MEMBER
    speaker, asker = utterance[0].speech.speaker, current.asker
    asks, next_up = _requests(utterance), not current.answers
    if speaker == asker:
        # Captions may name nobody, and then only the words tell.
        answers = not speaker and next_up and not asks
    elif _says_it_answers(utterance) and curiosity[speaker] < curiosity[asker]:
        answers = True
    elif next_up:
        answers = not asks or curiosity[speaker] < curiosity[asker]
    else:
        answers = not asks and curiosity[speaker] < curiosity[asker] / 2
    return Role.OFFICIAL if answers else Role.MEMBER


def _curiosity(utterances: Sequence[_Utterance]) -> dict[str, float]:
    """The share of each speaker's utterances that ask something."""
    spoke = Counter(u[0].speech.speaker for u in utterances)
    asked = Counter(
        u[0].speech.speaker
        for u in utterances
        if u[0].role is Role.MEMBER or (u[0].role is not Role.OFFICIAL and _requests(u))
    )
    return {speaker: asked[speaker] / count for speaker, count in spoke.items()}


def _requests(utterance: _Utterance) -> bool:
    return any(
        phrases(p.speech).calls_for_answer(s.text) for p in utterance for s in p.speech.sentences
    )


def _says_it_answers(utterance: _Utterance) -> bool:
    first = utterance[0].speech
    return phrases(first).says_it_answers(first.text)


def _asks(segments: Sequence[Segment]) -> bool:
    return any(segment.requests for segment in segments)
