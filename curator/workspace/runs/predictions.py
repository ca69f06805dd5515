"""The active run's predictions, stored for each speech so that the screen never waits for them."""

from collections.abc import Sequence

from curator import models
from curator.records import CuratorError, Prediction, Progress, Speech, Split, silent, within
from curator.reduction import DEFAULT_REDUCER, Reducer
from curator.store.database import Transaction
from curator.store.recent import Recent
from curator.store.runs import Run
from curator.store.systems import ACTIVE, Predictions
from curator.workspace.context import Context
from curator.workspace.derived.requeue import requeue
from curator.workspace.reading import with_questions
from curator.workspace.runs.model_files import Predictor, held_out_from, reducer_from, unpack

_reducers: Recent[Reducer] = Recent(1)  # Reading one takes megabytes from the database.


def blob_keys(run: Run) -> tuple[str, str, str]:
    return f"model {run.id}", f"held-out {run.id}", run.reducer_key


def predictor_of(tx: Transaction, run: Run, held_out: bool = True) -> Predictor:
    model_key, held_out_key, _ = blob_keys(run)
    if (weights := tx.runs.blob(model_key)) is None:
        raise CuratorError(
            f"Run {run.number} is old, and only its figures are kept. Train it again with "
            f"`curator retrain --model {run.model} --seed {run.seed}`."
        )
    known = tx.runs.blob(held_out_key) if held_out else None
    return Predictor(unpack(weights, f"Run {run.number}")[0], held_out_from(known or b"[]"))


def suggestions(tx: Transaction, speech: Speech, system: str) -> Predictions:
    """A system's prediction, where a reviewer may see it.

    Before any training, a speech without a reference gets that of the built-in model.
    """
    if speech.split is not Split.TRAIN or not speech.sentences:
        return Predictions()
    found = tx.systems.predictions(system, [speech])
    if found.current or system != ACTIVE or speech.references or tx.runs.active():
        return found
    (asked,) = with_questions(tx, [speech])
    (made,) = models.load(models.BUILT_IN_MODEL, {}).predict([asked.source])
    return Predictions({speech.id: made})


def predict_for(context: Context, ids: Sequence[str], progress: Progress = silent) -> None:
    """Give some speeches the active run's predictions, if there is a run."""
    with context.database.reading() as tx:
        run = tx.runs.active() if ids else None
        predictor = predictor_of(tx, run) if run else None
    if predictor:
        store_predictions(context, predictor, ids, progress)


def store_predictions(
    context: Context, predictor: Predictor, ids: Sequence[str], progress: Progress
) -> None:
    """Store predictions, and reorder the queue by them."""

    def predict(speeches: list[Speech]) -> dict[str, Prediction]:
        known = [s for s in speeches if s.sentences and s.language in predictor.model.languages]
        made = predictor.predict([speech.source for speech in known])
        return dict(zip((speech.id for speech in known), made, strict=True))

    requeue(context, ids, within(progress, 0.9, 1), predict)


def active_reducer(context: Context) -> Reducer:
    with context.database.reading() as tx:
        key = run.reducer_key if (run := tx.runs.active()) else ""
        return _reducers.get("", key, lambda: reducer_from(DEFAULT_REDUCER, tx.runs.blob(key)))
