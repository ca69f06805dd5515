"""Check a summary against its source, statement by statement.

The check compares words and the grammar around them, and does not understand. It finds a wrong
number or a dropped "not", but not a false claim made of the source's own words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from curator.labelling.support import content, quantities, stances
from curator.labelling.support.grounds import CheckedStatement, Grounds
from curator.records import Finding, Language, Span, Speech
from curator.text import rules
from curator.text.reading import reading
from curator.text.sentences import split_sentences
from curator.text.topics import split_topics

_DATE_FIELDS = ("date", "Date", "日付")
# A longer sentence is checked a stretch at a time, so that time grows in step with its length.
_STRETCH = 600
_SCATTER = 0.1  # It only orders the summaries that add next to nothing.


@dataclass(frozen=True, slots=True)
class Verdict:
    findings: tuple[Finding, ...] = ()
    """In the summary's order."""
    score: float = 0.0
    """From 0 to 1, and at least a half just when there is a finding. Not a probability."""


def check(speech: Speech, summary: str, context: Sequence[str] = ()) -> Verdict:
    """What any summary of a speech says that the speech does not.

    `context` is other text whose words it may use, such as the question that the speech answers.
    """
    return _check_each(speech, [summary], context)


def check_references(speech: Speech) -> Verdict:
    """The findings of all its references, and the highest of their scores."""
    return _check_each(speech, speech.references, ())


def setting(speech: Speech) -> tuple[tuple[str, ...], date | None]:
    """All that a verdict depends on besides the sentences: words that a summary may use, and the
    day of speaking, without which 来年度 bears out any year. Copies of a speech may differ in it.
    """
    claims, meta = rules(speech.language).claims, speech.meta
    written = next((meta[field] for field in _DATE_FIELDS if meta.get(field)), "")
    day = claims().day_of(str(written), str(meta.get("Meeting", ""))) if claims else None
    return (speech.title, speech.topic, speech.speaker), day


def _check_each(speech: Speech, summaries: Sequence[str], context: Sequence[str]) -> Verdict:
    if (claims := rules(speech.language).claims) is None:
        return Verdict()
    own, day = setting(speech)
    grounds = Grounds(speech, claims(), (*own, *context), day)
    verdicts = [_check(grounds, summary, k) for k, summary in enumerate(summaries)]
    findings = tuple(finding for verdict in verdicts for finding in verdict.findings)
    return Verdict(findings, max((verdict.score for verdict in verdicts), default=0.0))


def _check(grounds: Grounds, summary: str, reference: int) -> Verdict:
    read = reading(summary, grounds.language)
    findings: list[Finding] = []
    looseness = 0.0
    spans = list(_sentences(read.text, grounds.language))
    statements = [CheckedStatement(read.text[start:end], grounds) for start, end in spans]
    for k, ((start, _), statement) in enumerate(zip(spans, statements, strict=True)):
        if statement.is_quoted:
            continue
        scatter = _SCATTER * content.scatter(statement)
        looseness = max(looseness, content.novelty(statement), scatter)
        for found in _findings(statement, statements[max(k - 1, 0) : k + 2], is_first=not k):
            span = Span(start + found.span.start, start + found.span.end)
            findings.append(replace(found, span=read.written(span), reference=reference))
    # A looseness of 1 comes with a finding, so marked summaries rank above all others.
    doubt = len(findings) + looseness
    return Verdict(tuple(findings), doubt / (1 + doubt))


def _sentences(summary: str, language: Language) -> Iterator[Span]:
    for topic in split_topics(summary):
        shift = topic.span.start
        for start, end in split_sentences(topic.text, language):
            for at in range(start, end, _STRETCH):
                yield Span(shift + at, shift + min(at + _STRETCH, end))


def _findings(
    statement: CheckedStatement, beside: Sequence[CheckedStatement], is_first: bool
) -> list[Finding]:
    """In order, and one for each part: of two that overlap, the more particular is kept."""
    kept: list[Finding] = []
    for found in (
        *quantities.misquoted(statement, beside),
        *stances.added_denials(statement),
        *stances.dropped_denials(statement),
        *stances.other_phases(statement),
        *content.new_names(statement),
        *(content.fragment(statement) if is_first else ()),
    ):
        if all(found.span.end <= k.span.start or k.span.end <= found.span.start for k in kept):
            kept.append(found)
    return sorted([*kept, *content.added(statement)], key=lambda found: found.span)
