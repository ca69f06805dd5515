"""What `--model` names: a stored system, a run, a model, or the file of a model or predictions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from curator import formats, models
from curator.formats import ReadOptions
from curator.records import (
    CuratorError,
    Label,
    Prediction,
    Progress,
    Speech,
    Split,
    Status,
    silent,
    within,
)
from curator.store.listing import Filter
from curator.store.statements import batches
from curator.store.systems import ACTIVE, PredictionRecord, Predictions, System, SystemKind
from curator.text.phrasing import listed
from curator.workspace import reading
from curator.workspace.context import Context
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.runs import training
from curator.workspace.runs.model_files import Predictor, seen_by, unpack
from curator.workspace.runs.predictions import blob_keys, predictor_of
from curator.workspace.runs.training_set import data_fingerprint, sample_for
from curator.workspace.systems.catalogue import weigh
from curator.workspace.systems.matching import Matcher, by_stored_id

ModelName = str | int | os.PathLike[str]

_FEWEST_APPROVED = 20
"""A reviewer's first few speeches would teach less than the built-in model knows."""


@dataclass(frozen=True, slots=True)
class Runnable:
    """A system that Curator can run on any text."""

    name: str
    predictor: Predictor
    reducer: bytes = b""
    """The weights of the default reducer that go with it, if there are any."""
    seen: frozenset[str] | None = frozenset()
    """The keys of the texts that it was trained on. None if it does not record them."""
    recipe: str = ""
    cross_validates: bool = True
    """Whether a training speech gets the prediction of a fold that did not see it."""

    def predict(self, speeches: Sequence[Speech], stored: bool = True) -> dict[str, Prediction]:
        """`stored` speeches are predicted out of sample."""
        sources = [speech.source for speech in speeches]
        made = (self.predictor if stored else self.predictor.model).predict(sources)
        return dict(zip((speech.id for speech in speeches), made, strict=True))


@dataclass(frozen=True, slots=True)
class Outside:
    """A system of which Curator has only the predictions: stored, or in a file."""

    name: str
    file: Path | None = None
    options: ReadOptions = field(default_factory=ReadOptions)


def resolve_model(
    context: Context,
    model: ModelName | None,
    progress: Progress = silent,
    current: bool = False,
    out_of_fold: bool = True,
) -> Runnable | Outside:
    """By default the active run or, with nothing to learn from, the built-in model.

    A model without a run, or with a stale one if it must be `current`, is trained but not stored.
    """
    name = "" if model is None else str(model)
    if not name and not _can_train(context):
        name = models.BUILT_IN_MODEL
    if name in models.MODELS.built_in or not name:
        return model_called(context, name, progress, current, out_of_fold)
    stored = {}
    if context.database.exists():
        with context.database.reading() as tx:
            stored = tx.systems.all()
    is_name = not isinstance(model, os.PathLike)
    if is_name and name in stored and stored[name].kind is not SystemKind.COMPUTED:
        return Outside(name)
    if is_name and (number := name.removeprefix("run ")).isdecimal() and len(number) < 10:
        return _of_run(context, training.run(context, int(number)).number, out_of_fold)
    if is_name and name in models.MODELS:
        return model_called(context, name, progress, current, out_of_fold)
    if os.path.isfile(name):  # noqa: PTH113 (Path's raises on a name that is too long)
        return _of_file(Path(name))
    if name in stored:  # Its file or plug-in is not on this machine.
        return Outside(name)
    raise CuratorError(
        f"{name} is neither a file, a run's number nor one of "
        f"{listed([*dict.fromkeys([*stored, *models.MODELS])], 40)}."
    )


def _can_train(context: Context) -> bool:
    if not context.database.exists():
        return False
    with context.database.reading() as tx:
        if tx.runs.active():
            return True
        found = tx.listing.find(Filter(split=Split.TRAIN, label=Label.POSITIVE))
    labelled = [entry for entry in found if entry.status is not Status.EXCLUDED]
    return len(labelled) >= _FEWEST_APPROVED or any(e.referenced or not e.worker for e in labelled)


