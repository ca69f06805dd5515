"""A field for a few lines of text, which breaks them by the Japanese rules and marks parts."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.geometry import Offset
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Location

from curator.records import Span
from curator.text.controls import harmless
from curator.tui import theme
from curator.tui.widgets.lines import on, painted_part
from curator.tui.widgets.wrapping import line_spans


class TextBox(TextArea):
    """Replaces the line wrapping of `TextArea`, which could start a row with 。"""

    def __init__(self, text: str) -> None:
        self._top = 0
        self.marks: Sequence[tuple[Span, Style]] = ()
        super().__init__(text, soft_wrap=False, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def _rows(self) -> list[Span]:
        """A cell is kept free for the cursor at the end of each."""
        rows, shift = [], 0
        for line in self.document.lines:
            spans = line_spans(harmless(line), self.size.width - 1)
            rows += [Span(shift + start, shift + end) for start, end in spans]
            shift += len(line) + 1
        return rows

    @property
    def _plain(self) -> str:
        return " ".join(map(harmless, self.document.lines)) + " "

    def _index_of(self, location: Location) -> int:
        row, column = location
        return sum(len(line) + 1 for line in self.document.lines[:row]) + column

    def _cursor_cell(self) -> Offset:
        rows, index = self._rows(), self._index_of(self.cursor_location)
        y = bisect_right(rows, index, key=lambda row: row.start) - 1
        return Offset(cell_len(self._plain[rows[y].start : index]), y)

    def _location_at(self, x: int, y: int) -> Location:
        rows = self._rows()
        if not 0 <= y < len(rows):
            return (0, 0) if y < 0 else self.document.end
        start, end = rows[y]
        runs_on = y + 1 < len(rows) and rows[y + 1].start == end
        edges = list(accumulate(map(cell_len, self._plain[start : end - runs_on])))
        before = "\n".join(self.document.lines)[: start + bisect_right(edges, x)]
        return before.count("\n"), len(before.rpartition("\n")[2])

    def render_line(self, y: int) -> Strip:
        rows, width = self._rows(), self.size.width
        if self._top + y >= len(rows):
            return Strip.blank(width, self.rich_style)
        start, end = rows[self._top + y]
        is_last = self._top + y + 1 == len(rows) or rows[self._top + y + 1].start > end
        first, last = sorted(map(self._index_of, self.selection))
        layers = [*self.marks, (Span(first, max(last, first + 1)), theme.CHOSEN)]
        line = painted_part(self._plain, (start, end + is_last), layers)
        return Strip(on(self.rich_style, line)).adjust_cell_length(width, self.rich_style)

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        y, height = self._cursor_cell().y, max(self.size.height, 1)
        top = min(self._top, y, max(len(self._rows()) - height, 0))
        self._top = max(top, y - height + 1)
        self.refresh()
        return Offset()

    def on_resize(self) -> None:
        self.scroll_cursor_visible()
        self.app.cursor_position = self.cursor_screen_offset

    @property
    def cursor_screen_offset(self) -> Offset:
        """Where an input method shows what is being composed."""
        return self.content_region.offset + self._cursor_cell() - Offset(0, self._top)

    def get_cursor_up_location(self) -> Location:
        x, y = self._cursor_cell()
        return self._location_at(x, y - 1)

    def get_cursor_down_location(self) -> Location:
        x, y = self._cursor_cell()
        return self._location_at(x, y + 1)

    def get_target_document_location(self, event: events.MouseEvent) -> Location:
        return self._location_at(event.x - self.gutter.left, event.y + self._top)

    def action_delete_to_end_of_line_or_delete_line(self) -> None:  # type: ignore[override]
        self.delete(self.cursor_location, self.document.end)
