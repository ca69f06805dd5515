"""The labeller that learns from reviewed speeches what a team takes for a right label.

`gather` analyses a speech. Its evidence then serves `fit_evidence`, `decide` and `cross_validate`.
"""

from curator.labelling.learned.decision import decide
from curator.labelling.learned.encoder import DEFAULT_ENCODER, Encoder, SentenceEncoder
from curator.labelling.learned.evidence import Evidence, gather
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
    "cross_validate",
    "decide",
    "fit_evidence",
    "gather",
    "label",
]


def label(
    speech: Speech, weights: Weights | None = None, encoder: Encoder | None = None
) -> Labelling:
    """Without weights the labels are `coverage`'s. `labelling.label` adds the findings."""
    return decide(gather(speech, encoder), weights or Weights())
