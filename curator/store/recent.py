"""Remembering what was worked out for the few speeches that a reviewer is at."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """One value for each of the names used last. It is made afresh when its inputs differ."""

    def __init__(self, names: int = 4) -> None:
        self._slot: Callable[[Hashable], list[tuple[object, T]]] = lru_cache(names)(lambda _: [])

    def get(self, name: Hashable, inputs: object, make: Callable[[], T]) -> T:
        slot = self._slot(name)
        for held, value in slot[:]:  # Another thread may replace it meanwhile.
            if held == inputs:
                return value
        value = make()
        slot[:] = [(inputs, value)]
        return value
