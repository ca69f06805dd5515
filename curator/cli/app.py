"""The application, and what all commands share: the database, the reviewer and an example."""

import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from curator.records import CuratorError

if TYPE_CHECKING:
    from curator.workspace import Scope, Workspace

Command = Callable[..., None]
_ONE_OF = "One of"


class InterfaceLanguage(StrEnum):
    JAPANESE = "ja"
    ENGLISH = "en"


Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        help="The database. Default: CURATOR_DB, else db/curator.sqlite.",
    ),
]
Reviewer = Annotated[
    str | None,
    typer.Option(
        "--reviewer", metavar="NAME", help="Default: CURATOR_REVIEWER, else the login name."
    ),
]
Lang = Annotated[
    InterfaceLanguage | None, typer.Option(help="The screen's language. Default: the locale's.")
]
Id = Annotated[str, typer.Argument(metavar="ID", help="A speech's id, or a unique ending of one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SittingId = Annotated[
    str,
    typer.Option("--sitting", metavar="ID|DATE", help="Only this sitting, as `sittings` lists it."),
]
Member = Annotated[
    str,
    typer.Option(
        "--member", metavar="NAME", help="Only this member's questions and their answers."
    ),
]
AnySystem = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="Any system, by name, run number or file. Default: the active run.",
    ),
]
Unsupported = Annotated[
    bool | None,
    typer.Option(
        "--unsupported/--supported",
        help="Only speeches whose reference says what the source does not, or only the others.",
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that exists.")]

JOBS = {
    "Build a dataset": "demo import align sittings relabel split remove",
    "Review it": "review queue find show label accept link exclude undo redo history",
    "See how far it has come": "status dashboard",
    "Train and compare models": "retrain runs summarize evaluate systems ask priors reproduce",
    "Take the results out": "export export-model diff",
    "Work in a team, and keep it safe": "double-review agreement merge backup restore check",
}


class _GroupedCommands(TyperGroup):
    def format_commands(self, context: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for job, names in JOBS.items():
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


class _NamingCommand(TyperCommand):
    """Lists an option's names only when help is asked for, since plug-ins are slow to find."""

    def get_help(self, context: Any) -> str:
        for option in self.params:
            if (help := getattr(option, "help", None) or "").endswith(_ONE_OF):
                names = (each.value for each in option.shell_complete(context, ""))
                vars(option)["help"] = f"{help} {', '.join(names)}."
        return super().get_help(context)


def one_of(names: Iterable[str], help: str, *flags: str) -> Any:
    """An option that takes one of a registry's names, or several if it is a list."""

    def checked(given: str | list[str] | None) -> str | list[str] | None:
        for name in [given] if isinstance(given, str) else given or ():
            if name not in names:
                raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}.")
        return given

    return typer.Option(
        *flags,
        metavar="NAME",
        help=f"{help} {_ONE_OF}",
        callback=checked,
        autocompletion=lambda: list(names),
    )


def command(
    *examples: str,
    name: str = "",
    default_db: str | None = None,
    around: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Callable[[Command], Command]:
    """Register a function that takes a workspace, then its own arguments and options."""

    def register(function: Command) -> Command:
        def run(
            context: typer.Context, db: Db = None, reviewer: Reviewer = None, **own: Any
        ) -> None:
            outer = context.find_root().params
            db, reviewer = db or outer["db"] or default_db, reviewer or outer["reviewer"]
            with around(), _workspace(db, reviewer) as opened:
                function(opened, **own)

        context, *shared, _ = inspect.signature(run).parameters.values()
        _, *own = inspect.signature(function).parameters.values()
        parameters = [context, *own, *shared]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        title = name or function.__name__.replace("_", "-")
        shown = "".join(f"\n  curator {title} {example}".rstrip() for example in examples or [""])
        epilog = f"\b\nExample:{shown}"
        app.command(title, cls=_NamingCommand, help=function.__doc__, epilog=epilog)(run)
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
