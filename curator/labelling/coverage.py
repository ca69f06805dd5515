"""The default labeller: it covers each topic of a reference, and marks what only repeats."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from curator.labelling import cues
from curator.labelling.alignment import Alignment, align
from curator.labelling.terms import Point, Term, Wording, points, wording
from curator.records import Label, Labelling, Language, Mark, Speech

# A topic gets no positive unless the speech holds this share of its words. Newsletters keep the
# speaker's words; English summaries paraphrase more.
_SUPPORT = {Language.JAPANESE: 1 / 2, Language.ENGLISH: 1 / 3}
# A longer topic is aligned a stretch at a time, so that time grows in step with its length.
_STRETCH = 40
# A redundant sentence holds this share of the words that a positive gives the reference...
_REPEATED = 0.6
# ...and this share of its own words is in that positive; more if only one of them is a request.
_CONTAINED, _CONTAINED_UNLIKE = 1 / 2, 2 / 3

_NEGATIVE = Mark(Label.NEGATIVE)


def label(speech: Speech) -> Labelling:
    sentences = [wording(sentence.text, speech.language) for sentence in speech.sentences]
    chances = [0.0] * len(sentences)
    served: defaultdict[int, list[Point]] = defaultdict(list)
    wanted: list[Term] = []
    for point in points(speech):
        wanted += point.telling
        for alignment in _alignments(point, sentences, _SUPPORT[speech.language]):
            for i, chance in alignment.chances.items():
                chances[i] = max(chances[i], chance)
            for i in alignment.chosen:
                served[i].append(point)

    marks = []
    for i, sentence in enumerate(sentences):
        if i in served:
            topics = {point.topic for point in served[i] if point.topic is not None}
            marks.append(Mark(Label.POSITIVE, topics=tuple(sorted(topics))))
        elif (repeated := _repeated(sentence, sentences, served)) is not None:
            marks.append(Mark(Label.REDUNDANT, of=repeated + 1))
        else:
            marks.append(_NEGATIVE)
    missing = sum(not any(sentences[i].holds(term) for i in served) for term in wanted)
    return Labelling(tuple(marks), tuple(chances), missing / len(wanted) if wanted else 0.0)


def _alignments(point: Point, sentences: Sequence[Wording], support: float) -> Iterator[Alignment]:
    terms, telling = point.terms, point.telling
    holders = [[i for i, s in enumerate(sentences) if s.holds(term)] for term in terms]
    held = {term.span for term, found in zip(terms, holders, strict=True) if found}
    if sum(term.span in held for term in telling) < support * len(telling):
        return
    stretches = math.ceil(len(terms) / _STRETCH)
    for k in range(stretches):
        part = slice(k * len(terms) // stretches, (k + 1) * len(terms) // stretches)
        yield align(terms[part], holders[part], sentences, cues.asks(point.text))


def _repeated(
    sentence: Wording, sentences: Sequence[Wording], served: Mapping[int, list[Point]]
) -> int | None:
    """The positive that already says what a sentence says."""
    shares = {}
    for i, its_points in served.items():
        positive = sentences[i]
        contained = sentence.share_in(positive)
        if contained < _CONTAINED or cues.is_heading(sentence.text):
            continue
        alike = cues.is_request(sentence.text) == cues.is_request(positive.text)
        given = [term for point in its_points for term in point.telling if positive.holds(term)]
        repeats = given and sum(map(sentence.holds, given)) >= _REPEATED * len(given)
        if repeats and (alike or contained >= _CONTAINED_UNLIKE):
            shares[i] = contained
    return max(shares, key=shares.__getitem__, default=None)
