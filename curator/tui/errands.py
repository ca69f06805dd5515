"""Work done off the screen's thread, whose outcome comes back to it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from curator.records import CuratorError
from curator.tui.screens.base import Page

T = TypeVar("T")


def when_done(
    page: Page,
    future: Future[T],
    done: Callable[[T], object],
    failed: Callable[[CuratorError], object] | None = None,
    wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Hand a page the result of a future. By default, the page shows a failure."""

    # A callback that named the future would form a cycle, which could hold a speech for long.
    def deliver(ended: Future[T]) -> None:
        if not ended.cancelled() and wanted():
            try:
                done(ended.result())
            except CuratorError as error:
                (failed or page.fail)(error)

    future.add_done_callback(partial(page.call_later, deliver))


class Errand:
    """A thread for one kind of request, of which only the latest matters."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[Any] | None = None
        self._turn = 0

    @property
    def is_busy(self) -> bool:
        return self._latest is not None and not self._latest.done()

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[CuratorError], object] | None = None,
    ) -> None:
        self.forget()
        turn, self._latest = self._turn, self._thread.submit(work)
        when_done(self._page, self._latest, done, failed, lambda: self._turn == turn)

    def forget(self) -> None:
        if self._latest:
            self._latest.cancel()
        self._latest, self._turn = None, self._turn + 1

    def close(self, wait: bool = False) -> None:
        self.forget()
        self._thread.shutdown(wait)
