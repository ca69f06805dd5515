"""Import, align and export. Each runs in a worker process, and goes on if its dialog is closed."""

import asyncio
import os
import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from glob import escape
from pathlib import Path
from typing import TypeVar

from textual.app import ComposeResult
from textual.suggester import Suggester
from textual.widgets import Input

from curator.formats import FORMATS, ReadOptions, Written
from curator.plugins import PluginError
from curator.records import CuratorError, Split
from curator.text.controls import harmless
from curator.text.phrasing import listed
from curator.tui import keys
from curator.tui.screens.base import BaseScreen
from curator.tui.screens.dialogs import Dialog, whole_number
from curator.tui.translation import _, reworded
from curator.tui.widgets.fields import Choice, any_of, captioned, yes_or_no
from curator.workspace import Filter, Workspace
from curator.workspace.data.align.newsletter import AlignReport
from curator.workspace.data.importing import ImportReport

T = TypeVar("T")


class _Paths(Suggester):
    """Completes a path as it is typed; → takes the suggestion."""

    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            found = min(Path(folder).expanduser().glob(f"{escape(start)}*"))
        except (OSError, RuntimeError, ValueError):  # Nothing there, or no such home or path.
            return None
        return value + found.name[len(start) :] + os.sep * found.is_dir()


class _Transfer(Dialog):
    KEYS = keys.FORM

    def __init__(
        self, heading: str, about: str, host: BaseScreen, finished: Callable[..., None]
    ) -> None:
        """`host` is the screen beneath. `finished` is called with the lines of the report."""
        super().__init__(heading, about)
        self._host, self._finished = host, finished
        self._busy = False

    def start(self, job: Future[T], report: Callable[[T], list[str]]) -> None:
        async def wait() -> None:
            try:
                result = await asyncio.wrap_future(job)
                self.dismiss()
                self._finished(*report(result))
            except CuratorError as error:
                self._busy = False
                (self if self.is_active else self._host).show_error(error)

        self._busy = True
        self.show_message(_("esc lets it go on in the background."))
        self._host.run_worker(wait())

    def action_confirm(self) -> None:
        if not self._busy:
            self.submit()


class ImportDialog(_Transfer):
    def __init__(self, host: BaseScreen, finished: Callable[..., None]) -> None:
        about = _("CSV, xlsx, JSON, JSONL, minutes, a text or a folder. * matches several files.")
        super().__init__(_("Import files"), about, host, finished)
        self._path = Input(suggester=_Paths(), compact=True, select_on_focus=False)
        self._split = any_of(Split, _("as the file says, else train"))
        self._multi_topic, self._update = yes_or_no(), yes_or_no()
        self._limit = Input(placeholder=_("as the file says"), compact=True)
        self._columns = Input(placeholder=_("found by name, or text=COLUMN"), compact=True)
        self._encoding = Input(placeholder=_("detected"), compact=True)

    def compose_body(self) -> ComposeResult:
        yield captioned(_("Path"), self._path)
        yield captioned(_("Split"), self._split)
        yield captioned(_("Multi-topic"), self._multi_topic)
        yield captioned(_("Limit"), self._limit)
        yield captioned(_("Columns"), self._columns)
        yield captioned(_("Encoding"), self._encoding)
        yield captioned(_("Update changed"), self._update)

    def submit(self) -> None:
        paths = _paths(self._path)
        limit = self._limit.value.strip()
        options = ReadOptions(
            encoding=self._encoding.value.strip() or None,
            mapping=_mapping(self._columns.value),
            limit=whole_number(limit) if limit else None,
            multi_topic=self._multi_topic.value,
        )
        job = partial(Workspace.import_files, split=self._split.value, update=self._update.value)
        self.start(self.app.start_job(_("Importing"), job, paths, options), _imported)


def _paths(field: Input) -> list[Path]:
    if (path := _path(field)) is None:
        raise CuratorError(_("Type the path of a file or a folder."))
    is_pattern = "*" in path.name and "**" not in path.name
    return (sorted(path.parent.glob(path.name)) if is_pattern else []) or [path]


def _path(field: Input) -> Path | None:
    """A terminal puts quotes around the name of a file that is dropped on it."""
    text = field.value.strip().strip("'\"")
    # `Path.expanduser` would raise for an unknown ~user.
    return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111


