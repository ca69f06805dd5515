"""Keeps one speech on screen, up to date with its edits, its previews and other people's work."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from curator.records import CuratorError, Reason, Sentence, Span, Speech, Summary
from curator.tui.errands import Errand, when_done
from curator.tui.review import panels
from curator.tui.review.lookahead import Lookahead
from curator.tui.review.navigation import Route
from curator.tui.review.panels import Preview
from curator.tui.review.sentence_rows import sentence_row
from curator.tui.review.state import Sheet
from curator.tui.screens.base import Page
from curator.tui.translation import _
from curator.tui.widgets.lines import Line
from curator.tui.widgets.panes import Pane, Rows
from curator.workspace import Filter, StaleError, UnparsedError

if TYPE_CHECKING:
    from curator.workspace import Entry, Insight, Overview

_SETTLING_SECONDS = 0.06
"""The panes find their heights over a few frames, which the first previews' imports would slow."""
_POLL_SECONDS = 0.5
_BACKUP_SECONDS = 600
"""Between asking whether a routine backup is due."""
_LONGEST_PUT_OFF = 10
_QUEUE_SHOWN = 40
_PARSED_AHEAD = 4


@dataclass(frozen=True, slots=True)
class _Survey:
    """The database as it stood at one stamp."""

    stamp: str
    speech: Speech
    insight: Insight
    queue: list[Entry]
    overview: Overview


