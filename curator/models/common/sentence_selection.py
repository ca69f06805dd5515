"""From any model's scores to its picks."""

from collections.abc import Iterable, Iterator, Sequence

from curator.records import Source
from curator.text import rules

FEWEST_WORDS = 8
NEW_WORDS = 0.5
"""More than this share of a sentence's content words must be new to the summary."""


def select(source: Source, scores: Sequence[float]) -> tuple[int, ...]:
    """The numbers of the best sentences that do not repeat each other, in speaking order.

    This is the greedy selection of Cao et al. (2015), section 2.2.
    English summaries are whole sentences, so a sentence that would pass the limit is skipped.
    Japanese picks are reduced afterwards, so they are added until they reach the limit.
    """
    if not scores:
        return ()
    language = rules(source.language)
    reduced = language.is_reduced
    ranking = sorted(range(1, len(scores) + 1), key=lambda n: -scores[n - 1])
    picks: list[int] = []
    said: set[str] = set()
    room = source.limit
    for n in ranking:
        if room <= 0 and len(picks) > source.multi_topic:
            break
        text = source.sentences[n - 1]
        words, length = language.words(text), language.length(text)
        if (len(words) if reduced else length) < FEWEST_WORDS or (length > room and not reduced):
            continue
        content = {word.lemma for word in words if word.content}
        if len(content - said) > NEW_WORDS * len(content):
            picks.append(n)
            said |= content
            room -= length
    return tuple(sorted(picks)) or (ranking[0] if reduced else best_fitting(source, scores),)


def best_fitting(source: Source, scores: Sequence[float]) -> int:
    """The number of the best sentence within the limit or, if there is none, of the best."""
    length = rules(source.language).length
    fits = [0 < length(text) <= source.limit for text in source.sentences]
    return 1 + max(range(len(scores)), key=lambda index: (fits[index], scores[index]))


def by_score(
    source: Source, scores: Sequence[float], given: Sequence[int] = (), fewest: int = 1
) -> tuple[int, ...]:
    """Add the best sentences to those given until long enough (Ogawa et al., section 4)."""
    picks, room = set(given), shortfall(source, given)
    for n in sorted(range(1, len(scores) + 1), key=lambda n: -scores[n - 1]):
        if len(picks) >= fewest and room <= 0:
            break
        if n not in picks:
            picks.add(n)
            room -= rules(source.language).length(source.sentences[n - 1])
    return tuple(sorted(picks))


def shortfall(source: Source, picks: Sequence[int]) -> int:
    """How much longer the picks must be."""
    length = sum(rules(source.language).length(source.sentences[n - 1]) for n in picks)
    return source.limit - rules(source.language).shortfall - length


def per_source(sources: Iterable[Source]) -> Iterator[tuple[Source, slice]]:
    """Each source, and the slice of its rows in an array with a row for every sentence."""
    end = 0
    for source in sources:
        start, end = end, end + len(source.sentences)
        yield source, slice(start, end)
