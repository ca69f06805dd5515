"""What the regression models learn: each sentence's ROUGE, overruled by reviewers' labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats, Ints
from curator.records import Label, Origin, Speech
from curator.scoring.rouge import rouge_n
from curator.text import rules
from curator.text.topics import strip_topics

Rater = Callable[[Speech], list[float]]
"""How well each sentence of a speech matches its references."""


def rouge_2(speech: Speech) -> list[float]:
    """ROUGE-2 F without stop words, averaged over the references (Cao et al. 2015, section 2.1)."""
    words = rules(speech.language).words

    def content(text: str) -> list[str]:
        return [word.lemma for word in words(text) if word.content]

    references = [content(strip_topics(reference)) for reference in speech.references]
    return [
        fmean(rouge_n(candidate, reference, 2).f for reference in references)
        for candidate in (content(sentence.text) for sentence in speech.sentences)
    ]


@dataclass(frozen=True, slots=True)
class Saliency:
    """A value for each sentence of some speeches, end to end."""

    values: Floats
    """NaN for a sentence left out of training; infinite for a positive with no ROUGE to take."""
    positive: NDArray[np.bool_]

    @classmethod
    def of(cls, speeches: Sequence[Speech], rater: Rater) -> Self:
        values = [value for speech in speeches for value in _values(speech, rater)]
        positive = [s.label is Label.POSITIVE for speech in speeches for s in speech.sentences]
        return cls(np.array(values), np.array(positive))

    def targets(self, rows: Ints) -> Floats:
        """For these examples. A positive without a rating takes the mean of those that have one."""
        values = self.values[rows]
        rated = values[self.positive[rows] & np.isfinite(values)]
        return np.where(np.isinf(values), rated.mean() if rated.any() else 1.0, values)


def _values(speech: Speech, rater: Rater) -> list[float]:
    values = rater(speech) if speech.references else [np.nan] * len(speech.sentences)
    highest = max(values) if max(values) > 0 else np.inf
    for index, sentence in enumerate(speech.sentences):
        changed = sentence.origin is Origin.REVIEWER and sentence.label != sentence.auto_label
        if sentence.disputed or sentence.label is Label.REDUNDANT:
            values[index] = np.nan
        elif sentence.label and (changed or not speech.references):
            values[index] = highest if sentence.label is Label.POSITIVE else 0.0
    return values
