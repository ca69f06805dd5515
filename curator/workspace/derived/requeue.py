"""Reordering the queue after predictions have changed, without keeping reviewers waiting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from curator.records import Prediction, Progress, Speech, Status
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.systems import PredictionRecord
from curator.workspace.context import Context
from curator.workspace.derived.dissent import dissents
from curator.workspace.derived.entries import doubt_of, rank_of
from curator.workspace.reading import with_questions

_AT_ONCE = 200
"""Speeches a transaction: few enough that a reviewer's edit does not notice the wait."""


def requeue(
    context: Context,
    ids: Sequence[str],
    progress: Progress,
    predict: Callable[[list[Speech]], Mapping[str, Prediction]] | None = None,
) -> None:
    """Work out these speeches' doubts again. `predict` gives the active run new predictions."""
    for turn, batch in enumerate(batches(ids, _AT_ONCE)):
        progress("Scoring", turn * _AT_ONCE / len(ids))
        with context.database.reading() as tx:
            before = tx.listing.get(batch)
            pairs = [(stored, resolve(stored).speech) for stored in tx.speeches.each(before)]
            speeches = with_questions(tx, [speech for _, speech in pairs])
            against = dissents(tx, speeches)
            kept = {} if predict else tx.runs.predictions(speeches)
        new = predict(speeches) if predict else {}
        entries = []
        for stored, speech in pairs:
            # A reviewed speech keeps the doubt that it was reviewed at, for the audit.
            if speech.status is not Status.REVIEWED and (not predict or speech.id in new):
                made = new.get(speech.id) or kept.get(speech.id)
                doubt = doubt_of(stored, speech, made, against.get(speech.id, ()))
                rank = rank_of(stored, speech, doubt)
                entries.append(replace(before[stored.id], doubt=doubt, rank=rank))
        records = [PredictionRecord.of(s, new[s.id]) for s in speeches if s.id in new]
        with context.database.writing(announce=batch[-1] == ids[-1]) as tx:
            now = tx.listing.get(batch)
            tx.listing.save([e for e in entries if now.get(e.id) == before[e.id]])
            tx.systems.put_predictions(records)
