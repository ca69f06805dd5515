"""Finding speeches, and handing them to reviewers."""

from dataclasses import replace
from time import time

from curator.records import CuratorError, Doubt, Reason
from curator.store.database import Transaction
from curator.store.listing import Entry, Filter
from curator.store.settings import Bookmark
from curator.text import fold
from curator.workspace.base import Base

_HELD_FOR = 30 * 60
"""Seconds for which an open speech stays out of others' way, should its screen die."""
_AUDIT_EVERY = 10


class Queueing(Base):
    def queue(self, limit: int | None = None, filter: Filter | None = None) -> list[Entry]:
        """What this reviewer has yet to review, most doubtful first. A group is one entry."""
        with self.database.reading() as tx:
            return tx.listing.queue(
                self.reviewer, tx.settings.double_review, _folded(filter), limit
            )

    def find(self, filter: Filter | None = None, limit: int | None = None) -> list[Entry]:
        """In speaking order."""
        with self.database.reading() as tx:
            return tx.listing.find(_folded(filter), limit)

    def neighbour(self, id: str, step: int) -> Entry | None:
        """The next speech in speaking order or, for a negative step, the previous one."""
        with self.database.reading() as tx:
            entry = tx.listing.get([id]).get(id)
            return tx.listing.neighbour(entry, step > 0) if entry else None

    def open_next(self, after: str | None = None) -> Entry | None:
        """Claim the most doubtful speech that nobody else is at, other than `after`.

        After every ninth acceptance comes a random one, from which the labels left are estimated.
        """
        with self.database.writing(announce=False) as tx:
            share, bookmarks = tx.settings.double_review, tx.settings.bookmarks()
            held = [
                b.speech_id
                for b in bookmarks.values()
                if b.reviewer != self.reviewer and b.held_until > time()
            ]
            entries = tx.listing.get([*held, after or ""])
            taken = {e.subject for e in entries.values() if e.id == after or e.lot < 1 - share}
            room = len(taken) + 1
            offers = tx.listing.queue(self.reviewer, share, Filter(), room, free=True)
            if (tx.listing.count_accepted(self.reviewer) + 1) % _AUDIT_EVERY == 0:
                drawn = [
                    e
                    for e in tx.listing.sample(unread=True, limit=room)
                    if e.worker in ("", self.reviewer)
                ]
                offers = [
                    replace(e, doubt=Doubt(e.doubt.score, Reason.AUDIT, e.doubt.n)) for e in drawn
                ] + offers
            if all(entry.subject in taken for entry in offers):  # Only what others left unfinished.
                offers = tx.listing.queue(self.reviewer, share, Filter(), room)
            entry = next((entry for entry in offers if entry.subject not in taken), None)
            if entry:
                self._mark_place(tx, entry.id, entry.doubt.n, _HELD_FOR)
        return entry

    def bookmark(self, id: str, n: int, leaving: bool = False) -> None:
        """Note where this reviewer is. Unless they are `leaving`, others are not sent there."""
        with self.database.writing(announce=False) as tx:
            self._mark_place(tx, id, n, 0 if leaving else _HELD_FOR)

    def resume(self) -> tuple[str, int] | None:
        """The speech and sentence where this reviewer left off."""
        with self.database.reading() as tx:
            place = tx.settings.bookmarks().get(self.reviewer)
            entry = tx.listing.get([place.speech_id]).get(place.speech_id) if place else None
        return (entry.id, max(1, min(place.n, entry.sentences))) if place and entry else None

    def set_double_review(self, share: float) -> None:
        """Have two people review this share of the speeches, neither seeing the other's labels."""
        if not 0 <= share <= 1:
            raise CuratorError(f"The share for double review is from 0 to 100%, not {share:.0%}.")
        with self.database.writing() as tx:
            tx.settings.set("double_review", share)

    def _mark_place(self, tx: Transaction, id: str, n: int, seconds: float) -> None:
        tx.settings.set_bookmark(Bookmark(self.reviewer, id, n, time() + seconds))


def _folded(filter: Filter | None) -> Filter:
    return replace(filter, text=fold(filter.text.replace("\0", ""))) if filter else Filter()
