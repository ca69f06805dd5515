"""Training runs: making, listing and going back to them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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
    Split,
    fingerprint,
    silent,
    within,
)
from curator.reduction import DEFAULT_REDUCER
from curator.scoring.extraction import extraction, is_judged
from curator.store.database import Transaction
from curator.store.listing import Tally
from curator.store.runs import Run
from curator.summarising import reducer_fingerprint, train_reducer
from curator.workspace import held_out
from curator.workspace.context import Context
from curator.workspace.derived.learning import Savings
from curator.workspace.derived.relabelling import refit
from curator.workspace.reading import in_force
from curator.workspace.runs.model_files import Predictor, pack, reducer_from, seen_by, unpack
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import blob_keys, predictor_of, store_predictions

_RUNS_WITH_WEIGHTS = 10
"""Besides the active run and each model's latest."""


@dataclass(frozen=True, slots=True)
class TrainingSet:
    speeches: list[Speech]
    data: str
    leaked: tuple[str, ...]
    """Left out because their source is also in dev or test."""
    containers: tuple[str, ...]
    """Left out because they contain other speeches."""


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


def data_fingerprint(tallies: Sequence[Tally]) -> str:
    return fingerprint(sum(tally.digest for tally in tallies))


def training_set(tx: Transaction, as_filed: bool = False) -> TrainingSet:
    """The speeches that may train. `as_filed` keeps copies and containers, as the paper did."""
    entries = {entry.id: entry for entry in tx.listing.find()}
    leaks, bundles = held_out.leaked(tx), held_out.bundles(tx)
    speeches, leaked, containers, groups = [], [], [], set()
    # By id, so that the order of importing or merging has no say in the model.
    for speech in sorted(in_force(tx, Split.TRAIN), key=lambda speech: speech.id):
        entry, speech = entries[speech.id], held_out.without_own_output(speech)
        taught = speech.references or any(s.label or s.kept is not None for s in speech.sentences)
        if not (speech.sentences and taught):
            continue
        if speech.id in leaks:
            leaked.append(speech.id)
        elif speech.contains and not as_filed:
            containers.append(speech.id)
        elif as_filed or entry.subject not in groups:
            groups.add(entry.subject)
            shared = bundles[speech.id] != entry.source_key
            speeches.append(replace(speech, bundle=bundles[speech.id]) if shared else speech)
    return TrainingSet(
        speeches, data_fingerprint(tx.listing.tallies()), tuple(leaked), tuple(containers)
    )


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
    """Train on the labels in force, store the run and make it the active one."""
    model = model or models.DEFAULT_MODEL
    as_filed = models.MODELS[model].as_filed
    savings = refit(context, within(progress, 0, 0.05))
    progress("Reading", 0.05)
    with context.database.reading() as tx:
        data, previous = training_set(tx, as_filed), tx.runs.active()
        earlier = tx.runs.predictions(data.speeches)
        plain = training_set(tx) if as_filed else data
    options = {"embeddings": embeddings.absolute()} if embeddings else {}
    predictor, parameters = fit(model, data.speeches, seed, within(progress, 0.05, 0.6), options)
    reducer_key, reducer = reducer_weights(
        context, DEFAULT_REDUCER, plain.speeches, within(progress, 0.6, 0.9)
    )

    speeches = [s for s in data.speeches if s.language in predictor.model.languages]
    predictions = predictor.predict([speech.source for speech in speeches])
    score = extraction(speeches, [made.picks for made in predictions]).score
    judged = [s for speech in speeches for s in speech.sentences if is_judged(s)]
    run = Run(
        model,
        seed,
        data.data,
        reducer_key,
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
    with context.database.reading() as tx:
        seen = {key for id, key, _ in tx.listing.texts() if id in now}
    blobs = (pack(predictor.model, seen=seen), predictor.held_out_bytes(), reducer)
    with context.database.writing() as tx:
        run, ids = _store(tx, run, blobs), tx.listing.ids()
    store_predictions(context, predictor, ids, progress)
    return RetrainReport(run, previous, like_for_like, data.leaked, data.containers, savings)


def retrain_active(context: Context, progress: Progress = silent) -> RetrainReport:
    """Train as the active run was trained, or by the defaults if there is none."""
    with context.database.reading() as tx:
        run = tx.runs.active()
    if run:
        return retrain(context, run.model, run.seed, **options_of(run), progress=progress)
    return retrain(context, progress=progress)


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
        predictor, ids = predictor_of(tx, chosen), tx.listing.ids()
        tx.runs.activate(chosen.id)
    store_predictions(context, predictor, ids, progress)
    return chosen


def _adopt(context: Context, path: Path) -> Run:
    if not path.is_file():
        raise CuratorError(f"{path} is neither a run's number nor a file. See `curator runs`.")
    model, reducer = unpack(data := path.read_bytes(), str(path))
    reducer_from(DEFAULT_REDUCER, reducer)  # It may be unreadable.
    new = Run(
        model.name,
        *(0, "", f"reducer {sha256(reducer).hexdigest()}", 0, 0, 0, 0, 0.0, 0.0, 0.0, {}),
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
