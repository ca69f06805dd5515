"""A summary that is too long for its pane, to be read to its end before it is approved."""

from collections.abc import Callable

from curator.tui import keys
from curator.tui.screens.base import TextScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, say, wrapped


class ApprovalScreen(TextScreen):
    KEYS = keys.APPROVAL

    def __init__(self, text: str, approved: Callable[[], None]) -> None:
        super().__init__(_("The whole summary, to approve"))
        self._text, self._approved = text, approved

    def draw(self, width: int) -> list[Line]:
        return wrapped(say(self._text), width)

    def action_confirm(self) -> None:
        if self.rows.shows_last:
            self.dismiss()
            self._approved()
        else:
            self.action_page(1)
