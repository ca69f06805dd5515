"""Undo, redo, history and revert."""

from curator.records import CuratorError, Speech
from curator.store.database import Transaction
from curator.store.log import Action, Kind, winner
from curator.store.stored import Stored, presence
from curator.workspace.editing import Editing
from curator.workspace.settling import settle

_RESHAPING = (Kind.CUT_SPEECH, Kind.JOIN_SPEECHES)
_TELLING = (Kind.LABEL, Kind.ADJUDICATE, Kind.SEGMENTS)
"""Edits whose place in a history gives a label away."""


class Undoing(Editing):
    def undo(self) -> Action | None:
        """Reverse this reviewer's last edit and return it, or None if there is none."""
        with self.database.writing() as tx:
            if edit := tx.log.last_edit(self.reviewer):
                self._spare_others(tx, [edit])
                settle(tx, tx.log.reverse(self.reviewer, Kind.UNDO, edit))
        return edit

    def redo(self) -> Action | None:
        with self.database.writing() as tx:
            if edit := tx.log.last_undone(self.reviewer):
                self._spare_others(tx, [edit])
                settle(tx, tx.log.reverse(self.reviewer, Kind.REDO, edit))
        return edit

    def history(self, id: str) -> list[Action]:
        """The edits to a speech, oldest first. In a blind review, others' labels are left out."""
        with self.database.reading() as tx:
            stored = tx.speeches.one(id)
            blind = self._view(tx, stored).blind
            return [
                edit
                for edit in _history(tx, stored)
                if not blind or edit.reviewer == self.reviewer or edit.kind not in _TELLING
            ]

    def revert(self, id: str, action_id: str | None) -> Speech:
        """Take back this reviewer's edits to a speech after the given one, or all for None."""
        with self._editing(Kind.REVERT, id) as edit:
            history = _history(edit.tx, edit.stored)
            ids = [None, *(each.id for each in history)]
            if action_id not in ids:
                raise CuratorError(f"{id} has no such edit. `curator history {id}` lists them.")
            later = [
                each
                for each in history[ids.index(action_id) :]
                if each.reviewer == self.reviewer
                and each.kind is not Kind.IMPORT
                and not each.undone
                and not (each.kind in _RESHAPING and each.detail == edit.stored.id)  # Its making.
            ]
            self._spare_others(edit.tx, later)
            # Cuts and joins reach into a second speech, which must follow; bulk edits must not.
            subjects = {edit.stored.subject, presence(edit.stored.id).subject}
            subjects |= edit.tx.log.subjects_of(each.id for each in later if each.speech_id)
            dropped = {each.id for each in later}
            for address, changes in edit.tx.log.histories(subjects).items():
                now, then = winner(changes), winner(changes, without=dropped)
                if now and now.value != (value := then.value if then else None):
                    edit.writes[address] = value
        return edit.speech

    def _spare_others(self, tx: Transaction, edits: list[Action]) -> None:
        """Reversing a cut or a join would hide what others have since done on its text."""
        for edit in (edit for edit in edits if edit.kind in _RESHAPING):
            joins = (edit.kind is Kind.CUT_SPEECH) != edit.undone
            loses_text = edit.detail if joins else edit.speech_id
            for stored in tx.speeches.each([edit.speech_id, edit.detail]):
                history = _history(tx, stored)
                start = next((i for i, each in enumerate(history) if each.id == edit.id), 0)
                later = [each for each in history[start:] if not each.undone]
                if stored.id != loses_text:
                    later = [each for each in later if each.kind in _RESHAPING]  # Its labels stay.
                if others := {each.reviewer for each in later} - {self.reviewer}:
                    raise CuratorError(
                        f"{', '.join(sorted(others))} has edited {stored.id} since. "
                        "Cut or join the speeches afresh, which keeps that work."
                    )


def _history(tx: Transaction, stored: Stored) -> list[Action]:
    changes = tx.log.changes([stored.subject, presence(stored.id).subject])
    return tx.log.named({change.action_id for change in changes})
