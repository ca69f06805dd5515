"""A process beside this one, for a library that is slow to load or large to hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Sidecar:
    """Calls are made in its process while that runs, and otherwise here, with the same result."""

    def __init__(self, prepare: Callable[[], object]) -> None:
        """The process calls `prepare` first, while this one gets on with its work."""
        self._prepare, self._turn = prepare, Lock()
        self._pipe: Connection | None = None

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        with self._turn:
            if pipe := self._pipe:
                with suppress(EOFError, OSError):  # It has died.
                    pipe.send((function, arguments))
                    result: T = pipe.recv()
                    return result
        return function(*arguments)

    @contextmanager
    def running(self) -> Iterator[None]:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        own, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._prepare), daemon=True)
        process.start()
        theirs.close()
        self._pipe = own
        try:
            yield
        finally:
            process.kill()
            process.join()
            with self._turn:
                self._pipe = None
                own.close()


def _serve(pipe: Connection, prepare: Callable[[], object]) -> None:
    """Any fault ends it quietly, to be met and reported by the process that asked."""
    with suppress(BaseException):
        prepare()
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))
