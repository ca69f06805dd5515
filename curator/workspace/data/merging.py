"""Bringing in a colleague's copy of the database. The outcome is the same in either direction."""

import os
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count

from curator.labelling import LEARNED
from curator.records import CuratorError, Progress, Split, silent
from curator.store.cells import EXTENT
from curator.store.database import Database, Transaction
from curator.store.log import Change
from curator.store.statements import batches
from curator.store.stored import Auto, Stored
from curator.workspace import held_out
from curator.workspace.context import Context
from curator.workspace.data import merge_conflicts
from curator.workspace.data.import_plan import moved_to
from curator.workspace.data.update.moved_edits import EditMover
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.labellers import Labeller, labeller_in
from curator.workspace.derived.refresh import rebuild, refresh
from curator.workspace.runs.predictions import finish_scoring, predict_for
from curator.workspace.systems.catalogue import weigh
from curator.workspace.systems.merging import MergedSystems, merge_systems


@dataclass(frozen=True, slots=True)
class MergeReport:
    added: int
    updated: int
    actions: int
    conflicts: tuple[str, ...]
    """Edits and versions that gave way to another, each saying which stands."""
    disputed: int
    """Sentences on which reviewers now tie."""


def merge(
    context: Context, other: str | os.PathLike[str], progress: Progress = silent
) -> MergeReport:
    """Bring in another copy of the database, which is only read."""

    @labelling_first
    def store(theirs: Transaction) -> tuple[MergeReport, list[str], MergedSystems]:
        with context.database.filling() as mine:
            had_run, merge = mine.runs.active() is not None, _Merge(mine, theirs)
            systems = merge_systems(mine, theirs)
            merge.conflicts += systems.conflicts
            report = merge.run()
            return report, merge.added + merge.updated if had_run else mine.listing.ids(), systems

    with closing(Database(other, rebuild)) as source:
        if source.location == context.database.location:
            raise CuratorError(f"{source.name} is this database. Name another copy.")
        progress("Merging", 0.0)
        with source.visiting() as theirs:
            context.database.prepare("before-merge")
            report, unscored, systems = store(theirs)
    predict_for(context, unscored, progress)
    finish_scoring(context, progress)
    for name, had in systems.changed.items():
        weigh(context, name, had, progress)
    return report


