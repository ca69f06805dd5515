"""Bringing files in: all or nothing, read and labelled before the write lock is taken."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from curator.formats import Reading, ReadOptions
from curator.labelling import DEFAULT_LABELLER, checked
from curator.records import Progress, Speech, Split, Status, silent, within
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.stored import Auto, digest_of
from curator.workspace.context import Context, split_of
from curator.workspace.data import file_reviews
from curator.workspace.data.file_votes import (
    FileVotes,
    Overruled,
    holders_of,
    new_votes,
    not_in_force,
)
from curator.workspace.data.import_plan import Plan, cut_from, plan_import, without_stored_whole
from curator.workspace.data.new_speeches import Prepared, add_speeches, prepare
from curator.workspace.data.update.cut_and_joined import holders_in
from curator.workspace.data.update.updater import Updater
from curator.workspace.derived.auto_labels import each_auto_labels, labelling_first
from curator.workspace.derived.labellers import Labeller, labeller_in
from curator.workspace.derived.refresh import refresh
from curator.workspace.files import read_all, speeches_in, with_replies
from curator.workspace.runs.predictions import predict_for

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

    file_votes: FileVotes = field(default_factory=FileVotes)
    left_behind: list[str] = field(default_factory=list)
    followed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    overruled: list[Overruled] = field(default_factory=list)


def import_files(
    context: Context,
    paths: Iterable[Path | str] | Path | str,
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
    if context.database.exists():
        with context.database.reading() as tx:
            readings = {name: without_stored_whole(tx, each) for name, each in readings.items()}
    speeches = list(map(file_reviews.with_file_edits, speeches_in(readings)))
    if split:
        speeches = [replace(speech, split=split_of(split)) for speech in speeches]
    speeches = with_replies(speeches)
    digests = {speech.id: digest_of(speech) for speech in speeches}

    def plan_on(tx: Transaction | None) -> Plan:
        return plan_import(tx, speeches, digests, update, move=bool(split))

    if existed := context.database.exists():
        with context.database.reading() as tx:
            plan, chosen = plan_on(tx), labeller_in(tx, labeller)
            first_position = tx.speeches.next_position()
            outcome = _Outcome(new_votes(tx, plan.reviewed, holders_in(tx.log)))
            pending = {*plan.ids, *outcome.file_votes.ids}
            if dry_run or not (plan.ids or (update and pending)):
                outcome.overruled = _overruled(tx, plan.labelled, pending, outcome.file_votes)
    else:
        plan, chosen, first_position = plan_on(None), Labeller(labeller or DEFAULT_LABELLER), 1
        outcome = _Outcome()

    def digest_in(speech: Speech, plan: Plan) -> str:
        """A new version has more than its record said."""
        return digest_of(speech) if speech.id in plan.earlier else digests[speech.id]

    autos = each_auto_labels(plan.fresh, chosen, within(progress, 0.1, 0.8))
    prepared = {
        s.id: prepare(s, digest_in(s, plan), auto)
        for s, auto in zip(plan.fresh, autos, strict=True)
    }
    understood = {name: _how_read(reading, split) for name, reading in readings.items()}
    if dry_run or not (plan.ids or (update and outcome.file_votes.ids)):
        return _report(None, plan, prepared, speeches, understood, outcome, update)

    ready = {(id, each.digest) for id, each in prepared.items()}

    @labelling_first
    def store() -> tuple[ImportReport, list[str]]:
        with context.database.filling() as tx:
            raced = tx.speeches.next_position() != first_position
            now = plan_on(tx) if existed or raced else plan  # Someone may have written since.
            late = [s for s in now.fresh if (s.id, digest_in(s, now)) not in ready]
            for s in late:  # Refreshing them then asks for their labels.
                prepared[s.id] = prepare(s, digest_in(s, now), Auto(chosen.name, basis=""))
            if labeller_in(tx, chosen.name) != chosen:  # It has learned more in the meantime.
                late = now.fresh
            _adopt_labeller(tx, [each.entry for each in prepared.values()], chosen.name)
            outcome = _store(tx, now, prepared, late, update, context.reviewer)
            report = _report(tx, now, prepared, speeches, understood, outcome, update)
            return report, list(dict.fromkeys([*now.ids, *outcome.followed]))

    progress("Storing", 0.8)
    context.database.prepare("before-import")
    report, unscored = store()
    predict_for(context, unscored, progress)
    return report


def _adopt_labeller(tx: Transaction, entries: Sequence[Entry], chosen: str) -> None:
    """A new database's default is the labeller of most of its speeches, as an export names it."""
    used = Counter(entry.labeller for entry in entries if entry.referenced and entry.sentences)
    commonest = max(used, key=used.__getitem__, default=chosen)
    tx.settings.set("labeller", tx.settings.get("labeller", commonest))


