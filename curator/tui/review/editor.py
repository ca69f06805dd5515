"""The editor for a summary. It takes the previews' place, so the source stays in view."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.cells import cell_len
from textual import work
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.containers import Vertical

from curator.labelling import support
from curator.records import Finding
from curator.text import rules
from curator.text.controls import harmless_lines
from curator.text.topics import strip_topics
from curator.tui import keys, theme
from curator.tui.review import findings, previews
from curator.tui.review.view import SpeechView
from curator.tui.screens.dialogs import Dialog
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, clipped, meter, rule, say, wrapped
from curator.tui.widgets.panes import Pane
from curator.tui.widgets.text_box import TextBox
from curator.tui.widgets.words import length_unit
from curator.workspace import screen

_NOTE_LINES = 2


@dataclass(slots=True)
class _Version:
    """One of the texts that a key turns through. Each keeps what was typed into it."""

    text: str
    draft: str
    """The automatic summary that it began as, if it did."""


class Editor(Dialog):
    KEYS = keys.EDITOR

    def __init__(
        self, view: SpeechView, text: str, draft: str, confirmed: Callable[[str, str], None]
    ) -> None:
        """`confirmed` is given the text, and the draft that it was made from."""
        speech = view.speech
        super().__init__(_("Edit the reference") if speech.references else _("Draft a reference"))
        if speech.multi_topic:
            self.messages = (_("〔1〕…〔2〕… marks its topics."),)
        self._view, self._speech, self._confirmed = view, speech, confirmed
        self._original, self._shown = text, harmless_lines(text)
        self._versions, self._at = [_Version(self._shown, draft)], 0
        self._has_drafts = False
        self._warned_of: str | None = None
        self._checked, self._findings = "", tuple[Finding, ...]()
        self._box = TextBox(self._shown)
        self._title = Pane(self._draw_title, classes="snug")
        self._notes = Pane(self._draw_notes, classes="snug inset")
        self._frame = Vertical(
            self._title, self._box, self._notes, self.message_pane, self.footer, id="editor"
        )

    def compose(self) -> ComposeResult:
        yield self._frame

    def on_mount(self) -> None:
        self._box.move_cursor(self._box.document.end)
        self._check(self._box.text)

    def on_resize(self) -> None:
        width, height = self.app.size
        cells = max(previews.cells_for(self._speech), cell_len(self._shown))
        lines = max(min(cells // max(width - 3, 1) + 1, height // 4), 2)
        self._box.styles.height = lines
        self._view.make_room(1 + lines + _NOTE_LINES)

    def dismiss(self, result: None = None) -> AwaitComplete:
        self._view.make_room(0)
        return super().dismiss()

    def on_text_area_changed(self) -> None:
        self._show_findings()
        self._check(self._box.text)

    @work(group="check", exclusive=True)
    async def _check(self, text: str) -> None:
        verdict = await self.in_thread(lambda: support.check(self._speech, text))
        self._checked, self._findings = text, verdict.findings
        self._show_findings()

    def _show_findings(self) -> None:
        """Until the check catches up, those stay whose text has not moved."""
        now, then = self._box.text, self._checked
        self._findings = tuple(f for f in self._findings if now.startswith(then[: f.span.end]))
        self._box.marks = findings.layers(self._findings)
        self._box.refresh()
        self.redraw()

    def _draw_title(self, width: int) -> list[Line]:
        language, limit = self._speech.language, self._speech.limit
        length = rules(language).length(strip_topics(self._box.text))
        place = say(f" {self._at + 1}/{len(self._versions)}", theme.MUTED) * self._has_drafts
        over = say(_("{count} over the limit", count=length - limit) + " ", theme.BAD)
        count = say(f" {length}/{limit} {length_unit(language)}", theme.STRONG)
        right = over * (length > limit) + meter(min(length / limit, 1), 10) + count
        return [rule(width, say(self._heading, theme.ACCENT) + place, right)]

    def _draw_notes(self, width: int) -> list[Line]:
        lines = wrapped(findings.reasons(self._findings, self._checked), width)
        return [*clipped(lines, _NOTE_LINES, width), *[Line()] * _NOTE_LINES][:_NOTE_LINES]

    def action_draft(self, step: int) -> None:
        if self._has_drafts:
            self._turn(step)
        elif not self.is_working("drafts"):
            self._make_drafts(step)

    @work(group="drafts")
    async def _make_drafts(self, step: int) -> None:
        """A reviewer who has typed on meanwhile keeps their text in front of them."""
        before = self._box.text
        with self.showing_errors():
            found = await self.with_parses(
                lambda: screen.drafts(self.workspace, self._speech, self._view.system),
                lambda: self.show_message(_("parsing…")),
            )
            others = (text for text in found if text != self._original)
            self._versions += (_Version(harmless_lines(text), text) for text in others)
            self._has_drafts = True
            self.show_message()
            self.redraw()
            if self._box.text == before:
                self._turn(step)

    def _turn(self, step: int) -> None:
        if len(self._versions) == 1:
            self.show_message(_("There is no other draft. Other positives would give one."))
            return
        self._versions[self._at].text = self._box.text
        self._at = (self._at + step) % len(self._versions)
        self._box.load_text(self._versions[self._at].text)
        self._box.move_cursor(self._box.document.end)

    def action_page(self, direction: int) -> None:
        rows = self._view.rows
        rows.scroll_lines(direction * max(rows.size.height - 2, 1))

    def on_mouse_scroll_down(self) -> None:
        self._view.rows.on_mouse_scroll_down()

    def on_mouse_scroll_up(self) -> None:
        self._view.rows.on_mouse_scroll_up()

    def action_clear(self) -> None:
        self._box.clear()

    def action_close(self) -> None:
        """With an input method, one escape too many is easily pressed."""
        self._versions[self._at].text = self._box.text
        untyped = {self._shown, *(harmless_lines(each.draft) for each in self._versions[1:])}
        if self._box.text == self._warned_of or all(v.text in untyped for v in self._versions):
            self.dismiss()
        else:
            self._warned_of = self._box.text
            self.show_message(_("Press esc again to discard what you typed."))

    def submit(self) -> None:
        text, draft = self._box.text, self._versions[self._at].draft
        self._confirmed(self._original if text == self._shown else text.strip(), draft)
