"""From a speech's evidence and the weights to its marks."""

from dataclasses import replace

import numpy as np

from curator.labelling.coverage import repetitions
from curator.labelling.doubt import LEAST_CHANCE
from curator.labelling.holders import Holders
from curator.labelling.learned import regression
from curator.labelling.learned.evidence import Evidence, Floats
from curator.labelling.learned.weights import Weights
from curator.labelling.terms import Term
from curator.records import CuratorError, Label, Labelling, Mark

_POSITIVE = 0.36  # F is highest with the line near half of F, not at one half (Lipton et al. 2014).
_PARAPHRASE, _WORTH_A_LOOK = 0.15, 0.2  # So much evidence of one earns at least this chance.
_DIGITS = 4

_NEGATIVE = Mark(Label.NEGATIVE)


def decide(evidence: Evidence, weights: Weights) -> Labelling:
    own = weights.languages.get(evidence.speech.language)
    if own is None or not evidence.features:
        return _with_chances(evidence.covered, np.array(evidence.covered.chances), evidence)
    if weights.encoder != evidence.encoder:
        raise CuratorError(
            f"The learned labeller was fitted with {weights.encoder or 'no encoder'}, but is used "
            f"with {evidence.encoder or 'no encoder'}. Fit it again."
        )
    chances = regression.chances(evidence, own.coefficients).round(_DIGITS)
    chosen = np.flatnonzero(chances >= _POSITIVE).tolist()
    if not chosen and chances.max() >= LEAST_CHANCE:
        chosen = [int(chances.argmax())]
    return _with_chances(_marked(evidence, chosen, own.marks_repeats), chances, evidence)


def _with_chances(labelling: Labelling, chances: Floats, evidence: Evidence) -> Labelling:
    """A likely paraphrase is worth a look even if no review so far has shown one."""
    least = np.where(evidence.paraphrase >= _PARAPHRASE, _WORTH_A_LOOK, 0)
    return replace(labelling, chances=tuple(np.maximum(chances, least).tolist()))


def _marked(evidence: Evidence, chosen: list[int], marks_repeats: bool) -> Labelling:
    covered, sentences = evidence.covered, evidence.sentences
    if marks_repeats and chosen == np.flatnonzero(evidence.features["chosen"]).tolist():
        return covered
    wanted = [term for topic in evidence.topics for term in topic.telling]
    holders = Holders(sentences[i] for i in chosen)
    marks = [_NEGATIVE] * len(sentences)
    if marks_repeats:
        given: dict[int, list[Term]] = {i: [] for i in chosen}
        for term in wanted:
            for k in holders[term]:
                given[chosen[k]].append(term)
        for i, repeated in repetitions(sentences, given):
            marks[i] = Mark(Label.REDUNDANT, of=repeated + 1)
    for i in chosen:
        kept = covered.marks[i].label is Label.POSITIVE
        marks[i] = covered.marks[i] if kept else Mark(Label.POSITIVE, topics=_served(evidence, i))
    return Labelling(tuple(marks), covered.chances, holders.missing(wanted))


def _served(evidence: Evidence, i: int) -> tuple[int, ...]:
    """The topic that fits a sentence and its neighbours best: a lead-in may share no word."""
    affinity = evidence.affinity
    fit = affinity[:, i] + affinity[:, max(i - 1, 0) : i + 2].mean(axis=1)
    number = evidence.topics[int(fit.argmax())].topic
    return () if number is None else (number,)
