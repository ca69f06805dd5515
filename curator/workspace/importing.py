"""Bringing files in: all or nothing, read and labelled before the write lock is taken."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curator import formats
from curator.formats import Reading, ReadOptions
from curator.labelling import DEFAULT_LABELLER, checked
from curator.records import (
    Label,
    Progress,
    Speech,
    Split,
    Status,
    fingerprint,
    silent,
    within,
)
from curator.store.database import Transaction
from curator.store.log import Change, Writes
from curator.store.state import resolve
from curator.store.stored import Auto, Lineage, Stored, digest_of
from curator.workspace import restoring
from curator.workspace.base import default_labeller, split_of
from curator.workspace.carrying import Carrier
from curator.workspace.containment import find_containments
from curator.workspace.forecasting import Forecasting
from curator.workspace.import_plan import Plan, cut_from, plan_import
from curator.workspace.settling import each_auto_labels, settle
from curator.workspace.shapes import SHAPE

_SHOWN = 5
_CUT_OFF = "which is a speech of its own. Update that under its own id."


@dataclass(frozen=True, slots=True)
class ImportReport:
    """The counts after `moved` are of the speeches added or updated."""

    added: int
    updated: int
    unchanged: int
    moved: int
    """Stored speeches that went to another split."""
    sentences: int
    positives: int
    copies: int
    """Speeches that joined an equal one's group."""
    without_source: tuple[str, ...]
    excluded: int
    containers: Mapping[str, int]
    """The speeches that contain others, and how many."""
    left_behind: tuple[str, ...]
    """Reviewers' edits on text that an update changed."""
    other_review: tuple[str, ...]
    """Stored speeches for which the file holds reviewers' labels that were not taken."""
    other_split: tuple[str, ...]
    """Stored speeches that the file puts in dev or test, and that only `update` would move."""
    not_excluded: tuple[str, ...]
    """Stored speeches that the file excludes, and the database does not."""
    removed: tuple[str, ...]
    """Speeches that were removed earlier, and stay so."""
    understood: Mapping[str, tuple[str, ...]]
    """For each file, how it was read."""
    samples: tuple[Speech, ...]


