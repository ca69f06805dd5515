"""Putting a new version of a speech in the old one's place, with reviewers' work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from curator.store.cells import SHAPE
from curator.store.database import Transaction
from curator.store.log import Change
from curator.store.state import resolve
from curator.store.stored import Stored, without_review
from curator.workspace.data.update.cut_and_joined import Propagation, reached_from
from curator.workspace.data.update.moved_edits import EditMover
from curator.workspace.data.update.versions import changed_fields


class Updater:
    """Stores new versions. Refreshing the `subjects` is left to the caller."""

    def __init__(self, tx: Transaction, holders: Mapping[str, Sequence[str]]) -> None:
        self._tx, self._holders = tx, holders
        self._rows: list[Stored] = []
        self._changes: list[Change] = []
        self.subjects: set[str] = set()
        self.left_behind: list[str] = []
        self._followed: dict[str, Stored] = {}

    def store(self, versions: Sequence[Stored]) -> None:
        reached = {new.id: reached_from(new.id, self._holders) for new in versions}
        apart = self._tx.speeches.get(id for id, others in reached.items() if not others)
        for new in (new for new in versions if new.id in apart):
            self._replace(apart[new.id], new, [])
        self._flush()
        # What was cut off comes first, so that its own record does not undo what it receives.
        for new in sorted(versions, key=lambda new: len(reached[new.id])):
            if ids := reached[new.id]:
                known = self._tx.speeches.get([new.id, *ids])
                self._replace(known[new.id], new, [known[id] for id in ids if id in known])
                self._flush()

    def followed(self) -> dict[str, tuple[str, ...]]:
        """The speeches that changed with another, through a cut or a join, and their fields."""
        now = self._tx.speeches.get(self._followed)
        changes = {
            id: changed_fields(*(without_review(resolve(each).speech) for each in (old, now[id])))
            for id, old in self._followed.items()
        }
        return {id: fields for id, fields in changes.items() if fields}

    def _replace(self, old: Stored, new: Stored, holders: Sequence[Stored]) -> None:
        new = _in_place_of(old, new)
        mover = EditMover(old, new)
        if old.subject != new.subject and (
            holders or old.reshaped or old.shared(SHAPE) is not None
        ):
            new = mover.borrow()
        propagation = Propagation(old, new) if holders else None
        if old.subject != new.subject:
            self._changes += mover.changes(self._tx.log, propagation.tail if propagation else None)
            self.left_behind += mover.left_behind()
        self._rows.append(new)
        self.subjects |= {old.subject, new.subject}
        if propagation:
            family = {old.id, *(holder.id for holder in holders)}
            for holder in holders:
                self._follow(propagation, holder, old.id, holder.lineage.cut_from in family)
        elif mover.changes_cut_off_text():
            self.left_behind.append(
                f"{old.id}: the changes after its cut, since that text stands as the end of a copy"
            )

    def _follow(self, propagation: Propagation, old: Stored, origin: str, cut_off: bool) -> None:
        """Give a speech that holds some of the text of `origin` its own new version."""
        if old.present and propagation.lacks(old):
            self.left_behind.append(f"{old.id}: its text is no longer in {origin}, and stays")
        if not (cut_off or propagation.changes_text):
            return
        new = propagation.version_of(old, cut_off)
        mover = EditMover(old, new)
        end = partial(propagation.end_in, old) if cut_off else None
        self._changes += mover.changes(self._tx.log, propagation.tail, end)
        self._rows.append(new)
        self.subjects |= {old.subject, new.subject}
        if old.present:
            self.left_behind += mover.left_behind()
            self._followed.setdefault(old.id, old)

    def _flush(self) -> None:
        self._tx.speeches.save(self._rows)
        self._tx.log.absorb([], self._changes)
        self._rows, self._changes = [], []


def _in_place_of(old: Stored, new: Stored) -> Stored:
    imported = replace(new.imported, split=old.imported.split)
    replaced = (*old.lineage.replaced, old.lineage.digest)
    lineage = replace(old.lineage, digest=new.lineage.digest, replaced=replaced)
    subject = old.subject if old.imported.group == imported.group else new.subject
    return Stored(imported, subject, new.auto, lineage, old.position)
