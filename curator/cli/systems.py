"""Commands for outside systems: their predictions, and asking a language model for some."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command
from curator.cli.options import AsJson, OnlySplit
from curator.cli.output import notice, print_json, progress_bar, say, show, table
from curator.language_model.prompts import TEMPLATES, Task
from curator.text.phrasing import counted, listed

if TYPE_CHECKING:
    from curator.formats import ReadOptions
    from curator.workspace import Workspace
    from curator.workspace.systems.asking import AskReport


def import_predictions(
    workspace: "Workspace",
    system: str,
    files: list[str],
    options: "ReadOptions",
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


@command(
    "qwen3 --endpoint http://localhost:11434/v1 --top 20",
    "--print-template > prompt.txt",
    "qwen3 --template prompt.txt --system qwen-terse --dry-run",
)
def ask(
    workspace: "Workspace",
    model: Annotated[str, typer.Argument(metavar="MODEL", help="Its name on the server.")] = "",
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Default: OPENAI_BASE_URL. A key goes in OPENAI_API_KEY."),
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="Store it as this. Default: MODEL.")
    ] = None,
    task: Annotated[Task, typer.Option(help="What to ask for.")] = Task.SUMMARY,
    template: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own prompt.")] = None,
    print_template: Annotated[
        bool, typer.Option("--print-template", help="Print the task's own prompt, to edit.")
    ] = False,
    examples: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="Reviewed speeches in each prompt.")
    ] = 2,
    split: OnlySplit = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Send only the next N requests.")
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, max=256, metavar="N")] = 4,
    timeout: Annotated[float, typer.Option(min=0.01, max=10**6, metavar="SECONDS")] = 120,
    retries: Annotated[int, typer.Option(min=0, max=100, metavar="N")] = 3,
    parameters: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="FIELD=JSON", help="Of each request, such as max_tokens=900."
        ),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also ask where the reply was not taken.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop predictions that were made in another way.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the count and the first prompt; send nothing.")
    ] = False,
) -> None:
    """Ask a language model for summaries or source sentences."""
    from curator.formats import read_text
    from curator.language_model.endpoint import Endpoint

    if print_template:
        say(TEMPLATES[task])
        return
    if not model:
        raise typer.BadParameter("name the model as its server knows it.", param_hint="MODEL")
    server = Endpoint(
        endpoint, concurrency, timeout, retries, dict(map(_parameter, parameters or ()))
    )
    with progress_bar() as progress:
        report = workspace.ask(
            model,
            server,
            system=system,
            task=task,
            template=read_text(template).strip() if template else None,
            examples=examples,
            split=split,
            top=top,
            again=again,
            replace=replace,
            dry_run=dry_run,
            announce=lambda plan: _announce(plan, examples, dry_run),
            progress=progress,
        )
    if dry_run:
        say("\n\n".join(f"[{message['role']}]\n{message['content']}" for message in report.first))
        return
    faults = [f"{count:,} {fault}" for fault, count in report.faults.items()]
    say(
        f"Stored {counted(report.stored, 'reply', 'replies')} as {report.system}."
        + f" Not taken: {', '.join(faults)}. --again asks for those again." * bool(faults)
    )
    if report.unanswered:
        count = counted(report.unanswered, "request")
        say(f"Unanswered: {count}, which the same command sends again. The last: {report.reason}")


def _parameter(pair: str) -> tuple[str, object]:
    import orjson

    name, equals, value = pair.partition("=")
    if not (name and equals):
        raise typer.BadParameter("write it like max_tokens=900.", param_hint="--set")
    try:
        return name, orjson.loads(value)
    except orjson.JSONDecodeError:
        return name, value


def _announce(plan: "AskReport", examples: int, dry_run: bool) -> None:
    notice(
        f"{'Would send' if dry_run else 'Sending'} {counted(plan.requests, 'request')} "
        f"({counted(plan.characters, 'character')}) to {plan.origin}."
    )
    if plan.answered or plan.failed:
        notice(
            f"Asked before: {plan.answered:,} with a good reply, {plan.failed:,} with a bad one."
        )
    if plan.requests and plan.examples < examples:
        notice(f"Only {plan.examples} of {examples} examples: accept more training speeches.")
