"""All systems' summaries of a speech: to start from one, or to set one beside the labels."""

from collections.abc import Awaitable, Callable

from textual import work

from curator.records import CuratorError, Split
from curator.tui import keys, theme
from curator.tui.review import findings, panels, previews
from curator.tui.review.previews import Preview, preview_of
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, hanging, painted, rule, say
from curator.workspace import screen


class SystemsScreen(ListScreen):
    KEYS = keys.SYSTEMS

    def __init__(self, view: SpeechView, start_from: Callable[[str], Awaitable[None]]) -> None:
        super().__init__(_("Systems' summaries"))
        self._view, self._start_from = view, start_from
        self._names = screen.system_names(view.workspace)
        self._found: dict[str, Preview] | None = None
        at = self._names.index(view.system) if view.system in self._names else 0
        self.rows.show(len(self._names), at)

    def on_mount(self) -> None:
        self._load()

    @work(group="summaries")
    async def _load(self) -> None:
        speech = self._view.speech

        def read() -> dict[str, Preview]:
            found = screen.system_summaries(self.workspace, speech)
            return {s.system: preview_of(s.summary, speech, s.findings) for s in found}

        with self.showing_errors():
            self._found = await self.with_parses(read, lambda: self.show_message(_("parsing…")))
            self.show_message()
            self.redraw()

    def draw_heading(self, width: int) -> list[Line]:
        state, height = self._view.state, self.app.size.height // 5
        has_own = state.speech.references or state.speech.approved_summary
        own = panels.references(state, width - 2, max(height, 1)) if has_own else []
        return [*super().draw_heading(width), *(say(" ") + line for line in own), rule(width)]

    def draw_row(self, index: int, width: int) -> list[Line]:
        name, speech = self._names[index], self._view.speech
        preview = (self._found or {}).get(name)
        title = say("▸ " if name == self._view.system else "  ", theme.GOOD)
        title += say(f"{name or _('The run in use')}  ", theme.ACCENT)
        if preview and preview.summary:
            text = preview.summary.text
            title += previews.figures(preview, speech.limit)
            body = [painted(text, findings.layers(preview.findings))]
            body += (findings.why(finding, text) for finding in preview.findings)
        elif speech.split is not Split.TRAIN:
            body = [say(_("Hidden outside the training split"), theme.MUTED)]
        else:
            absent = _("Made on another text") if preview else _("Nothing for this speech")
            body = [say("" if self._found is None else absent, theme.MUTED)]
        return [title, *(line for part in body for line in hanging(say("  "), part, width)), []]

    @property
    def _system(self) -> str:
        return self._names[self.rows.cursor or 0]

    def action_beside(self) -> None:
        self._view.use_system(self._system)
        self.dismiss()

    async def action_confirm(self) -> None:
        preview = (self._found or {}).get(self._system)
        if not (preview and preview.summary and preview.summary.text):
            raise CuratorError(_("It has no summary of this speech to start from."))
        self.dismiss()
        await self._start_from(preview.summary.text)
