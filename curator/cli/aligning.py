"""Commands for minutes and their newsletter."""

from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, labelling_on_spare_cores
from curator.cli.importing import tell_how_read
from curator.cli.options import AsJson, Columns, Encoding, Id, read_options
from curator.cli.output import notice, print_json, progress_bar, say, show, table
from curator.text.phrasing import counted

if TYPE_CHECKING:
    from curator.workspace import Workspace
    from curator.workspace.data.align.newsletter import Aligned


@command("newsletter.xlsx", "dayori.docx --dry-run", around=labelling_on_spare_cores)
def align(
    workspace: "Workspace",
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="The newsletter's entries.")],
    encoding: Encoding = None,
    columns: Columns = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the passages that fit; store nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Attach a newsletter's summaries to their passages."""
    options = read_options(encoding, columns)
    with progress_bar() as progress:
        report = workspace.align(files, options, dry_run=dry_run, progress=progress)
    tell_how_read(report.understood)
    entries, tell = report.entries, notice if as_json else say
    if as_json:
        print_json([_as_json(each) for each in entries])
    elif dry_run:
        rows = [
            (e.entry.place, e.question or "", e.answer or "", f"{e.confidence:.2f}", _opening(e))
            for e in entries
        ]
        show(table(["entry", "question", "answer", ">confidence", "summary"], rows))
    found = [each for each in entries if each.question or each.answer]
    new, doubtful = sum(e.new for e in found), sum(e.new and e.doubtful for e in found)
    tell(
        f"{'Would attach' if dry_run else 'Attached'} {new:,} of "
        f"{counted(len(entries), 'entry', 'entries')}"
        + f"; {len(found) - new:,} unchanged" * (len(found) > new)
        + f"; {doubtful:,} doubtful, which lead the queue" * bool(doubtful)
        + "."
    )
    for each in entries:
        place, sides = each.entry.place, ("question", "answer")
        if lacking := [s for s in sides if getattr(each.entry, s) and not getattr(each, s)]:
            tell(f"{place}: no passage fits the {' or '.join(lacking)}: {_opening(each)}")
        for id in each.kept:
            tell(f"{place}: {id} keeps the summary that it has.")
        for old in each.replaced:
            tell(f"{place}: replaces an earlier printing: {old.question} {old.answer}")


def _as_json(aligned: "Aligned") -> dict[str, object]:
    return {
        "question": aligned.question,
        "answer": aligned.answer,
        "confidence": round(aligned.confidence, 3),
        "doubtful": aligned.doubtful,
        "kept": aligned.kept,
        "place": aligned.entry.place,
    }


def _opening(aligned: "Aligned") -> str:
    return " ".join((aligned.entry.question or aligned.entry.answer).split())[:30]


@command("", "--json")
def sittings(workspace: "Workspace", as_json: AsJson = False) -> None:
    """List the meetings whose minutes were imported."""
    found = workspace.sittings()
    if as_json:
        print_json(found)
    else:
        rows = [(s.id, f"{s.speeches:,}", f"{s.reviewed:,}", s.title) for s in found]
        show(table(["sitting", ">passages", ">reviewed", "title"], rows))


@command("072-03 071-05", "072-03")
def link(
    workspace: "Workspace",
    id: Id,
    questions: Annotated[
        list[str] | None, typer.Argument(metavar="QUESTION", help="With none, it answers nothing.")
    ] = None,
) -> None:
    """Say which questions a speech answers."""
    speech = workspace.set_replies_to(id, questions or [])
    say(f"{speech.id} answers {', '.join(speech.replies_to) or 'nothing'}.")
