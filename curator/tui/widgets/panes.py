"""Widgets on Textual's line API. They lay out what is visible and repaint what has changed."""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from curator.tui import theme
from curator.tui.widgets.lines import Line, on, say, to_width

_WHEEL_LINES = 3


class Pane(Widget):
    """Shows the lines that `draw` gives for its width. The CSS class `snug` fits it to them.

    It takes no border or padding: Textual looks those up for every line, which is half the cost of
    a repaint.
    """

    ALLOW_SELECT = False
    # Textual would lay out and repaint a second time after every change of size.
    virtual_size = Reactive(Size(), repaint=False)

    def __init__(
        self, draw: Callable[[int], list[Line]], id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self._draw = draw
        self._lines: list[Line] = []
        self._width = 0
        """The width at which the lines were drawn, or 0 until the pane is laid out."""

    def redraw(self) -> None:
        if not self._width:
            return
        before, self._lines = self._lines, self._draw(self._width)
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, self._width, 1) for y, (old, new) in pairs if old != new]:
            is_resized = len(before) != len(self._lines) and self.has_class("snug")
            self.refresh(*changed, layout=is_resized)

    def _fit(self, width: int) -> None:
        """Called while laying out and painting. A resize event would come a frame too late."""
        if width != self._width:
            self._width, self._lines = width, self._draw(width) if width else []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._fit(width)
        return len(self._lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._fit(self.size.width)
        look = self._width, self.rich_style, tuple(self.get_line_filters())
        lines = (self._lines[y] if y < len(self._lines) else () for y in crop.line_range)
        return [_strip(tuple(line), *look).crop(crop.x, crop.right) for line in lines]


@lru_cache(maxsize=512)
def _strip(
    line: tuple[Segment, ...], width: int, base: Style, filters: tuple[LineFilter, ...]
) -> Strip:
    """A line in its final colours. The filters apply the theme's palette, or NO_COLOR."""
    segments, background = on(base, to_width([*line], width)), Color.from_rich_color(base.bgcolor)
    for each in filters:
        segments = each.apply(segments, background)
    return Strip(segments, width)


class Rows(Pane):
    """A list of any length, whose rows may take several lines each.

    It scrolls by remembering which row is at the top, so no other row is ever measured.
    """

    def __init__(
        self, row: Callable[[int, int], list[Line]], chosen: Callable[[int, int], None]
    ) -> None:
        """`row` draws an index at a width. `chosen` is told a clicked index and how many clicks."""
        super().__init__(self._visible)
        self._row, self._chosen = row, chosen
        self.count = 0
        self.cursor: int | None = None
        self._top = (0, 0)
        """The first visible row, and how many of its lines are above the pane."""
        self.following = True
        """Whether the cursor is kept in view, as it is until the list is scrolled."""
        self._indexes: list[int] = []
        """The row that each visible line belongs to."""
        self._height = 0
        """The height at which the lines were drawn."""

    @property
    def room(self) -> Size:
        """The space for the rows, between the cursor's column and the scrollbar's."""
        return Size(self._width - 2, self._height)

    @property
    def shows_last(self) -> bool:
        return self.count - 1 in self._indexes[: self._height]

    def show(self, count: int, cursor: int | None = None, afresh: bool = False) -> None:
        """Set the number of rows and the cursor, and bring a cursor that has moved into view."""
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
        self.scroll_lines(direction * max(self._height - 2, 1))
        if self._top == before:
            return 0 if direction < 0 else self.count - 1
        self.cursor = None if self.cursor is None else self._indexes[len(self._indexes) // 2]
        return self.cursor or 0

    def scroll_lines(self, lines: int) -> None:
        if self.count:
            self.following = False
            self._top = self._shifted(self._top, lines)
            self.redraw()

    def _fit(self, width: int) -> None:
        if self.size.height != self._height:
            self._height, self._width = self.size.height, 0
        super()._fit(width)

    def _lines_in(self, index: int) -> int:
        return len(self._row(index, self.room.width))

    def _shifted(self, place: tuple[int, int], lines: int) -> tuple[int, int]:
        index, line = place[0], place[1] + lines
        while line < 0 and index > 0:
            index -= 1
            line += self._lines_in(index)
        while index < self.count - 1 and line >= (height := self._lines_in(index)):
            index, line = index + 1, line - height
        return index, max(line, 0)

    def _follow(self, cursor: int) -> None:
        """Scroll as little as shows the cursor's row with some lines around it."""
        room, height = self._height, self._lines_in(cursor)
        margin = max(min(3, (room - height) // 2), 0)
        earliest = self._shifted((cursor, 0), min(height + margin - room, 0))
        self._top = min(max(self._top, earliest), self._shifted((cursor, 0), -margin))

    def _visible(self, width: int) -> list[Line]:
        room = self._height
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
        while index < self.count and len(lines) < self._height:
            row = self._row(index, width - 2)
            for line in row[min(hidden, len(row) - 1) :][: self._height + 1]:
                line = to_width(line, width - 2)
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
        if offset.x == self._width - 1:
            self._top = (offset.y * (self.count - 1) // max(self._height - 1, 1), 0)
            self.scroll_lines(0)
        else:
            self._chosen(self._indexes[offset.y], event.chain)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-_WHEEL_LINES)
