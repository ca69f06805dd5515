"""Choosing the sitting, the member and the order to work in: a menu for each, in turn."""

from collections.abc import Callable

from curator.tui import theme
from curator.tui.screens.base import BaseApp
from curator.tui.screens.dialogs import Menu
from curator.tui.translation import _
from curator.tui.widgets.lines import cell, say
from curator.workspace import Filter, Scope, screen


async def choose_scope(app: BaseApp, now: Scope, chosen: Callable[[Scope], None]) -> None:
    """A menu with nothing to choose from is left out."""

    async def ask_member(sitting: str) -> None:
        names = ["", *screen.members(app.workspace, sitting)]
        options = [say(name or _("All members")) for name in names]
        at = names.index(now.filter.member) if now.filter.member in names else 0
        if len(names) == 1:
            await ask_order(sitting, "")
        else:
            menu = Menu(_("Which member?"), options, lambda k: ask_order(sitting, names[k]), at)
            await app.push_screen(menu)

    async def ask_order(sitting: str, member: str) -> None:
        options = [say(_("Most doubtful first")), say(_("In speaking order"))]
        wanted = Filter(sitting=sitting, member=member)
        await app.push_screen(
            Menu(_("Which order?"), options, lambda k: chosen(Scope(wanted, k > 0)), now.in_order)
        )

    if not (sittings := app.workspace.sittings()):
        await ask_member("")
        return
    ids = ["", *(each.id for each in sittings)]
    options = [say(_("All sittings"))] + [
        cell(f"{each.reviewed}/{each.speeches}", 9, theme.MUTED) + say(f"{each.id}  {each.title}")
        for each in sittings
    ]
    at = ids.index(now.filter.sitting) if now.filter.sitting in ids else 0
    await app.push_screen(Menu(_("Which sitting?"), options, lambda k: ask_member(ids[k]), at))
