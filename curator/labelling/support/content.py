"""Names and other words that the summary has and its source does not."""

from collections.abc import Iterator

from curator.labelling.support.grounds import CheckedStatement, Place
from curator.records import Finding, FindingKind, Span

_PRIOR = 2  # Known words granted to every statement, so that one new word in two is not half.
_SHOWN = 6  # Characters on each side of a bad cut.
_IN_ITS_PLACE = 0.8  # The fit from which another name is taken for the one meant.


def novelty(statement: CheckedStatement) -> float:
    """How much of a statement is new, where 1 is enough to mark it."""
    telling = sum(not term.stock for term in statement.terms)
    return len(statement.new_terms) / (telling + _PRIOR) / statement.grounds.rules.MOST_NEW


def scatter(statement: CheckedStatement) -> float:
    """The share of its words that the closest sentence lacks. Stitching sentences can mislead."""
    telling = [term for term in statement.terms if not term.stock]
    closest = set(statement.closest[:1])
    apart = sum(closest.isdisjoint(statement.holders[term.key]) for term in telling)
    return apart / max(len(telling), 1)


def added(statement: CheckedStatement) -> Iterator[Finding]:
    if novelty(statement) >= 1:
        new = statement.new_terms
        yield Finding(Span(new[0].span.start, new[-1].span.end), FindingKind.ADDED)


def new_names(statement: CheckedStatement) -> Iterator[Finding]:
    starts = {term.span.start for term in statement.new_terms}
    for span in statement.grounds.rules.names(statement.text) if starts else ():
        if not starts.isdisjoint(range(*span)):
            yield _name(statement, span)


def _name(statement: CheckedStatement, span: Span) -> Finding:
    """For a name that the source lacks, with the one that it has in that place, if any."""
    grounds = statement.grounds
    fits = {
        Place(i, name): statement.fit(span, Place(i, name))
        for i in statement.closest
        for name in grounds.rules.names(grounds.sentences[i].text)
        if grounds.sentences[i].text[slice(*name)] not in statement.text
    }
    rival = max(fits, key=fits.__getitem__, default=None)
    if rival is None or fits[rival] < _IN_ITS_PLACE:
        return Finding(span, FindingKind.NAME)
    return Finding(span, FindingKind.NAME, grounds.quote(rival), rival.i + 1)


def fragment(statement: CheckedStatement) -> Iterator[Finding]:
    """For a summary's first statement: whether it was cut out of a sentence at the wrong place."""
    grounds, text = statement.grounds, statement.text
    cuts = [
        (i, len(sentence.text) - len(text))
        for i, sentence in enumerate(grounds.sentences)
        if sentence.text.endswith(text)
    ]
    can_start = grounds.rules.can_start
    if cuts and not any(can_start(grounds.sentences[i].text, at) for i, at in cuts):
        i, at = cuts[0]
        lost = grounds.quote(Place(i, Span(max(at - _SHOWN, 0), at + _SHOWN)))
        yield Finding(Span(0, min(len(text), _SHOWN)), FindingKind.FRAGMENT, lost, i + 1)
    elif not cuts and not can_start(text, 0):
        yield Finding(Span(0, min(len(text), _SHOWN)), FindingKind.FRAGMENT)
