"""What was changed or accepted in exported spreadsheets, applied as one undo step."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curator import formats
from curator.formats import DigestEdit, ReadOptions, SpreadsheetEdit
from curator.records import CuratorError, Label, Mark, Sentence, Span, Speech
from curator.store.cells import MARK, TYPED
from curator.store.log import Action, Kind, Writes
from curator.store.statements import batches
from curator.store.stored import Stored, grid_of
from curator.workspace.context import Context, view_of
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.files import each_path
from curator.workspace.review import cell_writes
from curator.workspace.review.digest_edits import DigestRound
from curator.workspace.review.edit import commit

_EXPORT_AGAIN = "Export it again to accept it."


@dataclass(frozen=True, slots=True)
class SheetReport:
    applied: int
    already: int
    """Changed cells that say what the database says by now."""
    conflicts: tuple[str, ...]
    accepted: tuple[str, ...] = ()
    set_back: tuple[str, ...] = ()
    """Applied cells that an earlier round changed, and that hold their first label again."""
    of_digest: bool = False


def import_edits(
    context: Context,
    paths: Iterable[Path | str] | Path | str,
    options: ReadOptions | None = None,
    dry_run: bool = False,
) -> SheetReport:
    """Apply what was changed in CSV or xlsx exports, except over newer edits."""
    rows: dict[str, list[SpreadsheetEdit]] = defaultdict(list)
    summaries: list[DigestEdit] = []
    for path in each_path(paths):
        for row in formats.read_edits(path, options or ReadOptions()):
            if isinstance(row, DigestEdit):
                summaries.append(row)
            else:
                rows[row.id].append(row)
    if rows and summaries:
        raise CuratorError("Import a digest's table and a sheet of sentences one after the other.")
    if (rows or summaries) and not dry_run:
        context.database.back_up("before-bulk")
    if summaries:
        return _import_summaries(context, summaries, dry_run)
    return _import_labels(context, rows, dry_run)


@labelling_first
def _import_summaries(context: Context, rows: Sequence[DigestEdit], dry_run: bool) -> SheetReport:
    with context.database.reading() if dry_run else context.database.writing() as tx:
        done = DigestRound()
        for batch in batches(rows):
            done.take(context, tx, batch)
        if not dry_run:
            action = Action(context.reviewer, Kind.REFERENCE, detail=str(done.applied))
            commit(context, tx, action, done.writes)
    return SheetReport(done.applied, done.already, tuple(done.conflicts), of_digest=True)


def _import_labels(
    context: Context, rows: Mapping[str, list[SpreadsheetEdit]], dry_run: bool
) -> SheetReport:
    with context.database.reading() if dry_run else context.database.writing() as tx:
        groups: dict[str, tuple[Stored, list[SpreadsheetEdit]]] = {}
        conflicts: list[str] = []
        for batch in batches(rows):
            found = tx.speeches.get(batch)
            for id in batch:
                edited = [row for row in rows[id] if row.changed or row.accepts]
                if not ((stored := found.get(id)) and stored.present):
                    conflicts += [f"{r.place}: {id} is not in this database." for r in edited]
                elif edited or any(stored.placed(TYPED)):
                    groups.setdefault(stored.group, (stored, []))[1].extend(rows[id])
        rounds, writes = [], Writes()
        for stored, own in groups.values():
            view = view_of(context, tx, stored)
            accepted = context.reviewer in view.accepted_by and not view.in_bulk
            rounds.append(_Round(stored, view.speech, context.reviewer))
            writes |= rounds[-1].writes(own, accepted)
        report = SheetReport(
            sum(len(each.edits) for each in rounds),
            sum(each.already for each in rounds),
            (*conflicts, *(line for each in rounds for line in each.conflicts)),
            tuple(id for each in rounds for id in each.accepted),
            tuple(place for each in rounds for place in each.set_back),
        )
        if not dry_run:
            kind = Kind.LABEL if report.applied else Kind.ACCEPT
            count = report.applied or len(report.accepted)
            commit(context, tx, Action(context.reviewer, kind, detail=str(count)), writes)
    return report


@dataclass(slots=True)
class _Round:
    """What one import of sheets does to a group, as the reviewer sees it."""

    stored: Stored
    speech: Speech
    reviewer: str
    edits: dict[int, tuple[SpreadsheetEdit, Mark | None]] = field(default_factory=dict)
    seen: dict[int, Mark | None] = field(default_factory=dict)
    """The sheet's label on each sentence that it has."""
    already: int = 0
    conflicts: list[str] = field(default_factory=list)
    accepted: list[str] = field(default_factory=list)

    @property
    def set_back(self) -> list[str]:
        return [f"{row.id} sentence {n}" for n, (row, _) in self.edits.items() if not row.changed]

    def writes(self, rows: Sequence[SpreadsheetEdit], accepted: bool) -> Writes:
        """The cells for the group's rows. `accepted` says that the reviewer has done so before."""
        stored, speech, reviewer = self.stored, self.speech, self.reviewer
        accepting = next((row for row in rows if row.accepts), None)
        self._read(rows, accepting is not None)
        marks = {n: mark for n, (_, mark) in self.edits.items() if mark}
        try:
            writes = cell_writes.label_writes(stored, speech, marks, reviewer)
        except CuratorError as error:
            raise CuratorError(f"{rows[0].place}: {stored.id}: {error}") from None
        if self.edits:
            spans = {n: _span(speech.sentences[n - 1]) for n in self.edits}
            emptied = {spans[n]: None for n in self.edits if n not in marks}
            cells = cell_writes.on_spans(speech, marks)
            typed = {
                spans[n]: cells[spans[n]]._replace(by=_label(self.edits[n][0].before))
                for n in marks
            }
            writes = cell_writes.overwrite(stored, speech.text, MARK, reviewer, emptied) | writes
            writes |= cell_writes.overwrite(stored, speech.text, TYPED, reviewer, typed | emptied)
        if accepting and not accepted:
            try:
                frozen = self._frozen(accepting) | cell_writes.with_links_kept(speech, marks)
                writes |= cell_writes.accept_writes(stored, speech, frozen, reviewer)
                self.accepted.append(accepting.id)
            except CuratorError as conflict:
                self.conflicts.append(f"{accepting.place}: {accepting.id} {conflict}")
        return writes

    def _read(self, rows: Sequence[SpreadsheetEdit], accepting: bool) -> None:
        """Sort the rows into edits, labels that are in force already, and conflicts."""
        numbers, grid = {_span(s): s.n for s in self.speech.sentences}, grid_of(self.speech)
        layer = self.stored.layers(TYPED).get(self.reviewer, [])
        typed = {(part.start, part.end, part.by): grid.mark([part]) for part in layer}
        decided = set()
        # Among the copies of a row, one that was changed speaks for the others.
        for row in sorted(rows, key=lambda row: not row.changed):
            try:
                now, mark = _placed(row, self.speech, numbers)
                self.seen.setdefault(now.n, mark)
                earlier = typed.get((now.start, now.end, _label(row.before)))
                own = cell_writes.vote_of(now, self.reviewer)
                stands = earlier is not None and own == earlier  # As the last round left it.
                if not row.changed and (now.n in decided or not stands):
                    continue
                decided.add(now.n)
                if now.mark == mark:
                    self.already += row.changed
                    continue
                # An accepted sheet is a review of its own, so others' labels do not bar it.
                rival = now.reviewer == self.reviewer or (now.reviewer and not accepting)
                newer = earlier == mark or now.label != _label(row.before)
                if now.adjudicated or (rival and newer and not stands):
                    raise CuratorError(
                        f"{now.reviewer} has since made it {now.label}, which stands."
                    )
                if self.edits.setdefault(now.n, (row, mark))[1] != mark:
                    raise CuratorError("a copy of this speech is labelled otherwise.")
            except CuratorError as conflict:
                if row.changed:
                    self.conflicts.append(f"{row.place}: {row.id}, sentence {row.n}: {conflict}")

    def _frozen(self, accepting: SpreadsheetEdit) -> dict[int, Mark]:
        """The labels that the reviewer saw in the sheet, under those that they have set since."""
        speech = self.speech
        if not speech.group.startswith(accepting.group):
            raise CuratorError(f"has another text, reference or limit by now. {_EXPORT_AGAIN}")
        if unseen := next((s.n for s in speech.sentences if s.n not in self.seen), None):
            raise CuratorError(f"has a sentence {unseen} that the sheet lacks. {_EXPORT_AGAIN}")
        if not any(self.seen.values()):
            raise CuratorError("has no labels to accept. Label a sentence first.")
        return {
            s.n: (s.n not in self.edits and cell_writes.vote_of(s, self.reviewer))
            or self.seen[s.n]
            or Mark(Label.NEGATIVE)
            for s in speech.sentences
        }


def _span(s: Sentence) -> Span:
    return Span(s.start, s.end)


def _label(mark: Mark | None) -> Label | None:
    return mark.label if mark else None


def _placed(
    row: SpreadsheetEdit, speech: Speech, numbers: dict[Span, int]
) -> tuple[Sentence, Mark | None]:
    """The row's sentence as it stands, and the row's mark by the numbers of today."""
    n = numbers.get(row.span)
    if n is None or not row.concerns(now := speech.sentences[n - 1]):
        raise CuratorError("it was cut, joined or replaced after the export.")
    mark = row.after
    if mark and row.of_span:
        if row.of_span not in numbers:
            raise CuratorError(f"sentence {mark.of} was cut or joined after the export.")
        mark = Mark(mark.label, numbers[row.of_span], mark.topics)
    return now, mark
