"""Tables 1, 4 and 5 of Ogawa et al. (2019), from the task's training and test speeches."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from statistics import pstdev

import numpy as np

from curator.labelling import label_unchecked
from curator.models.common.sentence_selection import by_score, per_source
from curator.models.common.tree_arrays import RATIOS
from curator.models.forests import nagoy
from curator.models.forests.examples import Examples
from curator.records import (
    CuratorError,
    Label,
    Language,
    Origin,
    Prediction,
    Progress,
    Sentence,
    Speech,
    silent,
)
from curator.reduction import Parses
from curator.scoring.extraction import extraction
from curator.scoring.rouge import Measure
from curator.scoring.score import Score
from curator.scoring.summaries import score_summary
from curator.scoring.units import Unit
from curator.summarising.reducer_training import train_reducer
from curator.summarising.summaries import summarise
from curator.text import rules
from curator.text.reading import as_read

SEEDS = (0, 1, 2, 3, 4)
PROPOSED = "proposed"
FORESTS = (*(f"×{ratio}" for ratio in RATIOS), "all")
"""The undersampled forests, and the one on all the data."""
_TABLE_1_IDS = ("00111", "00106", "00019", "00023", "00092")

Picks = Sequence[tuple[int, ...]]


class Condition(StrEnum):
    """The rows of Table 5: the training speeches, then all or some of the test speeches."""

    CLOSED = "closed"
    ALL = "all"
    SINGLE = "single"
    MULTI = "multi"


@dataclass(frozen=True, slots=True)
class OverSeeds:
    mean: Score
    deviation: Score
    """The standard deviation of each figure."""


@dataclass(frozen=True, slots=True)
class Extracted:
    """A row of Table 1."""

    id: str
    counts: Mapping[str, float]
    """For each of `FORESTS`, how many sentences it extracts, as a mean over the seeds."""
    sentences: int


@dataclass(frozen=True, slots=True)
class Reproduction:
    seeds: tuple[int, ...]
    training_speeches: int
    test_speeches: int
    sentences: int
    positives: int
    words: int
    """How many nouns are features."""
    table_1: tuple[Extracted, ...]
    """The paper's five speeches or, in other data, the first five."""
    nothing_extracted: Mapping[str, float]
    """For each of `FORESTS`, the mean number of test speeches from which it extracts nothing."""
    table_4: Mapping[Unit, Mapping[Measure, OverSeeds]]
    table_5: Mapping[Condition, Mapping[str, OverSeeds]]
    """For `PROPOSED` and each of `FORESTS`. A condition without speeches is left out."""


@dataclass(frozen=True, slots=True)
class _SeedResults:
    """One seed's results, for the training speeches and then the test speeches."""

    words: int
    predictions: Sequence[Prediction]
    picks: Mapping[str, Picks]
    counts: Mapping[str, Sequence[int]]


def reproduce(
    training: Sequence[Speech],
    test: Sequence[Speech],
    parses: Parses,
    seeds: Sequence[int] = SEEDS,
    progress: Progress = silent,
) -> Reproduction:
    """Label with `overlap`, train on the speeches as they are, and measure as the paper did."""
    if not seeds:
        raise CuratorError("There is no seed to run with. Give one or more.")
    progress("Labelling", 0.0)
    training, test = _labelled(training, "training"), _labelled(test, "test")
    runs = []
    for turn, seed in enumerate(seeds):
        progress(f"Growing the forests of seed {seed}", 0.05 + 0.65 * turn / len(seeds))
        runs.append(_run(training, test, seed))
    sentences = [sentence for speech in training for sentence in speech.sentences]
    tested = slice(len(training), None)
    counts = {name: np.array([run.counts[name][tested] for run in runs]) for name in FORESTS}
    rows = [
        Extracted(
            s.id, {name: float(counts[name][:, n].mean()) for name in FORESTS}, len(s.sentences)
        )
        for n, s in enumerate(test)
    ]
    named = [row for ending in _TABLE_1_IDS for row in rows if row.id.endswith(ending)]
    return Reproduction(
        seeds=tuple(seeds),
        training_speeches=len(training),
        test_speeches=len(test),
        sentences=len(sentences),
        positives=sum(sentence.label is Label.POSITIVE for sentence in sentences),
        words=runs[0].words,
        table_1=tuple(named or rows[: len(_TABLE_1_IDS)]),
        nothing_extracted={name: float((counts[name] == 0).sum() / len(runs)) for name in FORESTS},
        table_4=_table_4(training, test, [r.predictions[tested] for r in runs], parses, progress),
        table_5=_table_5(training, test, runs),
    )


