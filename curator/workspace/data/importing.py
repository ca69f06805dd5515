"""Bringing files in: all or nothing, read and labelled before the write lock is taken."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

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
from curator.workspace.data.new_speeches import add_speeches
from curator.workspace.data.prepared_speeches import IN_MEMORY, PreparedSpeeches
from curator.workspace.data.update.cut_and_joined import holders_in
from curator.workspace.data.update.updater import Updater
from curator.workspace.derived.auto_labels import labelling_first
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
    speeches, understood = _read(context, paths, options, split)
    digests, samples = {s.id: digest_of(s) for s in speeches}, tuple(speeches[:_SHOWN])
    plan_on = partial(plan_import, digests=digests, update=update, move=bool(split))
    if existed := context.database.exists():
        with context.database.reading() as tx:
            plan, chosen = plan_on(tx, speeches), labeller_in(tx, labeller)
            first_position = tx.speeches.next_position()
            outcome = _Outcome(new_votes(tx, plan.reviewed, holders_in(tx.log)))
            pending = {*plan.ids, *outcome.file_votes.ids}
            if dry_run or not (plan.ids or (update and pending)):
                outcome.overruled = _overruled(tx, plan.labelled, pending, outcome.file_votes)
    else:
        plan, chosen = plan_on(None, speeches), Labeller(labeller or DEFAULT_LABELLER)
        outcome, first_position = _Outcome(), 1

    # The new speeches leave memory as they are prepared. Planning again needs only the others.
    new = set(plan.new)
    held = {s.id: s for s in speeches if s.id not in new} | {s.id: s for s in plan.labelled}
    speeches[:] = [*(s for s in speeches if s.id in new), *plan.versions]

    def plan_again(tx: Transaction) -> Plan:
        """Someone may have written since."""
        stored, edited = set(tx.speeches.ids()), tx.log.subjects()
        for id in new - held.keys():
            if id in stored or prepared[id].entry.subject in edited:
                held[id] = prepared.rows(id).speech
        return plan_on(tx, [held[id] for id in digests if id in held])

    @labelling_first
    def store() -> tuple[ImportReport, list[str]]:
        with context.database.filling() as tx:
            raced = tx.speeches.next_position() != first_position
            now = plan_again(tx) if existed or raced else plan
            late = [held[id] for id in now.new if not prepared.has(id, digests[id])]
            late += [s for s in now.versions if not prepared.has(s.id, digest_of(s))]
            for speech in late:  # Refreshing them then asks for their labels.
                prepared.add(speech, digest_of(speech), Auto(chosen.name, basis=""))
            has_learned = labeller_in(tx, chosen.name) != chosen
            outdated = now.fresh if has_learned else [speech.id for speech in late]
            _adopt_labeller(tx, [each.entry for each in prepared.values()], chosen.name)
            outcome = _store(tx, now, prepared, outdated, update, context.reviewer)
            return report(tx, now, outcome), list(dict.fromkeys([*now.ids, *outcome.followed]))

    with SpooledTemporaryFile(IN_MEMORY) as file:
        prepared = PreparedSpeeches(file)
        report = partial(_report, prepared, digests.keys(), samples, understood, update)
        of_versions = {speech.id: digest_of(speech) for speech in plan.versions}
        prepared.label_and_add(speeches, digests | of_versions, chosen, within(progress, 0.1, 0.8))
        if dry_run or not (plan.ids or (update and outcome.file_votes.ids)):
            return report(None, plan, outcome)
        progress("Storing", 0.8)
        context.database.prepare("before-import")
        done, unscored = store()
    predict_for(context, unscored, progress)
    return done


def _read(
    context: Context,
    paths: Iterable[Path | str] | Path | str,
    options: ReadOptions | None,
    split: Split | str | None,
) -> tuple[list[Speech], dict[str, tuple[str, ...]]]:
    """The files' speeches, and how each file was understood."""
    readings = read_all(paths, options)
    if context.database.exists():
        with context.database.reading() as tx:
            readings = {name: without_stored_whole(tx, each) for name, each in readings.items()}
    speeches = list(map(file_reviews.with_file_edits, speeches_in(readings)))
    if split:
        speeches = [replace(speech, split=split_of(split)) for speech in speeches]
    return with_replies(speeches), {name: _how_read(each, split) for name, each in readings.items()}


