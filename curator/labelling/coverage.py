"""The default labeller: it covers each topic of a reference, and marks what only repeats."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from curator.labelling.alignment import align
from curator.labelling.holders import Holders, holders_among, nearest
from curator.labelling.terms import Term, Wording, points
from curator.records import Label, Labelling, Mark, Span, Speech
from curator.text import rules

# A longer topic is aligned a stretch at a time, so that time grows in step with its length.
_STRETCH = 40
# For the same reason, words are compared with only this many sentences in all, the nearest to
# their place. It tells only where a long reference has words that are all over a long source.
_COMPARISONS = 100_000
_FEWEST_RIVALS = 20
# A redundant sentence holds this share of the words that a positive gives the reference...
_REPEATED = 0.6
# ...and this share of its own words is in that positive; more if only one of them is a request.
_CONTAINED, _CONTAINED_UNLIKE = 1 / 2, 2 / 3

_NEGATIVE = Mark(Label.NEGATIVE)


def label(speech: Speech) -> Labelling:
    holders = holders_among(tuple(s.text for s in speech.sentences), speech.language)
    sentences, language, topics = holders.sentences, rules(speech.language), points(speech)
    terms = [term for point in topics for term in point.terms]
    most = max(_COMPARISONS // max(len(terms), 1), _FEWEST_RIVALS)
    chances = [0.0] * len(sentences)
    given: defaultdict[int, list[Term]] = defaultdict(list)
    served: defaultdict[int, set[int | None]] = defaultdict(set)
    done = 0
    for point in topics:
        asks, telling = bool(language.cues.asking.search(point.text)), set(point.telling)
        supported = sum(bool(holders[t]) for t in telling) >= language.support * len(telling)
        for stretch in _stretches(point.terms) if supported else ():
            narrowed = partial(nearest, done * len(sentences) // len(terms), most)
            alignment = align(stretch, [holders[t] for t in stretch], sentences, asks, narrowed)
            done += len(stretch)
            for i, chance in alignment.chances.items():
                chances[i] = max(chances[i], chance)
            for i in alignment.chosen:
                served[i].add(point.topic)
                given[i] += (t for t in stretch if t in telling and sentences[i].holds(t))

    marks = [_NEGATIVE] * len(sentences)
    for i, repeated in repetitions(sentences, given):
        marks[i] = Mark(Label.REDUNDANT, of=repeated + 1)
    for i, numbers in served.items():
        marks[i] = Mark(Label.POSITIVE, topics=tuple(sorted(n for n in numbers if n is not None)))
    wanted = [term for point in topics for term in point.telling]
    uncovered = Holders(sentences[i] for i in served).missing(wanted)
    return Labelling(tuple(marks), tuple(chances), uncovered)


def _stretches(terms: Sequence[Term]) -> Iterator[Sequence[Term]]:
    count = math.ceil(len(terms) / _STRETCH)
    return (terms[k * len(terms) // count : (k + 1) * len(terms) // count] for k in range(count))


def repetitions(
    sentences: Sequence[Wording], given: Mapping[int, list[Term]]
) -> Iterator[tuple[int, int]]:
    """Each other sentence that a positive already says, with that positive.

    `given` has, for each positive, the words that it gives the reference.
    """
    users = defaultdict(list)
    for i in sorted(given):
        for key in sentences[i].keys:
            users[key].append(i)
    used, order = set(users), {i: turn for turn, i in enumerate(given)}
    counts: dict[int, Counter[Term]] = {}

    for i, sentence in enumerate(sentences):
        shared = sentence.telling & used
        if i in given or len(shared) < _CONTAINED * len(sentence.telling):
            continue
        rivals = {j for key in shared for j in nearest(i, _FEWEST_RIVALS, users[key])}
        shares = {j: sentence.share_in(sentences[j]) for j in sorted(rivals, key=order.__getitem__)}
        for j in sorted(shares, key=shares.__getitem__, reverse=True):
            if shares[j] < _CONTAINED:
                break
            if j not in counts:
                counts[j] = Counter(term._replace(span=Span(0, 0)) for term in given[j])
            if _repeats(sentence, sentences[j], shares[j], counts[j]):
                yield i, j
                break


def _repeats(sentence: Wording, positive: Wording, contained: float, given: Counter[Term]) -> bool:
    if not given or sentence.cues.heading.fullmatch(sentence.text):
        return False
    alike = sentence.cues.is_request(sentence.text) == positive.cues.is_request(positive.text)
    held = sum(count for term, count in given.items() if sentence.holds(term))
    return held >= _REPEATED * given.total() and (alike or contained >= _CONTAINED_UNLIKE)
