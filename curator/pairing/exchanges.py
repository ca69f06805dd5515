"""A sitting as exchanges: what was asked in one go, and what was said in reply to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, groupby

from curator.pairing.remarks import (
    Remark,
    answer_remarks,
    phrases,
    question_remarks,
    whole_remark,
)
from curator.records import Role, Speech, Status

_Utterance = Sequence[Speech]

_INTERJECTION = 30
"""An utterance as short as this, such as はい or a call on the next speaker, ends no exchange."""
_LONGEST_UNASKED = 700
"""An official who speaks for longer, when nobody asked, presents something."""
_MOST_WAITING = 4
"""So many utterances may put their questions before anybody answers."""


@dataclass(slots=True)
class Exchange:
    """Each side is a list of utterances in remarks. A statement has only one side."""

    questions: list[list[Remark]] = field(default_factory=list)
    answers: list[list[Remark]] = field(default_factory=list)

    @property
    def asker(self) -> str:
        """Whoever spoke last before the answers."""
        return self.questions[-1][0].passages[0].speaker

    def sides(self) -> tuple[list[Remark], list[Remark]]:
        """All the questions, and all the answers."""
        return list(chain(*self.questions)), list(chain(*self.answers))


def exchanges(
    speeches: Iterable[Speech], keeps_bounds: Callable[[Speech], bool] = lambda passage: False
) -> Iterator[Exchange]:
    """The exchanges of each sitting. A passage that `keeps_bounds` is exactly one remark."""
    sittings: dict[str, list[Speech]] = {}
    for speech in speeches:
        if speech.sitting:
            sittings.setdefault(speech.sitting, []).append(speech)
    for sitting in sittings.values():
        runs = groupby(sitting, key=lambda passage: passage.meta.get("utterance", passage.id))
        found = _exchanges([list(run) for _, run in runs], keeps_bounds)
        yield from (exchange for exchange in found if exchange.questions or exchange.answers)


def _exchanges(
    utterances: Sequence[_Utterance], keeps_bounds: Callable[[Speech], bool]
) -> Iterator[Exchange]:
    # Roles and exchanges are judged from whole utterances, so that cutting cannot change them.
    curiosity = cache(lambda: _curiosity(utterances))  # Most minutes give every role.
    current = Exchange()
    adjourned = False  # Whether the chair has moved on since the last remark.
    for utterance in utterances:
        is_procedure = all(p.status is Status.EXCLUDED for p in utterance)
        role = utterance[0].role
        if role is Role.CHAIR or is_procedure:
            adjourned |= any(phrases(p).moves_on(p.text) for p in utterance)
        if is_procedure or _interjects(utterance, current):
            continue
        if role is None or role is Role.CHAIR:
            role = _acts_as(utterance, current, curiosity())
        remarks = _remarks(utterance, role, keeps_bounds)
        if not remarks:
            continue
        if role is Role.OFFICIAL:
            belongs = _replies(utterance, current, adjourned)
        else:
            waits = not current.answers and 0 < len(current.questions) < _MOST_WAITING
            belongs = waits and not adjourned and _asks(current.questions[-1])
        if not belongs:
            yield current
            current = Exchange()
        (current.answers if role is Role.OFFICIAL else current.questions).append(remarks)
        adjourned = False
    yield current


def _remarks(
    utterance: _Utterance, role: Role, keeps_bounds: Callable[[Speech], bool]
) -> list[Remark]:
    """An utterance's questions or answers. No remark reaches over an excluded passage."""
    divide = answer_remarks if role is Role.OFFICIAL else question_remarks
    remarks: list[Remark] = []
    runs = groupby(utterance, key=lambda p: (p.status is Status.EXCLUDED, keeps_bounds(p)))
    for (excluded, kept), run in runs:
        if not excluded:
            passages = [passage for passage in run if passage.sentences]
            remarks += map(whole_remark, passages) if kept else divide(passages)
    return remarks


def _replies(utterance: _Utterance, current: Exchange, adjourned: bool) -> bool:
    """Whether an official answers, rather than presents a bill or a report."""
    if not current.questions:
        return False
    asked = any(map(_asks, current.questions))
    says_so = _says_it_answers(utterance)
    if adjourned:
        return asked and says_so
    return asked or says_so or _size(utterance) <= _LONGEST_UNASKED


def _interjects(utterance: _Utterance, current: Exchange) -> bool:
    """Whether it is a few words in passing, which neither ask nor answer."""
    first = utterance[0]
    if _size(utterance) > _INTERJECTION:
        return False
    if first.role is Role.CHAIR:
        return True
    # "Yes." may well be the whole answer, but not from whoever asked.
    speaker, waiting = first.speaker, current.questions and not current.answers
    return bool(waiting and speaker) and speaker == current.asker and not _requests(utterance)


def _acts_as(utterance: _Utterance, current: Exchange, curiosity: dict[str, float]) -> Role:
    """Without a role, whoever follows a question answers it, unless they are there to ask."""
    if not current.questions or not _asks(current.questions[-1]):
        return Role.MEMBER
    speaker, asker = utterance[0].speaker, current.asker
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
    spoke = Counter(u[0].speaker for u in utterances)
    asked = Counter(
        u[0].speaker
        for u in utterances
        if u[0].role is Role.MEMBER or (u[0].role is not Role.OFFICIAL and _requests(u))
    )
    return {speaker: asked[speaker] / count for speaker, count in spoke.items()}


def _requests(utterance: _Utterance) -> bool:
    return any(phrases(p).calls_for_answer(s.text) for p in utterance for s in p.sentences)


def _says_it_answers(utterance: _Utterance) -> bool:
    return phrases(utterance[0]).says_it_answers("".join(p.text for p in utterance))


def _size(utterance: _Utterance) -> int:
    return sum(len(sentence.text) for p in utterance for sentence in p.sentences)


def _asks(remarks: Sequence[Remark]) -> bool:
    return any(remark.requests for remark in remarks)
