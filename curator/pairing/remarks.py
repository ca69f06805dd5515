"""An utterance as its single questions or answers, whatever passages it is stored in.

A passage is cut for reading, so it may hold three short questions or half of a long answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from curator.records import Speech
from curator.text import rules
from curator.text.debate import Phrases

_SHORTEST = 60
"""Fewer characters than these are a heading or an afterthought."""
_BARE_REQUEST = 25
"""A request as short as 見解を求めます has its subject in the sentence before."""
_LONGEST = 2000
"""An answer that would grow past this has probably moved on without saying so."""


@dataclass(frozen=True, slots=True)
class SentenceRange:
    """Sentences of a speech, numbered from 1, with both ends included."""

    speech: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Remark:
    """One question or one answer."""

    passages: tuple[Speech, ...]
    ranges: tuple[SentenceRange, ...]
    """One in each of the passages."""
    text: str
    requests: tuple[str, ...] = ()
    """The sentences that call for an answer."""


@dataclass(frozen=True, slots=True)
class _Line:
    """A sentence of an utterance."""

    passage: Speech
    n: int
    text: str


def phrases(speech: Speech) -> Phrases:
    return rules(speech.language).debate().phrases


def office(speech: Speech) -> str:
    """The speaker's position, or else the name, which may be only that."""
    return str(speech.meta.get("position") or speech.speaker)


def whole_remark(passage: Speech) -> Remark:
    """A passage as one remark, where it must not be cut."""
    lines = [_Line(passage, sentence.n, sentence.text) for sentence in passage.sentences]
    asks = phrases(passage).calls_for_answer
    requests = (_request(lines, at) for at, line in enumerate(lines) if asks(line.text))
    return _remark(lines, tuple(requests))


def question_remarks(utterance: Sequence[Speech]) -> list[Remark]:
    """A question is some background, and then one request or several in a row."""
    remarks = []
    for passage in utterance:
        lines, cues = _lines([passage]), phrases(passage)
        asks = [cues.calls_for_answer(line.text) for line in lines]
        starts = [0]
        for at in range(1, len(lines)):
            # "I will ask about …" at the start of a question is its heading, and not its request.
            heads = at - 1 == starts[-1] and cues.announces(lines[at - 1].text)
            asks[at - 1] &= not heads
            ends = asks[at - 1] and not asks[at] and any(asks[at:])
            if ends and _size(lines[starts[-1] : at]) >= _SHORTEST:
                starts.append(at)
        for first, stop in pairwise([*starts, len(lines)] if lines else []):
            requests = tuple(_request(lines, at) for at in range(first, stop) if asks[at])
            remarks.append(_remark(lines[first:stop], requests))
    return remarks


def _request(lines: Sequence[_Line], at: int) -> str:
    """The words of a request, with the sentence before if it would not name its subject."""
    bare = at > 0 and len(lines[at].text) < _BARE_REQUEST
    return lines[at - 1].text + lines[at].text if bare else lines[at].text


def answer_remarks(utterance: Sequence[Speech]) -> list[Remark]:
    """An answer runs from its heading to the next. Without headings, each passage is one."""
    lines = _lines(utterance)
    return [_remark(lines[a:b]) for a, b in pairwise([*_answer_starts(lines), len(lines)])]


def _answer_starts(lines: Sequence[_Line]) -> Iterator[int]:
    # Of the answer so far: its length, whether it has a heading, and whether it has said anything.
    size, headed, begun = 0, False, False
    for at, line in enumerate(lines):
        speech, before = line.passage, lines[at - 1]
        cues = phrases(speech)
        crosses = at == 0 or line.passage is not before.passage
        renamed = at == 0 or speech.topic != before.passage.topic
        heading = bool(renamed and speech.topic) or cues.opens_answer(line.text, before.text)
        runs_on = headed and size + len(speech.text) <= _LONGEST
        if at == 0 or (heading and begun) or (crosses and not runs_on):
            yield at
            size, headed, begun = 0, False, False
        size, headed = size + len(line.text), headed or heading
        # Headings over subheadings, and a short preface, belong to the answer that follows.
        begun = begun or ((headed or size >= _SHORTEST) and not cues.only_names(line.text))


def _lines(passages: Sequence[Speech]) -> list[_Line]:
    """Without the courtesies that open and close each passage."""
    lines: list[_Line] = []
    for passage in passages:
        sentences, cues = passage.sentences, phrases(passage)
        first, stop = 0, len(sentences)
        while first < stop and cues.is_courtesy(sentences[first].text):
            first += 1
        while first < stop and cues.is_courtesy(sentences[stop - 1].text):
            stop -= 1
        lines += (_Line(passage, s.n, s.text) for s in sentences[first:stop])
    return lines


def _size(lines: Sequence[_Line]) -> int:
    return sum(len(line.text) for line in lines)


def _remark(lines: Sequence[_Line], requests: tuple[str, ...] = ()) -> Remark:
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.passage.id)]
    return Remark(
        tuple(run[0].passage for run in runs),
        tuple(SentenceRange(run[0].passage.id, run[0].n, run[-1].n) for run in runs),
        "\n".join(line.text for line in lines),
        requests,
    )
