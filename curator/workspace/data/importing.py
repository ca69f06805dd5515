"""Bringing files in: all or nothing, read and labelled before the write lock is taken."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from curator.workspace.context import default_labeller, split_of
from curator.workspace.data import file_reviews
from curator.workspace.data.file_votes import Ballot, Overruled, ballot_of, landings, not_in_force
from curator.workspace.data.import_plan import Plan, cut_from, plan_import
from curator.workspace.data.update.cut_and_joined import holders_in
from curator.workspace.data.update.updater import Updater
from curator.workspace.derived.containment import find_containments
from curator.workspace.derived.refresh import each_auto_labels, settle
from curator.workspace.runs.predictions import Forecasting

_SHOWN = 5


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
    """Stored speeches for which the file holds reviewers' labels that only `update` applies."""
    other_split: tuple[str, ...]
    """Stored speeches that the file puts in dev or test, and that only `update` would move."""
    not_excluded: tuple[str, ...]
    """Stored speeches that the file excludes, and the database does not."""
    removed: tuple[str, ...]
    """Speeches that were removed earlier, and stay so."""
    understood: Mapping[str, tuple[str, ...]]
    """For each file, how it was read."""
    samples: tuple[Speech, ...]
    changed: Mapping[str, tuple[str, ...]]
    """For each updated speech, the fields that changed."""
    held_out: tuple[str, ...]
    """Speeches that stay in dev or test, although the file does not put them there."""
    votes: Mapping[str, int]
    """By reviewer, the file's labels that were applied to stored speeches as edits."""
    accepted: tuple[str, ...]
    """Stored speeches that the file's reviewers accepted."""
    overruled: tuple[Overruled, ...]
    """What the files say, and is not in force."""


@dataclass(slots=True)
class _Outcome:
    """What an import did beyond its plan."""

    ballot: Ballot = field(default_factory=Ballot)
    left_behind: list[str] = field(default_factory=list)
    followed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    overruled: list[Overruled] = field(default_factory=list)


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
        speeches = list(map(file_reviews.with_file_edits, speeches_in(readings)))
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
                outcome = _Outcome(ballot_of(tx, plan.reviewed, holders_in(tx.log)))
                pending = {*plan.ids, *outcome.ballot.ids}
                if dry_run or not (plan.ids or (update and pending)):
                    outcome.overruled = _overruled(tx, plan.labelled, pending, outcome.ballot)
        else:
            plan, default, seen = plan_on(None), DEFAULT_LABELLER, 1
            outcome = _Outcome()
            inside = find_containments(None, plan.fresh)

        def digest_in(speech: Speech) -> str:
            """A new version has more than its record said."""
            return digest_of(speech) if speech.id in plan.earlier else digests[speech.id]

        def prepare(fresh: Sequence[Speech], progress: Progress = silent) -> dict[str, Stored]:
            autos = zip(fresh, each_auto_labels(fresh, labeller or default, progress), strict=True)
            return {s.id: _prepared(s, digest_in(s), auto) for s, auto in autos}

        prepared = prepare(plan.fresh, within(progress, 0.1, 0.8))
        understood = {name: _how_read(reading, split) for name, reading in readings.items()}
        if dry_run or not (plan.ids or (update and outcome.ballot.ids)):
            return _report(None, plan, prepared, speeches, understood, outcome, update)

        progress("Storing", 0.8)
        with self.database.filling("before-import") as tx:
            if existed or tx.speeches.next_position() != seen:
                plan = plan_on(tx)  # Someone may have written since.
            if tx.speeches.next_position() != seen:
                inside = find_containments(tx, plan.fresh)
            ready = {(id, stored.lineage.digest) for id, stored in prepared.items()}
            prepared |= prepare([s for s in plan.fresh if (s.id, digest_in(s)) not in ready])
            used = Counter(s.auto.labeller for s in prepared.values() if s.auto.labelling)
            commonest = max(used, key=used.__getitem__, default=labeller or default)
            tx.settings.set("labeller", tx.settings.get("labeller", commonest))
            tx.speeches.add_containments(inside)
            outcome = self._store(tx, plan, prepared, update)
            report = _report(tx, plan, prepared, speeches, understood, outcome, update)
        self._predict_for(list(dict.fromkeys([*plan.ids, *outcome.followed])), progress)
        return report

    def _store(
        self, tx: Transaction, plan: Plan, prepared: Mapping[str, Stored], update: bool
    ) -> _Outcome:
        rows = [*plan.moved, *(rest for head in plan.moved for rest in cut_from(tx, head))]
        rows = list({stored.id: stored for stored in reversed(rows)}.values())
        tx.speeches.save(rows)
        rows += self._add(tx, [s for s in plan.fresh if s.id not in plan.earlier], prepared)
        holders = holders_in(tx.log)
        updater = Updater(tx, holders)
        updater.store([prepared[id] for id in plan.earlier])
        # The files' texts were searched, but a reviewer's cuts make an updated speech another.
        corrected = any(old.cells or old.id in holders for old in plan.earlier.values())
        subjects = updater.subjects | {stored.subject for stored in rows}
        settle(tx, subjects, rewritten=True, searched=not corrected)
        followed = updater.followed()

        ballot = ballot_of(tx, plan.reviewed, holders)
        if update and ballot.writes:
            tx.log.record(ballot.action(self.reviewer), ballot.writes)
            settle(tx, {address.subject for address in ballot.writes})
        overruled = _overruled(tx, plan.labelled, () if update else ballot.ids, ballot)
        return _Outcome(ballot, updater.left_behind, followed, overruled)

    def _add(
        self, tx: Transaction, speeches: Sequence[Speech], prepared: Mapping[str, Stored]
    ) -> list[Stored]:
        """Store new speeches, with the reviews that they bring."""
        rows, actions, changes = [], [], list[Change]()
        taken = tx.speeches.subjects_among(prepared[speech.id].subject for speech in speeches)
        reviews: dict[str, Writes] = {subject: {} for subject in taken}
        for position, speech in enumerate(speeches, tx.speeches.next_position()):
            stored = replace(prepared[speech.id], position=position)
            review = file_reviews.review_of(speech, stored)
            # Equal speeches share their review, so one that brings another stands apart.
            if reviews.setdefault(stored.subject, review) != review:
                apart = fingerprint(stored.subject, file_reviews.name_of(review))
                stored = replace(stored, subject=apart)
                review = file_reviews.review_of(speech, stored)
            if review:
                action, restored = file_reviews.as_action(review, self.reviewer)
                actions.append(action)
                changes += restored
            rows.append(stored)
        tx.speeches.save(rows)
        tx.log.absorb(actions, changes)
        return rows


