"""Data goes to stdout, progress and notices to stderr, and users' text stays text."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from curator.records import Mark, Progress, silent
from curator.text.controls import harmless_json, harmless_lines

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table

_PIPED_WIDTH = 200


def say(text: str) -> None:
    print(harmless_lines(text))


def notice(text: str) -> None:
    print(harmless_lines(text), file=sys.stderr)


def print_json(value: object) -> None:
    import orjson

    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
    sys.stdout.flush()
    sys.stdout.buffer.write(harmless_json(orjson.dumps(value, option=options).decode()).encode())


def figure(value: float | None) -> str:
    """A score from -1 to 1 as papers print it: .378."""
    return "undefined" if value is None else f"{value:.3f}".replace("0.", ".", 1)


def mark_text(mark: Mark | None) -> str:
    if mark is None:
        return ""
    return mark.label + f" of {mark.of}" * bool(mark.of) + "".join(f"〔{t}〕" for t in mark.topics)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> "Table":
    """A heading that starts with > is that of a column of figures."""
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    columns = [
        Column(Text(name[1:]), justify="right", no_wrap=True)
        if name.startswith(">")
        else Column(Text(name), overflow="fold")
        for name in headings
    ]
    made = Table(
        *columns,
        title=Text(harmless_lines(title), style="bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_header=any(heading.strip(">") for heading in headings),
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for row in rows:
        made.add_row(*(c if isinstance(c, Text) else Text(harmless_lines(str(c))) for c in row))
    return made


def show(*parts: "RenderableType") -> None:
    from rich.console import Console

    # In a pipe, ids and sentences should stay on one line for grep.
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    for part in parts:
        with console.capture() as captured:
            console.print(part)
        print("\n".join(line.rstrip(" ") for line in captured.get().splitlines()))


@contextmanager
def progress_bar(shown: bool = True) -> Iterator[Progress]:
    if not (shown and sys.stderr.isatty()):
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns()[:3], progress.TimeElapsedColumn())
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    with bar:
        task = bar.add_task("Starting", total=1)
        yield lambda step, done: bar.update(task, description=step, completed=done)
