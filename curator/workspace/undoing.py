"""Undo, redo, history and revert."""

from curator.records import CuratorError, Speech
from curator.store.database import Transaction
from curator.store.log import Action, Kind, winner
from curator.store.parts import is_placed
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
            single = {each.id for each in later if each.speech_id}
            subjects = edit.stored.subjects | {presence(edit.stored.id).subject}
            histories = edit.tx.log.histories(subjects | edit.tx.log.subjects_of(single))
            every = {each.id for each in later}
            for address, changes in histories.items():
                dropped = every if edit.stored.concerns(address) else single
                now, then = winner(changes), winner(changes, without=dropped)
                if now and now.value != (value := then.value if then else None):
                    edit.writes[address] = value
        return edit.speech

    def _spare_others(self, tx: Transaction, edits: list[Action]) -> None:
        """Reversing a cut or a join must not hide or contradict what others have done since."""
        for edit in (edit for edit in edits if edit.kind in _RESHAPING):
            joins = (edit.kind is Kind.CUT_SPEECH) != edit.undone
            for stored in tx.speeches.each([edit.speech_id, edit.detail]):
                vanishes = joins and stored.id == edit.detail
                hidden = {
                    change.action_id
                    for change in (tx.log.changes([stored.subject]) if vanishes else ())
                    if edit.kind is Kind.CUT_SPEECH or not is_placed(change.address.key)
                }
                history = _history(tx, stored)
                start = next((i for i, each in enumerate(history) if each.id == edit.id), 0)
                others = {
                    each.reviewer
                    for each in history[start:]
                    if not each.undone and (each.kind in _RESHAPING or each.id in hidden)
                }
                if others := others - {self.reviewer}:
                    raise CuratorError(
                        f"{', '.join(sorted(others))} has edited {stored.id} since. "
                        "Cut or join the speeches afresh, which keeps that work."
                    )


def _history(tx: Transaction, stored: Stored) -> list[Action]:
    """The edits that bear on its present text, and those made in it on text that has left."""
    changes = list(tx.log.changes(stored.subjects | {presence(stored.id).subject}))
    bearing = {change.action_id for change in changes if stored.concerns(change.address)}
    edits = tx.log.named({change.action_id for change in changes})
    return [edit for edit in edits if edit.id in bearing or edit.speech_id == stored.id]
