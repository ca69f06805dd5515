"""Commands for outside systems: their predictions, and asking a language model for some."""

from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import AsJson, command
from curator.cli.output import notice, print_json, progress_bar, say, show, table
from curator.formats import ReadOptions
from curator.text.phrasing import counted, listed

if TYPE_CHECKING:
    from curator.workspace import Workspace


def import_predictions(
    workspace: "Workspace",
    system: str,
    files: list[str],
    options: ReadOptions,
    replace: bool,
    dry_run: bool,
) -> None:
    with progress_bar() as progress:
        report = workspace.import_predictions(
            system, files, options, replace=replace, dry_run=dry_run, progress=progress
        )
    for line in report.understood:
        notice(line)
    say(
        f"{'Would store' if dry_run else 'Stored'} the predictions of {report.system} for "
        + counted(report.speeches, "speech")
        + f", {report.replaced:,} in place of earlier ones" * bool(report.replaced)
        + "."
    )
    if report.kept:
        say(f"Its earlier predictions stay for {report.kept:,} more. --replace drops them.")
    if ids := report.stale:
        say(f"Stale, as the file has another text: {counted(len(ids), 'speech')} ({listed(ids)}).")


@command("", "--remove bert")
def systems(
    workspace: "Workspace",
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove it, with its predictions.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the stored systems, or remove one."""
    if remove is not None:
        with progress_bar() as progress:
            workspace.remove_system(remove, progress)
        notice(f"Removed {remove}.")
    stored = workspace.systems()
    if as_json:
        print_json(stored)
    elif stored:
        rows = [
            [
                *(s.name, s.kind, s.origin, s.time[:16].replace("T", " ")),
                *(f"{s.speeches:,}", f"{s.stale:,}"),
                "" if s.agreement is None else f"{s.agreement:.0%}",
            ]
            for s in stored
        ]
        show(table(["system", "kind", "from", "time", ">speeches", ">stale", ">agrees"], rows))
    else:
        notice("No system is stored. `curator import FILE --system NAME` adds one.")
