"""The forests' training targets and sample weights, from the current labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats
from curator.models.interface import NothingToLearn
from curator.records import Label, Origin, Sentence, Speech
from curator.scoring.extraction import is_judged
from curator.scoring.rouge import rouge_n
from curator.scoring.units import Unit, unit_words
from curator.text import rules

REVIEWER_WEIGHT = 5.0
"""How many automatic labels one by a reviewer is worth."""
_SHARPNESS = 2


@dataclass(frozen=True, slots=True)
class Examples:
    """An entry for each sentence of some speeches."""

    target: Floats
    """1 for a positive and 0 for a negative; `softened` gives values between."""
    weight: Floats
    """Zero for a sentence that is left out of training."""

    @classmethod
    def of(cls, speeches: Sequence[Speech]) -> Self:
        def weigh(sentence: Sentence) -> float:
            weight = REVIEWER_WEIGHT if sentence.origin is Origin.REVIEWER else 1.0
            return weight * is_judged(sentence)

        sentences = [sentence for speech in speeches for sentence in speech.sentences]
        target = np.array([sentence.label is Label.POSITIVE for sentence in sentences], float)
        examples = cls(target, np.array([weigh(sentence) for sentence in sentences]))
        if lacking := examples.lacking():
            raise NothingToLearn(
                f"No training sentence is labelled {lacking}, and the forests need both kinds. "
                "Import speeches with summaries, add a newsletter with `curator align`, "
                "or label some with `curator review`."
            )
        return examples

    def softened(self, speeches: Sequence[Speech]) -> Self:
        """Spread each speech's automatic positives over its sentences, by their ROUGE.

        Not where picks are reduced, since ROUGE F would penalise the words that reduction drops.
        """
        if rules(speeches[0].language).is_reduced:
            return self
        target, start = self.target.copy(), 0
        for speech in speeches:
            auto = [s for s in speech.sentences if s.origin is Origin.AUTO and is_judged(s)]
            rouge = np.array(_rouge_scores(auto, speech)) ** _SHARPNESS
            rows = [start + sentence.n - 1 for sentence in auto]
            if rouge.any():
                target[rows] = np.minimum(1, target[rows].sum() * rouge / rouge.sum())
            start += len(speech.sentences)
        return type(self)(target, self.weight)

    def only(self, rows: NDArray[np.bool_]) -> Self:
        """These rows as the only examples, with a mean weight of one."""
        weight = self.weight * rows
        return type(self)(self.target, weight * np.count_nonzero(weight) / (weight.sum() or 1))

    @property
    def positive(self) -> Floats:
        return self.weight * self.target

    @property
    def negative(self) -> Floats:
        return self.weight * (1 - self.target)

    def lacking(self) -> Label | None:
        """A class that has no example."""
        if not self.positive.any():
            return Label.POSITIVE
        return None if self.negative.any() else Label.NEGATIVE


def _rouge_scores(sentences: Sequence[Sentence], speech: Speech) -> list[float]:
    def stems(text: str) -> tuple[str, ...]:
        return unit_words(text, speech.language, Unit.STEM)

    wanted = [stems(reference) for reference in speech.references]
    candidates = (stems(sentence.text) for sentence in sentences) if wanted else ()
    return [fmean(rouge_n(c, w, 1).f + rouge_n(c, w, 2).f for w in wanted) for c in candidates]
