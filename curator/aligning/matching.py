"""Choose each entry's place, or none, and say how sure the choice is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from curator.aligning.index import MinutesIndex
from curator.aligning.matches import EntryCandidate, Excerpt, Match
from curator.aligning.placing import Proposal, places
from curator.pairing import SentenceRange
from curator.records import NewsletterEntry, Speech
from curator.text.grams import grams_of

_GOOD = 0.70  # The least score that is attached.
_SURE = 0.80  # A place that scores this vouches for the entries printed beside it.
_COMPANY = 0.05  # What that is worth: a newsletter prints a member's entries together.
_REACH = 2  # So many entries on either side count as beside it.
_SOFTNESS = 0.04  # A place that scores this much less is e times less likely.
_ATTACHED = 0.1  # What keeps an entry where it is, although cutting shifts all scores a little.
_CANDIDATES = 5


def align_entries(entries: Sequence[NewsletterEntry], speeches: Iterable[Speech]) -> list[Match]:
    """A match for each entry. Each sitting comes whole and in speaking order, procedure and all.

    A speech that has a reference, is reviewed, or belongs to no sitting is only offered whole.
    """
    answers = grams_of([entry.answer for entry in entries])
    minutes = MinutesIndex(speeches, with_pairs=not all(map(len, answers)))
    options: list[list[Proposal]] = []
    sure: list[int | None] = []
    for entry in entries:
        nearby = [block for block in sure[-_REACH:] if block is not None]
        options.append(places(entry, minutes, nearby))
        best = max(options[-1], key=lambda place: place.score, default=None)
        sure.append(best.block if best and best.score >= _SURE else None)
    matches = []
    for at, own in enumerate(options):
        company = {*sure[max(at - _REACH, 0) : at], *sure[at + 1 : at + 1 + _REACH]}
        scored = [replace(p, score=p.score + _COMPANY * (p.block in company)) for p in own]
        matches.append(_match(scored, minutes))
    return matches


def _match(options: Iterable[Proposal], minutes: MinutesIndex) -> Match:
    ranked: list[Proposal] = []
    for place in sorted(options, key=lambda place: -_standing(place)):
        if not any(_within(place, better) for better in ranked):
            ranked.append(place)
    del ranked[_CANDIDATES:]
    odds = [math.exp((place.score - _GOOD) / _SOFTNESS) for place in ranked]
    whole = 1 + sum(odds)  # The 1 is for a source that is not among the minutes.
    candidates = tuple(
        EntryCandidate(
            _excerpt(place.question, minutes), _excerpt(place.answer, minutes), odd / whole
        )
        for place, odd in zip(ranked, odds, strict=True)
    )
    sittings = tuple(sorted({minutes.blocks[place.block].sitting for place in ranked}))
    return Match(candidates, bool(ranked) and _standing(ranked[0]) >= _GOOD, sittings)


def _standing(place: Proposal) -> float:
    """Being attached already is no evidence, so it is left out of the confidence."""
    return place.score + _ATTACHED * place.attached


def _within(place: Proposal, other: Proposal) -> bool:
    """Whether it offers no remark that the other does not."""
    return {*place.question, *place.answer} <= {*other.question, *other.answer}


def _excerpt(numbers: Sequence[int], minutes: MinutesIndex) -> Excerpt | None:
    if not numbers:
        return None
    ranges: dict[str, SentenceRange] = {}
    for number in sorted(numbers):
        for sentences in minutes.remarks[number].ranges:
            ranges[sentences.speech] = replace(
                sentences, first=ranges.get(sentences.speech, sentences).first
            )
    main = max(minutes.remarks[numbers[0]].ranges, key=lambda r: r.last - r.first)
    return Excerpt(main.speech, tuple(ranges.values()))
