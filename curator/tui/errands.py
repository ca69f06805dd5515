"""Work done off the screen's thread, whose outcome comes back to it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from curator.records import CuratorError
from curator.tui.page import Page

T = TypeVar("T")


def when_done(
    page: Page,
    future: Future[T],
    done: Callable[[T], object],
    failed: Callable[[CuratorError], object] | None = None,
    wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Hand a page the result of a future. By default, the page shows a failure."""

    def deliver() -> None:
        if not future.cancelled() and wanted():
            try:
                done(future.result())
            except CuratorError as error:
                (failed or page.fail)(error)

    future.add_done_callback(lambda _: page.call_later(deliver))


class Errand:
    """A thread for one kind of request, of which only the latest matters."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[Any] | None = None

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
        future = self._latest = self._thread.submit(work)
        when_done(self._page, future, done, failed, lambda: self._latest is future)

    def forget(self) -> None:
        if self._latest:
            self._latest.cancel()
        self._latest = None

    def close(self, wait: bool = False) -> None:
        self.forget()
        self._thread.shutdown(wait)