def _store(
    tx: Transaction,
    plan: Plan,
    prepared: Mapping[str, Prepared],
    late: Sequence[Speech],
    update: bool,
    reviewer: str,
) -> _Outcome:
    """The auto labels that were prepared for the `late` speeches are out of date."""
    rows = [*plan.moved, *(rest for head in plan.moved for rest in cut_from(tx, head))]
    rows += plan.placed
    rows = list({stored.id: stored for stored in reversed(rows)}.values())
    tx.speeches.save(rows)
    new = [speech for speech in plan.fresh if speech.id not in plan.earlier]
    subjects = add_speeches(tx, new, prepared, reviewer)
    subjects |= {prepared[speech.id].row.subject for speech in late}
    holders = holders_in(tx.log)
    updater = Updater(tx, holders)
    updater.store([prepared[id].row.unpacked() for id in plan.earlier])
    subjects |= updater.subjects | {stored.subject for stored in rows}
    refresh(tx, subjects, rewritten=True)
    followed = updater.followed()

    file_votes = new_votes(tx, plan.reviewed, holders)
    if update and file_votes.writes:
        tx.log.record(file_votes.action(reviewer), file_votes.writes)
        refresh(tx, {address.subject for address in file_votes.writes})
    overruled = _overruled(tx, plan.labelled, () if update else file_votes.ids, file_votes)
    return _Outcome(file_votes, updater.left_behind, followed, overruled)


def _overruled(
    tx: Transaction, records: Sequence[Speech], pending: Collection[str], file_votes: FileVotes
) -> list[Overruled]:
    """Of the `pending` records, which are not stored, only the refused votes are known."""
    holders = holders_in(tx.log)
    found = {(each.id, each.n, each.what): each for each in file_votes.refused}
    for record in (record for record in records if record.id not in pending):
        for each in not_in_force(record, holders_of(tx, record, holders)):
            found.setdefault((each.id, each.n, each.what), each)
    return list(found.values())


def _how_read(reading: Reading, split: Split | str | None) -> tuple[str, ...]:
    lines = (
        f"Split: {split}, as asked" if split and line.startswith("Split: ") else line
        for line in reading.understood
    )
    return (reading.format, *lines)


def _report(
    tx: Transaction | None,
    plan: Plan,
    prepared: Mapping[str, Prepared],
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
        positives = sum(prepared[speech.id].entry.positive for speech in fresh)
        copies = len(fresh) - len({prepared[speech.id].row.subject for speech in fresh})
    file_votes = outcome.file_votes if update else FileVotes()
    changed: dict[str, tuple[str, ...]] = dict.fromkeys(
        (each.id for each in plan.placed), ("sitting", "role", "replies_to")
    )
    changed |= outcome.followed | plan.changed
    changed |= {id: (*changed.get(id, ()), "reviewers' labels") for id in file_votes.ids}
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
        other_review=() if update else tuple(outcome.file_votes.ids),
        other_split=tuple(plan.other_split),
        not_excluded=tuple(id for id in plan.not_excluded if id not in plan.earlier),
        removed=tuple(plan.removed),
        understood=understood,
        samples=tuple(speeches[:_SHOWN]),
        changed=changed,
        held_out=tuple(plan.held_out),
        votes=dict(+file_votes.counts),
        accepted=tuple(file_votes.accepted),
        overruled=(*plan.overruled, *outcome.overruled),
    )
