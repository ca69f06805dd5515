"""Getting the coming speeches ready while the reviewer reads this one."""

from collections.abc import Collection, Iterable

from textual.geometry import Size

from curator.records import CuratorError
from curator.tui.errands import Errand, when_done
from curator.tui.review.sentence_rows import sentence_row
from curator.tui.review.state import Sheet
from curator.tui.screens.base import Page
from curator.workspace import UnparsedError


class Lookahead:
    """Nothing that fails here is shown: opening the speech would meet it again."""

    def __init__(self, page: Page) -> None:
        self._page, self._errand = page, Errand(page)
        self._parsed: set[str] = set()

    def parse(self, ids: Iterable[str]) -> None:
        for id in ids:
            if id not in self._parsed:
                self._parsed.add(id)
                self._page.app.jobs.prefetch([id])

    def rehearse(
        self, after: str, passed: Collection[str], size: Size, parsed: bool = False
    ) -> None:
        """Read and lay out the speech that accepting would open. All that is remembered."""
        workspace = self._page.workspace

        def read() -> None:
            if entry := workspace.upcoming(after, passed):
                speech = workspace.speech(entry.id)
                sheet = Sheet(speech, workspace.insight(speech), None, folded=False)
                near = range(sheet.row - size.height // 2, sheet.row + size.height // 2)
                for row in (row for row in near if 0 <= row < len(sheet.shown)):
                    sentence_row(sheet, row, size.width)
                workspace.previews(speech)

        def failed(error: CuratorError) -> None:
            if isinstance(error, UnparsedError) and not parsed:
                job = self._page.app.jobs.parse(error.sentences)
                when_done(self._page, job, again, failed=lambda _error: None)

        def again(_parsed: None) -> None:
            self.rehearse(after, passed, size, parsed=True)

        self._errand.run(read, lambda _read: None, failed)

    def close(self) -> None:
        self._errand.close()
