"""Commands for team work and upkeep."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, labelling_on_spare_cores
from curator.cli.options import AsJson
from curator.cli.output import notice, print_json, progress_bar, say, show
from curator.records import CuratorError
from curator.text.phrasing import counted

if TYPE_CHECKING:
    from curator.workspace import Workspace


@command("colleague.sqlite", "db/curator.sqlite --db postgresql://curator@server/minutes")
def merge(
    workspace: "Workspace",
    other: Annotated[
        str, typer.Argument(metavar="OTHER_DB", help="A path or URL. It is only read.")
    ],
) -> None:
    """Bring in a colleague's copy of the database."""
    with progress_bar() as progress:
        report = workspace.merge(other, progress)
    say(
        f"Merged {counted(report.actions, 'action')}, "
        f"{counted(report.added, 'new speech')} and "
        f"{counted(report.updated, 'newer version')}; "
        f"{counted(len(report.conflicts), 'conflict')}."
    )
    for conflict in report.conflicts:
        say(f"Conflict: {conflict}")
    if report.disputed:
        say(f"{counted(report.disputed, 'disputed sentence')}. See `curator find --disputed`.")


@command("10%", "0")
def double_review(
    workspace: "Workspace",
    share: Annotated[str, typer.Argument(metavar="SHARE", help="Such as 0.1 or 10%.")],
) -> None:
    """Have two people review a share of the speeches, blind."""
    try:
        value = float(share.removesuffix("%")) / (100 if share.endswith("%") else 1)
    except ValueError:
        raise typer.BadParameter(f"{share!r} should read like 0.1 or 10%.") from None
    workspace.set_double_review(value)
    say(f"Two people will review {value * 100:g}% of the speeches.")


@command()
def agreement(workspace: "Workspace", as_json: AsJson = False) -> None:
    """Show Cohen's κ for each pair, and Krippendorff's α."""
    from curator.cli.evaluation_tables import agreement_tables

    result = workspace.agreement()
    if as_json:
        print_json(result.to_json())
    else:
        show(agreement_tables(result))


@command("", "--list")
def backup(
    workspace: "Workspace",
    path: Annotated[
        Path | None, typer.Argument(metavar="PATH", help="Default: in backups/ beside it.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the backups instead.")] = False,
) -> None:
    """Copy the database, even while it is in use."""
    for file in workspace.backups() if listing else [workspace.backup(path)]:
        say(str(file))


@command("monday.sqlite")
def restore(
    workspace: "Workspace",
    backup: Annotated[Path, typer.Argument(metavar="BACKUP", help="`backup --list` names them.")],
) -> None:
    """Go back to a backup. What it replaces is kept."""
    kept = workspace.restore(backup)
    say(f"Restored {backup}." + f" What it replaced is in {kept}." * bool(kept))


@command(around=labelling_on_spare_cores)
def check(workspace: "Workspace") -> None:
    """Check the database's file, its log and its labels."""
    with progress_bar() as progress:
        faults = workspace.check(progress)
    for fault in faults:
        notice(fault)
    if faults:
        raise CuratorError(
            f"{workspace.database.name} has {counted(len(faults), 'fault')}. "
            "Unless another cure is named above, bring back a backup with `curator restore`."
        )
    say(f"{workspace.database.name} is sound.")