class Importing(Forecasting):
    def import_files(
        self,
        paths: Iterable[Path | str],
        options: ReadOptions | None = None,
        *,
        split: Split | str | None = None,
        labeller: str | None = None,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> ImportReport:
        """Store and auto-label. A speech that differs from the stored one needs `update`."""
        labeller = labeller and checked(labeller)
        progress("Reading", 0.0)
        readings = read_all(paths, options)
        speeches = list(map(restoring.with_file_edits, speeches_in(readings)))
        if split:
            speeches = [replace(speech, split=split_of(split)) for speech in speeches]
        digests = {speech.id: digest_of(speech) for speech in speeches}

        def plan_on(tx: Transaction | None) -> Plan:
            return plan_import(tx, speeches, digests, update, move=bool(split))

        if existed := self.exists():
            with self.database.reading() as tx:
                plan, default = plan_on(tx), default_labeller(tx)
                inside = find_containments(tx, plan.fresh)
                seen = tx.speeches.next_position()
        else:
            plan, default, seen = plan_on(None), DEFAULT_LABELLER, 1
            inside = find_containments(None, plan.fresh)

        def prepare(fresh: Sequence[Speech], progress: Progress = silent) -> dict[str, Stored]:
            autos = zip(fresh, each_auto_labels(fresh, labeller or default, progress), strict=True)
            return {
                speech.id: _prepared(speech, digests[speech.id], auto) for speech, auto in autos
            }

        prepared = prepare(plan.fresh, within(progress, 0.1, 0.8))
        understood = {
            name: (reading.format, *reading.understood) for name, reading in readings.items()
        }
        if dry_run or not (plan.fresh or plan.moved):
            return _report(None, plan, prepared, speeches, understood, [])

        progress("Storing", 0.8)
        with self.database.filling("before-import") as tx:
            if existed or tx.speeches.next_position() != seen:
                plan = plan_on(tx)  # Someone may have written since.
            if tx.speeches.next_position() != seen:
                inside = find_containments(tx, plan.fresh)
            prepared |= prepare([speech for speech in plan.fresh if speech.id not in prepared])
            used = Counter(s.auto.labeller for s in prepared.values() if s.auto.labelling)
            commonest = max(used, key=used.__getitem__, default=labeller or default)
            tx.settings.set("labeller", tx.settings.get("labeller", commonest))
            tx.speeches.add_containments(inside)
            left_behind = self._store(tx, plan, prepared)
            report = _report(tx, plan, prepared, speeches, understood, left_behind)
        self._predict_for(plan.ids, progress)
        return report

    def _store(self, tx: Transaction, plan: Plan, prepared: Mapping[str, Stored]) -> list[str]:
        position, rows, actions, left_behind = tx.speeches.next_position(), [], [], []
        changes: list[Change] = []
        taken = tx.speeches.subjects_among(prepared[speech.id].subject for speech in plan.fresh)
        reviews: dict[str, Writes] = {subject: {} for subject in taken}
        moved = {stored.id: stored for stored in plan.moved}
        for speech in plan.fresh:
            stored = prepared[speech.id]
            if old := plan.earlier.get(speech.id):
                stored = _updated(moved.pop(speech.id, old), stored)
                if old.subject != stored.subject:
                    carrier = Carrier(old, stored)
                    if old.reshaped or old.shared(SHAPE):
                        stored = carrier.borrow()
                    changes += carrier.changes(tx.log)
                    left_behind += carrier.left_behind()
                    if carrier.changes_cut_off_text():
                        left_behind.append(f"{old.id}: the changes after its cut, {_CUT_OFF}")
            else:
                stored, position = replace(stored, position=position), position + 1
                review = restoring.review_of(speech, stored)
                # Equal speeches share their review, so one that brings another stands apart.
                if reviews.setdefault(stored.subject, review) != review:
                    apart = fingerprint(stored.subject, restoring.name_of(review))
                    stored = replace(stored, subject=apart)
                    review = restoring.review_of(speech, stored)
                if review:
                    action, restored = restoring.as_action(review, self.reviewer)
                    actions.append(action)
                    changes += restored
            rows.append(stored)
        rows += moved.values()
        written = {stored.id for stored in rows}
        rows += [
            rest for head in plan.moved for rest in cut_from(tx, head) if rest.id not in written
        ]
        tx.speeches.save(rows)
        tx.log.absorb(actions, changes)
        subjects = {stored.subject for stored in (*rows, *plan.earlier.values())}
        # The files' texts were searched, but a reviewer's cuts make an updated speech another.
        corrected = any(old.cells for old in plan.earlier.values())
        settle(tx, subjects, rewritten=True, searched=not corrected)
        return left_behind


def read_all(paths: Iterable[Path | str], options: ReadOptions | None) -> dict[str, Reading]:
    names = dict.fromkeys(map(str, paths))
    return {name: formats.read(name, options or ReadOptions()) for name in names}


def speeches_in(readings: Mapping[str, Reading]) -> list[Speech]:
    return formats.distinct(speech for reading in readings.values() for speech in reading.speeches)


def _prepared(speech: Speech, digest: str, auto: Auto) -> Stored:
    auto = restoring.as_exported(auto, speech)
    return Stored(restoring.without_review(speech), auto.basis, auto, Lineage(digest))


def _updated(old: Stored, new: Stored) -> Stored:
    """A new version in the old one's place."""
    imported = replace(new.imported, split=old.imported.split)
    replaced = (*old.lineage.replaced, old.lineage.digest)
    lineage = replace(old.lineage, digest=new.lineage.digest, replaced=replaced)
    same_group = old.imported.group == imported.group
    subject = old.subject if same_group else new.subject
    return Stored(imported, subject, new.auto, lineage, old.position)


def _report(
    tx: Transaction | None,
    plan: Plan,
    prepared: Mapping[str, Stored],
    speeches: Sequence[Speech],
    understood: Mapping[str, tuple[str, ...]],
    left_behind: Sequence[str],
) -> ImportReport:
    """Without a transaction, from the files alone."""
    fresh, containers = plan.fresh, {}
    if tx:
        entries = tx.listing.get(speech.id for speech in fresh).values()
        positives, copies = sum(e.positive for e in entries), sum(not e.leads for e in entries)
        inside = tx.listing.inside(entry.source_key for entry in entries)
        containers = {e.id: len(inside[e.source_key]) for e in entries if e.source_key in inside}
    else:
        states = (resolve(prepared[speech.id]).speech for speech in fresh)
        positives = Counter(s.label for speech in states for s in speech.sentences)[Label.POSITIVE]
        copies = len(fresh) - len({prepared[speech.id].subject for speech in fresh})
    return ImportReport(
        added=len(fresh) - len(plan.earlier),
        updated=len(plan.earlier),
        unchanged=len(speeches) - len(plan.ids),
        moved=len(plan.moved),
        sentences=sum(len(speech.sentences) for speech in fresh),
        positives=positives,
        copies=copies,
        without_source=tuple(speech.id for speech in fresh if not speech.sentences),
        excluded=sum(speech.status is Status.EXCLUDED for speech in fresh),
        containers=containers,
        left_behind=tuple(left_behind),
        other_review=tuple(plan.other_review),
        other_split=tuple(plan.other_split),
        not_excluded=tuple(id for id in plan.not_excluded if id not in plan.earlier),
        removed=tuple(plan.removed),
        understood=understood,
        samples=tuple(speeches[:_SHOWN]),
    )
