"""Which question of an exchange each answer takes up.

An answer repeats its question's words, above all in its heading. Each official mostly keeps the
order of the questions, and each question is mostly answered once.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from curator.pairing.exchanges import Exchange, exchanges
from curator.pairing.remarks import Remark, office, phrases
from curator.records import Speech
from curator.text.grams import Floats, cosines

# Costs are shares of an answer's likeness to the question that it is most like.
_BACKWARDS = 0.3  # Going back to an earlier question.
_TAKEN = 0.3  # Taking a question that another answer has.
_NO_REQUEST = 0.3  # Taking words that ask nothing.
_EARLIER = 0.2  # Passing over the last speaker.
_ADDRESSED = 0.3  # The gain for a question that calls on the answerer.
_ALSO = 0.5  # The likeness at which an answer also takes a question that would have none.
_HEADING = 40
"""So many of an answer's first characters name its subject."""


def pair_replies(speeches: Iterable[Speech]) -> dict[str, tuple[str, ...]]:
    """For the id of each passage that answers, the ids of those that it answers.

    Each sitting's passages come in speaking order, with the excluded ones: the chair's procedure
    ends an exchange. A speech that belongs to no sitting gets no link.
    """
    links: dict[str, dict[str, None]] = {}
    for exchange in exchanges(speeches):
        questions, answers = exchange.sides()
        for q, a in pair_remarks(exchange):
            asked = dict.fromkeys(sentences.speech for sentences in questions[q].ranges)
            for own in answers[a].ranges:
                links.setdefault(own.speech, {}).update(asked)
    return {answer: tuple(questions) for answer, questions in links.items()}


def pair_remarks(exchange: Exchange) -> dict[tuple[int, int], float]:
    """The numbers of each question and answer that go together, and how alike they are."""
    questions, answers = exchange.sides()
    if not questions or not answers:
        return {}
    if len(questions) == len(answers) == 1:
        return {(0, 0): 1.0}
    alike = _likeness(answers, questions)
    shares = alike / np.maximum(alike.max(axis=1, keepdims=True), 1e-9)
    requests = np.array([len(question.requests) for question in questions])
    scores = shares - _NO_REQUEST * (requests == 0)
    scores[:, : -len(exchange.questions[-1])] -= _EARLIER
    taking = _TAKEN / np.maximum(requests, 1)

    # A turn is the answers of one utterance, as rows of the scores.
    turns = [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, exchange.answers)]))]
    asked = ["".join(question.requests) for question in questions]
    for turn in turns:
        first = answers[turn.start].passages[0]
        called, cues = office(first), phrases(first)
        scores[turn] += [_ADDRESSED * cues.addresses(request, called) for request in asked]
    chosen = np.full(len(answers), -1)
    for turn in turns * 2:  # The second time, each official knows what the later ones answer.
        chosen[turn] = -1
        taken = np.bincount(chosen + 1, minlength=len(questions) + 1)[1:] > 0
        chosen[turn] = _in_order(scores[turn] - taking * taken, taking)

    pairs = [(int(q), a) for a, q in enumerate(chosen)]
    for q in sorted({*map(int, np.flatnonzero(requests))} - {q for q, _ in pairs}):
        if shares[a := int(alike[:, q].argmax()), q] >= _ALSO:
            pairs.append((q, a))
    return {(q, a): float(alike[a, q]) for q, a in pairs}


def _likeness(answers: Sequence[Remark], questions: Sequence[Remark]) -> Floats:
    """Of each answer and its heading, to each question and its requests."""
    said = [answer.text for answer in answers] + [answer.text[:_HEADING] for answer in answers]
    asked = [q.text for q in questions] + ["".join(q.requests) or q.text for q in questions]
    alike: Floats = cosines(said, asked).reshape(2, len(answers), 2, -1).mean(axis=(0, 2))
    return alike


def _in_order(scores: Floats, staying: Floats) -> list[int]:
    """The best question for each of one official's answers, by Viterbi's algorithm.

    `staying` is what it costs to give a question two answers in a row.
    """
    places = np.arange(scores.shape[1])
    totals = [scores[0]]
    for row in scores[1:]:
        last = totals[-1]
        best = last - staying
        best[1:] = np.maximum(best[1:], np.maximum.accumulate(last)[:-1])
        best[:-1] = np.maximum(best[:-1], np.maximum.accumulate(last[::-1])[-2::-1] - _BACKWARDS)
        totals.append(row + best)
    path = [int(totals.pop().argmax())]
    for total in reversed(totals):
        costs = _BACKWARDS * (places > path[-1]) + staying * (places == path[-1])
        path.append(int((total - costs).argmax()))
    return path[::-1]
