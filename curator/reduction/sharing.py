"""Work on many speeches, on two cores where a command provides them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from curator import parallel

S = TypeVar("S")
T = TypeVar("T")

_SPEECHES = 16
"""In one share: up to a quarter of a second's work, and ten times what sending a reducer takes."""


def shared_map(function: Callable[[S], T], speeches: Sequence[S]) -> Iterator[T]:
    """Like `map`. The function and the speeches may be pickled for another process."""
    shares = (speeches[at : at + _SPEECHES] for at in range(0, len(speeches), _SPEECHES))
    return chain.from_iterable(parallel.each(partial(_map, function), shares))


def _map(function: Callable[[S], T], share: Sequence[S]) -> list[T]:
    return [*map(function, share)]
