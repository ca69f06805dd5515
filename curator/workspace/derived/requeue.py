"""Reordering the queue after predictions have changed, without keeping reviewers waiting."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from curator.records import Doubt, Prediction, Progress, Speech, Status
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Stored
from curator.workspace.context import Context
from curator.workspace.derived.dissent import dissents
from curator.workspace.derived.entries import doubt_of, rank_of
from curator.workspace.reading import with_questions

_AT_ONCE = 200
"""Speeches a transaction: few enough that a reviewer's edit does not notice the wait."""


@dataclass(frozen=True, slots=True)
class QueueBatch:
    """Some speeches as they were read, outside the write lock."""

    entries: Mapping[str, Entry]
    stored: Sequence[Stored]
    speeches: Sequence[Speech]
    dissents: Mapping[str, Sequence[Doubt]]
    is_last: bool

    def reranked(self, predictions: Mapping[str, Prediction]) -> list[Entry]:
        """A reviewed speech keeps the doubt that it was reviewed at, for the audit."""
        entries = []
        for stored, speech in zip(self.stored, self.speeches, strict=True):
            if speech.status is not Status.REVIEWED:
                against = self.dissents.get(speech.id, ())
                doubt = doubt_of(stored, speech, predictions.get(speech.id), against)
                rank = rank_of(stored, speech, doubt)
                entries.append(replace(self.entries[speech.id], doubt=doubt, rank=rank))
        return entries

    def save(self, tx: Transaction, reranked: Sequence[Entry]) -> None:
        """Except for the speeches that somebody has changed since they were read."""
        now = tx.listing.get(self.entries)
        tx.listing.save([e for e in reranked if now.get(e.id) == self.entries[e.id]])


def queue_batches(context: Context, ids: Sequence[str], progress: Progress) -> Iterator[QueueBatch]:
    for turn, batch in enumerate(batches(ids, _AT_ONCE)):
        progress("Scoring", turn * _AT_ONCE / len(ids))
        with context.database.reading() as tx:
            entries = tx.listing.get(batch)
            stored = list(tx.speeches.each(entries))
            speeches = with_questions(tx, [resolve(each).speech for each in stored])
            against = dissents(tx, speeches)
        yield QueueBatch(entries, stored, speeches, against, batch[-1] == ids[-1])


def requeue(context: Context, ids: Sequence[str], progress: Progress) -> None:
    """Work out these speeches' doubts again, from the stored predictions."""
    for batch in queue_batches(context, ids, progress):
        with context.database.reading() as tx:
            entries = batch.reranked(tx.runs.predictions(batch.speeches))
        with context.database.writing(announce=batch.is_last) as tx:
            batch.save(tx, entries)
