"""The command that brings files in, and its report."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, labelling_on_spare_cores
from curator.cli.options import (
    Columns,
    Encoding,
    Labeller,
    Limit,
    MultiTopic,
    TextLanguage,
    read_options,
)
from curator.cli.output import notice, progress_bar, say, show, table
from curator.cli.systems import import_predictions
from curator.records import Split
from curator.text.phrasing import counted, listed

if TYPE_CHECKING:
    from curator.workspace import Workspace
    from curator.workspace.data.importing import ImportReport
    from curator.workspace.review.spreadsheet_edits import SheetReport

_LINES = 12
"""The most that an import says on how it read its files."""


@command(
    "minutes.txt",
    "speeches.jsonl",
    "minutes.csv --map text=内容 --dry-run",
    "scores.jsonl --system bert",
    name="import",
    around=labelling_on_spare_cores,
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
    language: TextLanguage = None,
    columns: Columns = None,
    minutes: Annotated[
        bool | None,
        typer.Option(
            "--minutes/--no-minutes",
            help="Cut into passages by speaker, or keep whole. Default: as the file looks.",
            show_default=False,
        ),
    ] = None,
    update: Annotated[
        bool,
        typer.Option(
            "--update", help="Apply what differs to stored speeches, keeping reviewers' work."
        ),
    ] = False,
    as_edits: Annotated[
        bool,
        typer.Option(
            "--as-edits",
            help="Apply the labels changed in a CSV or xlsx export, and accept the speeches that "
            "have yes under `accept`. Or the summaries and topics changed in a digest's table.",
        ),
    ] = False,
    system: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Store this system's scores, picks or summaries."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="With --system: drop all its earlier predictions.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the files are understood; store nothing.")
    ] = False,
) -> None:
    """Store minutes, or speeches with their summaries, which are labelled automatically."""
    options = read_options(
        encoding, columns, limit=limit, multi_topic=multi_topic, language=language, minutes=minutes
    )
    if system is not None:
        if split or labeller or limit or multi_topic or as_edits or minutes:
            raise typer.BadParameter(
                "it changes no speech, so leave out the other options.", param_hint="--system"
            )
        import_predictions(workspace, system, files, options, replace, dry_run)
        return
    if replace:
        raise typer.BadParameter(
            "it goes with --system. For speeches, use --update.", param_hint="--replace"
        )
    if as_edits:
        if split or labeller or limit or multi_topic or update:
            raise typer.BadParameter(
                "it applies what the table says, so leave out the other options.",
                param_hint="--as-edits",
            )
        _show_edits(workspace.import_edits(files, options, dry_run), dry_run)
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
    else:
        tell_how_read(report.understood)
    for line in _report_lines(report, "Would import" if dry_run else "Imported"):
        say(line)


def _show_edits(edits: "SheetReport", dry_run: bool) -> None:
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
    if edits.of_digest:
        notice("To approve a draft as it stands, write yes under `approve` in its row.")
    elif not (edits.accepted or edits.conflicts):
        notice("To accept a whole speech, write yes under `accept` in one of its rows.")


def tell_how_read(understood: Mapping[str, tuple[str, ...]]) -> None:
    """A line for each way in which files were read."""
    files: dict[tuple[str, ...], list[str]] = {}
    for name, how in understood.items():
        files.setdefault(how, []).append(name)
    lines = [
        f"Read {listed(names)} as {'; '.join(_capped(list(how)))}" for how, names in files.items()
    ]
    for line in _capped(lines):
        notice(line)


def _capped(lines: list[str]) -> list[str]:
    more = f"--dry-run shows {len(lines) - _LINES:,} more."
    return lines[:_LINES] + [more] * (len(lines) > _LINES)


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


def _report_lines(report: "ImportReport", verb: str) -> list[str]:
    others = {"updated": report.updated, "moved": report.moved, "unchanged": report.unchanged}
    labels = f": {counted(report.sentences, 'sentence')}, {report.positives:,} positive"
    lines = [
        f"{verb} {counted(report.added, 'speech')}"
        + "".join(f", {count:,} {what}" for what, count in others.items() if count)
        + f"{labels * bool(report.sentences)}."
    ]
    alike: dict[tuple[str, ...], list[str]] = {}
    for id, fields in report.changed.items():
        alike.setdefault(fields, []).append(id)
    lines += [f"Changed in {listed(ids, 50)}: {', '.join(names)}." for names, ids in alike.items()]
    if report.votes or report.accepted:
        brought = [f"{counted(count, 'label')} by {name}" for name, count in report.votes.items()]
        brought += [f"the acceptance of {listed(report.accepted)}"] * bool(report.accepted)
        lines.append(f"As edits, which one `curator undo` takes back: {', '.join(brought)}.")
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
    if names := report.held_out:
        lines.append(f"Kept in dev or test: {listed(names)}. Only --split train moves them.")
    if names := report.not_excluded:
        lines.append(f"The file excludes {listed(names)}. Use `curator exclude` for that.")
    if report.removed:
        lines.append(f"Still removed, until `curator remove --undo`: {listed(report.removed)}.")
    if report.other_review:
        lines.append(
            f"The file has other reviewers' labels for {listed(report.other_review)}. "
            "--update applies them as edits."
        )
    places: dict[tuple[str, str, str], list[int]] = {}
    for each in report.overruled:
        places.setdefault((each.id, each.what, each.reason), []).append(each.n)
    for (id, what, reason), numbers in places.items():
        where = f", sentence{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
        lines.append(f"Overruled: {id}{where * any(numbers)}, {what}: {reason}.")
    return lines + [f"Not carried over: {line}" for line in report.left_behind]
