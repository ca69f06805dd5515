"""Commands that bring data in, arrange it and take it out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import AsJson, Lang, Overwrite, command, one_of, open_screen
from curator.cli.output import (
    counted,
    listed,
    mark_text,
    notice,
    print_json,
    progress_bar,
    say,
    show,
    table,
)
from curator.formats import FORMATS, ReadOptions
from curator.labelling import LABELLERS, sharing
from curator.records import CuratorError, Language, Split

if TYPE_CHECKING:
    from curator.workspace import Workspace
    from curator.workspace.importing import ImportReport

Labeller = Annotated[
    str | None, one_of(LABELLERS, "Default: the database's, which starts as coverage.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="E", help="Default: UTF-8, UTF-16, CP932 or EUC-JP.")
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

_DEMO_DATABASE = str(Path("db", "demo.sqlite"))


def columns_of(pairs: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in pairs or () if "=" not in pair]:
        raise typer.BadParameter(f"{wrong[0]!r} should read like text=本文.", param_hint="--map")
    return dict(pair.split("=", 1) for pair in pairs or ())


@command("", "--no-ui", default_db=_DEMO_DATABASE)
def demo(
    workspace: "Workspace",
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Stop before the review screen.")] = False,
    lang: Lang = None,
) -> None:
    """Try Curator on a fictional city's speeches.

    They go into their own database, db/demo.sqlite, whatever CURATOR_DB says.
    """
    from curator.demo import SPEECHES

    if workspace.exists() and any(not e.id.startswith("demo-") for e in workspace.find(limit=1)):
        raise CuratorError(f"{workspace.database.name} holds other data. Leave out --db.")
    with progress_bar() as progress:
        workspace.import_files([SPEECHES], update=True, progress=progress)
        if not workspace.runs():
            workspace.retrain(progress=progress)
    if no_ui:
        say(f"The demo is ready: {counted(workspace.status().speeches, 'fictional speech')}.")
    else:
        open_screen(workspace, None, lang)
    notice(f"Other commands reach it with --db {workspace.database.name}")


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
        bool, typer.Option("--as-edits", help="Apply the labels changed in a CSV or xlsx export.")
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
        say(
            f"{'Would apply' if dry_run else 'Applied'} {counted(edits.applied, 'edit')}; "
            f"{edits.already:,} already in force; {counted(len(edits.conflicts), 'conflict')}."
        )
        for conflict in edits.conflicts:
            say(f"Conflict: {conflict}")
        if not dry_run:
            notice("Export again before more edits: a cell that is set back counts as unchanged.")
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


@command("--labeller overlap", around=sharing.SIDECAR.running)
def relabel(workspace: "Workspace", labeller: Labeller = None) -> None:
    """Recompute the auto labels. Reviewers' labels stay."""
    with progress_bar() as progress:
        report = workspace.relabel(labeller, progress)
    say(
        f"Relabelled {counted(report.speeches, 'speech')} with {report.labeller}: "
        f"{counted(report.changed, 'auto label')} changed."
    )


@command("--dev 0.1 --test 0.2")
def split(
    workspace: "Workspace",
    dev: Annotated[float, typer.Option(min=0, max=1, help="The share for dev.")] = 0.1,
    test: Annotated[float, typer.Option(min=0, max=1, help="The share for test.")] = 0.1,
    seed: int = 0,
) -> None:
    """Deal all speeches into train, dev and test. Equal sources stay together."""
    if dev + test >= 1:
        raise typer.BadParameter("--dev and --test must leave a share for train.")
    say(", ".join(f"{name} {count:,}" for name, count in workspace.split(dev, test, seed).items()))


@command("00159 00172", "00159 --undo")
def remove(
    workspace: "Workspace",
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="With none, list the removed.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring them back, with their edits.")
    ] = False,
) -> None:
    """Remove speeches, or bring them back."""
    if not ids:
        for id in workspace.removed():
            say(id)
    elif undo:
        say(f"Brought back {counted(workspace.bring_back(ids), 'speech')}.")
    else:
        say(f"Removed {counted(workspace.remove(ids), 'speech')}. --undo brings them back.")


@command("", "--reviewed -o dataset.parquet", "--format digest --speaker 山田 -o -")
def export(
    workspace: "Workspace",
    format: Annotated[
        str | None, one_of(FORMATS, "Default: by the ending of PATH, else jsonl.")
    ] = None,
    split: Annotated[Split | None, typer.Option(help="Only this split.")] = None,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Only reviewed speeches.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Excluded speeches too.")] = False,
    speaker: Annotated[
        str, typer.Option(metavar="NAME", help="Only speakers whose name holds this.")
    ] = "",
    scores: Annotated[bool, typer.Option("--scores", help="Add the model's scores.")] = False,
    votes: Annotated[bool, typer.Option("--votes", help="Add every reviewer's labels.")] = False,
    for_review: Annotated[
        bool, typer.Option("--for-review", help="As you see the labels: blind in a double review.")
    ] = False,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="Default: a new file in exports/. - is stdout."
        ),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the dataset, or the finished summaries."""
    if reviewed and everything:
        raise typer.BadParameter("give --reviewed or --all, not both.")
    with progress_bar(shown=output != "-") as progress:
        written = workspace.export(
            output,
            format,
            split=split,
            reviewed=reviewed,
            excluded=everything,
            speaker=speaker,
            scores=scores,
            votes=votes,
            for_review=for_review,
            overwrite=overwrite,
            progress=progress,
        )
    notice(
        f"Exported {counted(written.speeches, 'speech')}, {counted(written.sentences, 'sentence')}."
    )
    for path in filter(None, (written.path, *written.companions)):
        say(str(path))


@command("exports/monday.jsonl exports/friday.jsonl")
def diff(
    _: "Workspace",
    old: Annotated[Path, typer.Argument(metavar="OLD")],
    new: Annotated[Path, typer.Argument(metavar="NEW")],
    as_json: AsJson = False,
) -> None:
    """Show the label changes between two exports."""
    from curator import formats

    found = formats.differences(formats.read(old).speeches, formats.read(new).speeches)
    if as_json:
        print_json(found)
    elif found:
        rows = [
            (d.id, d.n or "", d.change, mark_text(d.before), mark_text(d.after), d.text)
            for d in found
        ]
        show(table(["id", ">n", "change", "before", "after", "sentence"], rows))
    notice(f"{counted(len(found), 'difference')}.")
