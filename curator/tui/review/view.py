"""Keeps one speech on screen, up to date with its edits, its previews and other people's work."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from curator.records import CuratorError, Reason, Sentence, Speech, Summary
from curator.tui import theme
from curator.tui.review import panels, previews
from curator.tui.review.navigation import Navigation, next_or_first
from curator.tui.review.sentence_rows import sentence_row
from curator.tui.review.snapshot import Snapshot, read_snapshot
from curator.tui.review.state import ReviewState
from curator.tui.screens.base import BaseScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, beside, say
from curator.tui.widgets.panes import Pane, Rows
from curator.workspace import Filter, Insight, Scope, StaleError, screen

_WIDE = 110
"""From this many columns on, there is room for the queue."""
_POLL_SECONDS = 0.5
_BACKUP_SECONDS = 600
"""Between asking whether a routine backup is due."""
_LONGEST_PUT_OFF = 10
"""Seconds for which a run of keys may put off reading other people's work."""
_PARSED_AHEAD = 4


class SpeechView(BaseScreen):
    """What the review screen shows. Its keys are in `CorrectingView` and `ReviewScreen`."""

    state: ReviewState

    def __init__(self, speech_id: str, n: int | None, reason: Reason | None, scope: Scope) -> None:
        super().__init__()
        self.navigation = Navigation(scope)
        chosen = screen.preference(self.workspace, "system") or ""
        self.system = chosen if chosen and chosen in screen.system_names(self.workspace) else ""
        """Whose scores and summary stand beside the labels. Empty for the run in use."""
        self._is_trained = bool(self.workspace.runs())
        self._editor_lines = 0
        self.previews: previews.Pair | None = None
        self.shows_phrases = False
        self.last_search = (Filter(), "")
        """The filter and the id that it led to, so that a reviewer can work through the rest."""
        self._waiting = ""
        """Why the previews are late or missing, in a word."""
        self._is_current = False
        """Whether `previews` follows from the speech as it now stands."""
        self._seen: previews.Pair | None = None
        """The previews that were last painted, and so may be approved."""
        self._snapshot: Snapshot | None = None
        self._polled = 0.0
        self._bookmarked: tuple[str, int] | None = None
        self._prefetched: set[str] = set()

        self.rows = Rows(lambda index, width: sentence_row(self.state, index, width), self._clicked)
        self._heading = Pane(self._draw_heading, classes="snug")
        self._above = Pane(self._draw_context, classes="snug")
        self._preview_pane = Pane(self._draw_previews, classes="snug")
        self._queue = Pane(self._draw_queue, id="queue")
        self._load(speech_id, n, reason, folded=False)

    def compose(self) -> ComposeResult:
        self._queue.display = self.app.size.width >= _WIDE
        with Horizontal():
            yield self._queue
            with Vertical():
                yield from (self._heading, self._above, self.rows, self._preview_pane)
        yield self.message_pane
        yield self.footer

    def on_mount(self) -> None:
        self._paint(afresh=True)
        # The app paints nothing until it has started, and the previews' imports would delay that.
        self.app.call_later(self.call_after_refresh, self._follow_up)
        self.set_interval(_POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        # A poll's bookmark must not follow this one. If it fails, the claim lapses by itself.
        with self.thread_locks["poll"], suppress(CuratorError):
            screen.bookmark(self.workspace, self.speech.id, self.state.n, leaving=True)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._note_seen, self.previews)
        if self._snapshot:
            self._poll()

    def on_resize(self) -> None:
        self._queue.display = self.app.size.width >= _WIDE
        self.redraw()

    @property
    def speech(self) -> Speech:
        return self.state.speech

    @property
    def progress(self) -> tuple[int, int] | None:
        return self._snapshot.progress if self._snapshot else None

    @property
    def sentence(self) -> Sentence:
        if self.state.sentence is None:
            raise CuratorError(_("This speech has no source text"))
        return self.state.sentence

    @property
    def captions(self) -> previews.Captions:
        return previews.captions_for(self.state, self.system, self._is_trained)

    def summary_on_screen(self) -> Summary | None:
        """What accepting would approve. Refused until the reviewer can have seen it."""
        if not (self._is_current and self._seen is self.previews):
            if not self.is_working("previews"):
                self._make_previews()  # The last attempt may have failed.
            raise CuratorError(_("Not accepted: its summary was not on screen yet."))
        return previews.offered(self.state, self.previews)

    def shows_whole(self, summary: Summary) -> bool:
        pane = self._preview_pane
        size = Size(pane.size.width, self.app.size.height)
        is_uncut = pane.region.bottom <= self.message_pane.region.y
        return is_uncut and previews.shows_whole(summary, self.speech, size)

    def open(self, speech_id: str, n: int | None = None, reason: Reason | None = None) -> None:
        """By default on the sentence in doubt. `reason` is the queue's, where it has its own."""
        self.navigation.remember_sentence(self.state.n)
        self._load(speech_id, n, reason, self.state.folded)
        self._paint(afresh=True)
        self.call_after_refresh(self._follow_up)

    def limit_to(self, scope: Scope) -> None:
        """Go to the scope's first speech, and forget the way that led here."""
        if entry := next_or_first(self.workspace, scope):
            self.navigation = Navigation(scope)
            self.navigation.visit(self.state)
            left, self.last_search = self.speech.id, (Filter(), "")
            self.open(entry.id, reason=entry.doubt.reason)
            if left != entry.id:
                self.forget_speech(left)
            self._refresh_snapshot(entry.id)

    def use_system(self, name: str) -> None:
        screen.prefer(self.workspace, "system", name)
        self.system = name
        self.open(self.speech.id, self.state.n, self.state.doubt.reason)

    def make_room(self, lines: int) -> None:
        """Clear this many lines for the editor, in place of the previews. 0 brings them back."""
        self._editor_lines = lines
        self._preview_pane.redraw()

    def store(self, edit: Callable[..., Speech], *values: object, **options: object) -> None:
        """Make an edit to the speech as it is on screen, and show it once it is stored."""
        speech = self.store_unseen(edit, *values, **options)
        self.rows.following = True
        same = self.state.has_shape_of(speech)
        self._show(speech, self.state.insight if same else self._insight(speech))

    def store_unseen(
        self, edit: Callable[..., Speech], *values: object, **options: object
    ) -> Speech:
        """Make an edit without repainting, for when another speech is about to be opened."""
        try:
            return edit(self.speech, *values, **options)
        except StaleError:
            self.reload()
            raise StaleError(
                _("Not stored: someone has just changed this speech. This is how it stands now.")
            ) from None

    def reload(self) -> None:
        try:
            speech = self.workspace.speech(self.speech.id)
        except CuratorError:
            self._leave_removed()
        else:
            self._show(speech, self._insight(speech))

    def moved(self, afresh: bool = False) -> None:
        """Repaint after the cursor has moved."""
        self.rows.show(len(self.state.shown), self.state.row, afresh)
        self._above.redraw()
        if self.shows_phrases:
            self.call_after_refresh(self.find_phrases)

    def forget_speech(self, id: str) -> None:
        """Take a speech out of the queue pane, as when it has left the database."""
        self.navigation.drop(id)
        self._queue.redraw()

    @work(group="phrases", exclusive=True)
    async def find_phrases(self) -> None:
        state, speech = self.state, self.speech
        wanted = {state.n, *state.insight.candidates} - state.phrases.keys()
        if not (wanted and state.has_priors) or self.system:
            return
        with self.showing_errors():
            phrases = await self.in_thread(
                lambda: {n: screen.phrases(self.workspace, speech, n) for n in wanted}
            )
            if self.shows_phrases and self.state is state and state.has_shape_of(speech):
                state.phrases.update(phrases)
                self.rows.redraw()

    def _insight(self, speech: Speech) -> Insight:
        return screen.insight(self.workspace, speech, self.system)

    def _load(self, speech_id: str, n: int | None, reason: Reason | None, folded: bool) -> None:
        speech = self.workspace.speech(speech_id)
        self.state = ReviewState(speech, self._insight(speech), n, folded)
        if reason is Reason.AUDIT:
            self.state.doubt = replace(self.state.doubt, reason=reason, system="")
        self.navigation.visit(self.state)
        self.previews, self._waiting, self._is_current = None, "", False
        self._cancel_reads()

    def _show(self, speech: Speech, insight: Insight) -> None:
        self.state.update(speech, insight)
        self._is_current = False
        self.navigation.visit(self.state)
        self._cancel_reads()
        self._paint()
        self.call_after_refresh(self._make_previews)

    def _cancel_reads(self) -> None:
        """What they would bring is out of date."""
        self.workers.cancel_group(self, "previews")
        self.workers.cancel_group(self, "poll")

    def _paint(self, afresh: bool = False) -> None:
        self.rows.show(len(self.state.shown), self.state.row, afresh)
        for pane in (self._heading, self._above, self._preview_pane, self._queue):
            pane.redraw()

    def _follow_up(self) -> None:
        """What can wait until a newly opened speech is on screen."""
        self._make_previews()
        if self.shows_phrases:
            self.find_phrases()
        if self._snapshot is None:
            self._poll()

    @work(group="previews", exclusive=True)
    async def _make_previews(self) -> None:
        exchange = self.state.insight.exchange
        make = partial(previews.make, self.workspace, self.speech, exchange, self.system)
        try:
            pair = await self.with_parses(make, lambda: self._wait(_("parsing…")))
        except CuratorError as error:
            self._wait(_("no preview"))
            self.show_error(error)
            return
        if self.previews is None:
            self._preload_next()
        self.previews, self.state.from_labels = pair, pair[0].summary
        self._is_current = True
        self._wait("")
        self.rows.redraw()
        self.call_after_refresh(self._note_seen, pair)

    @work(group="preload", exclusive=True)
    async def _preload_next(self) -> None:
        """Fill the caches with the speech that accepting would open: its rows and previews."""
        after, passed, size = self.speech.id, self.navigation.passed, self.rows.room
        scope = self.navigation.scope

        def read() -> None:
            if entry := screen.upcoming(self.workspace, after, passed, scope):
                speech = self.workspace.speech(entry.id)
                state = ReviewState(speech, self._insight(speech), None, folded=False)
                near = range(state.row - size.height // 2, state.row + size.height // 2)
                for row in (row for row in near if 0 <= row < len(state.shown)):
                    sentence_row(state, row, size.width)
                previews.make(self.workspace, speech, state.insight.exchange, self.system)

        with suppress(CuratorError):  # Opening the speech would meet it again.
            await self.with_parses(read, lambda: None)

    def _wait(self, what: str) -> None:
        self._waiting = what
        self._preview_pane.redraw()

    def _note_seen(self, pair: previews.Pair | None) -> None:
        if self.is_active and pair is self.previews:
            self._seen = pair

    def _poll(self) -> None:
        """Under a dialog the speech stays as it was seen, so that a stale edit is refused."""
        if not self.is_active or self.is_working("poll"):
            return
        id, last, now = self.speech.id, self._snapshot, monotonic()
        is_recent = last and last.speech.id == id and now - self._polled < _LONGEST_PUT_OFF
        if is_recent and now - self.app.last_key < _POLL_SECONDS:
            return  # Reading the database would slow the next of a run of keys.
        self._polled = now
        self._refresh_snapshot(id)

    @work(group="poll")
    async def _refresh_snapshot(self, id: str) -> None:
        try:
            snapshot = await self.in_thread(lambda: self._read_snapshot(id))
        except CuratorError as error:
            with suppress(CuratorError):
                self.reload()
            self.show_error(error)
        else:
            if snapshot and self.is_active:
                self._show_snapshot(snapshot)

    def _read_snapshot(self, id: str) -> Snapshot | None:
        """None if nothing has changed. It also stores the reviewer's place."""
        if (place := (self.speech.id, self.state.n)) != self._bookmarked:
            self._bookmarked = place
            screen.bookmark(self.workspace, *place)
        return read_snapshot(self.workspace, id, self.navigation.scope, self.system, self._snapshot)

    def _show_snapshot(self, snapshot: Snapshot) -> None:
        if self._snapshot is None:
            self._back_up()
            self.set_interval(_BACKUP_SECONDS, self._back_up)
        self._snapshot, self._is_trained = snapshot, snapshot.is_trained
        self.navigation.set_queue(snapshot.queue)
        if is_changed := snapshot.speech != self.speech:
            self.show_message(
                _("This speech was changed elsewhere, and is shown as it stands now.")
            )
        new, old = snapshot.insight, self.state.insight
        if is_changed or (new.prediction, new.exchange) != (old.prediction, old.exchange):
            self.state.phrases.clear()
            self._show(snapshot.speech, snapshot.insight)
        else:
            self._paint()
        for item in self.navigation.ahead[:_PARSED_AHEAD]:
            if item.id not in self._prefetched:
                self._prefetched.add(item.id)
                self.app.jobs.submit(self.app.jobs.parser, screen.prefetch, [item.id], self.system)
        if snapshot.is_scoring and not self.is_working("scoring"):
            self._score_the_rest()

    @work(group="scoring")
    async def _score_the_rest(self) -> None:
        """What a retrain left unscored, in short jobs, so that an export can come in between."""
        jobs, finished = self.app.jobs, False
        with self.showing_errors():
            while not finished:
                job = jobs.submit(jobs.general, screen.score_ahead, self.navigation.scope.filter)
                finished = await asyncio.wrap_future(job)

    def _back_up(self) -> None:
        job = self.app.jobs.submit(self.app.jobs.general, screen.back_up_if_due)
        self.when_done(job, lambda _path: None)

    def _leave_removed(self) -> None:
        """Go elsewhere when the speech on screen is no longer in the database."""
        gone = self.speech.id
        scopes = (self.navigation.scope, Scope())
        if entry := next(filter(None, (next_or_first(self.workspace, s) for s in scopes)), None):
            self.open(entry.id)
            self.forget_speech(gone)
        elif self.is_active:
            self.app.start_over()

    def _clicked(self, row: int, clicks: int) -> None:
        self.state.go_to_row(row)
        self.moved()

    def _draw_heading(self, width: int) -> list[Line]:
        return panels.heading(self.speech, self.progress, self.navigation.scope, width)

    def _draw_context(self, width: int) -> list[Line]:
        return panels.context(self.state, width, max(self.app.size.height // 5, 2))

    def _draw_previews(self, width: int) -> list[Line]:
        if self._editor_lines:
            return [Line()] * self._editor_lines
        size = Size(width, self.app.size.height)
        return previews.draw(self.state, self.previews, self._waiting, size, self.captions)

    def _draw_queue(self, width: int) -> list[Line]:
        left = self.progress[1] - self.progress[0] if self.progress else None
        lines = panels.queue(self.navigation, left, width - 1, self.app.size.height)
        return beside(lines, width - 1, [say("│", theme.RULE)] * self.app.size.height)
