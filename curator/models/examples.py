"""What the labels in force teach, and how much each counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.interface import NothingToLearn
from curator.records import Label, Origin, Sentence, Speech
from curator.scoring.extraction import is_judged

REVIEWER_WEIGHT = 3.0
"""How many automatic labels one by a reviewer is worth."""


@dataclass(frozen=True, slots=True)
class Examples:
    """An entry for each sentence of some speeches."""

    positive: NDArray[np.bool_]
    weight: NDArray[np.float64]
    """Zero for a sentence that is no example."""

    @classmethod
    def of(cls, speeches: Sequence[Speech], reviewer_weight: float) -> Self:
        def weigh(sentence: Sentence) -> float:
            weight = reviewer_weight if sentence.origin is Origin.REVIEWER else 1.0
            return weight * is_judged(sentence)

        sentences = [sentence for speech in speeches for sentence in speech.sentences]
        positive = np.array([sentence.label is Label.POSITIVE for sentence in sentences], bool)
        examples = cls(positive, np.array([weigh(sentence) for sentence in sentences]))
        if lacking := examples.lacking():
            raise NothingToLearn(
                f"No {speeches[0].language.name.title()} training sentence is labelled {lacking}, "
                "and the forests need both kinds. Import speeches with summaries, or label some "
                "with `curator review`."
            )
        return examples

    def only(self, rows: NDArray[np.bool_]) -> Self:
        return type(self)(self.positive, self.weight * rows)

    def lacking(self) -> Label | None:
        """A class that has no example."""
        if not self.weight[self.positive].any():
            return Label.POSITIVE
        return None if self.weight[~self.positive].any() else Label.NEGATIVE
