"""ROUGE for texts, with several references and a limit."""

from collections.abc import Sequence
from enum import StrEnum

from curator.records import Language, Speech
from curator.scoring.rouge import Measure, Words, rouge
from curator.scoring.score import Score
from curator.scoring.units import Unit, headline_unit, unit_words
from curator.text import rules


class Pooling(StrEnum):
    """How the scores against several references become one."""

    BEST = "best"
    MEAN = "mean"


def pooling_of(speech: Speech) -> Pooling:
    """A cluster's references each tell a part of it; those of one document are alternatives."""
    return Pooling.MEAN if speech.documents else Pooling.BEST


def score_words(
    candidate: Words,
    references: Sequence[Words],
    language: Language,
    measure: Measure = Measure.ROUGE_1,
    pooling: Pooling = Pooling.BEST,
) -> Score:
    """Zero without a reference.

    As in SciTLDR's evaluation, ROUGE-1 F picks the best reference for every measure. Picking one
    for each measure would raise ROUGE-2 by about a point.
    """
    if not references:
        return Score()
    end = rules(language).rouge_reads
    candidate, references = candidate[:end], [reference[:end] for reference in references]
    if len(references) == 1:
        return rouge(candidate, references[0], measure)
    if pooling is Pooling.MEAN:
        return Score.mean([rouge(candidate, reference, measure) for reference in references])
    best = max(references, key=lambda reference: rouge(candidate, reference).f)
    return rouge(candidate, best, measure)


def score_text(
    text: str,
    speech: Speech,
    measure: Measure = Measure.ROUGE_1,
    unit: Unit | None = None,
    pooling: Pooling | None = None,
) -> Score:
    """Score a text of any length against a speech's references, by default in the headline unit."""
    language = speech.language
    unit = unit or headline_unit(language)
    references = [unit_words(reference, language, unit) for reference in speech.references]
    candidate = unit_words(text, language, unit)
    return score_words(candidate, references, language, measure, pooling or pooling_of(speech))


def is_over_long(text: str, speech: Speech) -> bool:
    return rules(speech.language).length(text) > speech.limit


def score_summary(
    text: str, speech: Speech, measure: Measure = Measure.ROUGE_1, unit: Unit | None = None
) -> Score:
    """As `score_text`, but zero for a summary that is over the speech's limit."""
    return Score() if is_over_long(text, speech) else score_text(text, speech, measure, unit)
