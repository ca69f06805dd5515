"""The parts of a summary that its source does not support: their underlining, and why."""

from collections.abc import Iterable

from rich.style import Style

from curator.records import Finding, FindingKind, Span
from curator.tui import theme
from curator.tui.translation import N_, _
from curator.tui.widgets.lines import Line, cell, say, width_of

_LONGEST_QUOTED = 24
ABSENT = {
    FindingKind.NUMBER: N_("the source has no such number"),
    FindingKind.DATE: N_("the source has no such date"),
    FindingKind.NAME: N_("the source has no such name"),
    FindingKind.NEGATION: N_("the source says the opposite"),
    FindingKind.PHASE: N_("the source differs on whether it is done or planned"),
    FindingKind.ADDED: N_("not in the source"),
    FindingKind.FRAGMENT: N_("starts in the middle of a phrase"),
}


def layers(findings: Iterable[Finding]) -> list[tuple[Span, Style]]:
    return [(finding.span, theme.UNSUPPORTED) for finding in findings]


def why(finding: Finding, text: str) -> Line:
    part = say(text[slice(*finding.span)], theme.BAD)
    if width_of(part) > _LONGEST_QUOTED:
        part = cell(part[0].text, _LONGEST_QUOTED, theme.BAD)
    reason = _(ABSENT[finding.kind])
    if finding.instead and finding.n:
        said = _("sentence {n} says “{words}”", n=finding.n, words=finding.instead)
        is_plain = finding.kind not in (FindingKind.NEGATION, FindingKind.PHASE)
        reason = said if is_plain else f"{reason} · {said}"
    return say("✗ ", theme.BAD) + part + say(f": {reason}  ")


def reasons(findings: Iterable[Finding], text: str) -> Line:
    return [segment for finding in findings for segment in why(finding, text)]
