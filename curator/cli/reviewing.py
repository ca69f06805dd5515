"""Commands that look at speeches and correct them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from curator.cli import output
from curator.cli.app import command, open_screen
from curator.cli.options import (
    AnySystem,
    AsJson,
    Id,
    Lang,
    Member,
    OnlySplit,
    SittingId,
    Unsupported,
)
from curator.cli.output import figure, mark_text, notice, print_json, say, table
from curator.records import Doubt, Label, Reason, Sentence, Split, Status, Summary
from curator.text.phrasing import counted

if TYPE_CHECKING:
    from curator.workspace import Action, Entry, Workspace

_WHY = {
    Reason.RUNS_ON: "the source runs on into another speech",
    Reason.DOUBTFUL_MATCH: "the newsletter's entry may be from another passage",
    Reason.UNSUPPORTED: "the source does not support the reference",
    Reason.UNCOVERED: "no positive holds some words of the reference",
    Reason.NEAR_TIE: "a near tie for the labeller",
    Reason.MODEL_DISAGREES: "the model disagrees with a label",
    Reason.UNCERTAIN: "no reference, and the suggestions are uncertain",
    Reason.NO_REFERENCE: "no reference, and no model to suggest labels",
    Reason.DISPUTED: "reviewers disagree",
    Reason.HELD_OUT: "dev or test, in random order",
    Reason.AUDIT: "drawn at random",
    Reason.ROUTINE: "nothing stands out",
}
_SIGNS = {Label.POSITIVE: "●", Label.NEGATIVE: "·", Label.REDUNDANT: "≈"}

Top = Annotated[
    int | None, typer.Option("--top", min=1, max=10**9, metavar="N", help="Only the first N.")
]


@command("", "00313 --lang ja", "--sitting 2020-02-27 --in-order")
def review(
    workspace: "Workspace",
    id: Annotated[
        str | None, typer.Argument(metavar="ID", help="Default: where you left off.")
    ] = None,
    model: AnySystem = None,
    sitting: SittingId = "",
    member: Member = "",
    split: OnlySplit = None,
    in_order: Annotated[
        bool, typer.Option("--in-order", help="In speaking order, not by doubt.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Open the review screen."""
    from curator.workspace import Filter, Scope, screen

    if model is not None:
        with output.progress_bar() as progress:
            screen.prefer(workspace, "system", screen.use_system(workspace, model, progress))
    wanted = Filter(split=split, sitting=sitting, member=member)
    open_screen(workspace, id, lang, Scope(wanted, in_order))


@command("00313")
def show(
    workspace: "Workspace",
    id: Id,
    previews: Annotated[bool, typer.Option(help="Unparsed sentences take a few seconds.")] = True,
    model: AnySystem = None,
) -> None:
    """Print a speech with its labels, scores and previews."""
    from curator.scoring.summaries import score_text
    from curator.workspace import screen

    speech = workspace.speech(id)
    system = screen.use_system(workspace, model)
    insight = screen.insight(workspace, speech, system)
    if insight.stale:
        notice("The prediction is stale: it was made on another text.")
    made = insight.prediction
    say(" · ".join(filter(None, (speech.id, speech.speaker, speech.topic or speech.title))))
    say(f"{speech.status} · {speech.split} · limit {speech.limit} · {_why(insight.doubt)}")
    if speech.note:
        say(f"Note: {speech.note}")
    for reference in speech.references:
        say(f"Reference: {reference}")
    for found in insight.labelling.findings if insight.labelling else ():
        part = speech.references[found.reference][found.span.start : found.span.end]
        instead = f"; sentence {found.n} has {found.instead}" * bool(found.instead)
        say(f"Unsupported ({found.kind}): {part}{instead}")
    if speech.approved_summary:
        say(f"Approved summary: {speech.approved_summary}")
    for other in insight.exchange:
        side = "Answers" if other.id in speech.replies_to else "Answered by"
        say(f"{side} {other.id} · {other.speaker}")

    def row(s: Sentence) -> list[object]:
        label = (
            f"{_SIGNS[s.label]} {mark_text(s.mark)}" + " (disputed)" * s.disputed if s.label else ""
        )
        score = f"{made.scores[s.n - 1]:.2f}" + " *"[s.n in made.picks] if made else ""
        prior = [f"{made.priors[s.n - 1]:.2f}"] if made and made.priors else []
        return [s.n, label, s.reviewer or s.origin or "", score, *prior, s.text]

    def preview(name: str, summary: Summary) -> list[object]:
        rouge = f"R1 {figure(score_text(summary.text, speech).f)}" if speech.references else ""
        return [name, f"{summary.unreduced} → {summary.length}/{speech.limit}", rouge, summary.text]

    headings = [">n", "label", "by", ">score", *[">prior"] * bool(made and made.priors), "sentence"]
    output.show("", table(headings, map(row, speech.sentences)))
    if previews:
        both = workspace.previews(speech, wait=True, system=system)
        named = {"From labels": both.from_labels, f"From {system or 'model'}": both.from_model}
        output.show(
            "", table([">", ">", ">", ""], [preview(name, s) for name, s in named.items() if s])
        )


