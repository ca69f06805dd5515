"""Labels derived from a reference, how far to doubt them, and why they were given."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from curator.plugins import Registry, checked_chances
from curator.records import CuratorError, Label, Labelling, Mark, Speech
from curator.text.reading import speech_as_read


def _labeller(target: Any) -> Callable[[Speech], Labelling]:
    """A labeller is given text as read, in one of two forms.

    - A function `(sentences: list[str], references: list[str]) -> list[float]` gives each
      sentence's chance of being positive. From one half up, it is.
    - A module or object with `label(speech) -> Labelling` may also mark topics and redundancy.
    """
    return getattr(target, "label", None) or partial(_by_chance, target)


LABELLERS = Registry(
    "labeller",
    {"coverage": "curator.labelling.coverage", "overlap": "curator.labelling.overlap"},
    _labeller,
)
DEFAULT_LABELLER = "coverage"
checked = LABELLERS.checked


def label(speech: Speech, labeller: str = DEFAULT_LABELLER) -> Labelling:
    """Label a speech from its references, whatever labels it already has."""
    if not speech.references:
        raise CuratorError(f"{speech.id} has no reference to derive labels from. Add one first.")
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
