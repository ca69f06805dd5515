"""A cache for what is looked up once for every word of a text."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST = 1 << 16  # NTCIR-14's ten thousand sentences have 11,000 different words.


class _Results(dict[K, V]):
    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST:
            self.clear()
        result = self[key] = self._function(key)
        return result


def memoised(function: Callable[[K], V]) -> Callable[[K], V]:
    """Like `lru_cache`, but twice as quick, since it keeps no order and empties itself if full."""
    return _Results(function).__getitem__
