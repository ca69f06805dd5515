"""Choosing the speeches and the order to work in: a menu for each question, in turn."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from curator.records import Split
from curator.tui import theme
from curator.tui.screens.base import BaseApp
from curator.tui.screens.dialogs import Menu
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, cell, say
from curator.tui.widgets.words import word
from curator.workspace import Filter, Scope, screen


async def choose_scope(app: BaseApp, now: Scope, chosen: Callable[[Scope], None]) -> None:
    """A menu with nothing to choose from is left out."""

    async def ask(
        heading: str,
        options: dict[Filter, Line],
        at: Filter,
        then: Callable[[Filter], Awaitable[None]],
    ) -> None:
        filters = list(options)
        if len(filters) == 1:
            await then(filters[0])
            return
        start = filters.index(at) if at in options else 0
        await app.push_screen(Menu(heading, [*options.values()], lambda k: then(filters[k]), start))

    async def ask_member(within: Filter) -> None:
        names = screen.members(app.workspace, within)
        options = {replace(within, member=name): say(name) for name in names}
        everyone = {within: say(_("All members"))}
        await ask(_("Which member?"), everyone | options, now.filter, ask_order)

    async def ask_order(wanted: Filter) -> None:
        options = [say(_("Most doubtful first")), say(_("In speaking order"))]
        await app.push_screen(
            Menu(_("Which order?"), options, lambda k: chosen(Scope(wanted, k > 0)), now.in_order)
        )

    parts = {Filter(): say(_("All speeches"))}
    for split in (Split.TEST, Split.DEV):
        if app.workspace.find(Filter(split=split), limit=1):
            parts[Filter(split=split)] = say(word(split))
    for each in app.workspace.sittings():
        done = cell(f"{each.reviewed}/{each.speeches}", 9, theme.MUTED)
        parts[Filter(sitting=each.id)] = done + say(f"{each.id}  {each.title}")
    await ask(_("Which speeches?"), parts, replace(now.filter, member=""), ask_member)
