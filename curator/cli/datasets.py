"""Commands that arrange the data and take it out."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, open_screen, parsing_on_a_spare_core
from curator.cli.options import (
    AnySystem,
    AsJson,
    Columns,
    Encoding,
    Lang,
    Member,
    OnlySplit,
    Overwrite,
    SittingId,
    TextLanguage,
    Unsupported,
    one_of,
    read_options,
)
from curator.cli.output import mark_text, notice, print_json, progress_bar, say, show, table
from curator.records import CuratorError
from curator.text.phrasing import counted

if TYPE_CHECKING:
    from curator.workspace import Workspace

_DEMO_DATABASE = str(Path("db", "demo.sqlite"))


@command("", "--no-ui", "--files", default_db=_DEMO_DATABASE)
def demo(
    workspace: "Workspace",
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Stop before the review screen.")] = False,
    files: Annotated[
        bool, typer.Option("--files", help="Only copy its minutes and newsletter to this folder.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Try Curator on a fictional city's minutes, newsletter and speeches.

    They go into their own database, db/demo.sqlite, whatever CURATOR_DB says.
    """
    from curator.demo import MINUTES, NEWSLETTER, SPEECHES
    from curator.workspace import Filter, Workspace

    if files:
        if taken := [file.name for file in (MINUTES, NEWSLETTER) if Path(file.name).exists()]:
            raise CuratorError(f"{taken[0]} is here already. Go to an empty folder.")
        for file in (MINUTES, NEWSLETTER):
            say(shutil.copyfile(file, file.name))
        return
    if workspace.exists() and not workspace.find(Filter("demo-01"), limit=1):
        raise CuratorError(f"{workspace.database.name} holds other data. Leave out --db.")
    with progress_bar() as progress:
        is_new = not (workspace.exists() and workspace.sittings())
        workspace.import_files([MINUTES, SPEECHES], update=True, progress=progress)
        if is_new:  # Under another name, or the first undo would take the references away.
            with Workspace(workspace.database.location, "demo") as maker:
                maker.align(NEWSLETTER, progress=progress)
        if not workspace.runs():
            workspace.retrain(progress=progress)
    if no_ui:
        say(f"The demo is ready: {counted(workspace.status().speeches, 'fictional speech')}.")
    else:
        open_screen(workspace, None, lang)
    notice(f"Other commands reach it with --db {workspace.database.name}")


@command("--dev 0.1 --test 0.2")
def split(
    workspace: "Workspace",
    dev: Annotated[float, typer.Option(min=0, max=1, help="The share for dev.")] = 0.1,
    test: Annotated[float, typer.Option(min=0, max=1, help="The share for test.")] = 0.1,
    seed: int = 0,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Also deal what is in dev and test already.")
    ] = False,
) -> None:
    """Fill dev and test up to their shares. What is in them stays there."""
    if dev + test >= 1:
        raise typer.BadParameter("--dev and --test must leave a share for train.")
    counts = workspace.split(dev, test, seed, afresh)
    say(", ".join(f"{name} {count:,}" for name, count in counts.items()))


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


@command(
    "",
    "--reviewed -o dataset.parquet",
    "--format digest --speaker 山田 -o -",
    around=parsing_on_a_spare_core,
)
def export(
    workspace: "Workspace",
    format: Annotated[
        str | None, one_of("curator.formats:FORMATS", "Default: by the ending of PATH, else jsonl.")
    ] = None,
    split: OnlySplit = None,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Only reviewed speeches.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Excluded and leaked speeches too.")
    ] = False,
    speaker: Annotated[
        str, typer.Option(metavar="NAME", help="Only speakers whose name holds this.")
    ] = "",
    sitting: SittingId = "",
    member: Member = "",
    unsupported: Unsupported = None,
    scores: Annotated[bool, typer.Option("--scores", help="Add the model's scores.")] = False,
    model: AnySystem = None,
    votes: Annotated[bool, typer.Option("--votes", help="Add every reviewer's labels.")] = False,
    for_review: Annotated[
        bool, typer.Option("--for-review", help="As you see the labels: blind in a double review.")
    ] = False,
    unblind: Annotated[
        bool, typer.Option("--unblind", help="Also labels that a double review hides from you.")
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
            sitting=sitting,
            member=member,
            unsupported=unsupported,
            scores=scores,
            model=model,
            votes=votes,
            for_review=for_review,
            unblind=unblind,
            overwrite=overwrite,
            progress=progress,
        )
    notice(
        f"Exported {counted(written.speeches, 'speech')}, {counted(written.sentences, 'sentence')}."
    )
    for note in written.notes:
        notice(note)
    for path in filter(None, (written.path, *written.companions)):
        say(str(path))


@command("exports/monday.jsonl exports/friday.jsonl")
def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD")],
    new: Annotated[Path, typer.Argument(metavar="NEW")],
    encoding: Encoding = None,
    columns: Columns = None,
    language: TextLanguage = None,
    as_json: AsJson = False,
) -> None:
    """Show the label changes between two exports."""
    from curator import formats

    options = read_options(encoding, columns, language=language)
    found = formats.differences(*(formats.read(path, options).speeches for path in (old, new)))
    if as_json:
        print_json(found)
    elif found:
        rows = [
            (d.id, d.n or "", d.change, mark_text(d.before), mark_text(d.after), d.text)
            for d in found
        ]
        show(table(["id", ">n", "change", "before", "after", "sentence"], rows))
    notice(f"{counted(len(found), 'difference')}.")
