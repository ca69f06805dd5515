"""The active run's predictions, stored for each speech so that the screen never waits for them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, tee

from curator import models
from curator.records import (
    CuratorError,
    Prediction,
    Progress,
    Reason,
    Speech,
    Split,
    silent,
    within,
)
from curator.reduction import DEFAULT_REDUCER, Reducer
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.recent import Recent
from curator.store.runs import Run
from curator.store.systems import ACTIVE, PredictionRecord, Predictions
from curator.workspace.context import Context
from curator.workspace.derived.requeue import queue_batches
from curator.workspace.reading import with_questions
from curator.workspace.runs.model_files import Predictor, out_of_fold_from, reducer_from, unpack

_reducers: Recent[Reducer] = Recent(1)  # Reading one takes megabytes from the database.
_predictors: Recent[Predictor] = Recent(1)
_HEAD = 50
"""The speeches of the queue that a reviewer will see soon."""
_SLICE, _SLICE_SENTENCES = 400, 10_000
"""Speeches and sentences: about a second's scoring."""
_PLACED_WITHOUT_MODEL = (Reason.RUNS_ON, Reason.DOUBTFUL_MATCH, Reason.HELD_OUT)


def blob_keys(run: Run) -> tuple[str, str, str]:
    """Those of its model, its out-of-fold predictions and its reducer."""
    return f"model {run.id}", f"held-out {run.id}", run.reducer_key


def predictor_of(tx: Transaction, run: Run, out_of_fold: bool = True) -> Predictor:
    model_key, out_of_fold_key, _ = blob_keys(run)
    if (weights := tx.runs.blob(model_key)) is None:
        raise CuratorError(
            f"Run {run.number} is old, and only its figures are kept. Train it again with "
            f"`curator retrain --model {run.model} --seed {run.seed}`."
        )
    known = tx.runs.blob(out_of_fold_key) if out_of_fold else None
    return Predictor(unpack(weights, f"Run {run.number}")[0], out_of_fold_from(known or b"[]"))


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


def active_predictions(tx: Transaction, speeches: Sequence[Speech]) -> dict[str, Prediction]:
    """Those that are not stored yet are made now, so the speeches must have their questions."""
    found, run = tx.runs.predictions(speeches), tx.runs.active()
    if run and (lacking := [s for s in _scorable(speeches, run) if s.id not in found]):
        made = _loaded(tx, run).predict([speech.source for speech in lacking])
        found |= zip((speech.id for speech in lacking), made, strict=True)
    return found


def _loaded(tx: Transaction, run: Run) -> Predictor:
    return _predictors.get("", run.id, lambda: predictor_of(tx, run))


def _scorable(speeches: Sequence[Speech], run: Run) -> list[Speech]:
    return [s for s in speeches if s.sentences and s.language in run.languages]


def predict_for(context: Context, ids: Sequence[str], progress: Progress = silent) -> None:
    """Give some speeches the active run's predictions, if there is a run, and reorder the queue."""
    with context.database.reading() as tx:
        if (run := tx.runs.active() if ids else None) is None:
            return
        predictor = _loaded(tx, run)
    to_store, to_predict = tee(queue_batches(context, ids, within(progress, 0.9, 1)))
    sources = ([speech.source for speech in _scorable(batch.speeches, run)] for batch in to_predict)
    for batch, made in zip(to_store, predictor.predict_each(sources), strict=True):
        pairs = list(zip(_scorable(batch.speeches, run), made, strict=True))
        entries = batch.reranked({speech.id: prediction for speech, prediction in pairs})
        records = [PredictionRecord.of(*pair) for pair in pairs]
        with context.database.writing(announce=batch.is_last) as tx:
            if tx.runs.active() != run:  # Whoever activated another run scores with that.
                return
            batch.save(tx, entries)
            tx.systems.put_predictions(records, ACTIVE, run.id)


def finish_scoring(context: Context, progress: Progress = silent, whole: bool = True) -> bool:
    """Score what the active run has not yet, or a slice of it. Returns whether nothing is left."""
    with context.database.reading() as tx:
        if (run := tx.runs.scoring()) is None:
            return True
        unscored = tx.listing.unscored(run, limit=None if whole else _SLICE)
    predict_for(context, [*unscored] if whole else _slice(unscored), progress)
    with context.database.writing(announce=False) as tx:
        if finished := tx.runs.scoring() == run and not tx.listing.unscored(run, limit=1):
            tx.runs.mark_scored()
    return finished


def score_first(context: Context, names: Sequence[str]) -> None:
    """Score these speeches now, if the active run has yet to. Each is named by an id's ending."""
    with context.database.reading() as tx:
        if (run := tx.runs.scoring()) is None:
            return
        found = tx.speeches.get(names)
        ids = {(found.get(name) or tx.speeches.one(name)).id for name in names}
        unscored = [id for id in tx.listing.unscored(run) if id in ids]
    predict_for(context, unscored)


def score_queue(context: Context, wanted: Filter) -> None:
    """Score the speeches that are open on any screen, and the head of this reviewer's queue."""
    while urgent := _unscored_ahead(context, wanted):
        predict_for(context, urgent)


def score_ahead(context: Context, wanted: Filter) -> bool:
    """One of the screen's jobs: the queue, and a slice of the rest. Returns whether that is all."""
    score_queue(context, wanted)
    return finish_scoring(context, whole=False)


def _unscored_ahead(context: Context, wanted: Filter) -> list[str]:
    with context.database.reading() as tx:
        if (run := tx.runs.scoring()) is None:
            return []
        ids = [place.speech_id for place in tx.settings.bookmarks().values()]
        queue = tx.listing.queue(context.reviewer, tx.settings.double_review, wanted, _SLICE)
        moving = [entry.id for entry in queue if entry.doubt.reason not in _PLACED_WITHOUT_MODEL]
        # New scores move some speeches down, so those that would come up are scored with them.
        if not (due := tx.listing.unscored(run, [*ids, *moving[:_HEAD]])):
            return []
        return _slice(due | tx.listing.unscored(run, moving))


def _slice(sizes: Mapping[str, int]) -> list[str]:
    """The first speeches, and one at least."""
    before = accumulate(sizes.values(), initial=0)
    return [id for id, taken in zip(sizes, before, strict=False) if taken < _SLICE_SENTENCES]


def active_reducer(context: Context) -> Reducer:
    with context.database.reading() as tx:
        key = run.reducer_key if (run := tx.runs.active()) else ""
        return _reducers.get("", key, lambda: reducer_from(DEFAULT_REDUCER, tx.runs.blob(key)))
