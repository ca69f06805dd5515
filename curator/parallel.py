"""Sharing work with other cores, where a command has provided an executor.

Without one, or if its process dies, the work is done here, with the same result. The Python API
provides none: a new process imports the main program again, which a script may not allow for.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")

EXECUTOR: ContextVar[Executor | None] = ContextVar("executor", default=None)
SPARE_CORES = min(max((os.cpu_count() or 1) - 1, 1), 3)  # With more, storing would set the pace.


def call(function: Callable[[S], T], item: S) -> T:
    executor = EXECUTOR.get()
    return _result(function, item, executor.submit(function, item)) if executor else function(item)


def each(function: Callable[[S], T], items: Iterable[S]) -> Iterator[T]:
    """Like `map`. This process takes an item whenever the others are busy, and the last one."""
    executor, left = EXECUTOR.get(), iter(items)
    begun: deque[tuple[S, Future[T]]] = deque()
    ahead = list(islice(left, 1))
    while ahead:
        item, ahead = ahead[0], list(islice(left, 1))
        if executor and ahead and sum(not future.done() for _, future in begun) < 2 * SPARE_CORES:
            future = executor.submit(function, item)
        else:
            future = Future()
            future.set_result(function(item))
        begun.append((item, future))
        while begun and (begun[0][1].done() or not ahead):
            yield _result(function, *begun.popleft())


def _result(function: Callable[[S], T], item: S, future: Future[T]) -> T:
    return function(item) if future.exception() else future.result()
