"""How likely a speech is to hold a wrong label, and where to look.

This runs for every speech after each retrain, so it is arithmetic on stored figures and analyses
no text. A labelling and a prediction must have one entry for each of the speech's sentences.
"""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest

from curator.records import (
    Doubt,
    FindingKind,
    Label,
    Labelling,
    Origin,
    Prediction,
    Reason,
    Sentence,
    Speech,
)
from curator.text import rules
from curator.text.reading import as_read

LEAST_CHANCE = 0.15
"""A reference came from somewhere, so a speech's likeliest sentence needs only this."""
_FLOOR = 0.01  # No labeller or model is surer than this.
_IMPORTED = 0.9  # The chance that an imported label is right, when no reference can check it.
_MODEL = 0.7  # The power of the model's odds beside the labeller's: it has not seen the reference.
_UNCOVERED = 0.5  # The wrong labels to expect if no word of the reference were covered.
_READING = 0.4  # Expected errors are divided by this power of the sentences to be read.
_SUSPICION = 0.5  # What the odds of a false reference count beside those errors.
_NOTABLE = 0.2  # Weaker evidence is no reason to give.
_CANDIDATE = 0.03  # The least belief that makes a sentence worth a look.
_MOST_CANDIDATES = 2  # For each positive or pick, besides it.


def assess(speech: Speech, labelling: Labelling | None, prediction: Prediction | None) -> Doubt:
    """A speech's place in the queue, the reason for it, and the sentence to open it at.

    `labelling` is None without a reference, and `prediction` before any training.
    """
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
    if (
        labelling
        and max(chances) < LEAST_CHANCE
        and not any(s.label is Label.POSITIVE for s in sentences)
    ):
        return Doubt(0.99, Reason.UNSUPPORTED, worst + 1)

    labelling = labelling and _unanswered(labelling, sentences)
    uncovered, suspicion = (labelling.uncovered, labelling.suspicion) if labelling else (0.0, 0.0)
    expected = (sum(risks) + _UNCOVERED * uncovered) / len(sentences) ** _READING
    expected += _SUSPICION * suspicion / max(1 - suspicion, _FLOOR)
    score = expected / (1 + expected)
    if labelling and labelling.findings:  # Ahead of all uncertain suggestions, which end at a half.
        return Doubt((1 + score) / 2, Reason.UNSUPPORTED, labelling.findings[0].n or worst + 1)
    (tie,) = _risks([sentences[worst]], [chances[worst]])
    if max(uncovered, risks[worst]) < _NOTABLE:
        reason = Reason.ROUTINE if labelling else Reason.NO_REFERENCE
    elif uncovered > risks[worst]:
        reason = Reason.UNCOVERED
    elif tie < _NOTABLE and prediction:
        reason = Reason.MODEL_DISAGREES
    else:
        reason = Reason.NEAR_TIE
    return Doubt(score, reason, worst + 1)


def candidates(
    speech: Speech, labelling: Labelling | None, prediction: Prediction | None
) -> tuple[int, ...]:
    """The positive and redundant sentences, and the few others that might be positive.

    None is a sentence that a reviewer has made negative, unless their colleagues dispute that.
    """
    sentences = [s for s in speech.sentences if not is_rejected(s)]
    shown = {s.n for s in sentences if s.label in (Label.POSITIVE, Label.REDUNDANT)}
    if labelling and any(labelling.chances):
        beliefs = _beliefs(labelling.chances, prediction)
    elif prediction:
        shown.update(s.n for s in sentences if s.n in prediction.picks)
        beliefs = prediction.scores
    else:
        cues = rules(speech.language).cues
        asking = (s.n for s in sentences if cues.is_request(as_read(s.text, speech.language)))
        return tuple(sorted(shown.union(asking)))
    others = [s.n for s in sentences if s.n not in shown and beliefs[s.n - 1] >= _CANDIDATE]
    room = _MOST_CANDIDATES * max(len(shown), 1)
    return tuple(sorted(shown.union(nlargest(room, others, key=lambda n: beliefs[n - 1]))))


def is_vouched_for(sentence: Sentence) -> bool:
    """Whether a reviewer has said that a reference was written from it, in whatever words."""
    return sentence.origin is Origin.REVIEWER and sentence.label is Label.POSITIVE


def is_rejected(sentence: Sentence) -> bool:
    decided = sentence.origin is Origin.REVIEWER and not sentence.disputed
    return decided and sentence.label is Label.NEGATIVE


def _unanswered(labelling: Labelling, sentences: Sequence[Sentence]) -> Labelling:
    """A reviewer's positive answers doubts about wording, but not a wrong number or name."""
    if not any(map(is_vouched_for, sentences)):
        return labelling
    left = tuple(found for found in labelling.findings if found.kind is not FindingKind.ADDED)
    return replace(
        labelling, uncovered=0.0, findings=left, suspicion=labelling.suspicion * bool(left)
    )


def _next_speaker(speech: Speech) -> int | None:
    """Where the minutes note that somebody takes the floor, other than at the start."""
    cue = rules(speech.language).cues.next_speaker
    return next((s.n for s in speech.sentences[1:] if cue.search(s.text)), None)


def _suggestions(prediction: Prediction | None) -> Doubt:
    """A model is least certain where a sentence that it left out scores as well as a pick."""
    if prediction is None or not prediction.picks:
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
    combined = (
        odds(chance) * odds(score) ** _MODEL
        for chance, score in zip(chances, prediction.scores, strict=True)
    )
    return [odd / (1 + odd) for odd in combined]


def odds(chance: float) -> float:
    """Finite, even for a chance of 0 or 1."""
    return (chance + _FLOOR) / (1 - chance + _FLOOR)


def _risks(sentences: Sequence[Sentence], beliefs: Sequence[float]) -> list[float]:
    """The chance that each label is wrong. What a reviewer decided is not in doubt."""
    return [
        0.0 if s.origin is Origin.REVIEWER else 1 - belief if s.label is Label.POSITIVE else belief
        for s, belief in zip(sentences, beliefs, strict=True)
    ]
