"""Labelling many speeches, on several cores while the sidecar runs."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from curator.labelling import DEFAULT_LABELLER, LABELLERS, label
from curator.records import Labelling, Language, Speech
from curator.sidecar import Sidecar
from curator.text import rules
from curator.text.batching import batches

_SENTENCES = 500
"""In one share: a thirtieth of a second's work."""


def label_each(speeches: Sequence[Speech], labeller: str) -> Iterator[Labelling]:
    shares = batches(speeches, _SENTENCES)
    return chain.from_iterable(SIDECAR.map(partial(_label, labeller), shares))


def _label(labeller: str, speeches: Sequence[Speech]) -> list[Labelling]:
    return [label(speech, labeller) for speech in speeches]


def _load() -> None:
    LABELLERS[DEFAULT_LABELLER]
    rules(Language.JAPANESE).words("。")


SIDECAR = Sidecar(_load, processes=3)  # With more, reading and storing would set the pace.
