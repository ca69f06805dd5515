"""Small windows over a screen. Each stays open until what it asked for has been stored."""

import re
from collections.abc import Callable, Sequence
from inspect import isawaitable
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from curator.records import CuratorError
from curator.text.controls import harmless
from curator.tui import keys, theme
from curator.tui.screens.base import BaseScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, clickable, on, say, wrapped
from curator.tui.widgets.panes import Pane, Rows

_PAUSES = re.compile(r"[。、．，！？!?,.;:」』）)〕]+\s*|\s+")


class Dialog(BaseScreen, ModalScreen[None]):
    KEYS: ClassVar[tuple[keys.Hotkey, ...]] = keys.DIALOG
    BLANK = False  # The screen beneath shows through.

    def __init__(self, heading: str, explanation: str = "") -> None:
        super().__init__()
        self._heading, self._explanation = heading, explanation

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield Pane(self._draw_heading, classes="snug inset")
            yield from self.compose_body()
            yield self.message_pane
            yield self.footer

    def compose_body(self) -> ComposeResult:
        yield from ()

    def _draw_heading(self, width: int) -> list[Line]:
        explanation = (
            wrapped(say(self._explanation, theme.MUTED), width) if self._explanation else []
        )
        return [*wrapped(say(self._heading, theme.ACCENT), width), *explanation, []]

    def submit(self) -> None:
        """Act on the answer. A `CuratorError` is shown in the dialog."""
        raise NotImplementedError

    def action_confirm(self) -> None:
        self.submit()
        self.dismiss()


class Question(Dialog):
    def __init__(self, heading: str, explanation: str, agreed: Callable[[], object]) -> None:
        super().__init__(heading, explanation)
        self._agreed = agreed

    def submit(self) -> None:
        self._agreed()


class Prompt(Dialog):
    """Asks for one line."""

    def __init__(
        self, heading: str, explanation: str, answered: Callable[[str], None], value: str = ""
    ) -> None:
        super().__init__(heading, explanation)
        self._answered = answered
        self._input = Input(harmless(value), compact=True)

    def compose_body(self) -> ComposeResult:
        yield self._input

    def submit(self) -> None:
        self._answered(self._input.value.strip())


def whole_number(text: str) -> int:
    """As typed, in digits of either width."""
    if not (text.isdecimal() and len(text) < 10):
        raise CuratorError(_("“{text}” is not a whole number.", text=text))
    return int(text)


class Menu(Dialog):
    """Asks for one of several lines. The menu closes first, so the choice may open another."""

    KEYS = keys.MENU

    def __init__(
        self, heading: str, options: Sequence[Line], chosen: Callable[[int], object], at: int = 0
    ) -> None:
        super().__init__(heading)
        self._chosen = chosen
        self._rows = Rows(lambda index, width: [self._options[index]], self._clicked)
        self._rows.styles.height = min(len(options), 12)
        self.offer(options, at)

    def offer(self, options: Sequence[Line], at: int = 0) -> None:
        self._options = options
        self._rows.show(len(options), at, afresh=True)

    def compose_body(self) -> ComposeResult:
        yield self._rows

    def action_move(self, step: int) -> None:
        self._rows.move(step)

    def action_page(self, direction: int) -> None:
        self._rows.move(direction * self._rows.size.height)

    def _clicked(self, index: int, clicks: int) -> None:
        self._rows.show(self._rows.count, index)
        self.app.call_later(self.app.run_action, "confirm", self)

    async def action_confirm(self) -> None:  # type: ignore[override]
        self.dismiss()
        # Open the next dialog now, or keys typed ahead for it would reach the review screen.
        if isawaitable(opening := self._chosen(self._rows.cursor or 0)):
            await opening


class CutChooser(Dialog):
    """Asks where in a sentence the second part should start."""

    KEYS = keys.CUT

    def __init__(self, text: str, chosen: Callable[[int], None]) -> None:
        super().__init__(_("Cut the sentence"), _("Both parts keep its label."))
        self._text, self._chosen = text, chosen
        pauses = [match for match in _PAUSES.finditer(text) if match.end() < len(text)]
        self._pauses = [match.end() for match in pauses] or [len(text) // 2]
        full_stops = (match.end() for match in pauses if match[0][0] in "。．.！？!?")
        self._offset = next(full_stops, self._pauses[0])
        self._pane = Pane(self._draw, classes="snug inset")

    def compose_body(self) -> ComposeResult:
        yield self._pane

    def _draw(self, width: int) -> list[Line]:
        """The text around the cut, as much as surely fits."""
        reach, at = width * 2, self._offset
        line: Line = []
        for offset in range(max(at - reach, 0), min(at + reach, len(self._text))):
            character = say(self._text[offset], theme.PLAIN if offset < at else theme.ECHO)
            line += say("┃", theme.BAD) if offset == at else []
            line += on(clickable(f"place({offset})"), character)
        return wrapped(line, width)

    def action_place(self, offset: int) -> None:
        self._offset = max(min(offset, len(self._text) - 1), 1)
        self._pane.redraw()

    def action_move(self, step: int) -> None:
        self.action_place(self._offset + step)

    def action_leap(self, step: int) -> None:
        pauses = self._pauses[::step]
        self.action_place(next((s for s in pauses if (s - self._offset) * step > 0), pauses[0]))

    def submit(self) -> None:
        self._chosen(self._offset)
