"""What all screens share: keys from the table, a footer, messages, and work in the background."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Lock
from typing import Any, ClassVar, TypeVar

from rich.style import Style
from textual import getters, work
from textual.app import App, ComposeResult
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.worker import get_current_worker

from curator.records import CuratorError
from curator.tui import keys, theme
from curator.tui.keys import Hotkey
from curator.tui.translation import _, reworded
from curator.tui.widgets.lines import (
    Line,
    clickable,
    clipped,
    hanging,
    meter,
    on,
    say,
    spread,
    to_width,
    width_of,
)
from curator.tui.widgets.panes import Pane, Rows
from curator.workspace import UnparsedError, Workspace, screen
from curator.workspace.workers import Jobs

T = TypeVar("T")

_PARSER_ROUNDS = 12
"""Each of several drafts may turn out to need more sentences."""
_IDLE_SECONDS = 20
"""A worker process with nothing to do ends after between one and two of these."""


class BaseApp(App[None]):
    """What a screen may ask of the application."""

    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        super().__init__()
        self.workspace, self.jobs = workspace, jobs
        self.last_key = 0.0
        self.running: dict[Future[Any], str] = {}
        """The background jobs, in the order in which they run, with their names."""

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.1, self._show_progress, pause=True)
        for pool in (self.jobs.general, self.jobs.parser):
            self.set_interval(_IDLE_SECONDS, pool.stop_if_idle)

    def start_job(self, name: str, job: Callable[..., T], *args: Any, **kwargs: Any) -> Future[T]:
        """Its progress shows on every screen until it ends."""
        future = self.jobs.submit_with_progress(job, *args, **kwargs)
        self.running[future] = name
        self._ticker.resume()
        self._show_progress()
        return future

    def _show_progress(self) -> None:
        self.running = {job: name for job, name in self.running.items() if not job.done()}
        if not self.running:
            self._ticker.pause()
        for shown in self.screen_stack:
            if isinstance(shown, BaseScreen):
                shown.message_pane.redraw()

    def start_over(self, *messages: str) -> None:
        """Go back to the first screen, as when the database has been filled or emptied."""
        raise NotImplementedError


class BaseScreen(Screen[None], inherit_bindings=False):
    KEYS: ClassVar[tuple[Hotkey, ...]] = ()
    app = getters.app(BaseApp)

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = [binding for key in cls.KEYS for binding in key.bindings()]
        super().__init_subclass__(inherit_bindings=False, **options)

    def __init__(self) -> None:
        super().__init__()
        self.messages: tuple[str, ...] = ()
        self._failed = False
        self.message_pane = Pane(self._draw_messages, classes="snug inset")
        self.footer = Pane(self._draw_footer, classes="snug")
        self.thread_locks = defaultdict[str, Lock](Lock)

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace

    def show_message(self, *messages: str, failed: bool = False) -> None:
        """Show some lines until the next key is pressed."""
        self.messages, self._failed = messages, failed
        self.message_pane.redraw()

    def show_error(self, error: CuratorError) -> None:
        self.show_message(reworded(str(error)), failed=True)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except CuratorError as error:
            self.show_error(error)

    async def in_thread(self, function: Callable[[], T]) -> T:
        """Call a slow function from a Textual worker, without holding up the keys.

        A thread cannot be stopped, so those of one group of workers take turns, and one whose
        worker was cancelled while it waited does nothing.
        """
        worker = get_current_worker()
        lock = self.thread_locks[worker.group]

        def run() -> T:
            with lock:
                if worker.is_cancelled:
                    raise asyncio.CancelledError
                return function()

        return await asyncio.to_thread(run)

    async def with_parses(self, function: Callable[[], T], on_wait: Callable[[], None]) -> T:
        """Call a function in a thread. If it lacks parses, have them made and call it again."""
        jobs = self.app.jobs
        for _round in range(_PARSER_ROUNDS):
            try:
                return await self.in_thread(function)
            except UnparsedError as error:
                on_wait()
                await asyncio.wrap_future(jobs.submit(jobs.parser, screen.parse, error.sentences))
        return await self.in_thread(function)

    def is_working(self, group: str) -> bool:
        own = (worker for worker in self.workers if (worker.node, worker.group) == (self, group))
        return any(worker.is_running and not worker.is_cancelled for worker in own)

    @work
    async def when_done(self, job: Future[T], done: Callable[[T], object]) -> None:
        with self.showing_errors():
            done(await asyncio.wrap_future(job))

    def redraw(self) -> None:
        for pane in self.query(Pane):
            pane.redraw()

    def _draw_messages(self, width: int) -> list[Line]:
        """The messages and, at their right, the progress of any job in the background."""
        progress: Line = []
        for name in list(self.app.running.values())[:1]:
            share = self.app.jobs.progress.value
            progress = say(f" {name} ", theme.ACCENT) + meter(share, 12) + say(f" {share:4.0%}")
        room, style = width - width_of(progress), theme.BAD if self._failed else theme.PLAIN
        sign = say("✗ " * self._failed, style)
        lines = [line for text in self.messages for line in hanging(sign, say(text, style), room)]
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


def _hint(key: Hotkey) -> Line:
    link = Style() if key.is_range else clickable(key.action)
    return on(link, say(f" {key.names[0]} ", theme.ACCENT) + say(f"{_(key.footer)} "))


def title_bar(title: str, width: int, right: Line | None = None) -> list[Line]:
    return [on(theme.BAR, spread(say(f" {title}", theme.ACCENT), (right or []) + say(" "), width))]


class ListScreen(BaseScreen):
    """A screen that is mostly one list."""

    KEYS: ClassVar[tuple[Hotkey, ...]] = keys.READING

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.rows = Rows(self.draw_row, self._clicked)

    def compose(self) -> ComposeResult:
        yield Pane(self.draw_heading, classes="snug")
        yield from self.compose_above()
        yield self.rows
        yield self.message_pane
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


class TextScreen(ListScreen):
    """A screen of text to scroll through, which `draw` lays out for a width."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self._lines: list[Line] = []

    def draw(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw_row(self, index: int, width: int) -> list[Line]:
        return [to_width(self._lines[index], width)]

    def redraw(self) -> None:
        self._lines = [[], *self.draw(self.app.size.width - 3)]
        self.rows.show(len(self._lines))

    def on_resize(self) -> None:
        self.redraw()
