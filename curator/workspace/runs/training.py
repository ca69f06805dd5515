"""Training runs: making, listing and going back to them."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from curator import models
from curator.records import (
    CuratorError,
    Label,
    Origin,
    Progress,
    Speech,
    silent,
    within,
)
from curator.reduction import DEFAULT_REDUCER
from curator.scoring.extraction import extraction, is_judged
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.runs import Run
from curator.summarising import reducer_fingerprint, train_reducer
from curator.workspace.context import Context
from curator.workspace.derived.learning import Savings
from curator.workspace.derived.relabelling import refit
from curator.workspace.runs.model_files import Predictor, pack, reducer_from, seen_by, unpack
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import blob_keys, finish_scoring, predictor_of, score_queue
from curator.workspace.runs.training_set import TrainingSet, data_fingerprint

_RUNS_WITH_WEIGHTS = 10
"""Besides the active run and each model's latest."""
_FOR_TWO_CORES = 40_000
"""Sentences. With fewer, starting a second process would cost more than it saves."""


@dataclass(frozen=True, slots=True)
class RetrainReport:
    run: Run
    previous: Run | None
    like_for_like: tuple[float, float] | None
    """The F of the previous run and of this one, on the same speeches and today's labels."""
    leaked: tuple[str, ...]
    containers: tuple[str, ...]
    savings: Savings | None = None
    """What the `learned` labeller would have saved, if any speeches are reviewed."""


def options_of(run: Run | None) -> dict[str, Path]:
    file = run.parameters.get("embeddings") if run else None
    return {"embeddings": Path(file)} if file else {}


def retrain(
    context: Context,
    model: str | None = None,
    seed: int = 0,
    *,
    embeddings: Path | None = None,
    progress: Progress = silent,
) -> RetrainReport:
    """Train on the labels in force, store the run, make it the active one and score with it."""
    report = _train(context, model or models.DEFAULT_MODEL, seed, embeddings, progress)
    finish_scoring(context, progress)
    return report


def retrain_ahead(
    context: Context, model: str | None, wanted: Filter, progress: Progress = silent
) -> RetrainReport:
    """For the screen, which scores the rest later. By default, as the active run was trained."""
    from curator import pool
    from curator.models.forests.growing import preload

    with context.database.reading() as tx:
        run = None if model else tx.runs.active()
        is_large = sum(tally.sentences for tally in tx.listing.tallies()) > _FOR_TWO_CORES
    model, seed = (run.model, run.seed) if run else (model or models.DEFAULT_MODEL, 0)
    with pool.sharing(preload, 1) if is_large else nullcontext():
        report = _train(context, model, seed, options_of(run).get("embeddings"), progress)
        score_queue(context, wanted)
    return report


def _train(
    context: Context, model: str, seed: int, embeddings: Path | None, progress: Progress
) -> RetrainReport:
    kind = models.MODELS[model]
    savings = refit(context, within(progress, 0, 0.05))
    progress("Reading", 0.05)
    with context.database.reading() as tx:
        data, previous = TrainingSet(tx, kind.as_filed), tx.runs.active()
        sample, for_reducer = data.sample(kind.most_sentences, seed), data.for_reducer()
        earlier, version = tx.runs.predictions(sample), data_fingerprint(tx.listing.tallies())
    options = {"embeddings": embeddings.absolute()} if embeddings else {}
    predictor, parameters = fit(model, sample, seed, within(progress, 0.05, 0.6), options)
    reducer_key, reducer = reducer_weights(
        context, DEFAULT_REDUCER, for_reducer, within(progress, 0.6, 0.9)
    )

    speeches = [s for s in sample if s.language in predictor.model.languages]
    predictions = predictor.predict([speech.source for speech in speeches])
    score = extraction(speeches, [made.picks for made in predictions]).score
    judged = [s for speech in speeches for s in speech.sentences if is_judged(s)]
    run = Run(
        model=model,
        seed=seed,
        data=version,
        reducer_key=reducer_key,
        speeches=len(speeches),
        sentences=len(judged),
        positives=sum(s.label is Label.POSITIVE for s in judged),
        reviewed=sum(s.origin is Origin.REVIEWER for s in judged),
        precision=score.precision,
        recall=score.recall,
        f=score.f,
        parameters=parameters | {name: str(value) for name, value in options.items()},
        languages=sorted(predictor.model.languages),
        reviewer=context.reviewer,
    )
    now = dict(zip((speech.id for speech in speeches), predictions, strict=True))
    like_for_like = None
    if previous and (both := [speech for speech in speeches if speech.id in earlier]):
        was, is_now = (extraction(both, [p[s.id].picks for s in both]) for p in (earlier, now))
        like_for_like = (was.score.f, is_now.score.f)
    seen = {data.source_keys[speech.id] for speech in (*speeches, *for_reducer)}
    blobs = (pack(predictor.model, seen=seen), predictor.out_of_fold_bytes(), reducer)
    with context.database.writing() as tx:
        run = _store(tx, run, blobs)
    return RetrainReport(run, previous, like_for_like, data.leaked, data.containers, savings)