class _Merge:
    """One merge of `theirs` into `mine`, with what it has to report."""

    def __init__(self, mine: Transaction, theirs: Transaction) -> None:
        self.mine, self.theirs = mine, theirs
        self.added: list[str] = []
        self.updated: list[str] = []
        self.subjects: set[str] = set()
        self.moved_edits: list[Change] = []
        self.conflicts: list[str] = []
        self.outdated: set[str] = set()
        """Speeches with edits on text that a newer version has changed."""
        self.resplit: set[str] = set()
        """Speeches that the copies have in different splits."""
        self.relabellings = [tx.settings.get("labellers", 0) for tx in (mine, theirs)]
        """How often each copy has changed its labeller."""

    def run(self) -> MergeReport:
        mine, theirs = self.mine, self.theirs
        was_empty = mine.speeches.next_position() == 1
        actions, edited = theirs.log.actions(), theirs.log.subjects()
        here, there = {a.id for a in mine.log.actions()}, {a.id for a in actions}
        work = {} if was_empty else merge_conflicts.own_work(theirs, there - here)
        work |= merge_conflicts.own_work(mine, here - there)
        self._take_labeller()
        self._take_speeches()
        # Where the other copy has moved a change itself, its version is the later, and stands.
        changed = mine.log.absorb(actions, [*self.moved_edits, *theirs.log.changes(edited)])
        untangled, undone = merge_conflicts.untangle(mine)
        self._keep_pieces_together()
        nested = set(theirs.speeches.containments()) - set(mine.speeches.containments())
        mine.speeches.add_containments(nested)
        changed |= mine.listing.around(inner for _, inner in nested)
        refresh(mine, self.subjects | changed | untangled, rewritten=True)
        self._take_the_rest()

        edited.update(change.address.subject for change in self.moved_edits)
        self.conflicts += undone
        self.conflicts += merge_conflicts.clashes(mine, sorted(edited))
        unexplained = {id: speech for id, speech in work.items() if speech not in self.outdated}
        self.conflicts += merge_conflicts.stranded(mine, unexplained)
        disputed = sum(tally.disputed for tally in mine.listing.tallies())
        return MergeReport(
            len(self.added), len(self.updated), len(there - here), tuple(self.conflicts), disputed
        )

    def _take_speeches(self) -> None:
        positions: dict[int, int] = {}  # Theirs to mine. The parts of a cut speech share one.
        unused = count(self.mine.speeches.next_position())
        for batch in batches(self.theirs.speeches.each()):
            known, rows = self.mine.speeches.get(stored.id for stored in batch), []
            for theirs in batch:
                if mine := known.get(theirs.id):
                    positions[theirs.position] = mine.position
                    if merged := self._reconciled(mine, theirs):
                        rows.append(merged)
                        self.subjects.add(mine.subject)
                else:
                    if theirs.position not in positions:
                        positions[theirs.position] = next(unused)
                    rows.append(replace(theirs, position=positions[theirs.position]))
                    self.added.append(theirs.id)
            self.mine.speeches.save(rows)
            self.subjects.update(stored.subject for stored in rows)

    def _reconciled(self, mine: Stored, theirs: Stored) -> Stored | None:
        """The speech as both copies will have it, or None if this copy has it so already."""
        older, newer = sorted((mine, theirs), key=_age)
        placed = max((mine, theirs), key=_last_moved)
        if mine.imported.split != theirs.imported.split:
            self.resplit.add(mine.id)
            if mine.lineage.moves == theirs.lineage.moves:
                self.conflicts.append(
                    f"{mine.id}: the copies differ in its split. It is in {placed.imported.split}."
                )
        if older.lineage.digest not in (newer.lineage.digest, *newer.lineage.replaced):
            whose = "this copy's" if newer is mine else "the other copy's"
            self.conflicts.append(
                f"{mine.id}: the copies imported different versions. Now {whose} stands."
            )
        if older.subject != newer.subject:
            mover, log = EditMover(older, newer), (self.mine if older is mine else self.theirs).log
            self.moved_edits += mover.changes(log)
            if mover.changes_cut_off_text() and not newer.shared(EXTENT):
                self.conflicts.append(
                    f"{mine.id}: one copy cut it and the other updated it. What was cut off keeps "
                    "its old text, until it is updated under its own id."
                )
            for line in mover.left_behind():
                self.conflicts.append(f"{line} is on text that has changed.")
                self.outdated.add(mine.id)
        auto = mine.auto
        if mine.auto != theirs.auto:  # An empty basis has it labelled again.
            auto = Auto(self._labeller(mine.auto.labeller, theirs.auto.labeller), basis="")
        imported = replace(newer.imported, split=placed.imported.split)
        lineage = replace(newer.lineage, moves=placed.lineage.moves)
        if (imported, newer.subject, lineage) != (mine.imported, mine.subject, mine.lineage):
            self.updated.append(mine.id)
        elif auto is mine.auto:
            return None
        return Stored(imported, newer.subject, auto, lineage, mine.position)

    def _keep_pieces_together(self) -> None:
        """What one copy cut or joined follows a speech that the other moved to another split."""
        for ids in held_out.pieces(self.mine.log.actions() if self.resplit else ()):
            if self.resplit.isdisjoint(ids):
                continue
            related = self.mine.speeches.get(ids).values()
            split = max(related, key=_last_moved).imported.split
            moved = [moved_to(each, split) for each in related if each.imported.split is not split]
            self.mine.speeches.save(moved)
            self.subjects.update(each.subject for each in moved)
            self.updated += {each.id for each in moved}.difference(self.added, self.updated)

    def _labeller(self, mine: str, theirs: str) -> str:
        """That of the copy which has changed it more often."""
        return min((-self.relabellings[0], mine), (-self.relabellings[1], theirs))[1]

    def _take_labeller(self) -> None:
        """The default, and the weights that were learned from more speeches."""
        mine, theirs = self.mine, self.theirs
        other = theirs.settings.get("labeller")
        mine.settings.set("labeller", self._labeller(mine.settings.get("labeller", other), other))
        mine.settings.set("labellers", max(self.relabellings))
        own, rival = (labeller_in(tx, LEARNED) for tx in (mine, theirs))
        if own != rival and max(own, rival, key=_experience) is rival:
            mine.settings.set(LEARNED, rival.learned)
            self.subjects.update(entry.subject for entry in mine.listing.labelled_by(LEARNED))

    def _take_the_rest(self) -> None:
        """Settings that this copy lacks, and the runs if it has none: all that a move needs."""
        mine, theirs = self.mine, self.theirs
        own, other = (tx.settings.get("double_review") for tx in (mine, theirs))
        if own is None and other is not None:
            mine.settings.set_double_review(other)
        if mine.runs.active() is None and (active := theirs.runs.active()):
            for run in theirs.runs.all():
                mine.runs.add(run)
            for key in theirs.runs.blob_keys():
                mine.runs.put_blob(key, theirs.runs.blob(key) or b"")
            mine.runs.activate(active.id)
            mine.runs.put_parses(theirs.runs.parses())


def _last_moved(stored: Stored) -> tuple[int, bool, str]:
    """The split that was changed more often sorts last and, in a tie, a held-out one."""
    return stored.lineage.moves, stored.imported.split is not Split.TRAIN, stored.imported.split


def _experience(labeller: Labeller) -> tuple[int, str]:
    """How many speeches it has learned from. Its weights break a tie."""
    fitted = weights.languages.values() if (weights := labeller.weights) else ()
    return sum(each.speeches for each in fitted), labeller.learned


def _age(stored: Stored) -> tuple[object, ...]:
    """Later versions sort last. Rivals sort alike in every copy."""
    lineage, speech = stored.lineage, stored.imported
    return (
        len(lineage.replaced),
        lineage.digest,
        lineage.replaced,
        stored.subject,
        speech.status,
        speech.note,
        speech.drafted,
        speech.sitting,
        speech.replies_to,
        speech.role or "",
    )
