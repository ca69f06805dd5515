"""The application, and what all commands share: the database, the reviewer and an example."""

import inspect
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from curator.cli.options import CommandWithChoices, Db, InterfaceLanguage, Lang, Reviewer
from curator.records import CuratorError

if TYPE_CHECKING:
    from curator.workspace import Scope, Workspace

Command = Callable[..., None]


_JOBS = {
    "Build a dataset": "demo import align sittings relabel split remove",
    "Review it": "review queue find show label accept link exclude undo redo history",
    "See how far it has come": "status dashboard",
    "Train and compare models": "retrain runs summarize evaluate systems ask priors reproduce",
    "Take the results out": "export export-model diff",
    "Work in a team, and keep it safe": "double-review agreement merge backup restore check",
}


class _GroupedCommands(TyperGroup):
    """Lists the commands in the help by job."""

    def format_commands(self, context: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for job, names in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [
                        (name.ljust(widest), self.commands[name].get_short_help_str(80))
                        for name in names.split()
                    ]
                )


# Rich would draw the help in boxes, at twice the time.
app = typer.Typer(
    cls=_GroupedCommands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def command(
    *examples: str,
    name: str = "",
    default_db: str | None = None,
    around: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Callable[[Command], Command]:
    """Make a function a command, with --db and --reviewer besides its own arguments and options.

    If its first parameter is `workspace`, that is opened for it, within the context `around`.
    """

    def register(function: Command) -> Command:
        taken = dict(inspect.signature(function).parameters)
        needs_workspace = taken.pop("workspace", None) is not None

        def run(
            context: typer.Context, db: Db = None, reviewer: Reviewer = None, **own: Any
        ) -> None:
            if not needs_workspace:
                function(**own)
                return
            outer = context.find_root().params
            db, reviewer = db or outer["db"] or default_db, reviewer or outer["reviewer"]
            with around(), _workspace(db, reviewer) as opened:
                function(opened, **own)

        # Typer finds a command's options in its signature.
        context, *shared, _ = inspect.signature(run).parameters.values()
        parameters = [context, *taken.values(), *shared]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        title = name or function.__name__.replace("_", "-")
        shown = "".join(f"\n  curator {title} {example}".rstrip() for example in examples or [""])
        epilog = f"\b\nExample:{shown}"
        app.command(title, cls=CommandWithChoices, help=function.__doc__, epilog=epilog)(run)
        return function

    return register


def labelling_on_spare_cores() -> AbstractContextManager[None]:
    from curator import parallel, pool
    from curator.labelling.sharing import preload

    return pool.sharing(preload, parallel.SPARE_CORES)


def parsing_on_a_spare_core() -> AbstractContextManager[None]:
    """One is enough: each parser takes half a gigabyte."""
    from curator import pool

    return pool.sharing(None, 1)


def training_on_a_spare_core() -> AbstractContextManager[None]:
    from curator import pool
    from curator.models.forests.growing import preload

    return pool.sharing(preload, 1)


def open_screen(
    workspace: "Workspace",
    id: str | None,
    lang: InterfaceLanguage | None,
    scope: "Scope | None" = None,
) -> None:
    if id is not None:
        id = workspace.speech(id).id
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        workspace.database.open()
        raise CuratorError(
            "The review screen needs a terminal. Scripts can use `curator show` and `label`."
        )
    from curator import tui

    tui.run(workspace, id, lang, scope)


def _workspace(db: str | None, reviewer: str | None) -> "Workspace":
    from curator.workspace import Workspace

    return Workspace(db, reviewer)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"curator {version('curator')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, epilog="\b\nExample:\n  curator demo")
def _start(
    context: typer.Context,
    db: Db = None,
    reviewer: Reviewer = None,
    lang: Lang = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Turn minutes and their newsletter into training data for summarisation.

    Without a command, it opens the review screen.
    """
    if context.invoked_subcommand is None:
        with _workspace(db, reviewer) as workspace:
            open_screen(workspace, None, lang)