def _adopt_labeller(tx: Transaction, entries: Sequence[Entry], chosen: str) -> None:
    """A new database's default is the labeller of most of its speeches, as an export names it."""
    used = Counter(entry.labeller for entry in entries if entry.referenced and entry.sentences)
    commonest = max(used, key=used.__getitem__, default=chosen)
    tx.settings.set("labeller", tx.settings.get("labeller", commonest))


def _store(
    tx: Transaction,
    plan: Plan,
    prepared: PreparedSpeeches,
    outdated: Sequence[str],
    update: bool,
    reviewer: str,
) -> _Outcome:
    """The `outdated` speeches were prepared with auto labels that no longer hold."""
    rows = [*plan.moved, *(rest for head in plan.moved for rest in cut_from(tx, head))]
    rows += plan.placed
    rows = list({stored.id: stored for stored in reversed(rows)}.values())
    tx.speeches.save(rows)
    subjects = add_speeches(tx, plan.new, prepared, reviewer)
    subjects |= {prepared[id].entry.subject for id in outdated}
    holders = holders_in(tx.log)
    updater = Updater(tx, holders)
    updater.store([prepared.rows(id).content.unpacked() for id in plan.earlier])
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
    prepared: PreparedSpeeches,
    ids: Set[str],
    samples: tuple[Speech, ...],
    understood: Mapping[str, tuple[str, ...]],
    update: bool,
    tx: Transaction | None,
    plan: Plan,
    outcome: _Outcome,
) -> ImportReport:
    """Without a transaction, from the files alone. `ids` are those of all their speeches."""
    fresh, containers = [prepared[id].entry for id in plan.fresh], {}
    if tx:
        entries = tx.listing.get(plan.fresh).values()
        positives, copies = sum(e.positive for e in entries), sum(not e.leads for e in entries)
        inside = tx.listing.inside(entry.source_key for entry in entries)
        containers = {e.id: len(inside[e.source_key]) for e in entries if e.source_key in inside}
    else:
        positives = sum(entry.positive for entry in fresh)
        copies = len(fresh) - len({entry.subject for entry in fresh})
    file_votes = outcome.file_votes if update else FileVotes()
    changed: dict[str, tuple[str, ...]] = dict.fromkeys(
        (each.id for each in plan.placed), ("sitting", "role", "replies_to")
    )
    changed |= outcome.followed | plan.changed
    changed |= {id: (*changed.get(id, ()), "reviewers' labels") for id in file_votes.ids}
    return ImportReport(
        added=len(plan.new),
        updated=len(changed),
        unchanged=len(ids - {*plan.ids, *changed}),
        moved=len(plan.moved),
        sentences=sum(entry.sentences for entry in fresh),
        positives=positives,
        copies=copies,
        without_source=tuple(entry.id for entry in fresh if not entry.sentences),
        excluded=sum(entry.status is Status.EXCLUDED for entry in fresh),
        containers=containers,
        left_behind=tuple(outcome.left_behind),
        other_review=() if update else tuple(outcome.file_votes.ids),
        other_split=tuple(plan.other_split),
        not_excluded=tuple(id for id in plan.not_excluded if id not in plan.earlier),
        removed=tuple(plan.removed),
        understood=understood,
        samples=samples,
        changed=changed,
        held_out=tuple(plan.held_out),
        votes=dict(+file_votes.counts),
        accepted=tuple(file_votes.accepted),
        overruled=(*plan.overruled, *outcome.overruled),
    )
