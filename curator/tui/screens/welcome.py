"""The first screen when the database has no speeches."""

from curator.tui import keys, theme
from curator.tui.screens.base import TextScreen
from curator.tui.screens.transfer import ImportDialog
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, say, table, wrapped


class WelcomeScreen(TextScreen):
    KEYS = keys.WELCOME

    def __init__(self) -> None:
        super().__init__("Curator")

    def draw(self, width: int) -> list[Line]:
        ways = [
            ("i", say(_("Import a spreadsheet, JSON, minutes or a folder of texts"))),
            ("curator demo", say(_("Try Curator on a fictional city's speeches"))),
            ("curator --db PATH", say(_("Open another database"))),
        ]
        empty = _("There are no speeches in {database} yet.", database=self.workspace.database.name)
        return [*wrapped(say(empty, theme.STRONG), width), [], *table(ways, width, theme.ACCENT)]

    async def action_import(self) -> None:
        await self.app.push_screen(ImportDialog(self, self.app.start_over))
