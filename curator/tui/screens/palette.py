"""The command palette: a screen's keys, found by typing what they do.

Textual's palette searches in the background, so it crashes on a double click
and misses a quick enter.
"""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.fuzzy import Matcher
from textual.widgets import Input

from curator.tui import theme
from curator.tui.keys import Hotkey
from curator.tui.screens.dialogs import Menu
from curator.tui.translation import _
from curator.tui.widgets.lines import cell, say


class CommandPalette(Menu):
    def __init__(self, keys: Iterable[Hotkey], run: Callable[[str], object]) -> None:
        self._every = self._found = [key for key in keys if not key.is_range]
        self._lines = {
            key: cell(" ".join(key.names), 11, theme.ACCENT) + say(_(key.help))
            for key in self._every
        }
        super().__init__(
            _("Command palette"), [*self._lines.values()], lambda k: run(self._found[k].action)
        )
        self._input = Input(placeholder=_("Type a command"), compact=True)
        self._typed = ""

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield from super().compose_body()

    def on_input_changed(self) -> None:
        if (typed := self._input.value.strip()) != self._typed:
            self._typed, matcher = typed, Matcher(typed)
            scores = {key: matcher.match(_(key.help)) if typed else 1 for key in self._every}
            self._found = sorted(filter(scores.get, scores), key=lambda key: -scores[key])
            self.offer([self._lines[key] for key in self._found])

    async def action_confirm(self) -> None:  # type: ignore[override]
        self.on_input_changed()  # Its message may still be on its way.
        if self._found:
            await super().action_confirm()
