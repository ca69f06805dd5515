"""Processes beside this one, for work that can be shared or a library that is costly to hold."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from curator.garbage import RARELY

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

S = TypeVar("S")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Sidecar:
    """Calls are made in its processes while they run, and otherwise here, with the same result.

    Only Curator's own commands run one. Starting a process imports the main program again, which
    somebody else's script may not allow for.
    """

    def __init__(self, prepare: Callable[[], object], processes: int = 1) -> None:
        """Each process calls `prepare` first, while this one gets on with its work."""
        self._prepare, self._most, self._turn = prepare, processes, Lock()
        self._pipes: list[Connection] = []

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        with self._turn:
            return _call(next(iter(self._pipes), None), function, *arguments)

    def map(self, function: Callable[[S], T], items: Iterable[S]) -> Iterator[T]:
        """In order. This process takes its share, and the first item."""
        from concurrent.futures import ThreadPoolExecutor
        from queue import SimpleQueue

        free: SimpleQueue[Connection | None] = SimpleQueue()
        for pipe in (None, *self._pipes):
            free.put(pipe)

        def call(item: S) -> T:
            pipe = free.get()
            try:
                return _call(pipe, function, item)
            finally:
                free.put(pipe)

        with ThreadPoolExecutor(free.qsize()) as threads:
            yield from threads.map(call, items)

    @contextmanager
    def running(self) -> Iterator[None]:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        with ExitStack() as stack:
            for _ in range(max(min(self._most, (os.cpu_count() or 1) - 1), 1)):
                own, theirs = context.Pipe()
                stack.enter_context(own)
                with theirs, _uninterrupted(), silenced():
                    process = context.Process(target=_serve, args=(theirs, self._prepare))
                    process.start()
                stack.callback(process.join)
                stack.callback(process.kill)
                self._pipes.append(own)
            stack.callback(self._pipes.clear)
            yield


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A process started in here ignores Ctrl-C, and so prints no traceback while it loads."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def silenced() -> Iterator[None]:
    """A process started in here cannot write errors to the terminal.

    That includes multiprocessing's resource tracker, which starts with the first process or lock.
    After a kill it warns of what it tidies up, and would wait for ever on a terminal that is full.
    """
    with ExitStack() as stack:
        if sys.stderr:
            errors = os.dup(2)
            stack.callback(os.close, errors)
            stack.callback(os.dup2, errors, 2)
            with Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield


def _call(
    pipe: Connection | None, function: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    if pipe:
        with suppress(EOFError, OSError):  # Its process has died.
            pipe.send((function, arguments))
            result: T = pipe.recv()
            return result
    return function(*arguments)


def _serve(pipe: Connection, prepare: Callable[[], object]) -> None:
    """Any fault ends it quietly, to be met and reported by the process that asked."""
    gc.set_threshold(*RARELY)
    with suppress(BaseException):
        prepare()
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))
