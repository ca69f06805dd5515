"""Remembering what was worked out for the few speeches that a reviewer is at."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """A cache of one value for each of the names used last, made afresh when its inputs differ.

    Unlike `lru_cache`, it compares the inputs and does not hash them.
    """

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
