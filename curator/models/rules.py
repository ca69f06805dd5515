"""The built-in model: fixed weights on a sentence's position and cue phrases (signposts).

It drafts before anything is trained, and in Japanese it is the prior of the forests' cue scores.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from curator.models.baselines.lexrank import centrality
from curator.models.common.sentence_selection import by_score, select
from curator.models.interface import ModelKind, Weights
from curator.models.scorer import Scorer
from curator.records import Language, Source
from curator.text import rules
from curator.text.japanese.signposts import is_answer, signposts

# Log odds. An answer's main point comes after its premises and before its closing pledge.
_IN_BOTH = {"therefore": 0.8, "we": 0.5, "date": 0.5, "aside": -0.5, "past": -0.5}
_IN_BOTH |= {"heading": -1.5, "farewell": -0.5}
_IN_ANSWERS = _IN_BOTH | {
    **{"pledges": 0.9, "plans": 0.7, "demands": 0.5, "thinks": 0.4, "premise": -0.3, "did": -0.2},
    **{"besides": 0.5, "as before": -0.2, "in sum": -0.7, "new": 0.6, "figure": 0.5},
    **{"last": 0.8, "last but one": 0.5, "closing pledge": -1.0, "short": -0.3},
}
_IN_QUESTIONS = _IN_BOTH | {
    **{"asks": 2.0, "demands": 1.4, "wonders": 0.8, "thinks": 0.8, "premise": 0.3, "did": -0.5},
    **{"last": 1.5, "last but one": 1.0, "before a bare request": 1.5, "short": -2.0},
    "farewell": 0.0,  # A member asks and takes leave in one sentence.
}
_BASE, _POSITION, _LENGTH, _ROOM, _OVERLAP = -1.7, 1.5, 0.5, 0.65, 1.5
_USUAL_LENGTH, _SHORT, _USUAL_LIMIT = 55, 25, 50
_BIGRAMS = re.compile("(?=([^ぁ-ん、。〔〕]{2}))")


def log_odds(source: Source) -> list[float]:
    """The log odds that each sentence of a Japanese source belongs in the summary."""
    texts, count = source.sentences, len(source.sentences)
    cues = [*map(signposts, texts)]
    for at, text in enumerate(texts):
        if len(text) < _SHORT:
            cues[at].add("short")
            if at and cues[at] & {"asks", "wonders"}:
                cues[at - 1].add("before a bare request")
    for own, name in zip(reversed(cues), ("last", "last but one"), strict=False):
        own.add(name)
    if any(own & {"pledges", "plans"} for own in cues[:-1]):
        cues[-1].add("closing pledge")
    weights = _IN_ANSWERS if is_answer(source) else _IN_QUESTIONS
    base = _BASE + _ROOM * math.log(max(source.limit, 1) / _USUAL_LIMIT / max(count, 1))
    return [
        base
        + math.fsum(weights.get(name, 0.0) for name in own)
        + _POSITION * n / count
        + _LENGTH * math.log((len(text) + 1) / _USUAL_LENGTH)
        + _OVERLAP * overlap
        for n, text, own, overlap in zip(
            range(1, count + 1), texts, cues, _question_overlap(source), strict=True
        )
    ]


def _question_overlap(source: Source) -> list[float]:
    """Each sentence's share of the character bigrams that the answer repeats from the question."""
    asked = set(_BIGRAMS.findall(source.question_summary or source.question[-2 * _USUAL_LIMIT :]))
    shared = [[pair for pair in asked if pair in text] for text in source.sentences]
    counts = Counter(pair for own in shared for pair in own)
    return [math.fsum(1 / counts[pair] for pair in own) / (len(counts) + 2) for own in shared]


def _scores(source: Source, weights: Weights) -> list[float]:
    if source.language is Language.JAPANESE:
        return [1 / (1 + math.exp(-odds)) for odds in log_odds(source)]
    central: list[float] = centrality(source).tolist()
    if len(source.documents) > 1:
        return central
    # The main point is the first sentence with "we" or the like or, as in news, the very first.
    voiced = map(rules(source.language).cues.own_voice.search, source.sentences)
    point = next((at for at, found in enumerate(voiced) if found), 0)
    return [(own + 2 * (at == point)) / 3 for at, own in enumerate(central)]


def _pick(source: Source, scores: Sequence[float]) -> tuple[int, ...]:
    return (by_score if rules(source.language).is_reduced else select)(source, scores)


MODEL = ModelKind(partial(Scorer, _scores, pick=_pick))
