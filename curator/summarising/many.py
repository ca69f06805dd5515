"""Summarising many speeches, on two cores where a command provides them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from curator.records import Prediction, Source, Summary
from curator.reduction import Parses, Reducer
from curator.reduction.parsing import Parse
from curator.reduction.sharing import shared_map
from curator.summarising.summaries import summarise, wanted


@dataclass(frozen=True, slots=True)
class _Task:
    """All that another process needs to know of a speech."""

    source: Source
    prediction: Prediction
    parsed: Mapping[str, Parse]

    def parses(self, sentences: Sequence[str]) -> list[Parse]:
        return [self.parsed[sentence] for sentence in sentences]


def summarise_each(
    sources: Sequence[Source],
    predictions: Sequence[Prediction],
    reducer: Reducer,
    parses: Parses,
    max_sentences: int | None = None,
) -> Iterator[Summary]:
    """`summarise` for each source and its prediction, after parsing all their sentences at once."""
    pairs = list(zip(sources, predictions, strict=True))
    needed = [[] if max_sentences is not None else wanted(*pair) for pair in pairs]
    parsed = iter(parses([*chain.from_iterable(needed)]))
    tasks = [
        _Task(*pair, {sentence: next(parsed) for sentence in own})
        for pair, own in zip(pairs, needed, strict=True)
    ]
    work = partial(_summarise, reducer, max_sentences)
    # Only reducing is slow enough to be worth another process.
    return shared_map(work, tasks) if any(needed) else map(work, tasks)


def _summarise(reducer: Reducer, max_sentences: int | None, task: _Task) -> Summary:
    return summarise(task.source, task.prediction, reducer, task.parses, max_sentences)
