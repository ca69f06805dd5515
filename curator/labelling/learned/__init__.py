"""The labeller that learns from reviewed speeches what a team takes for a right label.

`fit`, `label` and `corrections` each analyse the speeches. To do several of them, `gather` each
speech's evidence once and pass it to `fit_evidence`, `decide` and `cross_validate`.
"""

from collections.abc import Iterable

from curator.labelling.learned.decision import decide
from curator.labelling.learned.encoder import DEFAULT_ENCODER, Encoder, SentenceEncoder
from curator.labelling.learned.evidence import Evidence, gather, texts_to_encode
from curator.labelling.learned.regression import fit_evidence
from curator.labelling.learned.validation import Corrections, cross_validate
from curator.labelling.learned.weights import Weights
from curator.records import Labelling, Speech

__all__ = [
    "DEFAULT_ENCODER",
    "Corrections",
    "Encoder",
    "Evidence",
    "SentenceEncoder",
    "Weights",
    "corrections",
    "cross_validate",
    "decide",
    "fit",
    "fit_evidence",
    "gather",
    "label",
    "texts_to_encode",
]


def fit(reviewed: Iterable[Speech], encoder: Encoder | None = None) -> Weights:
    """Learn from the labels in force. The caller chooses the speeches that may be learned from."""
    return fit_evidence(_gather_all(reviewed, encoder))


def label(
    speech: Speech, weights: Weights | None = None, encoder: Encoder | None = None
) -> Labelling:
    """Without weights the labels are `coverage`'s. `labelling.label` adds the findings."""
    return decide(gather(speech, encoder), weights or Weights())


def corrections(reviewed: Iterable[Speech], encoder: Encoder | None = None) -> list[Corrections]:
    """What this labeller, out of sample, and `coverage` get wrong in each reviewed speech."""
    return cross_validate(_gather_all(reviewed, encoder))


def _gather_all(speeches: Iterable[Speech], encoder: Encoder | None) -> list[Evidence]:
    return [gather(speech, encoder) for speech in speeches if speech.references]