def _labelled(speeches: Sequence[Speech], split: str) -> list[Speech]:
    labelled = []
    for speech in filter(lambda speech: speech.sentences, speeches):
        if not rules(speech.language).is_reduced or not speech.references:
            raise CuratorError(
                f"{speech.place or speech.id}: the paper needs Japanese speeches with summaries. "
                "Of the task's test files, give those with GS in their name."
            )
        marks = zip(speech.sentences, label_unchecked(speech, "overlap").marks, strict=True)
        sentences = tuple(
            Sentence(s.n, s.start, s.end, s.text, mark.label, origin=Origin.AUTO)
            for s, mark in marks
        )
        labelled.append(replace(speech, sentences=sentences))
    if not labelled:
        raise CuratorError(f"There is no {split} speech with sentences. Give the task's files.")
    return labelled


def _run(training: Sequence[Speech], test: Sequence[Speech], seed: int) -> _SeedResults:
    from sklearn.ensemble import RandomForestClassifier

    model = nagoy.grow(training, seed, nagoy.TREES)
    # The task told multi-topic speeches from the rest in its test data only.
    sources = [replace(speech.source, multi_topic=False) for speech in training]
    sources += [speech.source for speech in test]
    x = model.vocabulary.sparse_features(sources)
    targets = Examples.of(training).target
    whole = RandomForestClassifier(nagoy.TREES, n_jobs=-1, random_state=seed)
    whole.fit(x[: len(targets)], targets)
    votes = model.votes(sources)
    predictions = model.decide(sources, votes)
    picks: dict[str, Picks] = {PROPOSED: [prediction.picks for prediction in predictions]}
    counts = {}
    # Threads would add the trees' votes in any order, which could break ties differently.
    columns = [*votes.T, whole.set_params(n_jobs=1).predict_proba(x)[:, 1]]
    for name, column in zip(FORESTS, columns, strict=True):
        parts = [(source, column[rows]) for source, rows in per_source(sources)]
        picks[name] = [by_score(source, own.tolist()) for source, own in parts]
        counts[name] = [int((own > nagoy.MAJORITY).sum()) for _, own in parts]
    return _SeedResults(len(model.vocabulary.columns), predictions, picks, counts)


def _table_4(
    training: Sequence[Speech],
    test: Sequence[Speech],
    predicted: Sequence[Sequence[Prediction]],
    parses: Parses,
    progress: Progress,
) -> dict[Unit, dict[Measure, OverSeeds]]:
    progress("Parsing", 0.7)
    reducer = train_reducer("nagoy", training, parses)
    runs = [list(zip((speech.source for speech in test), run, strict=True)) for run in predicted]
    picked = (source.sentences[n - 1] for run in runs for source, made in run for n in made.picks)
    texts = sorted({as_read(text, Language.JAPANESE) for text in picked})
    parsed = dict(zip(texts, parses(texts), strict=True))
    progress("Scoring the summaries", 0.9)
    summaries = [
        [summarise(*pair, reducer, lambda asked: [parsed[t] for t in asked]).text for pair in run]
        for run in runs
    ]

    def mean(run: Sequence[str], measure: Measure, unit: Unit) -> Score:
        pairs = zip(run, test, strict=True)
        return Score.mean([score_summary(text, speech, measure, unit) for text, speech in pairs])

    return {
        unit: {m: _over_seeds([mean(run, m, unit) for run in summaries]) for m in Measure}
        for unit in Unit
    }


def _table_5(
    training: Sequence[Speech], test: Sequence[Speech], runs: Sequence[_SeedResults]
) -> dict[Condition, dict[str, OverSeeds]]:
    speeches = [*training, *test]
    tested = range(len(training), len(speeches))
    conditions: dict[Condition, Sequence[int]] = {
        Condition.CLOSED: range(len(training)),
        Condition.ALL: tested,
        Condition.SINGLE: [n for n in tested if not speeches[n].multi_topic],
        Condition.MULTI: [n for n in tested if speeches[n].multi_topic],
    }

    def score(picks: Picks, places: Sequence[int]) -> Score:
        return extraction((speeches[n] for n in places), (picks[n] for n in places)).score

    return {
        condition: {
            name: _over_seeds([score(run.picks[name], places) for run in runs])
            for name in (PROPOSED, *FORESTS)
        }
        for condition, places in conditions.items()
        if places
    }


def _over_seeds(scores: Sequence[Score]) -> OverSeeds:
    figures = zip(*map(astuple, scores), strict=True)
    return OverSeeds(Score.mean(scores), Score(*map(pstdev, figures)))
