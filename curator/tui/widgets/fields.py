"""A field that holds one of a few values, and the row that gives any field its caption."""

from collections.abc import Iterable
from enum import Enum
from typing import Generic, TypeVar

from textual import events
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget

from curator.tui import theme
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, say
from curator.tui.widgets.panes import Pane
from curator.tui.widgets.words import word

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

_STEPS = {"right": 1, "space": 1, "left": -1}


class Choice(Pane, Generic[T], can_focus=True):
    """Arrows, space or a click turn it to its next value."""

    class Selected(Message):
        pass

    def __init__(self, options: Iterable[tuple[T, str]], value: T | None = None) -> None:
        super().__init__(self._draw_value)
        self._options = list(options)
        self._index = next((k for k, (v, _name) in enumerate(self._options) if v == value), 0)

    @property
    def value(self) -> T:
        return self._options[self._index][0]

    def _draw_value(self, width: int) -> list[Line]:
        style = theme.CHOSEN if self.has_focus else theme.STRONG if self._index else theme.PLAIN
        caption = say(self._options[self._index][1], style)
        return [say("‹ ", theme.ACCENT) + caption + say(" ›", theme.ACCENT)]

    def _turn(self, step: int) -> None:
        self._index = (self._index + step) % len(self._options)
        self.redraw()
        self.post_message(self.Selected())

    def on_key(self, event: events.Key) -> None:
        if event.key in _STEPS:
            self._turn(_STEPS[event.key])

    def on_click(self, event: events.Click) -> None:
        self._turn(-1 if event.x < 2 else 1)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()


def any_of(values: Iterable[E], unset: str, value: E | None = None) -> Choice[E | None]:
    return Choice([(None, unset), *((each, word(each)) for each in values)], value)


def yes_or_no() -> Choice[bool]:
    return Choice([(False, _("no")), (True, _("yes"))])


def captioned(caption: str, field: Widget) -> Horizontal:
    label = Pane(lambda width: [say(caption, theme.MUTED)], classes="caption")
    return Horizontal(label, field, classes="field")