def _mapping(text: str) -> dict[str, str]:
    before, *parts = re.split(r"(?:^|[\s,]+)(\w+)=", text.strip())
    if before:
        raise CuratorError(_("Name columns as in text=本文 summary=要約."))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _imported(report: ImportReport) -> list[str]:
    counts = (
        (_("updated"), report.updated),
        (_("already there"), report.unchanged),
        (_("copies"), report.copies),
        (_("excluded"), report.excluded),
        (_("containing others"), len(report.containers)),
        (_("edits left behind"), len(report.left_behind)),
        (_("edits overruled"), len(report.overruled)),
        (_("kept in dev or test"), len(report.held_out)),
    )
    first = _("Speeches imported: {count:,}", count=report.added)
    readings: dict[tuple[str, ...], list[str]] = {}
    for name, lines in report.understood.items():
        readings.setdefault(lines, []).append(Path(name).name)
    return [
        " · ".join([first, *(f"{name}: {count:,}" for name, count in counts if count)]),
        *(
            f"{listed(names)}: {' · '.join(map(reworded, lines))}"
            for lines, names in readings.items()
        ),
    ]


class AlignDialog(_Transfer):
    def __init__(self, host: BaseScreen, finished: Callable[..., None]) -> None:
        about = _("Its summaries become the references of the passages that they come from.")
        super().__init__(_("Align a newsletter"), about, host, finished)
        self._path = Input(suggester=_Paths(), compact=True, select_on_focus=False)
        self._columns = Input(placeholder=_("found by name, or answer=COLUMN"), compact=True)

    def compose_body(self) -> ComposeResult:
        yield captioned(_("Path"), self._path)
        yield captioned(_("Columns"), self._columns)

    def submit(self) -> None:
        paths, options = _paths(self._path), ReadOptions(mapping=_mapping(self._columns.value))
        self.start(self.app.start_job(_("Aligning"), Workspace.align, paths, options), _aligned)


def _aligned(report: AlignReport) -> list[str]:
    entries = report.entries
    first = _(
        "Entries attached: {new:,} of {all:,} · doubtful: {doubtful:,}",
        new=sum(each.new for each in entries),
        all=len(entries),
        doubtful=sum(each.new and each.doubtful for each in entries),
    )
    lost = [
        each.entry.place
        for each in entries
        if (each.entry.question and not each.question) or (each.entry.answer and not each.answer)
    ]
    return [first, *(_("No passage fits: {place}", place=reworded(place)) for place in lost)]


class ExportDialog(_Transfer):
    def __init__(self, host: BaseScreen, finished: Callable[..., None], within: Filter) -> None:
        super().__init__(_("Export the dataset"), "", host, finished)
        self._format = Choice((name, _caption(name)) for name in FORMATS)
        self._scope = Choice(
            [("", _("all but the excluded")), ("reviewed", _("reviewed")), ("all", _("all"))]
        )
        self._split = any_of(Split, _("all"), within.split)
        self._path = Input(
            placeholder=_("a new file in exports/"), suggester=_Paths(), compact=True
        )
        self._own = Choice([(False, _("in force")), (True, _("as I see them, for review"))])
        self._overwrite = yes_or_no()
        self._sitting = Input(harmless(within.sitting), _("all, or an id or a date"), compact=True)
        self._unsupported = Choice(
            [(None, _("any")), (False, _("only those supported")), (True, _("only those marked ✗"))]
        )
        self._member = Input(harmless(within.member), _("all, or a name"), compact=True)

    def compose_body(self) -> ComposeResult:
        yield captioned(_("Format"), self._format)
        yield captioned(_("Speeches"), self._scope)
        yield captioned(_("Split"), self._split)
        yield captioned(_("Path"), self._path)
        yield captioned(_("Labels"), self._own)
        yield captioned(_("Overwrite"), self._overwrite)
        yield captioned(_("Sitting"), self._sitting)
        yield captioned(_("Member"), self._member)
        yield captioned(_("References"), self._unsupported)

    def submit(self) -> None:
        job = self.app.start_job(
            _("Exporting"),
            Workspace.export,
            _path(self._path),
            self._format.value,
            split=self._split.value,
            reviewed=self._scope.value == "reviewed",
            excluded=self._scope.value == "all",
            sitting=self._sitting.value.strip(),
            member=self._member.value.strip(),
            unsupported=self._unsupported.value,
            for_review=self._own.value,
            overwrite=self._overwrite.value,
        )
        self.start(job, _exported)


def _caption(format: str) -> str:
    try:
        description = FORMATS[format].description
    except PluginError:  # Exporting to it says what is wrong. The other formats still work.
        return format
    return f"{format} · {_(description)}" if description else format


def _exported(written: Written) -> list[str]:
    first = _("Speeches exported: {count:,} → {path}", count=written.speeches, path=written.path)
    return [first, *map(reworded, written.notes)]
