"""Finding speeches by text and by filters, and accepting or excluding all that were found."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Input

from curator.records import CuratorError, Label, Reason, Split, Status
from curator.text import fold
from curator.tui import keys, theme
from curator.tui.review.panels import short_id
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen
from curator.tui.screens.dialogs import Question
from curator.tui.translation import _, reworded
from curator.tui.widgets.fields import Choice, any_of, captioned
from curator.tui.widgets.lines import Line, cell, hundredths, painted_part, rule, say, spread
from curator.tui.widgets.panes import Pane
from curator.tui.widgets.words import STATUS_SIGNS, reason_word, scope_name
from curator.workspace import Entry, Filter, Scope

_SHOWN = 500
_BEFORE_MATCH = 12
_DOUBTS = (0.2, 0.4, 0.6, 0.8)
_BulkEdit = Callable[[list[str]], int]


class SearchScreen(ListScreen):
    KEYS = keys.SEARCH

    def __init__(self, view: SpeechView) -> None:
        within = Scope(view.navigation.scope.filter)
        super().__init__(" · ".join(filter(None, (_("Search"), scope_name(within)))))
        self._view = view
        self._found: list[Entry] = []
        self._found_for: Filter | None = None
        self._excerpt = lru_cache(maxsize=128)(self._find_excerpt)
        anything = _("any")
        last, self._last_opened = view.last_search
        self._text = Input(last.text, placeholder=_("Words, a topic or an id"), compact=True)
        self._speaker = Input(last.speaker, compact=True)
        self._status = any_of(Status, anything, last.status)
        self._label = any_of(Label, anything, last.label)
        self._split = any_of(Split, anything, last.split or within.filter.split)
        self._reason = any_of(Reason, anything, last.reason)
        doubts = [(0.0, anything), *((least, f"≥ {hundredths(least)}") for least in _DOUBTS)]
        self._doubt = Choice(doubts, last.doubt)
        self._count = Pane(self._draw_count, classes="snug")

    def compose_above(self) -> ComposeResult:
        with Container(id="filters"):
            yield captioned(_("Text"), self._text).add_class("across")
            yield captioned(_("Status"), self._status)
            yield captioned(_("Label"), self._label)
            yield captioned(_("Split"), self._split)
            yield captioned(_("Reason"), self._reason)
            yield captioned(_("Doubt"), self._doubt)
            yield captioned(_("Speaker"), self._speaker)
        yield self._count

    def on_mount(self) -> None:
        self._find()

    def on_input_changed(self) -> None:
        self._find()

    def on_choice_selected(self) -> None:
        self._find()

    @property
    def _filter(self) -> Filter:
        return replace(
            self._view.navigation.scope.filter,
            text=self._text.value.strip(),
            status=self._status.value,
            label=self._label.value,
            speaker=self._speaker.value.strip(),
            split=self._split.value,
            reason=self._reason.value,
            doubt=self._doubt.value,
        )

    @work(group="find", exclusive=True)
    async def _find(self, then: Callable[[], object] = lambda: None) -> None:
        with self.showing_errors():
            wanted = self._filter
            self._found = await self.in_thread(lambda: self.workspace.find(wanted, _SHOWN + 1))
            self._found_for, ids = wanted, [entry.id for entry in self._found[:_SHOWN]]
            is_resumed = wanted == self._view.last_search[0] and self._last_opened in ids
            self.rows.show(len(ids), ids.index(self._last_opened) if is_resumed else 0, afresh=True)
            self._count.redraw()
            then()

    def _draw_count(self, width: int) -> list[Line]:
        count = len(self._found)
        if self._found_for is None:
            return [rule(width)]
        if count > _SHOWN:
            return [rule(width, say(_("The first {count} found", count=_SHOWN), theme.MUTED))]
        return [rule(width, say(_("{count} found", count=count), theme.MUTED))]

    def draw_row(self, index: int, width: int) -> list[Line]:
        entry, room = self._found[index], max(width // 5, 12)
        left = STATUS_SIGNS[entry.status] + cell(
            f" {short_id(entry.id, room)}", room + 2, theme.STRONG
        )
        left += say(" · ".join(filter(None, (entry.speaker, entry.topic))))
        reason = (
            ""
            if entry.doubt.reason is Reason.ROUTINE
            else reason_word(entry.doubt.reason, entry.doubt.system)
        )
        right = say(f" {reason} ", theme.CAUTION) + say(hundredths(entry.doubt.score), theme.MUTED)
        right += say(f" ●{entry.positive:>2}/{entry.sentences:<4}", theme.MUTED)
        lines = [spread(left, right, width)]
        if self._found_for and self._found_for.text:
            lines.append(say("  ") + self._excerpt(entry.id, fold(self._found_for.text))[1])
        return lines

    def _find_excerpt(self, id: str, folded: str) -> tuple[int | None, Line]:
        """The first sentence that matches, or else the reference, from just before the match."""
        try:
            speech = self.workspace.speech(id)
        except CuratorError as error:
            return None, say(reworded(str(error)), theme.MUTED)
        places = [(s.n, s.text) for s in speech.sentences]
        for n, text in (*places, *((None, text) for text in (*speech.references, speech.title))):
            if folded in fold(text):
                return n, _around(text, folded)
        return None, []

    def action_confirm(self) -> None:
        if self._found_for != self._filter:
            self._find(then=self.action_confirm)
        elif self._found and self.is_active:
            id, text = self._found[self.rows.cursor or 0].id, self._filter.text
            self._view.open(id, self._excerpt(id, fold(text))[0] if text else None)
            self._view.last_search = (self._filter, id)
            self.dismiss()

    def action_accept_all(self) -> None:
        about = _("They are unread, so their labels still count as auto. One undo takes it back.")
        self._for_all(_("Accept all that were found"), about, self.workspace.accept_all)

    def action_exclude_all(self) -> None:
        about = _("They leave training and exports. One undo takes it back.")
        self._for_all(_("Exclude all that were found"), about, self.workspace.exclude_all)

    def _for_all(self, heading: str, about: str, edit: _BulkEdit) -> None:
        if not self.is_working("bulk"):
            self._ask(self._filter, heading, about, edit)

    @work(group="bulk")
    async def _ask(self, wanted: Filter, heading: str, about: str, edit: _BulkEdit) -> None:
        with self.showing_errors():
            ids = [entry.id for entry in await self.in_thread(lambda: self.workspace.find(wanted))]
            if ids and self.is_active:
                question = Question(
                    f"{heading} ({len(ids)})", about, lambda: self._store(edit, ids)
                )
                self.app.push_screen(question)

    @work(group="bulk", description="store")
    async def _store(self, edit: _BulkEdit, ids: list[str]) -> None:
        with self.showing_errors():
            self.show_message(_("Storing…"))
            count = await self.in_thread(lambda: edit(ids))
            self._view.reload()
            self._find()
            self.show_message(_("Stored for {count}; copies count once.", count=count))


def _around(text: str, folded: str) -> Line:
    """Folding changes lengths, so the match is found by folding ever longer beginnings."""
    offsets = range(len(text) + 1)
    at = fold(text).index(folded)
    start = bisect_right(offsets, at, key=lambda end: len(fold(text[:end]))) - 1
    end = bisect_left(offsets, at + len(folded), key=lambda end: len(fold(text[:end])))
    shown = max(start - _BEFORE_MATCH, 0), len(text)
    line = painted_part(text, shown, [((start, end), theme.UNCOVERED)], theme.MUTED)
    return say("…" * bool(shown[0]), theme.MUTED) + line
