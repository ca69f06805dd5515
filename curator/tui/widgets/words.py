"""The words and signs for the values that several screens show."""

from enum import Enum

from rich.cells import cell_len, set_cell_size

from curator.records import Label, Language, Mark, Reason, Split, Status
from curator.text import rules
from curator.tui import theme
from curator.tui.translation import N_, _
from curator.tui.widgets.lines import Line, say
from curator.workspace import Action, Kind, Scope
from curator.workspace.derived.learning import Savings

_LONGEST_NAME = 11
_WORDS: dict[Enum, str] = {
    Label.POSITIVE: N_("positive"),
    Label.NEGATIVE: N_("negative"),
    Label.REDUNDANT: N_("redundant"),
    Status.UNREVIEWED: N_("unreviewed"),
    Status.IN_PROGRESS: N_("in progress"),
    Status.REVIEWED: N_("reviewed"),
    Status.FLAGGED: N_("flagged"),
    Status.EXCLUDED: N_("excluded"),
    Split.TRAIN: N_("train"),
    Split.DEV: N_("dev"),
    Split.TEST: N_("test"),
    Reason.RUNS_ON: N_("runs on"),
    Reason.DOUBTFUL_MATCH: N_("doubtful match"),
    Reason.UNSUPPORTED: N_("unsupported"),
    Reason.UNCOVERED: N_("uncovered"),
    Reason.NEAR_TIE: N_("near tie"),
    Reason.MODEL_DISAGREES: N_("model differs"),
    Reason.UNCERTAIN: N_("uncertain"),
    Reason.NO_REFERENCE: N_("no reference"),
    Reason.DISPUTED: N_("disputed"),
    Reason.HELD_OUT: N_("held out"),
    Reason.AUDIT: N_("audit"),
    Reason.ROUTINE: N_("routine"),
}

REASONS = {
    Reason.RUNS_ON: N_("May run on into another speech; C ends it"),
    Reason.DOUBTFUL_MATCH: N_("The entry may be from another passage; N moves it on"),
    Reason.UNSUPPORTED: N_("No sentence matches the reference: mark one, or X excludes"),
    Reason.UNCOVERED: N_("No positive covers some words of the reference"),
    Reason.NEAR_TIE: N_("Sentence {n} was a close call"),
    Reason.MODEL_DISAGREES: N_("The model disagrees on sentence {n}"),
    Reason.UNCERTAIN: N_("No reference: ○ marks the model's suggestions"),
    Reason.NO_REFERENCE: N_("No reference to check the labels against"),
    Reason.DISPUTED: N_("Reviewers disagree; A adjudicates"),
    Reason.HELD_OUT: N_("Held out, so the model's output is hidden"),
    Reason.AUDIT: N_("Drawn at random, to estimate the wrong labels left"),
    Reason.ROUTINE: N_("Nothing stands out"),
}

_EDITS = {
    Kind.LABEL: N_("sentence {n} → {detail}"),
    Kind.ADJUDICATE: N_("adjudicate sentence {n} → {detail}"),
    Kind.ACCEPT: N_("accept"),
    Kind.SEGMENTS: N_("choose the segments of sentence {n}"),
    Kind.CUT_SENTENCE: N_("cut sentence {n}"),
    Kind.JOIN_SENTENCES: N_("join sentence {n} to the next"),
    Kind.CUT_SPEECH: N_("end the speech after sentence {n}"),
    Kind.JOIN_SPEECHES: N_("join speech {detail}"),
    Kind.REFERENCE: N_("reference → {detail}"),
    Kind.LIMIT: N_("limit → {detail}"),
    Kind.LINK: N_("answers → {detail}"),
    Kind.TOPIC: N_("topic → {detail}"),
    Kind.ALIGN: N_("place the newsletter's entries ({detail})"),
    Kind.FOR_PRINT: N_("for print → {detail}"),
    Kind.FLAG: N_("flag {detail}"),
    Kind.EXCLUDE: N_("exclude {detail}"),
    Kind.INCLUDE: N_("include again"),
    Kind.REMOVE: N_("remove"),
    Kind.RESTORE: N_("bring back"),
    Kind.REVERT: N_("revert"),
    Kind.IMPORT: N_("import"),
}

_LABEL_SIGNS = {
    Label.POSITIVE: say("●", theme.GOOD),
    Label.NEGATIVE: say("·", theme.MUTED),
    Label.REDUNDANT: say("≈", theme.ECHO),
}
STATUS_SIGNS = {
    Status.UNREVIEWED: say("·", theme.MUTED),
    Status.IN_PROGRESS: say("*", theme.ACCENT),
    Status.REVIEWED: say("✓", theme.GOOD),
    Status.FLAGGED: say("!", theme.CAUTION),
    Status.EXCLUDED: say("✗", theme.BAD),
}


def word(value: Enum) -> str:
    return _(_WORDS[value])


def reason_word(reason: Reason, system: str) -> str:
    """A system that disagrees is named, as far as a list has room."""
    if not system:
        return word(reason)
    return "≠ " + (
        system
        if cell_len(system) <= _LONGEST_NAME
        else f"{set_cell_size(system, _LONGEST_NAME - 1)}…"
    )


def describe(edit: Action) -> str:
    if not edit.speech_id and edit.kind not in (Kind.IMPORT, Kind.ALIGN):
        what = _("Label") if edit.kind is Kind.LABEL else _(_EDITS[edit.kind], detail="")
        return _("{edit}, in bulk ({count})", edit=what.strip(), count=edit.detail)
    detail = edit.detail
    if edit.kind in (Kind.LABEL, Kind.ADJUDICATE):
        label, *target = detail.split()
        detail = " ≈ ".join([word(Label(label)), *target])
    elif edit.kind is Kind.FOR_PRINT:
        detail = _("yes") if detail == "chosen" else _("no")
    elif edit.kind in (Kind.LINK, Kind.TOPIC):
        detail = detail or _("none")
    return _(_EDITS[edit.kind], n=edit.n, detail=detail).strip()


def undone(edit: Action | None) -> str:
    return _("Undone: {edit}", edit=describe(edit)) if edit else _("Nothing to undo.")


def status_badge(status: Status) -> Line:
    (sign,) = STATUS_SIGNS[status]
    return say(f"{sign.text} {word(status)}", sign.style or theme.PLAIN)


def mark_sign(mark: Mark) -> Line:
    """The label's sign, with the topics of a positive or the target of a redundant one."""
    sign = _LABEL_SIGNS[mark.label]
    if mark.label is Label.REDUNDANT:
        return sign + say(f" {mark.of or ''}", theme.ECHO)
    if mark.label is Label.POSITIVE and mark.topics:
        return sign + say(f"〔{','.join(map(str, mark.topics))}〕", theme.GOOD)
    return sign


def savings_of(savings: Savings) -> str:
    return _(
        "On {count} reviewed speeches, the learned labeller would have needed "
        "{learned} corrections, and coverage {coverage}.",
        count=savings.speeches,
        learned=savings.learned,
        coverage=savings.coverage,
    )


def scope_name(scope: Scope) -> str:
    """Empty for the whole queue in its usual order."""
    order = _("In speaking order") * scope.in_order
    split = word(scope.filter.split) if scope.filter.split else ""
    return " · ".join(filter(None, (scope.filter.member, scope.filter.sitting, split, order)))


def length_unit(language: Language) -> str:
    return _("words") if rules(language).separator else _("characters")