@command("00313 2 positive", "00313 3 redundant --of 2")
def label(
    workspace: "Workspace",
    id: Id,
    n: Annotated[int, typer.Argument(metavar="N", help="The sentence's number, from 1.")],
    label: Annotated[
        Label,
        typer.Argument(
            metavar="LABEL", case_sensitive=False, help="positive, negative or redundant."
        ),
    ],
    of: Annotated[
        int | None, typer.Option(metavar="M", help="The sentence that a redundant one repeats.")
    ] = None,
    topic: Annotated[
        list[int] | None, typer.Option(metavar="T", help="A topic that it serves.")
    ] = None,
    adjudicate: Annotated[
        bool, typer.Option("--adjudicate", help="Overrule all reviewers.")
    ] = False,
) -> None:
    """Set a sentence's label."""
    before = workspace.speech(id)
    set_label = workspace.adjudicate if adjudicate else workspace.label
    after = set_label(before.id, n, label, of, topic)
    for old, new in zip(before.sentences, after.sentences, strict=False):
        if new.n == n or old.mark != new.mark:
            say(f"{after.id}, sentence {new.n}: {mark_text(new.mark)}")


@command("00313")
def accept(workspace: "Workspace", id: Id) -> None:
    """Mark a speech reviewed, and freeze its labels as yours.

    Sentences without a label take the model's suggestions. Without a reference, the preview
    becomes the approved summary.
    """
    speech = workspace.accept(id)
    positives = ", ".join(str(s.n) for s in speech.sentences if s.label is Label.POSITIVE)
    say(f"{speech.id} is reviewed. Positive: {positives or 'none'}.")
    if speech.approved_summary:
        say(f"Approved summary: {speech.approved_summary}")


@command("00193 --note 'The summary is of another answer'", "00193 --undo")
def exclude(
    workspace: "Workspace",
    id: Id,
    note: Annotated[str, typer.Option(help="Why.")] = "",
    alone: Annotated[bool, typer.Option("--alone", help="Leave its copies in.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Lift an exclusion or a flag.")] = False,
) -> None:
    """Keep a speech out of training and exports."""
    before = {copy: workspace.speech(copy).status for copy in workspace.copies(id)}
    speech = workspace.include(id) if undo else workspace.exclude(id, note, copies=not alone)
    say(f"{speech.id} is {speech.status}.")
    if copies := [copy for copy, was in before.items() if workspace.speech(copy).status != was]:
        say(f"So {'is its copy' if len(copies) == 1 else 'are its copies'} {', '.join(copies)}.")
        if not undo:
            notice("To drop this one only, `curator undo`, and exclude it with --alone.")


@command()
def undo(workspace: "Workspace") -> None:
    """Take back your last edit."""
    edit = workspace.undo()
    say(f"Undone: {_with_its_speech(edit)}" if edit else "There is nothing to undo.")


@command()
def redo(workspace: "Workspace") -> None:
    """Bring back the edit that you last took back."""
    edit = workspace.redo()
    say(f"Redone: {_with_its_speech(edit)}" if edit else "There is nothing to redo.")


@command("00313")
def history(workspace: "Workspace", id: Id, as_json: AsJson = False) -> None:
    """List the edits to a speech."""
    edits = workspace.history(id)
    if as_json:
        print_json(edits)
    else:
        rows = [(e.time, e.reviewer, _described(e) + " (undone)" * e.undone) for e in edits]
        output.show(table(["time", "reviewer", "edit"], rows))


