"""Labelling many speeches, on several cores where a command provides them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from curator import parallel
from curator.labelling import DEFAULT_LABELLER, LABELLERS, label
from curator.records import Labelling, Language, Speech
from curator.text import rules
from curator.text.batching import batches

_SENTENCES = 500
"""In one share: a thirtieth of a second's work."""


def label_each(speeches: Sequence[Speech], labeller: str) -> Iterator[Labelling]:
    shares = batches(speeches, _SENTENCES)
    return chain.from_iterable(parallel.each(partial(_label, labeller), shares))


def _label(labeller: str, speeches: Sequence[Speech]) -> list[Labelling]:
    return [label(speech, labeller) for speech in speeches]


def preload() -> None:
    """For a process that is going to label."""
    LABELLERS[DEFAULT_LABELLER]
    for language in Language:
        rules(language).words(".")
