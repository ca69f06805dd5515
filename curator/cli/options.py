"""The options and arguments that several commands share."""

from enum import StrEnum
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from curator.records import Language, Split

if TYPE_CHECKING:
    from curator.formats import ReadOptions

_ONE_OF = "One of"


def one_of(registry: str, help: str) -> Any:
    """An option that takes a name from the registry at `module:object`, imported only if needed."""

    def checked(name: str | None) -> str | None:
        if name is not None and name not in (names := resolve_name(registry)):
            raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}.")
        return name

    return typer.Option(
        metavar="NAME",
        help=f"{help} {_ONE_OF}",
        callback=checked,
        autocompletion=lambda: list(resolve_name(registry)),
    )


class CommandWithChoices(TyperCommand):
    """Lists the names for `one_of` only when help is asked for, as plug-ins are slow to find."""

    def get_help(self, context: Any) -> str:
        for option in self.params:
            if (help := getattr(option, "help", None) or "").endswith(_ONE_OF):
                names = (each.value for each in option.shell_complete(context, ""))
                vars(option)["help"] = f"{help} {', '.join(names)}."
        return super().get_help(context)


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
OnlySplit = Annotated[Split | None, typer.Option(help="Only this split.")]
Labeller = Annotated[
    str | None,
    one_of("curator.labelling:LABELLERS", "Default: the database's, which starts as coverage."),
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
TextLanguage = Annotated[Language | None, typer.Option(help="Default: by each text's script.")]
MultiTopic = Annotated[bool, typer.Option("--multi-topic", help="Each speech has several topics.")]


def read_options(encoding: str | None, columns: list[str] | None, **others: Any) -> "ReadOptions":
    from curator.formats import ReadOptions

    if wrong := [pair for pair in columns or () if "=" not in pair]:
        raise typer.BadParameter(f"{wrong[0]!r} should read like text=本文.", param_hint="--map")
    return ReadOptions(encoding, dict(pair.split("=", 1) for pair in columns or ()), **others)
