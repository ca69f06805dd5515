"""How likely a speech is to hold a wrong label, and where to look.

This runs for every speech after each retrain, so it is arithmetic on stored figures and analyses
no text. A labelling and a prediction must have one entry for each of the speech's sentences.
"""

from collections.abc import Sequence
from heapq import nlargest

from curator.records import (
    Doubt,
    Label,
    Labelling,
    Origin,
    Prediction,
    Reason,
    Sentence,
    Speech,
)
from curator.text import rules
from curator.text.reading import speech_as_read

_FLOOR = 0.01  # No labeller or model is surer than this.
_IMPORTED = 0.9  # The chance that an imported label is right, when no reference can check it.
_MODEL = 0.7  # The power of the model's odds beside the labeller's: it has not seen the reference.
_UNCOVERED = 0.5  # The wrong labels to expect if no word of the reference were covered.
_READING = 0.4  # Expected errors are divided by this power of the sentences to be read.
_NOTABLE = 0.2  # Weaker evidence is no reason to give.
_CANDIDATE = 0.03  # The least belief that makes a sentence worth a look.
_MOST_CANDIDATES = 2  # For each positive or pick, besides it.


def assess(speech: Speech, labelling: Labelling | None, prediction: Prediction | None) -> Doubt:
    """`labelling` is None without a reference, and `prediction` before any training."""
    sentences = speech.sentences
    if (n := _next_speaker(speech)) or speech.contains:
        return Doubt(1.0, Reason.RUNS_ON, n or 1)
    if not sentences:
        return Doubt(0.0, Reason.ROUTINE)
    if labelling is None and not any(s.label for s in sentences):
        return _suggestions(prediction)

    chances = _chances(sentences, labelling)
    risks = _risks(sentences, _beliefs(chances, prediction))
    worst = max(range(len(risks)), key=lambda i: (risks[i], chances[i]))
    if labelling and not any(s.label is Label.POSITIVE for s in sentences) and not any(chances):
        return Doubt(0.99, Reason.UNSUPPORTED, worst + 1)

    uncovered = labelling.uncovered if labelling else 0.0
    expected = (sum(risks) + _UNCOVERED * uncovered) / len(sentences) ** _READING
    (tie,) = _risks([sentences[worst]], [chances[worst]])
    if max(uncovered, risks[worst]) < _NOTABLE:
        reason = Reason.ROUTINE if labelling else Reason.NO_REFERENCE
    elif uncovered > risks[worst]:
        reason = Reason.UNCOVERED
    elif tie < _NOTABLE and prediction:
        reason = Reason.MODEL_DISAGREES
    else:
        reason = Reason.NEAR_TIE
    return Doubt(expected / (1 + expected), reason, worst + 1)


def candidates(
    speech: Speech, labelling: Labelling | None, prediction: Prediction | None
) -> tuple[int, ...]:
    """The positive and redundant sentences, and the few others that might be positive."""
    sentences = speech.sentences
    shown = {s.n for s in sentences if s.label in (Label.POSITIVE, Label.REDUNDANT)}
    if labelling and any(labelling.chances):
        beliefs = _beliefs(labelling.chances, prediction)
    elif prediction:
        shown.update(prediction.picks)
        beliefs = prediction.scores
    else:
        read, cues = speech_as_read(speech).sentences, rules(speech.language).cues
        return tuple(s.n for s in read if s.n in shown or cues.is_request(s.text))
    others = [s.n for s in sentences if s.n not in shown and beliefs[s.n - 1] >= _CANDIDATE]
    room = _MOST_CANDIDATES * max(len(shown), 1)
    return tuple(sorted(shown.union(nlargest(room, others, key=lambda n: beliefs[n - 1]))))


def _next_speaker(speech: Speech) -> int | None:
    """Where the minutes note that somebody takes the floor, other than at the start."""
    cue = rules(speech.language).cues.next_speaker
    return next((s.n for s in speech.sentences[1:] if cue.search(s.text)), None)


def _suggestions(prediction: Prediction | None) -> Doubt:
    """A model is least certain where a sentence that it left out scores as well as a pick."""
    if prediction is None:
        return Doubt(0.0, Reason.NO_REFERENCE)
    scores, picks = prediction.scores, set(prediction.picks)
    weakest = min(prediction.picks, key=lambda n: scores[n - 1])
    rival = max((score for n, score in enumerate(scores, 1) if n not in picks), default=0.0)
    margin = max(scores[weakest - 1] - rival, 0.0)
    return Doubt((1 - margin) / 2, Reason.UNCERTAIN, weakest)


def _chances(sentences: Sequence[Sentence], labelling: Labelling | None) -> Sequence[float]:
    if labelling:
        return labelling.chances
    return [_IMPORTED if s.label is Label.POSITIVE else 1 - _IMPORTED for s in sentences]


def _beliefs(chances: Sequence[float], prediction: Prediction | None) -> Sequence[float]:
    """The chance that each sentence is positive, once the model has had its say."""
    if prediction is None:
        return chances
    odds = (
        _odds(chance) * _odds(score) ** _MODEL
        for chance, score in zip(chances, prediction.scores, strict=True)
    )
    return [odd / (1 + odd) for odd in odds]


def _odds(chance: float) -> float:
    return (chance + _FLOOR) / (1 - chance + _FLOOR)


def _risks(sentences: Sequence[Sentence], beliefs: Sequence[float]) -> list[float]:
    """The chance that each label is wrong. What a reviewer decided is not in doubt."""
    return [
        0.0 if s.origin is Origin.REVIEWER else 1 - belief if s.label is Label.POSITIVE else belief
        for s, belief in zip(sentences, beliefs, strict=True)
    ]