def _overruled(
    tx: Transaction, records: Sequence[Speech], pending: Collection[str], ballot: Ballot
) -> list[Overruled]:
    """Of the `pending` records, which are not stored, only what the ballot refuses is known."""
    holders = holders_in(tx.log)
    found = {(each.id, each.n, each.what): each for each in ballot.refused}
    for record in (record for record in records if record.id not in pending):
        for each in not_in_force(record, landings(tx, record, holders)):
            found.setdefault((each.id, each.n, each.what), each)
    return list(found.values())


def read_all(paths: Iterable[Path | str], options: ReadOptions | None) -> dict[str, Reading]:
    names = dict.fromkeys(map(str, paths))
    return {name: formats.read(name, options or ReadOptions()) for name in names}


def speeches_in(readings: Mapping[str, Reading]) -> list[Speech]:
    return formats.distinct(speech for reading in readings.values() for speech in reading.speeches)


def _how_read(reading: Reading, split: Split | str | None) -> tuple[str, ...]:
    lines = (
        f"Split: {split}, as asked" if split and line.startswith("Split: ") else line
        for line in reading.understood
    )
    return (reading.format, *lines)


def _prepared(speech: Speech, digest: str, auto: Auto) -> Stored:
    auto = file_reviews.as_exported(auto, speech)
    return Stored(file_reviews.without_review(speech), auto.basis, auto, Lineage(digest))


def _report(
    tx: Transaction | None,
    plan: Plan,
    prepared: Mapping[str, Stored],
    speeches: Sequence[Speech],
    understood: Mapping[str, tuple[str, ...]],
    outcome: _Outcome,
    update: bool,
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
    ballot = outcome.ballot if update else Ballot()
    changed = outcome.followed | plan.changed
    changed |= {id: (*changed.get(id, ()), "reviewers' labels") for id in ballot.ids}
    return ImportReport(
        added=len(fresh) - len(plan.earlier),
        updated=len(changed),
        unchanged=len({speech.id for speech in speeches} - {*plan.ids, *changed}),
        moved=len(plan.moved),
        sentences=sum(len(speech.sentences) for speech in fresh),
        positives=positives,
        copies=copies,
        without_source=tuple(speech.id for speech in fresh if not speech.sentences),
        excluded=sum(speech.status is Status.EXCLUDED for speech in fresh),
        containers=containers,
        left_behind=tuple(outcome.left_behind),
        other_review=() if update else tuple(outcome.ballot.ids),
        other_split=tuple(plan.other_split),
        not_excluded=tuple(id for id in plan.not_excluded if id not in plan.earlier),
        removed=tuple(plan.removed),
        understood=understood,
        samples=tuple(speeches[:_SHOWN]),
        changed=changed,
        held_out=tuple(plan.held_out),
        votes=dict(+ballot.counts),
        accepted=tuple(ballot.accepted),
        overruled=(*plan.overruled, *outcome.overruled),
    )
