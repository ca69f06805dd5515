"""The editor for a reference, which counts its length as it is typed."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import TextArea

from curator.records import Speech
from curator.text import rules
from curator.text.controls import harmless_lines
from curator.text.topics import strip_topics
from curator.tui import keys, theme
from curator.tui.screens.dialogs import Dialog
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, meter, say, spread
from curator.tui.widgets.panes import Pane
from curator.tui.widgets.words import length_unit


class _ReferenceArea(TextArea):
    def action_delete_to_end_of_line_or_delete_line(self) -> None:  # type: ignore[override]
        """Textual's ctrl+k stops where the row wraps, which is no place in the text."""
        self.delete(self.cursor_location, self.document.end)


class Editor(Dialog):
    KEYS = keys.EDITOR

    def __init__(self, speech: Speech, text: str, confirmed: Callable[[str], None]) -> None:
        if speech.references:
            super().__init__(_("Edit the reference"), _("〔1〕…〔2〕… marks its topics."))
        else:
            super().__init__(_("Draft a reference"), _("Nothing is stored until you confirm."))
        self._speech, self._confirmed = speech, confirmed
        self._original, self._shown = text, harmless_lines(text)
        self._warned_of: str | None = None
        self._area = _ReferenceArea(self._shown, compact=True, highlight_cursor_line=False)
        self._count = Pane(self._draw_count, classes="snug inset")

    def compose_body(self) -> ComposeResult:
        yield self._area
        yield self._count

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def on_text_area_changed(self) -> None:
        self._count.redraw()

    def _draw_count(self, width: int) -> list[Line]:
        language, limit = self._speech.language, self._speech.limit
        length = rules(language).length(strip_topics(self._area.text))
        count = say(f" {length}/{limit} {length_unit(language)}", theme.STRONG)
        over = say(_("{count} over the limit", count=length - limit), theme.BAD)
        return [spread(meter(min(length / limit, 1), 20) + count, over * (length > limit), width)]

    def action_clear(self) -> None:
        self._area.clear()

    def action_close(self) -> None:
        """With an input method, one escape too many is easily pressed."""
        if self._area.text in (self._shown, self._warned_of):
            self.dismiss()
        else:
            self._warned_of = self._area.text
            self.show_message(_("Press esc again to discard what you typed."))

    def submit(self) -> None:
        text = self._area.text
        self._confirmed(self._original if text == self._shown else text.strip())
