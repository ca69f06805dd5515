"""The statements of a speech's references, and which sentences serve each or might."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest

from curator.labelling.doubt import is_rejected
from curator.labelling.holders import RARITY, Holders, holders_among
from curator.labelling.terms import Term, points_of, wording
from curator.records import Label, Labelling, Language, Sentence, Span, Speech
from curator.text.reading import as_read
from curator.text.sentences import split_sentences
from curator.text.topics import split_topics

_MOST_CANDIDATES = 5
_ALSO = 0.5  # A positive also serves each statement of which it holds this share and the most.
_CHANCE = 2.0  # What the labeller's certainty counts beside holding all of a statement's words.


@dataclass(frozen=True, slots=True)
class Statement:
    """A marked topic of a reference, or a sentence of one where no topic is marked."""

    reference: int
    """From 0."""
    span: Span
    """Offsets into that reference as it is stored."""
    topic: int | None
    positives: tuple[int, ...]
    """The sentences that serve it under the labels in force."""
    candidates: tuple[int, ...] = ()
    """Others that might, the likeliest first. None is one that a reviewer made negative."""


@dataclass(frozen=True, slots=True)
class _Worded:
    """A statement with its telling terms."""

    reference: int
    span: Span
    topic: int | None
    terms: tuple[Term, ...]


def served(speech: Speech) -> list[Statement]:
    """The statements without their candidates, for which only the positives are analysed."""
    if not (worded := _worded(speech.references, speech.language)):
        return []
    positives = [s for s in speech.sentences if s.label is Label.POSITIVE]
    texts = (as_read(s.text, speech.language) for s in positives)
    shares = _shares(worded, positives, Holders(wording(t, speech.language) for t in texts))
    serving: list[list[int]] = [[] for _ in worded]
    tops = [max(row.values(), default=0.0) for row in shares]
    for reference in {each.reference for each in worded}:
        own = [k for k, each in enumerate(worded) if each.reference == reference]
        # A paraphrase shares few words, so it comes last and takes a statement that is left.
        fits = {s.n: max(shares[k].get(s.n, 0.0) for k in own) for s in positives}
        for s in sorted(positives, key=lambda s: -fits[s.n]):
            held = {k: shares[k].get(s.n, 0.0) for k in own}
            if not (chosen := [k for k in own if worded[k].topic in s.topics]):
                left = [k for k in own if not serving[k] and held[k] == tops[k]]
                left = left or [k for k in own if not serving[k] and tops[k] < _ALSO]
                best = max(left if left and fits[s.n] < _ALSO else own, key=held.__getitem__)
                chosen = [k for k in own if k == best or held[k] >= max(tops[k], _ALSO)]
            for k in chosen:
                serving[k].append(s.n)
    return [
        Statement(each.reference, each.span, each.topic, tuple(sorted(numbers)))
        for each, numbers in zip(worded, serving, strict=True)
    ]


def statements(speech: Speech, labelling: Labelling | None) -> list[Statement]:
    """In the order of the references."""
    if not (worded := _worded(speech.references, speech.language)):
        return []
    texts = tuple(as_read(s.text, speech.language) for s in speech.sentences)
    shares = _shares(worded, speech.sentences, holders_among(texts, speech.language))
    fits: defaultdict[int, float] = defaultdict(float)
    for row in shares:
        for n, share in row.items():
            fits[n] = max(fits[n], share)
    chances = {n: c for n, c in enumerate(labelling.chances if labelling else (), 1) if c}
    closed = {s.n for s in speech.sentences if is_rejected(s)}
    taken = {s.n for s in speech.sentences if s.label is Label.POSITIVE}

    def ranked(row: Mapping[int, float], positives: Sequence[int]) -> tuple[int, ...]:
        # A chance is the whole speech's. It goes to the statements whose words the sentence
        # holds, and where words do not explain it, to those that words leave unexplained.
        lack, scores = 1 - max(row.values(), default=0.0), dict(row)
        for n, chance in chances.items():
            literal = (row[n] / fits[n]) ** 2 if n in row else 0.0
            loose = 0.0 if n in taken else lack * (1 - fits[n])
            scores[n] = row.get(n, 0.0) + _CHANCE * chance * max(literal, loose)
        offered = [n for n in sorted(scores.keys() - closed - {*positives}) if scores[n]]
        return tuple(nlargest(_MOST_CANDIDATES, offered, key=scores.__getitem__))

    return [
        Statement(s.reference, s.span, s.topic, s.positives, ranked(row, s.positives))
        for s, row in zip(served(speech), shares, strict=True)
    ]


@lru_cache(maxsize=8)
def _worded(references: tuple[str, ...], language: Language) -> tuple[_Worded, ...]:
    return tuple(each for k, text in enumerate(references) for each in _split(k, text, language))


def _split(k: int, reference: str, language: Language) -> Iterator[_Worded]:
    terms = [term for point in points_of(reference, language) for term in point.telling]
    for topic in split_topics(reference):
        spans, shift = [topic.span], topic.span.start
        if topic.number is None:
            spans = [Span(shift + a, shift + b) for a, b in split_sentences(topic.text, language)]
        found: list[_Worded] = []
        for span in spans:
            own = tuple(term for term in terms if span.start <= term.span.start < span.end)
            if found and not (own and found[-1].terms):  # 見解は。 goes with what it asks about.
                before = found.pop()
                span, own = Span(before.span.start, span.end), before.terms + own
            found.append(_Worded(k, span, topic.number, own))
        yield from found


def _shares(
    worded: Sequence[_Worded], sentences: Sequence[Sentence], holders: Holders
) -> list[dict[int, float]]:
    """For each statement, the share of its words that each sentence holds, by rarity."""
    rows = []
    for each in worded:
        held = [holders[term] for term in {term.key: term for term in each.terms}.values()]
        weights = [max(len(indices), 1) ** -RARITY for indices in held]
        row, whole = defaultdict[int, float](float), sum(weights)
        for indices, weight in zip(held, weights, strict=True):
            for i in indices:
                row[sentences[i].n] += weight / whole
        rows.append(dict(row))
    return rows
