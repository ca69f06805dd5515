"""Words that only one of the two texts denies, or that only one of them has as done."""

from collections.abc import Callable, Iterator

from curator.labelling.support.grounds import CheckedStatement, Place
from curator.labelling.terms import Term
from curator.records import Finding, FindingKind, Span
from curator.text.claims import Phase, Stance

# A source may use a word several times. It contradicts the summary where a use that says the
# opposite fits better than all others: by _TIMES, and by one of these margins besides.
_TIMES = 1.1
_DENIAL_ADDED, _DENIAL_DROPPED, _OTHER_PHASE = 0.0, 0.1, 0.1
_NEAREST = 2  # The closest sentences, in which a denial may be put in other words.

_NOT_YET = frozenset({Phase.PLANNED, Phase.CONSIDERED, Phase.WANTED})
_CONTRARY = {
    Phase.DONE: _NOT_YET,
    Phase.UNDER_WAY: _NOT_YET,
    Phase.PLANNED: frozenset({Phase.DONE}),
}


def added_denials(statement: CheckedStatement) -> Iterator[Finding]:
    """Where the summary says "not", and the source does not."""
    grounds = statement.grounds
    for denial in grounds.rules.negations(statement.text):
        denied = [
            (term, own)
            for term, own in statement.stances(statement.holders)
            if own.negated and own.span.start <= denial.start < own.span.end
        ]
        shared = [(term, own) for term, own in denied if any(statement.places(term))]
        if shared:
            term, own = shared[0]
            if place := _contrary(statement, term, lambda s: not s.near_denial, _DENIAL_ADDED):
                yield _finding(statement, own.span, FindingKind.NEGATION, place)
        elif not _may_paraphrase(statement, denial):
            yield Finding(denied[0][1].span if denied else denial, FindingKind.NEGATION)


def _may_paraphrase(statement: CheckedStatement, denial: Span) -> bool:
    """Whether the source may deny the same in other words, where it has the word next to it."""
    grounds, closest = statement.grounds, statement.closest[:_NEAREST]
    for term in sorted(statement.terms, key=lambda term: abs(term.span.start - denial.start)):
        if holding := [i for i in closest if i in statement.holders[term.key]]:
            texts = (grounds.sentences[i].text for i in {closest[0], holding[0]})
            return any(map(grounds.rules.sounds_negative, texts))
    return False


def dropped_denials(statement: CheckedStatement) -> Iterator[Finding]:
    """Where the source says "not", and the summary does not."""
    grounds = statement.grounds
    suspects = {
        key
        for sentence in (grounds.sentences[i] for i in statement.closest)
        if (denied := " ".join(grounds.rules.denied_stretches(sentence.text)))
        for key, spelling in sentence.spellings(statement.holders)
        if spelling in denied
    }
    for term, own in statement.stances(suspects):
        if own.near_denial:
            continue
        opposes = _forbids if own.phase is Phase.WANTED else _denies
        if place := _contrary(statement, term, opposes, _DENIAL_DROPPED):
            yield _finding(statement, own.span, FindingKind.NEGATION, place)


def _denies(stance: Stance) -> bool:
    return stance.negated


def _forbids(stance: Stance) -> bool:
    """A demand for something agrees with a complaint that it is not there."""
    return stance.negated and stance.phase is Phase.WANTED


def other_phases(statement: CheckedStatement) -> Iterator[Finding]:
    """Where one text has as done what the other only plans."""
    sentences = statement.grounds.sentences
    shared = set[str]().union(*(sentences[i].keys for i in statement.closest))
    for term, own in statement.stances(shared - statement.wording.cues.stock_words):
        if own.negated or not (contrary := _CONTRARY.get(own.phase)):
            continue
        if place := _contrary(statement, term, _among(contrary), _OTHER_PHASE):
            yield _finding(statement, own.span, FindingKind.PHASE, place)


def _among(phases: frozenset[Phase]) -> Callable[[Stance], bool]:
    return lambda stance: stance.phase in phases


def _contrary(
    statement: CheckedStatement, term: Term, opposes: Callable[[Stance], bool], margin: float
) -> Place | None:
    """The place where the source says the opposite of a word, if that is the one meant."""
    opposed = {place: opposes(statement.grounds.stance(place)) for place in statement.places(term)}
    if not any(opposed.values()):
        return None
    fits = {place: statement.fit(term.span, place) for place in opposed}
    place = max((place for place in fits if opposed[place]), key=fits.__getitem__)
    agreeing = [fit for other, fit in fits.items() if not opposed[other]]
    if agreeing:
        return place if fits[place] > _TIMES * max(agreeing) + margin else None
    return place if fits[place] >= margin or place.i == statement.closest[0] else None


def _finding(statement: CheckedStatement, span: Span, kind: FindingKind, place: Place) -> Finding:
    said = Place(place.i, statement.grounds.stance(place).span)
    return Finding(span, kind, statement.grounds.quote(said), place.i + 1)
