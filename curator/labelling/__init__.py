"""Labels derived from a reference, how far to doubt them, and why they were given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from curator.plugins import Registry, checked_chances
from curator.records import CuratorError, Label, Labelling, Mark, Speech
from curator.text.reading import speech_as_read

if TYPE_CHECKING:
    from curator.labelling.learned import Encoder, Weights


def _labeller(target: Any) -> Callable[..., Labelling]:
    """A labeller is given text as read, in one of two forms.

    - A function `(sentences: list[str], references: list[str]) -> list[float]` gives each
      sentence's chance of being positive. From one half up, it is.
    - A module or object with `label(speech) -> Labelling` may also mark topics and redundancy.
    """
    return getattr(target, "label", None) or partial(_by_chance, target)


DEFAULT_LABELLER, LEARNED = "coverage", "learned"
LABELLERS = Registry(
    "labeller",
    {name: f"{__name__}.{name}" for name in (DEFAULT_LABELLER, LEARNED, "overlap")},
    _labeller,
)
checked = LABELLERS.checked


def label(
    speech: Speech,
    labeller: str = DEFAULT_LABELLER,
    weights: Weights | None = None,
    encoder: Encoder | None = None,
) -> Labelling:
    """Label a speech from its references, whatever labels it already has, and check them.

    Only `learned` uses the weights and the encoder. Without weights, its labels are `coverage`'s.
    """
    from curator.labelling.support import check_references

    labelling = label_unchecked(speech, labeller, weights, encoder)
    verdict = check_references(speech)
    return replace(labelling, findings=verdict.findings, suspicion=verdict.score)


def label_unchecked(
    speech: Speech,
    labeller: str = DEFAULT_LABELLER,
    weights: Weights | None = None,
    encoder: Encoder | None = None,
) -> Labelling:
    """`label` without the findings, which training has no use for."""
    if not speech.references:
        raise CuratorError(f"{speech.id} has no reference to derive labels from. Add one first.")
    if labeller == LEARNED:
        if weights or encoder:
            return LABELLERS[LEARNED](speech, weights, encoder)
        labeller = DEFAULT_LABELLER
    with LABELLERS.guarding(labeller):
        labelling = LABELLERS[labeller](speech_as_read(speech))
        return labelling if labeller in LABELLERS.built_in else _valid(labelling, speech)


def _by_chance(
    function: Callable[[list[str], list[str]], Sequence[float]], speech: Speech
) -> Labelling:
    texts = [sentence.text for sentence in speech.sentences]
    chances = checked_chances(function(texts, [*speech.references]) if texts else (), len(texts))
    marks = (Mark(Label.POSITIVE if chance >= 0.5 else Label.NEGATIVE) for chance in chances)
    return Labelling(tuple(marks), chances)


def _valid(labelling: Labelling, speech: Speech) -> Labelling:
    count = len(speech.sentences)
    marks = tuple(
        Mark(Label(m.label), m.of and int(m.of), tuple(map(int, m.topics))) for m in labelling.marks
    )
    if len(marks) != count:
        raise CuratorError(f"It gave {len(marks)} marks for {count} sentences.")
    positives = {n for n, mark in enumerate(marks, 1) if mark.label is Label.POSITIVE}
    for n, mark in enumerate(marks, 1):
        if mark.of is not None and (mark.of == n or mark.of not in positives):
            raise CuratorError(f"It has sentence {n} repeat {mark.of}, which is no other positive.")
    (uncovered,) = checked_chances([labelling.uncovered], 1)
    return Labelling(marks, checked_chances(labelling.chances, count), uncovered)
