"""Labelling many speeches, on several cores where a command provides them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from curator import parallel
from curator.labelling import DEFAULT_LABELLER, LABELLERS, label
from curator.records import Labelling, Language, Speech
from curator.text import rules
from curator.text.batching import batches

if TYPE_CHECKING:
    from curator.labelling.learned import Encoder, Weights

_SENTENCES = 500
"""In one share: a tenth of a second's work."""


def label_each(
    speeches: Sequence[Speech],
    labeller: str,
    weights: Weights | None = None,
    encoder: Encoder | None = None,
) -> Iterator[Labelling]:
    if encoder:  # Its model or its vectors are too large to send to other processes.
        return (label(speech, labeller, weights, encoder) for speech in speeches)
    shares = batches(speeches, _SENTENCES)
    return chain.from_iterable(parallel.each(partial(_label, labeller, weights), shares))


def _label(labeller: str, weights: Weights | None, speeches: Sequence[Speech]) -> list[Labelling]:
    return [label(speech, labeller, weights) for speech in speeches]


def preload() -> None:
    """For a process that is going to label."""
    LABELLERS[DEFAULT_LABELLER]
    for language in Language:
        rules(language).words(".")
        if claims := rules(language).claims:
            claims()
