"""Models score many sources at once, but not so many that memory grows with the database."""

from collections.abc import Iterator, Sequence

from curator.records import Source

_SENTENCES = 10_000


def batches(sources: Sequence[Source]) -> Iterator[Sequence[Source]]:
    """Runs of sources with few enough sentences for their features to take little memory."""
    start = size = 0
    for end, source in enumerate(sources, 1):
        size += len(source.sentences)
        if size >= _SENTENCES or end == len(sources):
            yield sources[start:end]
            start, size = end, 0
