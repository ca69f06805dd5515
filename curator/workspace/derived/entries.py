"""A speech's entry in the lists: its counts, its doubt and its place in the queue."""

from collections import Counter
from collections.abc import Sequence

from curator.labelling.doubt import assess
from curator.records import (
    Doubt,
    Label,
    Origin,
    Prediction,
    Reason,
    Sentence,
    Speech,
    Split,
    Status,
    fingerprint,
)
from curator.store.cells import ALIGNED, HOLD
from curator.store.listing import ENOUGH_ACCEPTS, IN_BULK, Entry, Indexed
from curator.store.state import State, resolve
from curator.store.stored import Stored
from curator.text import fold
from curator.workspace.derived.containment import inner_openings, opening
from curator.workspace.derived.dissent import raised

_HELD_OUT_RANK, _SET_ASIDE_RANK = 1.0, 2.0
SURE_MATCH = 0.8
"""The confidence below which a newsletter's entry leads the queue."""


def doubt_of(
    stored: Stored, speech: Speech, prediction: Prediction | None, dissents: Sequence[Doubt]
) -> Doubt:
    if speech.split is not Split.TRAIN:
        return Doubt(0.0, Reason.HELD_OUT)
    confidence = min((each.confidence for each in stored.shared(ALIGNED) or ()), default=1.0)
    if confidence < SURE_MATCH and speech.status is not Status.REVIEWED:
        return Doubt(1 - confidence / 100, Reason.DOUBTFUL_MATCH)
    if speech.status is Status.REVIEWED:  # The audit asks how doubtful it was before its review.
        speech = resolve(stored, blind=True).speech
    return raised(assess(speech, stored.auto.labelling, prediction), dissents)


def rank_of(stored: Stored, speech: Speech, doubt: Doubt) -> float:
    """Doubtful first, then dev and test at random, then what reviewers have set aside."""
    if speech.status is Status.FLAGGED and stored.shared(HOLD) is not None:
        return _SET_ASIDE_RANK
    return -doubt.score if speech.split is Split.TRAIN else _HELD_OUT_RANK + stored.draw


def entry_of(stored: Stored, state: State, source_key: str, leads: bool, doubt: Doubt) -> Entry:
    speech = state.speech
    sentences = speech.sentences
    labels = Counter([s.label for s in sentences])
    read = [s for s in sentences if s.origin is Origin.REVIEWER]
    accepts = IN_BULK if state.in_bulk else min(len(state.accepted_by), ENOUGH_ACCEPTS)
    return Entry(
        id=speech.id,
        position=stored.position,
        subject=stored.group,
        source_key=source_key,
        opening=opening(speech),
        leads=leads,
        split=speech.split,
        status=speech.status,
        language=speech.language,
        speaker=speech.speaker,
        topic=speech.topic or speech.title,
        sitting=speech.sitting,
        outline=outline_of(stored, speech),
        labeller=stored.auto.labeller,
        referenced=bool(speech.references),
        unsupported=bool(stored.auto.labelling and stored.auto.labelling.findings),
        sentences=len(sentences),
        positive=labels[Label.POSITIVE],
        negative=labels[Label.NEGATIVE],
        redundant=labels[Label.REDUNDANT],
        disputed=sum(s.disputed for s in read),
        corrections=sum(is_correction(s, s.label) for s in read),
        segment_edits=any(s.kept is not None for s in sentences),
        accepts=accepts if speech.status is Status.REVIEWED else 0,
        worker=next(iter(state.accepted_by + state.reviewers), ""),
        digest=_digest(speech, source_key),
        draw=stored.draw,
        rank=rank_of(stored, speech, doubt),
        doubt=doubt,
    )


def is_correction(sentence: Sentence, label: Label | None) -> bool:
    """Whether that label moves it into or out of the auto positives."""
    was = sentence.auto_label
    return was is not None and (label is Label.POSITIVE) != (was is Label.POSITIVE)


def outline_of(stored: Stored, speech: Speech) -> str:
    starts = [sentence.start for sentence in speech.sentences]
    return fingerprint(starts, speech.topic, speech.replies_to, stored.shared(ALIGNED))[:8]


def _digest(speech: Speech, source_key: str) -> int:
    """Small enough for a database to sum."""
    parts: list[object] = [source_key, speech.split]
    if speech.split is Split.TRAIN and speech.status is not Status.EXCLUDED:
        parts += [speech.limit, speech.references, speech.multi_topic, speech.title, speech.topic]
        parts += [len(speech.sentences), bool(speech.contains), speech.drafted, speech.replies_to]
        parts += [
            f"{s.n} {s.label} {s.origin} {s.disputed} {s.kept}"
            for s in speech.sentences
            if s.label is not Label.NEGATIVE or s.origin is not Origin.AUTO or s.kept is not None
        ]
    return int(fingerprint(*parts)[:10], 16)


def indexed(speech: Speech) -> Indexed:
    about = (speech.id, speech.title, speech.topic, speech.speaker)
    folded = fold("\n".join((*about, *speech.references, speech.text)))
    return Indexed(speech.id, folded, inner_openings(speech), frozenset(speech.replies_to))
