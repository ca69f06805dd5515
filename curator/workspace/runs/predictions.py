"""The active run's predictions, stored for each speech so that the screen never waits for them."""

from collections.abc import Sequence
from dataclasses import replace

from curator.records import CuratorError, Progress, Status, silent
from curator.reduction import DEFAULT_REDUCER, Reducer
from curator.store.database import Transaction
from curator.store.recent import Recent
from curator.store.runs import Run
from curator.store.state import resolve
from curator.store.statements import batches
from curator.workspace.context import Context
from curator.workspace.derived.entries import doubt_of, rank_of
from curator.workspace.runs.model_files import Predictor, held_out_from, reducer_from, unpack

_AT_ONCE = 200
"""Speeches a transaction: few enough that a reviewer's edit does not notice the wait."""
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
    for turn, batch in enumerate(batches(ids, _AT_ONCE)):
        progress("Scoring", 0.9 + 0.1 * turn * _AT_ONCE / len(ids))
        with context.database.reading() as tx:
            before = tx.listing.get(batch)
            pairs = [(stored, resolve(stored).speech) for stored in tx.speeches.each(before)]
        pairs = [
            (a, s) for a, s in pairs if s.sentences and s.language in predictor.model.languages
        ]
        predictions = predictor.predict([speech.source for _, speech in pairs])
        entries = []
        for (stored, speech), prediction in zip(pairs, predictions, strict=True):
            # A reviewed speech keeps the doubt that it was reviewed at, for the audit.
            if speech.status is not Status.REVIEWED:
                doubt = doubt_of(stored, speech, prediction)
                rank = rank_of(stored, speech, doubt)
                entries.append(replace(before[stored.id], doubt=doubt, rank=rank))
        with context.database.writing(announce=batch[-1] == ids[-1]) as tx:
            now = tx.listing.get(batch)
            tx.listing.save([e for e in entries if now.get(e.id) == before[e.id]], {})
            tx.runs.put_predictions(zip((s for _, s in pairs), predictions, strict=True))


def active_reducer(context: Context) -> Reducer:
    with context.database.reading() as tx:
        key = run.reducer_key if (run := tx.runs.active()) else ""
        return _reducers.get("", key, lambda: reducer_from(DEFAULT_REDUCER, tx.runs.blob(key)))
