"""Scoring models, or someone else's summaries, against the references."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from curator import formats
from curator.models import DEFAULT_MODEL
from curator.records import CuratorError, Progress, Speech, Split, silent, within
from curator.store.database import Transaction
from curator.workspace import reading
from curator.workspace.context import Context, split_of
from curator.workspace.files import read_all, speeches_in
from curator.workspace.held_out import without_own_output
from curator.workspace.runs import summarising
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.training import training_set

if TYPE_CHECKING:
    from curator.summarising.evaluation.paper_tables import Reproduction
    from curator.summarising.evaluation.report import Report


@dataclass(frozen=True, slots=True)
class Evaluation:
    split: Split
    """`train` means cross-validation."""
    report: Report


@dataclass(frozen=True, slots=True)
class Prior:
    score: float
    id: str
    n: int
    text: str


def evaluate(
    context: Context,
    models: Sequence[str] = (),
    *,
    reducer: str | None = None,
    split: Split | str | None = None,
    summaries: Sequence[str | os.PathLike[str]] = (),
    max_sentences: int | None = None,
    priorsum_selection: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """On the test split or, without one, by cross-validation on train.

    It scores the named models and the files of `summaries`; given neither, the active model.
    """
    from curator.summarising.evaluation.systems import System, evaluate

    systems = [System(Path(p).name, formats.read_summaries(Path(p))) for p in summaries]
    with context.database.reading() as tx:
        run = tx.runs.active()
        scored = split_of(split or Split.TEST)
        speeches = _scorable(tx, scored)
        if not speeches and not split:
            scored, speeches = Split.TRAIN, _scorable(tx, Split.TRAIN)
        labeller = " and ".join(tx.listing.labellers(s.id for s in speeches if s.references))
    if not speeches:
        raise CuratorError(
            f"No {scored} speech has a reference or labels to score against. "
            "A model's own unedited drafts do not count."
        )
    names = models or ([] if systems else [run.model if run else DEFAULT_MODEL])
    for turn, name in enumerate(dict.fromkeys(names)):
        part = within(progress, 0.9 * turn / len(names), 0.9 * (turn + 1) / len(names))
        made = summarising.summaries(
            context,
            speeches,
            model=name,
            reducer=reducer,
            max_sentences=max_sentences,
            priorsum_selection=priorsum_selection,
            current=True,
            progress=part,
        )
        systems.append(
            System.of(name, speeches, [m.prediction for m in made], [m.summary for m in made])
        )
    part = within(progress, 0.9, 1)
    report = evaluate(
        speeches, systems, labeller=labeller, max_sentences=max_sentences, progress=part
    )
    return Evaluation(scored, report)


def priors(context: Context, progress: Progress = silent) -> list[Prior]:
    """Every training sentence by PriorSum's out-of-sample score without context, best first."""
    predictor, _ = summarising.named_predictor(context, "priorsum", progress)
    speeches = [
        s for s in reading.speeches(context, Split.TRAIN) if s.language in predictor.model.languages
    ]
    found: dict[str, Prior] = {}
    for speech, made in zip(speeches, predictor.predict([s.source for s in speeches]), strict=True):
        # A speech whose fold held every example has no prior out of sample.
        for s, score in zip(speech.sentences, made.priors, strict=False):
            found.setdefault(s.text, Prior(score, speech.id, s.n, s.text))
    if not found:
        raise CuratorError("There are too few speeches to rank. Import more with summaries.")
    return sorted(found.values(), key=lambda prior: -prior.score)


def reproduce(
    context: Context, paths: Sequence[Path], seeds: int = 5, progress: Progress = silent
) -> Reproduction:
    """Ogawa et al.'s experiments on NTCIR files as they are. Nothing is stored."""
    from curator.summarising.evaluation.paper_tables import reproduce

    speeches = speeches_in(read_all(paths, None))
    training, test = (
        [s for s in speeches if s.split is split] for split in (Split.TRAIN, Split.TEST)
    )
    parses = ParseCache(context.database if context.database.exists() else None, keep=False)
    return reproduce(training, test, parses, range(seeds), progress)


def _scorable(tx: Transaction, split: Split) -> list[Speech]:
    """One of each group."""
    speeches = training_set(tx).speeches if split is Split.TRAIN else reading.in_force(tx, split)
    found: dict[str, Speech] = {}
    for speech in map(without_own_output, speeches):
        if speech.sentences and (speech.references or any(s.label for s in speech.sentences)):
            found.setdefault(speech.group, speech)
    return list(found.values())
