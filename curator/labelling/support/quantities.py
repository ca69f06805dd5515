"""Numbers and dates that the source does not give, or gives for something else."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from curator.labelling.support.grounds import MOST_PLACES, CheckedStatement, Place
from curator.records import Finding, FindingKind
from curator.text.claims import Quantity, Rounding

_ROUNDING = Decimal("0.15")  # The most that "about" may change a number by.
_SILENT_ROUNDING = Decimal("0.02")  # The same without any such word: 1万4832 as 1万5000.
_SILENT_STEP = 100  # 365 is never silently 370.
# A number is in the wrong place if another fits there so many times better, and so much more.
_TIMES, _MORE = 1.2, 0.1
_IN_CONTEXT = 0.5  # The fit of a number that the title, the topic or the question gives.


def misquoted(statement: CheckedStatement, beside: Sequence[CheckedStatement]) -> Iterator[Finding]:
    """`beside` are the statement and its neighbours, any of which may account for a number."""
    for claim in statement.quantities:
        if claim.stated and (finding := _check(claim, statement, beside)):
            yield finding


def _check(
    claim: Quantity, statement: CheckedStatement, beside: Sequence[CheckedStatement]
) -> Finding | None:
    grounds = statement.grounds
    near = list(grounds.quantities(statement.closest))
    same = [pair for pair in near if _agrees(claim, pair[1])] or [
        pair for pair in grounds.all_quantities if _agrees(claim, pair[1])
    ]
    others = [pair for pair in near if _is_rival(claim, pair[1])]
    agreeing = [
        _IN_CONTEXT
        for text in grounds.context
        for quantity in grounds.rules.quantities(text.text, grounds.day)
        if _agrees(claim, quantity)
    ]
    for place, quantity in same[:MOST_PLACES]:
        fit = statement.fit(claim.span, place)
        # The 二 of 二度と bears out no number from afar.
        if fit or quantity.stated:
            agreeing.append(0.0 if _is_taken(statement, place, quantity, fit) else fit)
    rivals = {}
    for place, quantity in others[:MOST_PLACES]:
        fit = statement.fit(claim.span, place)
        if not any(_is_taken(each, place, quantity, fit) for each in beside):
            rivals[place] = fit

    kind = FindingKind.DATE if claim.is_date else FindingKind.NUMBER
    rival = max(rivals, key=rivals.__getitem__, default=None)
    if rival and rivals[rival] > _TIMES * max(agreeing, default=0.0) + _MORE:
        return Finding(claim.span, kind, grounds.quote(rival), rival.i + 1)
    return None if agreeing else Finding(claim.span, kind)


def _is_taken(statement: CheckedStatement, place: Place, given: Quantity, fit: float) -> bool:
    """Whether another number of the statement is a better copy of a quantity."""
    return any(
        claim.stated
        and not claim.values.isdisjoint(given.values)
        and statement.fit(claim.span, place) > fit
        for claim in statement.quantities
    )


def _is_rival(claim: Quantity, given: Quantity) -> bool:
    """Whether the claim may be a wrong copy of a quantity, in its number or in its unit."""
    alike = given.unit == claim.unit or not given.values.isdisjoint(claim.values)
    return given.stated and alike and not _agrees(claim, given)


def _agrees(claim: Quantity, given: Quantity) -> bool:
    """Whether a quantity of the source bears the claim out, exactly or rounded."""
    if claim.unit != given.unit and (
        (claim.unit and given.unit) or not (claim.counts and given.counts)
    ):
        return False
    if claim.floating != given.floating:
        return claim.is_date and given.is_date
    if claim.values & given.values:
        return True
    return not claim.is_date and any(
        _rounds(said, exact, claim.rounding)
        for said in claim.values
        for exact in given.values
        if isinstance(said, Decimal) and isinstance(exact, Decimal)
    )


def _rounds(said: Decimal, exact: Decimal, rounding: Rounding) -> bool:
    """Whether one number is the other without its last digits."""
    error = abs(said - exact)
    step = Decimal(10) ** int(said.normalize().as_tuple().exponent)
    if rounding is Rounding.EXACT:
        return step >= _SILENT_STEP and error <= min(step / 2, _SILENT_ROUNDING * exact)
    wrong_side = said > exact if rounding is Rounding.OVER else said < exact
    if rounding is not Rounding.ABOUT and wrong_side:
        return False
    return error < step and error <= _ROUNDING * exact
