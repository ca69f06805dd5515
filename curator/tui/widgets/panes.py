"""Widgets on Textual's line API. They lay out what is visible and repaint what has changed."""

from collections.abc import Callable
from itertools import zip_longest

from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from curator.tui import theme
from curator.tui.widgets.lines import Line, fitted, on, say

_WHEEL_LINES = 3


class Pane(Widget):
    """Shows the lines that `draw` gives for its width. Of class `snug`, it is as tall as they."""

    ALLOW_SELECT = False

    def __init__(
        self, draw: Callable[[int], list[Line]], id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self._draw = draw
        self.lines: list[Line] = []

    def redraw(self) -> None:
        if not (width := self.size.width):
            return
        before, self.lines = self.lines, self._draw(width)
        if len(before) != len(self.lines) and self.has_class("snug"):
            self.styles.height = len(self.lines) + self.styles.gutter.height
        pairs = enumerate(zip_longest(before, self.lines))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        return Strip(on(self.rich_style, fitted(line, self.size.width)))

    def on_resize(self) -> None:
        self.redraw()


class Rows(Pane):
    """A list of any length, whose rows may take several lines each.

    It scrolls by remembering which row is at the top, so no other row is ever measured.
    """

    def __init__(
        self,
        row: Callable[[int, int], list[Line]],
        chosen: Callable[[int, int], None] | None = None,
        id: str | None = None,
    ) -> None:
        """`row` draws an index at a width. `chosen` is told a clicked index and how many clicks."""
        super().__init__(self._visible, id)
        self._row, self._chosen = row, chosen
        self.count = 0
        self.cursor: int | None = None
        self._top = (0, 0)
        """The first visible row, and how many of its lines are above the pane."""
        self.following = True
        """Whether the cursor is kept in view, as it is until the list is scrolled."""
        self._indexes: list[int] = []

    @property
    def room(self) -> Size:
        """For the rows, between the cursor and the scrollbar."""
        return Size(self.size.width - 2, self.size.height)

    @property
    def shows_last(self) -> bool:
        return self.count - 1 in self._indexes[: self.size.height]

    def show(self, count: int, cursor: int | None = None, afresh: bool = False) -> None:
        """A cursor that has moved is brought into view."""
        if afresh or self._top[0] >= count:
            self._top = (0, 0)
        self.following |= afresh or cursor != self.cursor
        self.count, self.cursor = count, cursor
        self.redraw()

    def move(self, step: int) -> None:
        """Move the cursor by rows or, in a list without one, scroll by lines."""
        if self.cursor is None:
            self.scroll_lines(step)
        else:
            self.show(self.count, max(0, min(self.cursor + step, self.count - 1)))

    def page(self, direction: int) -> int:
        """Scroll by a screenful. Returns the row that the cursor should go to."""
        before = self._top
        self.scroll_lines(direction * max(self.size.height - 2, 1))
        if self._top == before:
            return 0 if direction < 0 else self.count - 1
        self.cursor = None if self.cursor is None else self._indexes[len(self._indexes) // 2]
        return self.cursor or 0

    def scroll_lines(self, lines: int) -> None:
        if self.count:
            self.following = False
            self._top = self._shifted(self._top, lines)
            self.redraw()

    def _height(self, index: int) -> int:
        return len(self._row(index, self.room.width))

    def _shifted(self, place: tuple[int, int], lines: int) -> tuple[int, int]:
        index, line = place[0], place[1] + lines
        while line < 0 and index > 0:
            index -= 1
            line += self._height(index)
        while index < self.count - 1 and line >= (height := self._height(index)):
            index, line = index + 1, line - height
        return index, max(line, 0)

    def _follow(self, cursor: int) -> None:
        """Scroll as little as shows the cursor's row with some lines around it."""
        room, height = self.size.height, self._height(cursor)
        margin = max(min(3, (room - height) // 2), 0)
        earliest = self._shifted((cursor, 0), min(height + margin - room, 0))
        self._top = min(max(self._top, earliest), self._shifted((cursor, 0), -margin))

    def _visible(self, width: int) -> list[Line]:
        room = self.size.height
        if not self.count or not room:
            self._indexes = []
            return []
        if self.following and self.cursor is not None:
            self._follow(self.cursor)
        lines = self._from_top(width)
        if len(lines) < room and self._top > (0, 0):
            self._top = self._shifted(self._top, len(lines) - room)
            lines = self._from_top(width)
        bar = self._scrollbar(room, len(lines) > room or self._indexes[-1] < self.count - 1)
        return [line + side for line, side in zip(lines, bar, strict=False)]

    def _from_top(self, width: int) -> list[Line]:
        lines: list[Line] = []
        self._indexes = []
        index, hidden = self._top
        while index < self.count and len(lines) < self.size.height:
            row = self._row(index, width - 2)
            for line in row[min(hidden, len(row) - 1) :][: self.size.height + 1]:
                line = fitted(line, width - 2)
                at_cursor = index == self.cursor
                lines.append(
                    on(theme.CURSOR, say("▌", theme.ACCENT) + line)
                    if at_cursor
                    else say(" ") + line
                )
                self._indexes.append(index)
            index, hidden = index + 1, 0
        return lines

    def _scrollbar(self, room: int, more: bool) -> list[Line]:
        if self._top == (0, 0) and not more:
            return [[]] * room
        size = min(max(room * len(set(self._indexes)) // self.count, 1), room - 1)
        start = min(room * self._top[0] // self.count, room - size) if more else room - size
        thumb, track = say("┃", theme.MUTED), say("│", theme.RULE)
        return [thumb if start <= y < start + size else track for y in range(room)]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._indexes) or "action" in event.style.meta:
            return
        if offset.x == self.size.width - 1:
            self._top = (offset.y * (self.count - 1) // max(self.size.height - 1, 1), 0)
            self.scroll_lines(0)
        elif self._chosen:
            self._chosen(self._indexes[offset.y], event.chain)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-_WHEEL_LINES)
