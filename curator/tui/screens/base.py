"""What all screens share: keys from the table, a footer that lists them, and a line for news."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from rich.style import Style
from textual import getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.screen import Screen

from curator.records import CuratorError
from curator.tui import keys, theme
from curator.tui.keys import Key
from curator.tui.translation import _
from curator.tui.widgets.lines import (
    Line,
    clickable,
    clipped,
    fitted,
    hanging,
    meter,
    on,
    say,
    spread,
    width_of,
)
from curator.tui.widgets.panes import Pane, Rows

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp
    from curator.workspace import Workspace


class Page(Screen[None], inherit_bindings=False):
    KEYS: ClassVar[tuple[Key, ...]] = ()
    if TYPE_CHECKING:
        app = getters.app(CuratorApp)

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = [binding for key in cls.KEYS for binding in key.bindings()]
        super().__init_subclass__(inherit_bindings=False, **options)

    def __init__(self) -> None:
        super().__init__()
        self.news: tuple[str, ...] = ()
        self._failed = False
        self.news_pane = Pane(self._draw_news, classes="snug inset")
        self.footer = Pane(self._draw_footer, classes="snug")

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace

    def tell(self, *news: str, failed: bool = False) -> None:
        """Say some lines until the next key is pressed."""
        self.news, self._failed = news, failed
        self.news_pane.redraw()

    def fail(self, error: CuratorError) -> None:
        self.tell(str(error), failed=True)

    def redraw(self) -> None:
        for pane in self.query(Pane):
            pane.redraw()

    def _draw_news(self, width: int) -> list[Line]:
        """With the progress of the background job in hand, if there is one."""
        progress: Line = []
        for name in list(self.app.running.values())[:1]:
            _step, share = self.app.jobs.progress()
            progress = say(f" {name} ", theme.ACCENT) + meter(share, 12) + say(f" {share:4.0%}")
        room, style = width - width_of(progress), theme.BAD if self._failed else theme.PLAIN
        sign = say("✗ " * self._failed, style)
        lines = [line for text in self.news for line in hanging(sign, say(text, style), room)]
        first, *rest = clipped(lines or [[]], max(self.app.size.height // 3, 6), room)
        return [spread(first, progress, width), *rest]

    def _draw_footer(self, width: int) -> list[Line]:
        """As many keys as fit, and always the last two."""
        hints = [_hint(key) for key in self.KEYS if key.footer]
        left: Line = []
        right = [segment for hint in hints[-2:] for segment in hint]
        for hint in hints[:-2]:
            if width_of(left + hint + right) <= width:
                left += hint
        return [on(theme.BAR, spread(left, right, width))]

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Textual would close whichever screen is on top, even if that is not this one."""
        return super().dismiss() if self.is_active else AwaitComplete()

    def action_close(self) -> None:
        self.dismiss()


def _hint(key: Key) -> Line:
    link = Style() if key.is_range else clickable(key.action)
    return on(link, say(f" {key.names[0]} ", theme.ACCENT) + say(f"{_(key.footer)} "))


def title_bar(title: str, width: int, right: Line | None = None) -> list[Line]:
    return [on(theme.BAR, spread(say(f" {title}", theme.ACCENT), (right or []) + say(" "), width))]


class ListPage(Page):
    """A screen that is mostly one list."""

    KEYS: ClassVar[tuple[Key, ...]] = keys.READING

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.rows = Rows(self.draw_row, self._clicked)

    def compose(self) -> ComposeResult:
        yield Pane(self.draw_heading, classes="snug")
        yield from self.compose_above()
        yield self.rows
        yield self.news_pane
        yield self.footer

    def compose_above(self) -> ComposeResult:
        yield from ()

    def draw_heading(self, width: int) -> list[Line]:
        return title_bar(self.heading, width)

    def draw_row(self, index: int, width: int) -> list[Line]:
        raise NotImplementedError

    def action_move(self, step: int) -> None:
        self.rows.move(step)

    def action_page(self, direction: int) -> None:
        index = self.rows.page(direction)
        if self.rows.cursor is not None:
            self.rows.show(self.rows.count, index)

    def _clicked(self, index: int, clicks: int) -> None:
        if self.rows.cursor is not None:
            self.rows.show(self.rows.count, index)
            if clicks == 2:
                self.app.call_later(self.app.run_action, "confirm", self)


class Document(ListPage):
    """A screen of text to scroll through, which `draw` lays out for a width."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self._lines: list[Line] = []

    def draw(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw_row(self, index: int, width: int) -> list[Line]:
        return [fitted(self._lines[index], width)]

    def redraw(self) -> None:
        self._lines = [[], *self.draw(self.app.size.width - 3)]
        self.rows.show(len(self._lines))

    def on_resize(self) -> None:
        self.redraw()
