"""A speech's edits, newest first, with revert."""

from datetime import datetime

from curator.tui import keys, theme
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, cell, say
from curator.tui.widgets.words import describe


class HistoryScreen(ListScreen):
    KEYS = keys.HISTORY

    def __init__(self, view: SpeechView) -> None:
        super().__init__(_("History of {id}", id=view.speech.id))
        self._view = view
        self._edits = [*reversed(view.workspace.history(view.speech.id)), None]
        self.messages = (_("Reverting takes back your own later edits, and can be undone."),)
        self.rows.show(len(self._edits), 0)

    def draw_row(self, index: int, width: int) -> list[Line]:
        if (edit := self._edits[index]) is None:
            return [say(" " * 33) + say(_("As imported"), theme.MUTED)]
        time = datetime.fromisoformat(edit.time).astimezone()
        line = say(f" {time:%Y-%m-%d %H:%M}  ", theme.MUTED) + cell(edit.reviewer, 12) + say("  ")
        line += say(f"({_('undone')}) ", theme.CAUTION) * edit.undone
        return [line + say(describe(edit), theme.DROPPED if edit.undone else theme.PLAIN)]

    def action_confirm(self) -> None:
        edit, before = self._edits[self.rows.cursor or 0], self._view.speech
        self._view.store(lambda now: self.workspace.revert(now.id, edit.id if edit else None))
        self.dismiss()
        changed = self._view.speech != before
        self._view.show_message(
            _("Reverted.") if changed else _("You have no later edit to take back.")
        )
