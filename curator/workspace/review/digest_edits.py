"""Summaries and topics that were changed in the table of a digest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from curator.formats import DigestEdit, standing_of
from curator.records import CuratorError, Speech
from curator.store.cells import TOPIC, TYPED_ROW, TypedRow
from curator.store.database import Transaction
from curator.store.log import Writes
from curator.store.stored import Stored
from curator.workspace.context import Context, view_of
from curator.workspace.review.approve import reference_writes
from curator.workspace.review.edit import checked_text


@dataclass(slots=True)
class DigestRound:
    """What one import of a digest's rows does."""

    writes: Writes = field(default_factory=dict)
    applied: int = 0
    already: int = 0
    conflicts: list[str] = field(default_factory=list)

    def take(self, context: Context, tx: Transaction, rows: Sequence[DigestEdit]) -> None:
        found = tx.speeches.get(row.id for row in rows)
        for row in rows:
            try:
                if (stored := found.get(row.id)) and stored.present:
                    self._take(row, stored, context, tx)
                elif row.changed:
                    raise CuratorError("It is not in this database.")
            except CuratorError as conflict:
                self.conflicts.append(f"{row.place}: {row.id}: {conflict}")

    def _take(self, row: DigestEdit, stored: Stored, context: Context, tx: Transaction) -> None:
        earlier = stored.shared(TYPED_ROW)
        if not (row.changed or earlier):
            return
        speech = view_of(context, tx, stored).speech
        new = _edited(speech, row)
        edits = (new.references != speech.references) + (new.topic != speech.topic)
        now = standing_of(speech)
        # An editor may go on in the same table, as long as nobody else has been at the speech.
        goes_on = earlier == TypedRow(context.reviewer, row.standing, now)
        if goes_on and not row.changed and now != row.standing:
            raise CuratorError(
                "The row is as it was exported, so your earlier import of it stands. "
                "To take that back, export again and edit the new table."
            )
        if edits and not (goes_on or now == row.standing):
            raise CuratorError("It was changed after the export, and stays so. Export it again.")
        writes = Writes()
        if new.references != speech.references:
            draft = row.draft or speech.approved_summary
            writes |= reference_writes(stored, new.references, draft=draft)
        if new.topic != speech.topic:
            writes |= stored.assign(TOPIC, new.topic, alone=True)
        if any(self.writes.get(cell, value) != value for cell, value in writes.items()):
            raise CuratorError("Another row gives it, or an equal speech, another text.")
        if writes:
            typed = TypedRow(context.reviewer, row.standing, standing_of(new))
            self.writes |= writes | stored.assign(TYPED_ROW, typed, alone=True)
        self.applied += edits
        self.already += (row.summary is not None) + (row.topic is not None) - edits


def _edited(speech: Speech, row: DigestEdit) -> Speech:
    if row.topic is not None:
        speech = replace(speech, topic=checked_text(row.topic))
    if row.summary not in (None, next(iter(speech.references), speech.approved_summary).strip()):
        references = (checked_text(row.summary or ""), *speech.references[1:])
        speech = replace(speech, references=references, approved_summary="")
    return speech
