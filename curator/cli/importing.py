"""The command that brings files in, and the options for reading them."""

from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, one_of
from curator.cli.output import (
    notice,
    progress_bar,
    say,
    show,
    table,
)
from curator.formats import ReadOptions
from curator.labelling import LABELLERS, sharing
from curator.records import Language, Split
from curator.text.phrasing import counted, listed

if TYPE_CHECKING:
    from curator.workspace import Workspace
    from curator.workspace.importing import ImportReport
    from curator.workspace.spreadsheet_edits import SheetReport

Labeller = Annotated[
    str | None, one_of(LABELLERS, "Default: the database's, which starts as coverage.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="E", help="Default: detected, among the common ones.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="FIELD=COLUMN", help="Name the column that holds a field."),
]
Limit = Annotated[
    int | None,
    typer.Option(
        min=1, max=10**6, metavar="N", help="The longest summary: characters, or English words."
    ),
]
MultiTopic = Annotated[bool, typer.Option("--multi-topic", help="Each speech has several topics.")]


def columns_of(pairs: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in pairs or () if "=" not in pair]:
        raise typer.BadParameter(f"{wrong[0]!r} should read like text=本文.", param_hint="--map")
    return dict(pair.split("=", 1) for pair in pairs or ())


@command(
    "speeches.jsonl",
    "minutes.csv --map text=内容 --dry-run",
    name="import",
    around=sharing.SIDECAR.running,
)
def import_files(
    workspace: "Workspace",
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Files, folders, or - for stdin.")
    ],
    split: Annotated[
        Split | None, typer.Option(help="Default: what the record names, else train.")
    ] = None,
    multi_topic: MultiTopic = False,
    labeller: Labeller = None,
    encoding: Encoding = None,
    limit: Limit = None,
    language: Annotated[
        Language | None, typer.Option(help="Default: by each text's script.")
    ] = None,
    columns: Columns = None,
    update: Annotated[
        bool, typer.Option("--update", help="Replace changed speeches, keeping reviewers' work.")
    ] = False,
    as_edits: Annotated[
        bool,
        typer.Option(
            "--as-edits",
            help="Apply the labels changed in a CSV or xlsx export, and accept the speeches that "
            "have yes under `accept`.",
        ),
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the files are understood; store nothing.")
    ] = False,
) -> None:
    """Store speeches and label them automatically."""
    options = ReadOptions(encoding, columns_of(columns), limit, multi_topic, language)
    if as_edits:
        if split or labeller or limit or multi_topic or update:
            raise typer.BadParameter(
                "it changes labels only, so leave out the other options.", param_hint="--as-edits"
            )
        edits = workspace.import_edits(files, options, dry_run)
        _tell_edits(edits, dry_run)
        return
    with progress_bar() as progress:
        report = workspace.import_files(
            files,
            options,
            split=split,
            labeller=labeller,
            update=update,
            dry_run=dry_run,
            progress=progress,
        )
    if dry_run:
        _show_understanding(report)
    for line in _told(report, "Would import" if dry_run else "Imported"):
        say(line)


def _tell_edits(edits: "SheetReport", dry_run: bool) -> None:
    say(
        f"{'Would apply' if dry_run else 'Applied'} {counted(edits.applied, 'edit')}; "
        f"{edits.already:,} already in force; {counted(len(edits.conflicts), 'conflict')}."
    )
    if edits.set_back:
        say(f"Set back to the exported label: {listed(edits.set_back)}.")
    if names := edits.accepted:
        verb = "Would accept" if dry_run else "Accepted"
        say(f"{verb} {counted(len(names), 'speech')}: {listed(names)}.")
    for conflict in edits.conflicts:
        say(f"Conflict: {conflict}")
    if not (edits.accepted or edits.conflicts):
        notice("To accept a whole speech, write yes under `accept` in one of its rows.")


def _show_understanding(report: "ImportReport") -> None:
    for name, lines in report.understood.items():
        say("\n  ".join((f"{name}: {lines[0]}", *lines[1:])))
    rows = [
        (
            s.id,
            s.speaker,
            s.split,
            len(s.sentences),
            s.limit,
            " ".join(s.text[:30].split()),
            " / ".join(s.references)[:30],
        )
        for s in report.samples
    ]
    show(
        "", table(["id", "speaker", "split", ">sentences", ">limit", "text", "reference"], rows), ""
    )


def _told(report: "ImportReport", verb: str) -> list[str]:
    others = {"updated": report.updated, "moved": report.moved, "unchanged": report.unchanged}
    labels = f": {counted(report.sentences, 'sentence')}, {report.positives:,} positive"
    lines = [
        f"{verb} {counted(report.added, 'speech')}"
        + "".join(f", {count:,} {what}" for what, count in others.items() if count)
        + f"{labels * bool(report.sentences)}."
    ]
    if report.copies:
        lines.append(f"Grouped with an equal speech: {counted(report.copies, 'copy', 'copies')}.")
    if names := report.without_source:
        lines.append(
            f"Excluded, with no source: {counted(len(names), 'speech')} ({listed(names)})."
        )
    if marked := report.excluded - len(report.without_source):
        lines.append(f"Excluded as procedure, or by the file: {counted(marked, 'speech')}.")
    if outer := [f"{id} contains {count:,}" for id, count in report.containers.items()]:
        lines.append(
            f"Flagged, and not trained on, for containing other speeches: {listed(outer)}."
        )
    if names := report.other_split:
        lines.append(f"The file names another split for {listed(names)}. --update moves them.")
    if names := report.not_excluded:
        lines.append(f"The file excludes {listed(names)}. Use `curator exclude` for that.")
    if report.removed:
        lines.append(f"Still removed, until `curator remove --undo`: {listed(report.removed)}.")
    if report.other_review:
        lines.append(
            f"The file has other reviewers' labels for {listed(report.other_review)}. "
            "The database's stand; `curator merge` or --as-edits brings in others."
        )
    return lines + [f"Not carried over: {line}" for line in report.left_behind]
