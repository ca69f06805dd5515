"""What ties the sentences of a speech to its references, under the labels in force.

Each call but `statements` analyses only the references, the positives and the sentence that it is
asked about. Words are only a guess at meaning, so no hint questions what a reviewer has decided.
"""

from collections import Counter
from collections.abc import Iterable

from curator.labelling.doubt import is_vouched_for
from curator.labelling.holders import Holders
from curator.labelling.serving import Statement, served, statements
from curator.labelling.terms import Term, Wording, points, points_of, wording
from curator.records import Finding, FindingKind, Label, Labelling, Span, Speech
from curator.text.reading import as_read, reading

__all__ = [
    "Statement",
    "added_words",
    "findings",
    "repeated_by",
    "shared_spans",
    "statements",
    "topics_of",
    "uncovered_spans",
]


def shared_spans(speech: Speech, n: int) -> tuple[Span, ...]:
    """Where sentence `n` uses the words of a reference, as offsets into the sentence's text."""
    sentence = _wording(speech, n)
    held = [term for point in points(speech) for term in point.terms if sentence.holds(term)]
    read = reading(speech.sentences[n - 1].text, speech.language)
    distinct = {(term.key, term.spelling): term for term in held}.values()
    return _merged(read.written(span) for term in distinct for span in sentence.spans(term))


def uncovered_spans(speech: Speech) -> tuple[tuple[Span, ...], ...]:
    """For each reference, where it has words that no positive sentence holds.

    A statement that a reviewer's positive serves has none: that sentence says it in other words.
    """
    settled = _settled(speech)
    wanted = [
        [term for term in terms if not _is_in(settled, k, term.span)]
        for k, terms in enumerate(_terms(speech))
    ]
    holders = Holders(_positives(speech).values())
    return tuple(_merged(term.span for term in terms if not holders[term]) for terms in wanted)


def findings(speech: Speech, labelling: Labelling | None) -> tuple[Finding, ...]:
    """The labelling's, without new words in a statement that a reviewer's positive serves."""
    every = labelling.findings if labelling else ()
    settled = _settled(speech) if every else []
    return tuple(
        found
        for found in every
        if found.kind is not FindingKind.ADDED or not _is_in(settled, found.reference, found.span)
    )


def added_words(speech: Speech) -> dict[int, tuple[str, ...]]:
    """For each positive sentence, the references' words that no other positive holds.

    A reviewer's positive with no such word is left out, since it may add a paraphrase.
    """
    positives = _positives(speech)
    holders, numbers = Holders(positives.values()), [*positives]
    added: dict[int, list[str]] = {n: [] for n in positives}
    for reference, terms in zip(speech.references, _terms(speech), strict=True):
        spans: dict[int, list[Span]] = {}
        for term in terms:
            if len(holders[term]) == 1:
                spans.setdefault(numbers[holders[term][0]], []).append(term.span)
        for n, own in spans.items():
            added[n] += (as_read(reference[a:b], speech.language).strip() for a, b in _merged(own))
    return {
        n: tuple(dict.fromkeys(words))
        for n, words in added.items()
        if words or not is_vouched_for(speech.sentences[n - 1])
    }


def topics_of(speech: Speech, n: int) -> tuple[int, ...]:
    """The marked topic that sentence `n` serves best, and any other that it all but covers."""
    sentence = _wording(speech, n)
    marked = [(p.topic, p.telling) for p in points(speech) if p.topic is not None and p.terms]
    # A word that several topics use says less about which of them is meant.
    uses = Counter(key for _, terms in marked for key in {term.key for term in terms})
    shares = [
        (
            sum(1 / uses[term.key] for term in terms if sentence.holds(term))
            / sum(1 / uses[term.key] for term in terms),
            topic,
        )
        for topic, terms in marked
    ]
    enough = min(max((share for share, _ in shares), default=0), 0.8)
    return tuple(sorted({topic for share, topic in shares if share and share >= enough}))


def repeated_by(speech: Speech, n: int) -> int | None:
    """The positive that sentence `n` most likely repeats. None if no other is positive."""
    sentence = _wording(speech, n)
    held = [term for point in points(speech) for term in point.telling if sentence.holds(term)]
    positives = {m: positive for m, positive in _positives(speech).items() if m != n}

    def likeness(m: int) -> tuple[float, int]:
        shared = sum(map(positives[m].holds, held)) / max(len(held), 1)
        return shared + sentence.share_in(positives[m]), -abs(m - n)

    return max(positives, key=likeness, default=None)


def _settled(speech: Speech) -> list[Statement]:
    vouched = {s.n for s in speech.sentences if is_vouched_for(s)}
    return [each for each in served(speech) if vouched & {*each.positives}] if vouched else []


def _is_in(some: Iterable[Statement], reference: int, span: Span) -> bool:
    return any(s.reference == reference and s.span.start <= span.start < s.span.end for s in some)


def _wording(speech: Speech, n: int) -> Wording:
    return wording(as_read(speech.sentences[n - 1].text, speech.language), speech.language)


def _positives(speech: Speech) -> dict[int, Wording]:
    return {s.n: _wording(speech, s.n) for s in speech.sentences if s.label is Label.POSITIVE}


def _terms(speech: Speech) -> list[list[Term]]:
    """For each reference, the terms that positives should cover."""
    return [
        [term for point in points_of(reference, speech.language) for term in point.telling]
        for reference in speech.references
    ]


def _merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, with those that touch or overlap joined."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return tuple(merged)