def runs(context: Context) -> list[Run]:
    """Oldest first."""
    with context.database.reading() as tx:
        return tx.runs.all()


def run(context: Context, number: int | None = None) -> Run:
    """By its number, or the active one."""
    with context.database.reading() as tx:
        runs, active = tx.runs.all(), tx.runs.active()
    if active is None:
        raise CuratorError("No model has been trained yet. Run `curator retrain`.")
    if number is not None and not 1 <= number <= len(runs):
        raise CuratorError(f"There is no run {number}. `curator runs` lists them.")
    return active if number is None else runs[number - 1]


def use_run(
    context: Context, number: int | str | os.PathLike[str], progress: Progress = silent
) -> Run:
    """Make an earlier run the active one or, as a new run, an exported model's file."""
    is_number = isinstance(number, int) or (isinstance(number, str) and number.isdecimal())
    chosen = run(context, int(str(number))) if is_number else _adopt(context, Path(str(number)))
    with context.database.writing() as tx:
        predictor_of(tx, chosen, out_of_fold=False)  # Its weights may be gone.
        tx.runs.activate(chosen.id)
    finish_scoring(context, progress)
    return chosen


def _adopt(context: Context, path: Path) -> Run:
    if not path.is_file():
        raise CuratorError(f"{path} is neither a run's number nor a file. See `curator runs`.")
    model, reducer = unpack(data := path.read_bytes(), str(path))
    reducer_from(DEFAULT_REDUCER, reducer)  # It may be unreadable.
    new = Run(
        model=model.name,
        reducer_key=f"reducer {sha256(reducer).hexdigest()}",
        languages=sorted(model.languages),
        reviewer=context.reviewer,
        file=path.name,
    )
    with context.database.writing() as tx:
        return _store(tx, new, (pack(model, seen=seen_by(data)), b"[]", reducer))


def _store(tx: Transaction, new: Run, blobs: Sequence[bytes]) -> Run:
    """As the active run. Returns it with its number."""
    tx.runs.add(new)
    tx.runs.activate(new.id)
    for key, blob in zip(blob_keys(new), blobs, strict=True):
        tx.runs.put_blob(key, blob)
    runs = tx.runs.all()
    kept = [*runs[-_RUNS_WITH_WEIGHTS:], *{(r.model, r.file): r for r in runs}.values()]
    tx.runs.keep_blobs({key for each in kept for key in blob_keys(each)})
    return runs[-1]


def reducer_weights(
    context: Context, name: str, speeches: Sequence[Speech], progress: Progress
) -> tuple[str, bytes]:
    """Its key and weights. Label edits leave the key as it is, so they refit nothing."""
    key = f"reducer {reducer_fingerprint(name, speeches)}"
    with context.database.reading() as tx:
        weights = tx.runs.blob(key)
    if weights is None:
        parses = ParseCache(context.database, progress=within(progress, 0, 0.9))
        weights = train_reducer(name, speeches, parses, within(progress, 0.9, 1)).weights()
    return key, weights


def fit(
    model: str,
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress,
    options: Mapping[str, Any],
) -> tuple[Predictor, dict[str, Any]]:
    trained = models.train(model, speeches, seed, progress, **options)
    sources = [speech.source for speech in speeches]
    return Predictor.of(trained.model, sources, trained.held_out), dict(trained.parameters)
