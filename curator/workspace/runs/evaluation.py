"""Scoring models, or someone else's summaries, against the references."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from curator.formats import ReadOptions
from curator.records import CuratorError, Progress, Speech, Split, silent, within
from curator.store.database import Transaction
from curator.workspace import reading
from curator.workspace.context import Context, split_of
from curator.workspace.files import read_all, speeches_in
from curator.workspace.held_out import paired_with, without_own_output
from curator.workspace.runs import summarising
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.resolving import (
    ModelName,
    Outside,
    Runnable,
    model_called,
    predicted_by,
    resolve_model,
)
from curator.workspace.runs.training_set import TrainingSet

if TYPE_CHECKING:
    from curator.summarising.evaluation.paper_tables import Reproduction
    from curator.summarising.evaluation.report import Report

_SUMMARIES_ALONE = ReadOptions(
    mapping=dict.fromkeys(("scores", "sentences", "picked", "label", "text"), "")
)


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
    models: Sequence[ModelName] = (),
    *,
    reducer: str | None = None,
    split: Split | str | None = None,
    summaries: Sequence[str | os.PathLike[str]] = (),
    max_sentences: int | None = None,
    priorsum_selection: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """On the test split or, without one, by cross-validation on train.

    It scores any systems, and files of `summaries` alone; given neither, the active model.
    """
    from curator.summarising.evaluation.systems import Contender, evaluate

    with context.database.reading() as tx:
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
    named: list[Outside | ModelName | None] = [
        Outside(Path(path).name, Path(path), _SUMMARIES_ALONE) for path in summaries
    ]
    named += dict.fromkeys([models] if isinstance(models, str) else models)
    style, systems = (
        summarising.Style(reducer, max_sentences, priorsum_selection),
        list[Contender](),
    )
    for turn, each in enumerate(named := named or [None]):
        part = within(progress, 0.9 * turn / len(named), 0.9 * (turn + 1) / len(named))
        system = (
            each
            if isinstance(each, Outside)
            else resolve_model(context, each, within(part, 0, 0.3), current=True)
        )
        found = predicted_by(context, system, speeches)
        if not found.current:
            raise CuratorError(
                f"{system.name} has no prediction for the {scored} speeches as they are now, such "
                f"as {speeches[0].id}. Give it some under those ids, or choose another --split."
            )
        made = summarising.summarised(context, system, speeches, found.current, style, True, part)
        taken = any(other.name == system.name for other in systems)
        systems.append(
            Contender(
                f"{system.name} ({turn + 1})" if taken else system.name,
                {m.speech.id: m.summary.text for m in made},
                {m.speech.id: m.prediction.picks for m in made},
                frozenset(found.stale),
                _may_have_seen(context, system, [m.speech for m in made]),
            )
        )
    part = within(progress, 0.9, 1)
    report = evaluate(
        speeches, systems, labeller=labeller, max_sentences=max_sentences, progress=part
    )
    return Evaluation(scored, report)


def _may_have_seen(
    context: Context, system: Runnable | Outside, speeches: Sequence[Speech]
) -> frozenset[str]:
    """Those that share text with what it was trained on or, if that is unknown, with train."""
    seen = system.seen if isinstance(system, Runnable) else None
    if isinstance(system, Runnable) and system.cross_validates:
        speeches = [speech for speech in speeches if speech.split is not Split.TRAIN]
    with context.database.reading() as tx:
        places = tx.listing.texts()
        if seen is None:
            before = tx.systems.ids(system.name, made_in_train=True)
            seen = frozenset(key for id, key, at in places if at is Split.TRAIN or id in before)
        seen |= paired_with(seen, tx.speeches.containments())
    return frozenset(id for id, key, _ in places if key in seen) & {s.id for s in speeches}


def priors(context: Context, progress: Progress = silent) -> list[Prior]:
    """Every training sentence by PriorSum's out-of-sample score without context, best first."""
    predictor = model_called(context, "priorsum", progress).predictor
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
    speeches = TrainingSet(tx).speeches() if split is Split.TRAIN else reading.in_force(tx, split)
    found: dict[str, Speech] = {}
    for speech in map(without_own_output, speeches):
        if speech.sentences and (speech.references or any(s.label for s in speech.sentences)):
            found.setdefault(speech.group, speech)
    return list(found.values())
