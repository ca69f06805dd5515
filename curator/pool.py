"""The one process pool, for the screen's jobs and for the commands that use several cores.

It is outside `workspace`, so that a process can start without importing the database's libraries.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from curator import parallel

T = TypeVar("T")


class _Spawner(SpawnContext):
    """Keeps the processes that it starts, since their executor has no public way to end them."""

    def __init__(self) -> None:
        self.started: list[SpawnProcess] = []

    def Process(self, *args: Any, **kwargs: Any) -> SpawnProcess:  # type: ignore[override]
        self.started.append(SpawnProcess(*args, **kwargs))
        return self.started[-1]


class Pool(Executor):
    """Its processes start on demand, are replaced if they die, and end with this one."""

    def __init__(self, size: int, prepare: Callable[[], object] | None = None) -> None:
        """Each process calls `prepare` first."""
        self._spawner = _Spawner()
        self._new_executor = partial(
            ProcessPoolExecutor, size, self._spawner, _start, (gc.get_threshold(), prepare)
        )
        with _silenced():
            self._executor = self._new_executor()
        self._latest: Future[Any] | None = None
        self._was_idle = False

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            future = self._executor.submit(function, *args, **kwargs)
        except RuntimeError:  # A process has died, or was stopped as idle.
            self._executor = self._new_executor()
            future = self._executor.submit(function, *args, **kwargs)
        self._latest, self._was_idle = future, False
        return future

    def stop_if_idle(self) -> None:
        """Give the processes' memory back, if they have had no work since the last call."""
        if self._was_idle:
            self._executor.shutdown(wait=False)
        self._was_idle = self._latest is not None and self._latest.done()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        for process in self._spawner.started:
            process.kill()  # A job writes in transactions, so ending one loses only its time.
        self._executor.shutdown(wait, cancel_futures=cancel_futures)


class _QuietPool(Executor):
    """For a command: it costs nothing until it is given work."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pool: Pool | None = None

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        self._pool = self._pool or Pool(self._size)
        with _silenced():  # Or Ctrl-C would print a traceback from a process that is loading.
            return self._pool.submit(function, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def sharing(prepare: Callable[[], object] | None, size: int) -> Iterator[None]:
    """Give `parallel` a pool, whose processes call any `prepare` while this one gets on."""
    with _QuietPool(size) as pool:
        if prepare:
            for _ in range(size):
                pool.submit(prepare)
        token = parallel.EXECUTOR.set(pool)
        try:
            yield
        finally:
            parallel.EXECUTOR.reset(token)


@contextmanager
def _silenced() -> Iterator[None]:
    """A process started in here cannot write errors to the terminal.

    That includes multiprocessing's resource tracker, which starts with the first process or lock.
    After a kill it warns of what it tidies up, and would wait for ever on a terminal that is full.
    """
    with ExitStack() as stack:
        if sys.stderr:
            errors = os.dup(2)
            stack.callback(os.close, errors)
            stack.callback(os.dup2, errors, 2)
            _discard(2)
        yield


def _discard(descriptor: int) -> None:
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)


def _start(gc_threshold: tuple[int, int, int], prepare: Callable[[], object] | None) -> None:
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _discard(1)  # A library's warning would scribble on the screen.
    _discard(2)
    Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """Even if that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