def model_called(
    context: Context, name: str, progress: Progress, current: bool = False, out_of_fold: bool = True
) -> Runnable:
    if name and not models.MODELS[name].train:
        return Runnable(name, Predictor(models.load(name, {})), recipe=name)
    with context.database.reading() as tx:
        run = tx.runs.active()
        if run and run.file and not name:
            return _of_run(context, run.number, out_of_fold, run.file)
        name = name or (run.model if run else models.DEFAULT_MODEL)
        if run and (run.model != name or run.file):
            run = {each.model: each for each in tx.runs.all() if not each.file}.get(name)
        data = data_fingerprint(tx.listing.tallies()) if current or not run else run.data
        if run and run.data == data:
            return _of_run(context, run.number, out_of_fold, name)
        seed = run.seed if run else 0
        speeches = sample_for(tx, name, seed)
    predictor, _ = training.fit(name, speeches, seed, progress, training.options_of(run))
    return Runnable(name, predictor, recipe=data)


def _of_run(context: Context, number: int, out_of_fold: bool, name: str = "") -> Runnable:
    with context.database.reading() as tx:
        run = tx.runs.all()[number - 1]
        predictor, reducer = predictor_of(tx, run, out_of_fold), tx.runs.blob(run.reducer_key)
        seen = seen_by(tx.runs.blob(blob_keys(run)[0]) or b"") if out_of_fold else None
    return Runnable(name or f"run {number}", predictor, reducer or b"", seen, run.id, not run.file)


def _of_file(path: Path) -> Runnable | Outside:
    if formats.holds_records(path):
        return Outside(path.name, path)
    loaded, reducer = unpack(data := path.read_bytes(), str(path))
    return Runnable(
        path.name,
        Predictor(loaded),
        reducer,
        seen_by(data),
        sha256(data).hexdigest(),
        cross_validates=False,
    )


def predicted_by(
    context: Context, system: Runnable | Outside, speeches: Sequence[Speech], stored: bool = True
) -> Predictions:
    if isinstance(system, Runnable):
        return Predictions(system.predict(speeches, stored))
    if not stored:
        raise CuratorError(
            f"{system.name} has predictions for stored speeches only, and cannot read a new text. "
            "Give --split, or another --model."
        )
    with context.database.reading() as tx:
        if system.file is None:
            return tx.systems.predictions(system.name, speeches)
        ids, labeller = tx.speeches.ids(), labeller_in(tx)
    given, _ = formats.read_predictions(system.file, system.options)
    by_id, _ = by_stored_id(given, ids)
    pairs = [(s, by_id[s.id]) for s in speeches if s.id in by_id and s.sentences]
    made = Matcher(given, labeller).each(pairs)
    return Predictions(made, {s.id for s, _ in pairs if s.id not in made})


def use_system(context: Context, model: ModelName | None, progress: Progress = silent) -> str:
    """The name under which the screen finds a system. What is not stored yet is worked out."""
    if model in (None, ACTIVE):
        return ACTIVE
    system = resolve_model(context, model, within(progress, 0, 0.5))
    name, recipe = system.name, system.recipe if isinstance(system, Runnable) else ""
    with context.database.reading() as tx:
        run, earlier = tx.runs.active(), tx.systems.all(removed=True).get(name)
        if run and run.id == recipe:
            return ACTIVE
        if isinstance(system, Outside) and system.file is None:
            return name
        if earlier and earlier.revisions and earlier.kind is not SystemKind.COMPUTED:
            raise CuratorError(f"Another system is called {name}. Rename the file.")
        speeches = reading.in_force(tx, Split.TRAIN)
        had = tx.systems.ids(name)
        same = bool(recipe and earlier and earlier.recipe == recipe)
        known = tx.systems.predictions(name, speeches if same else []).current
    speeches = [s for s in speeches if s.sentences and s.id not in known]
    if isinstance(system, Runnable):
        speeches = [s for s in speeches if s.language in system.predictor.model.languages]
    if known and not speeches:
        return name
    progress("Scoring", 0.5)
    if not (made := predicted_by(context, system, speeches).current):
        raise CuratorError(f"{name} has no prediction for a training speech. Choose another.")
    new = System(name, SystemKind.COMPUTED, name, recipe).after(earlier, afresh=not same)
    for batch in batches(s for s in speeches if s.id in made):
        records = [PredictionRecord.of(speech, made[speech.id]) for speech in batch]
        with context.database.writing(announce=False) as tx:
            tx.systems.save(new)
            tx.systems.put_predictions(records, name, new.revisions[-1])
    weigh(context, name, had, within(progress, 0.8, 1))
    return name
