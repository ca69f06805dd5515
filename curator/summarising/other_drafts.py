"""Other good drafts of a speech, for an editor who does not like the first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from curator.records import Prediction, Speech, Summary, comparable
from curator.reduction import Parses, Reducer
from curator.summarising.shortlist import best
from curator.summarising.summaries import shorten, summarise

_ALIKE = 0.6
"""Two drafts are duplicates from this Jaccard similarity of their character bigrams."""
_WORTH_A_DRAFT = 0.1
"""A runner-up needs this share of the best sentence's score to get a draft."""


def alternatives(
    speech: Speech,
    numbers: Iterable[int],
    prediction: Prediction | None,
    reducer: Reducer,
    parses: Parses,
    count: int = 4,
) -> list[Summary]:
    """Up to `count` drafts, best first, which differ from each other and from the preview.

    The preview is that of the labelled sentences `numbers` or, without any, the model's.
    """
    found: list[Summary] = []
    for draft in _drafts(speech, sorted(numbers), prediction, reducer, parses, count):
        is_whole = draft.text and not draft.text.endswith("…")
        if not found or (is_whole and not any(_alike(draft, other) for other in found)):
            found.append(draft)
        if len(found) > count:
            break
    return found[1:]


def _drafts(
    speech: Speech,
    numbers: Sequence[int],
    prediction: Prediction | None,
    reducer: Reducer,
    parses: Parses,
    count: int,
) -> Iterator[Summary]:
    """The preview, the same without each of its sentences, and then the runners-up."""
    source = speech.source
    likely: list[int] = []
    if numbers:
        yield shorten(speech, numbers, reducer, parses)
    if prediction:
        yield (first := summarise(source, prediction, reducer, parses))
        for unwanted in sorted(first.sentences, key=lambda n: prediction.scores[n - 1])[:count]:
            scores = tuple(s * (n != unwanted) for n, s in enumerate(prediction.scores, 1))
            picks = tuple(n for n in prediction.picks if n != unwanted)
            yield summarise(
                source, replace(prediction, scores=scores, picks=picks), reducer, parses
            )
        floor = max(prediction.scores, default=0) * _WORTH_A_DRAFT
        ranked = best(source, prediction, count + 1)
        likely = [n for n in ranked if prediction.scores[n - 1] >= floor]
    for n in dict.fromkeys([*numbers[: 2 * count], *likely]):
        yield shorten(speech, [n], reducer, parses)


def _alike(one: Summary, other: Summary) -> bool:
    left, right = (set(pairwise(comparable(draft.text))) for draft in (one, other))
    return len(left & right) >= _ALIKE * len(left | right)