@command("--top 10", "--json")
def queue(
    workspace: "Workspace",
    sitting: SittingId = "",
    member: Member = "",
    top: Top = None,
    as_json: AsJson = False,
) -> None:
    """List the speeches to review, most doubtful first."""
    from curator.workspace import Filter

    _list(workspace.queue(top, Filter(sitting=sitting, member=member)), as_json)


@command("予算", "--status flagged")
def find(
    workspace: "Workspace",
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Width and case are ignored.")] = "",
    status: Status | None = None,
    label: Annotated[Label | None, typer.Option(help="With a sentence so labelled.")] = None,
    speaker: Annotated[str, typer.Option(metavar="NAME", help="Part of the name.")] = "",
    sitting: SittingId = "",
    member: Member = "",
    split: Split | None = None,
    doubt: Annotated[float, typer.Option(min=0, max=1, help="The least doubt.")] = 0.0,
    disputed: Annotated[bool, typer.Option("--disputed", help="Where reviewers tie.")] = False,
    unsupported: Unsupported = None,
    top: Top = None,
    as_json: AsJson = False,
) -> None:
    """List the speeches that hold a text or pass filters."""
    from curator.workspace import Filter

    wanted = Filter(
        text,
        status,
        label,
        speaker,
        split,
        doubt=doubt,
        disputed=disputed,
        sitting=sitting,
        member=member,
        unsupported=unsupported,
    )
    _list(workspace.find(wanted, top), as_json)


@command("", "--json")
def status(workspace: "Workspace", as_json: AsJson = False) -> None:
    """Show counts, progress, and whether the model is stale."""
    now = workspace.status()
    if as_json:
        print_json(now)
        return
    model = "none yet; run `curator retrain`"
    if now.run and now.run.file:
        model = f"{now.run.model}, run {now.run.number}, from {now.run.file}"
    elif run := now.run:
        state = "stale; run `curator retrain`" if now.stale else "up to date"
        model = f"{run.model}, run {run.number}, cross-validated F {figure(run.f)}: {state}"
    rows = [
        ("Database", workspace.database.name),
        ("Speeches", f"{now.speeches:,} in {counted(now.groups, 'group')}: {_shares(now.splits)}"),
        ("Review", f"{_shares(now.statuses)}; {counted(now.groups_left, 'group')} left"),
        ("Sentences", f"{now.sentences:,}: {_shares(now.labels) or 'no labels'}"),
        ("Edits", f"{now.edits:,}" + f"; {now.disputed:,} disputed sentences" * bool(now.disputed)),
        ("Labeller", f"{now.labeller}, by default"),
        ("Model", model),
    ]
    output.show(table(["", ""], rows))


def _shares(counts: Mapping[Any, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def _why(doubt: Doubt) -> str:
    return f"{doubt.system} disagrees with a label" if doubt.system else _WHY[doubt.reason]


def _with_its_speech(edit: "Action") -> str:
    return f"{edit.speech_id} {_described(edit)}".lstrip()


def _described(edit: "Action") -> str:
    if not edit.speech_id and edit.detail:
        return f"{edit.kind}, in bulk ({edit.detail})"
    if edit.kind == "accept" and edit.detail:
        return f"accept: {counted(int(edit.detail), 'correction')}"
    return (
        edit.kind + f", sentence {edit.n}" * bool(edit.n) + f": {edit.detail}" * bool(edit.detail)
    )


def _as_json(entry: "Entry") -> dict[str, object]:
    return {
        "id": entry.id,
        "reason": _why(entry.doubt),
        "kind": entry.doubt.reason,
        "system": entry.doubt.system or None,
        "doubt": round(entry.doubt.score, 4),
        "sentence": entry.doubt.n,
        "sentences": entry.sentences,
        "status": entry.status,
        "split": entry.split,
        "speaker": entry.speaker,
        "topic": entry.topic,
    }


def _list(entries: list["Entry"], as_json: bool) -> None:
    if as_json:
        print_json([_as_json(entry) for entry in entries])
        return
    # Plain lines: a table of 60,000 rows would take Rich a minute to lay out.
    width = max((len(entry.id) for entry in entries), default=0)
    for e in entries:
        why = f"sentence {e.doubt.n}: {_why(e.doubt)}"
        say(f"{e.id:{width}}  {e.status:11}  {e.doubt.score:.2f}  {why}")
    notice(f"{counted(len(entries), 'speech')}.")