class Desk(Page):
    sheet: Sheet

    def __init__(self, speech_id: str, n: int | None = None, reason: Reason | None = None) -> None:
        super().__init__()
        self.route = Route()
        self.made: tuple[Preview, Preview] | None = None
        self.shows_phrases = False
        self.last_search = (Filter(), "")
        """With the id that it led to, so that a reviewer can work through what was found."""
        self._waiting = ""
        self._is_current = False
        """Whether `made` follows from the speech as it now stands."""
        self._seen: tuple[Preview, Preview] | None = None
        self._survey: _Survey | None = None
        self._polled = 0.0
        self._bookmarked: tuple[str, int] | None = None
        self._lookahead = Lookahead(self)
        self._previewer, self._surveyor, self._highlighter = (Errand(self) for _k in range(3))

        self.rows = Rows(lambda index, width: sentence_row(self.sheet, index, width), self._clicked)
        self._heading = Pane(self._draw_heading, classes="snug")
        self._above = Pane(self._draw_context, classes="snug")
        self._previews = Pane(self._draw_previews, classes="snug")
        self._queue = Pane(self._draw_queue, id="queue")
        self._take(speech_id, n, reason, folded=False)

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self._queue
            with Vertical():
                yield from (self._heading, self._above, self.rows, self._previews)
        yield self.news_pane
        yield self.footer

    def on_mount(self) -> None:
        self._paint(afresh=True)
        self.set_timer(_SETTLING_SECONDS, self._follow_up)
        self.set_interval(_POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self._previewer.close()
        self._highlighter.close()
        self._lookahead.close()
        self._surveyor.close(wait=True)  # Or its bookmark could follow the last one.
        with suppress(CuratorError):  # The claim lapses by itself, and no screen is left to tell.
            self.workspace.bookmark(self.speech.id, self.sheet.n, leaving=True)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._note_seen, self.made)
        if self._survey:
            self._poll()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def speech(self) -> Speech:
        return self.sheet.speech

    @property
    def overview(self) -> Overview | None:
        return self._survey.overview if self._survey else None

    @property
    def sentence(self) -> Sentence:
        if self.sheet.sentence is None:
            raise CuratorError(_("This speech has no source text"))
        return self.sheet.sentence

    def summary_on_screen(self) -> Summary | None:
        """What accepting would approve. Refused until the reviewer can have seen it."""
        if not (self._is_current and self._seen is self.made):
            if not self._previewer.is_busy:
                self._make_previews()  # The last attempt may have failed.
            raise CuratorError(_("Not accepted: its summary was not on screen yet."))
        return panels.offered(self.sheet, self.made)

    def shows_whole(self, summary: Summary) -> bool:
        pane = self._previews
        size = Size(pane.size.width, self.app.size.height)
        is_uncut = pane.region.bottom <= self.news_pane.region.y
        return is_uncut and panels.shows_whole(summary, self.speech, size)

    def open(self, speech_id: str, n: int | None = None, reason: Reason | None = None) -> None:
        """By default on the sentence in doubt. `reason` is the queue's, where it has its own."""
        self.route.stand_at(self.sheet.n)
        self._take(speech_id, n, reason, self.sheet.folded)
        self._paint(afresh=True)
        self.call_after_refresh(self._follow_up)

    def store(self, edit: Callable[..., Speech], *values: object, **options: object) -> None:
        """Make an edit to the speech as it is on screen, and show it once it is stored."""
        speech = self.store_unseen(edit, *values, **options)
        self.rows.following = True
        same = self.sheet.has_shape_of(speech)
        self._show(speech, self.sheet.insight if same else self.workspace.insight(speech))

    def store_unseen(
        self, edit: Callable[..., Speech], *values: object, **options: object
    ) -> Speech:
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
            self._show(speech, self.workspace.insight(speech))

    def moved(self, afresh: bool = False) -> None:
        """Repaint after the cursor has moved."""
        self.rows.show(len(self.sheet.shown), self.sheet.row, afresh)
        self._above.redraw()
        if self.shows_phrases:
            self.call_after_refresh(self.find_phrases)

    def drop_stop(self, id: str) -> None:
        """Take a speech that has left the database off the route, and its link off the screen."""
        self.route.drop(id)
        self._queue.redraw()

    def keep_place(self) -> None:
        if (place := (self.speech.id, self.sheet.n)) != self._bookmarked:
            self._bookmarked = place
            self.workspace.bookmark(*place)

    def find_phrases(self) -> None:
        sheet, speech = self.sheet, self.speech
        wanted = [n for n in {sheet.n, *sheet.insight.candidates} if n not in sheet.phrases]

        def found(phrases: dict[int, list[Span]]) -> None:
            if self.shows_phrases and self.sheet is sheet and sheet.has_shape_of(speech):
                sheet.phrases.update(phrases)
                self.rows.redraw()

        if wanted and sheet.has_priors:
            self._highlighter.run(
                lambda: {n: self.workspace.phrases(speech, n) for n in wanted}, found
            )

    def _take(self, speech_id: str, n: int | None, reason: Reason | None, folded: bool) -> None:
        speech = self.workspace.speech(speech_id)
        self.sheet = Sheet(speech, self.workspace.insight(speech), n, folded)
        if reason is Reason.AUDIT:
            self.sheet.doubt = replace(self.sheet.doubt, reason=reason)
        self.route.visit(self.sheet)
        self.made, self._waiting, self._is_current = None, "", False
        self._previewer.forget()
        self._surveyor.forget()

    def _show(self, speech: Speech, insight: Insight) -> None:
        self.sheet.update(speech, insight)
        self._is_current = False
        self.route.visit(self.sheet)
        self._previewer.forget()
        self._surveyor.forget()
        self._paint()
        self.call_after_refresh(self._make_previews)

    def _paint(self, afresh: bool = False) -> None:
        self.rows.show(len(self.sheet.shown), self.sheet.row, afresh)
        for pane in (self._heading, self._above, self._previews, self._queue):
            pane.redraw()

    def _follow_up(self) -> None:
        """What can wait until a newly opened speech is on screen."""
        self._make_previews()
        if self.shows_phrases:
            self.find_phrases()
        if self._survey is None:
            self._poll()

    def _make_previews(self, parsed: bool = False) -> None:
        speech = self.speech

        def make() -> tuple[Preview, Preview]:
            made = self.workspace.previews(speech)
            return _scored(made.from_labels, speech), _scored(made.from_model, speech)

        def again(_parsed: None) -> None:
            self._make_previews(parsed=True)

        def failed(error: CuratorError) -> None:
            if isinstance(error, UnparsedError) and not parsed:
                self._wait(_("parsing…"))
                job = self.app.jobs.parse(error.sentences)
                when_done(self, job, again, self._lack_previews, lambda: self.speech is speech)
            else:
                self._lack_previews(error)

        self._previewer.run(make, self._show_previews, failed)

    def _lack_previews(self, error: CuratorError) -> None:
        self._wait(_("no preview"))
        self.fail(error)

    def _wait(self, what: str) -> None:
        self._waiting = what
        self._previews.redraw()

    def _show_previews(self, made: tuple[Preview, Preview]) -> None:
        if self.made is None:
            self._lookahead.rehearse(self.speech.id, self.route.passed, self.rows.room)
        self.made, self.sheet.from_labels = made, made[0].summary
        self._is_current = True
        self._wait("")
        self.rows.redraw()
        self.call_after_refresh(self._note_seen, made)

    def _note_seen(self, made: tuple[Preview, Preview] | None) -> None:
        if self.is_active and made is self.made:
            self._seen = made

    def _poll(self) -> None:
        """Under a dialog the speech stays as it was seen, so that a stale edit is refused."""
        if not self.is_active or self._surveyor.is_busy:
            return
        workspace, id, last, now = self.workspace, self.speech.id, self._survey, monotonic()
        is_recent = last and last.speech.id == id and now - self._polled < _LONGEST_PUT_OFF
        if is_recent and now - self.app.last_key < _POLL_SECONDS:
            return  # Reading the database would slow the next of a run of keys.
        self._polled = now

        def survey() -> _Survey | None:
            self.keep_place()
            stamp = workspace.stamp()
            if last and (last.stamp, last.speech.id) == (stamp, id):
                return None
            speech, status = workspace.speech(id), workspace.status()
            queue = workspace.queue(_QUEUE_SHOWN)
            return _Survey(stamp, speech, workspace.insight(speech), queue, status)

        self._surveyor.run(survey, self._surveyed, self._lost)

    def _surveyed(self, survey: _Survey | None) -> None:
        if survey is None or not self.is_active:
            return
        if self._survey is None:
            self._back_up()
            self.set_interval(_BACKUP_SECONDS, self._back_up)
        self._survey = survey
        self.route.expect(survey.queue)
        if survey.speech != self.speech:
            self.tell(_("This speech was changed elsewhere, and is shown as it stands now."))
        if (
            survey.speech != self.speech
            or survey.insight.prediction != self.sheet.insight.prediction
        ):
            self.sheet.phrases.clear()
            self._show(survey.speech, survey.insight)
        else:
            self._paint()
        self._lookahead.parse(stop.id for stop in self.route.ahead[:_PARSED_AHEAD])

    def _back_up(self) -> None:
        when_done(self, self.app.jobs.back_up(), lambda _path: None)

    def _lost(self, error: CuratorError) -> None:
        with suppress(CuratorError):
            self.reload()
        self.fail(error)

    def _leave_removed(self) -> None:
        """Go elsewhere when the speech on screen is no longer in the database."""
        gone = self.speech.id
        if entry := self.workspace.open_next() or next(iter(self.workspace.find(limit=1)), None):
            self.open(entry.id)
            self.drop_stop(gone)
        elif self.is_active:
            self.app.start_over()

    def _clicked(self, row: int, clicks: int) -> None:
        self.sheet.go_to_row(row)
        self.moved()

    def _draw_heading(self, width: int) -> list[Line]:
        return panels.heading(self.speech, self.overview, width)

    def _draw_context(self, width: int) -> list[Line]:
        return panels.context(self.sheet, width, max(self.app.size.height // 5, 2))

    def _draw_previews(self, width: int) -> list[Line]:
        size = Size(width, self.app.size.height)
        return panels.previews(self.sheet, self.made, self._waiting, size)

    def _draw_queue(self, width: int) -> list[Line]:
        left = self.overview.groups_left if self.overview else None
        return panels.queue(self.route.stops, self.route.at, left, width, self.app.size.height)


def _scored(summary: Summary | None, speech: Speech) -> Preview:
    from curator.scoring.summaries import score_summary

    if summary is None or not speech.references:
        return Preview(summary)
    return Preview(summary, score_summary(summary.text, speech).f)
