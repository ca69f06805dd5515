"""Recall, precision and F, which ROUGE and extraction share."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True, slots=True)
class Score:
    recall: float = 0.0
    precision: float = 0.0
    f: float = 0.0

    @classmethod
    def of(cls, hits: float, wanted: float, given: float) -> "Score":
        return cls(hits / wanted, hits / given, 2 * hits / (wanted + given)) if hits else cls()

    @classmethod
    def mean(cls, scores: Sequence["Score"]) -> "Score":
        """Each figure averaged on its own, so `f` no longer follows from the other two."""
        return cls(
            fmean([score.recall for score in scores]),
            fmean([score.precision for score in scores]),
            fmean([score.f for score in scores]),
        )
