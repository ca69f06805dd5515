"""Labels that were changed in an exported spreadsheet, applied as one undo step."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from curator import formats
from curator.formats import ReadOptions, SheetEdit
from curator.records import CuratorError, Mark, Speech
from curator.store.log import Action, Kind, Writes
from curator.store.stored import Stored
from curator.workspace.editing import Editing


@dataclass(frozen=True, slots=True)
class SheetReport:
    applied: int
    already: int
    """Changed cells that say what the database says by now."""
    conflicts: tuple[str, ...]


class SpreadsheetEdits(Editing):
    def import_edits(
        self, paths: Iterable[Path | str], options: ReadOptions | None = None, dry_run: bool = False
    ) -> SheetReport:
        """Apply the labels that were changed in CSV or xlsx exports, except over newer edits."""
        cells = defaultdict(list)
        for path in paths:
            for cell in formats.read_edits(path, options or ReadOptions()):
                cells[cell.id].append(cell)
        if cells and not dry_run:
            self.database.back_up("before-bulk")
        with self.database.reading() if dry_run else self.database.writing() as tx:
            found, conflicts, already = tx.speeches.get(cells), [], 0
            groups: dict[str, tuple[Stored, Speech, dict[int, Mark]]] = {}
            for id, own in cells.items():
                if id not in found or not found[id].present:
                    conflicts += [f"{cell.place}: {id} is not in this database." for cell in own]
                    continue
                speech = self._view(tx, found[id]).speech
                marks = groups.setdefault(found[id].subject, (found[id], speech, {}))[2]
                for cell in own:
                    try:
                        n, mark = _placed(cell, speech)
                        if speech.sentences[n - 1].mark == mark:
                            already += 1
                        elif marks.setdefault(n, mark) != mark:
                            raise CuratorError("a copy of this speech is labelled otherwise.")
                    except CuratorError as conflict:
                        conflicts.append(f"{cell.place}: {id}, sentence {cell.n}: {conflict}")
            writes: Writes = {}
            for stored, speech, marks in groups.values():
                try:
                    writes |= self._marking(stored, speech, marks)
                except CuratorError as error:
                    raise CuratorError(
                        f"{cells[stored.id][0].place}: {stored.id}: {error}"
                    ) from None
            applied = sum(len(marks) for _, _, marks in groups.values())
            if not dry_run:
                self._commit(tx, Action(self.reviewer, Kind.LABEL, detail=str(applied)), writes)
        return SheetReport(applied, already, tuple(conflicts))


def _placed(cell: SheetEdit, speech: Speech) -> tuple[int, Mark]:
    """The number that the cell's sentence has now, and its new mark."""
    numbers = {(s.start, s.end): s.n for s in speech.sentences}
    n = numbers.get(cell.span)
    if n is None or not cell.concerns(now := speech.sentences[n - 1]):
        raise CuratorError("it was cut, joined or replaced after the export.")
    mark = cell.after
    if mark.of and cell.of_span:
        if cell.of_span not in numbers:
            raise CuratorError(f"sentence {mark.of} was cut or joined after the export.")
        mark = Mark(mark.label, numbers[cell.of_span], mark.topics)
    before = cell.before.label if cell.before else None
    if now.mark != mark and (now.adjudicated or (now.reviewer and now.label != before)):
        raise CuratorError(f"{now.reviewer} has since made it {now.label}, which stands.")
    return n, mark
