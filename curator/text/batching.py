"""Taking speeches or sources many at a time, by the sentences that they hold."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from curator.records import Source, Speech

T = TypeVar("T", Source, Speech)

_SENTENCES = 10_000
"""Few enough for a model's features to take little memory."""


def batches(items: Sequence[T], sentences: int = _SENTENCES) -> Iterator[Sequence[T]]:
    start = size = 0
    for end, item in enumerate(items, 1):
        size += len(item.sentences)
        if size >= sentences or end == len(items):
            yield items[start:end]
            start, size = end, 0
