"""Edits to many speeches at once. Each is one undo step, and a backup comes first."""

from collections.abc import Callable, Iterable

from curator.records import Status
from curator.store.database import Transaction
from curator.store.log import Action, Kind, Writes
from curator.store.stored import Stored, presence
from curator.workspace.review.cell_writes import hold_writes
from curator.workspace.review.edit import Editing, checked_text


class Bulk(Editing):
    def accept_all(self, ids: Iterable[str]) -> int:
        """Accept unread, so the labels still count as auto. Returns how many groups changed."""

        def accept(tx: Transaction, stored: Stored) -> Writes:
            speech = self._view(tx, stored).speech
            if speech.status in (Status.REVIEWED, Status.EXCLUDED) or not stored.present:
                return {}
            if any(
                a.reviewer == self.reviewer and a.layer and not a.bulk for a in stored.acceptances()
            ):
                return {}  # Reopened by a new reference; its frozen labels were read.
            return self._accepting(stored, speech, self._marks_to_accept(tx, speech), bulk=True)

        return self._for_all(Kind.ACCEPT, ids, accept)

    def exclude_all(self, ids: Iterable[str], note: str = "") -> int:
        checked_text(note)
        return self._for_all(Kind.EXCLUDE, ids, lambda _, s: hold_writes(s, Status.EXCLUDED, note))

    def remove(self, ids: Iterable[str]) -> int:
        """Take speeches out of every list, count and export. Their edits are kept."""
        return self._for_all(
            Kind.REMOVE, ids, lambda _, s: {presence(s.id): False} if s.present else {}
        )

    def bring_back(self, ids: Iterable[str]) -> int:
        return self._for_all(
            Kind.RESTORE, ids, lambda _, s: {} if s.present else {presence(s.id): True}
        )

    def removed(self) -> list[str]:
        with self.database.reading() as tx:
            listed = set(tx.listing.ids())
            absent = tx.speeches.each(id for id in tx.speeches.ids() if id not in listed)
            # What an undone cut leaves was never removed: its presence is not false but unset.
            return [s.id for s in absent if tx.log.cells([presence(s.id).subject])]

    def _for_all(
        self, kind: Kind, names: Iterable[str], edit: Callable[[Transaction, Stored], Writes]
    ) -> int:
        names = list(names)
        if len(names) > 1:
            self.database.back_up("before-bulk")
        with self.database.writing() as tx:
            found, writes, count = tx.speeches.get(names), Writes(), 0
            for name in names:
                own = edit(tx, found.get(name) or tx.speeches.one(name))
                count += not own.keys() <= writes.keys()
                writes |= own
            self._commit(tx, Action(self.reviewer, kind, detail=str(count)), writes)
        return count
