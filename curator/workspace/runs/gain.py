"""Whether reviewing has made the model better, judged by reviewers' labels alone."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from curator import models
from curator.labelling import label_unchecked
from curator.records import Origin, Progress, Sentence, Speech, Split, silent, within
from curator.scoring.extraction import extraction
from curator.scoring.intervals import Estimate, paired_difference
from curator.store.runs import Run
from curator.workspace.context import Context
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.derived.learning import read_by_reviewers
from curator.workspace.reading import with_questions
from curator.workspace.runs.training import options_of
from curator.workspace.runs.training_set import TrainingSet

if TYPE_CHECKING:
    from curator.models.multilingual import Multilingual

FEWEST = 20
"""Reviewed speeches in dev and test, below which an interval is too wide to tell anything."""


@dataclass(frozen=True, slots=True)
class ReviewGain:
    """Extraction F of one model, trained twice. The figures are None if there are too few."""

    judged: int
    """The speeches of dev and test that were read and accepted."""
    without: float | None = None
    """Trained on the labels as they were before any review."""
    reviewed: float | None = None
    """Trained on the labels in force."""
    gain: Estimate | None = None
    """Their difference, with a paired 95% interval."""


def review_gain(context: Context, progress: Progress = silent) -> ReviewGain:
    """Train as the active run was, with and without the reviews. Nothing is stored."""
    with context.database.reading() as tx:
        held = [s for split in (Split.DEV, Split.TEST) for s in read_by_reviewers(tx, split)]
        if len(held) < FEWEST:
            return ReviewGain(len(held))
        held, run, labeller = with_questions(tx, held), tx.runs.active(), labeller_in(tx).name
        model, seed = (run.model, run.seed) if run else (models.DEFAULT_MODEL, 0)
        kind = models.MODELS[model]
        data = TrainingSet(tx, kind.as_filed)
        after = data.sample(kind.most_sentences, seed)
        # Favouring corrected speeches would fill the other sample with wrong auto labels.
        drawn = data.sample(kind.most_sentences, seed, reviews_first=False)
    before = [_unreviewed(speech, labeller) for speech in drawn]
    before = [speech for speech in before if any(s.label for s in speech.sentences)]
    trained = [
        _trained(model, speeches, seed, within(progress, at, at + 0.5), run)
        for at, speeches in ((0.0, before), (0.5, after))
    ]
    held = [s for s in held if all(s.language in each.languages for each in trained)]
    if len(held) < FEWEST:
        return ReviewGain(len(held))
    sources = [speech.source for speech in held]
    without, reviewed = ([made.picks for made in each.predict(sources)] for each in trained)
    counts = [
        [extraction([speech], [picks]) for picks in pair]
        for speech, *pair in zip(held, reviewed, without, strict=True)
    ]
    hits = [[2 * each.hits for each in pair] for pair in counts]
    sizes = [[each.positive + each.picked for each in pair] for pair in counts]
    was, now = (extraction(held, picks).score.f for picks in (without, reviewed))
    return ReviewGain(len(held), was, now, paired_difference(hits, seed, sizes))


def _trained(
    model: str, speeches: list[Speech], seed: int, progress: Progress, run: Run | None
) -> "Multilingual":
    """With nothing to learn from, as with minutes alone, the drafts are the built-in model's."""
    from curator.models.interface import NothingToLearn

    try:
        return models.train(model, speeches, seed, progress, **options_of(run)).model
    except NothingToLearn:
        return models.load(models.BUILT_IN_MODEL, {})


def _unreviewed(speech: Speech, labeller: str) -> Speech:
    """Without its weights, which the reviews made, `learned` labels as `coverage` does."""
    marks = label_unchecked(speech, labeller).marks if speech.references else ()
    sentences = []
    for s in speech.sentences:
        if s.origin is not Origin.IMPORTED:
            m = marks[s.n - 1] if marks else None
            label = (m.label, m.of, m.topics, Origin.AUTO) if m else (None, None, (), None)
            s = Sentence(s.n, s.start, s.end, s.text, *label)
        sentences.append(s)
    return replace(speech, sentences=tuple(sentences))
