"""Storing the speeches of an import that the database does not have yet."""

from collections.abc import Sequence
from dataclasses import replace

from curator.records import Speech, fingerprint
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.log import Change, Writes
from curator.store.speeches import PackedSpeech
from curator.store.statements import batches
from curator.workspace.data import file_reviews
from curator.workspace.data.prepared_speeches import PreparedSpeeches
from curator.workspace.derived.containment import find_containments


def add_speeches(
    tx: Transaction, ids: Sequence[str], prepared: PreparedSpeeches, reviewer: str
) -> set[str]:
    """With the reviews that they bring. Returns the subjects that the caller must refresh.

    Their prepared entries do not hold: they have reviews, join a stored group, or contain others.
    """
    subjects = {prepared[id].entry.subject for id in ids}
    taken = tx.speeches.subjects_among(subjects)
    reviews: dict[str, Writes] = {subject: {} for subject in taken}
    # The earlier version of an updated speech has left its cells under its subject.
    actions, changes, stale = [], list[Change](), {*taken, *tx.log.cells(subjects)}
    leaders: dict[str, Entry] = {}
    for batch in batches(enumerate(ids, tx.speeches.next_position())):
        rows, entries, found_by = [], [], []
        for position, id in batch:
            (row, indexed, speech), entry = prepared.rows(id), prepared[id].entry
            review = _review(speech, row)
            # Equal speeches share their review, so one that brings another stands apart.
            if reviews.setdefault(row.subject, review) != review:
                row = row._replace(subject=fingerprint(row.subject, file_reviews.name_of(review)))
                review = _review(speech, row)
            if review:
                action, restored = file_reviews.as_action(review, reviewer)
                actions.append(action)
                changes += restored
            leader = leaders.setdefault(row.subject, entry)
            if review or row.subject != entry.subject or leader.status is not entry.status:
                stale.add(row.subject)
            rows.append(row._replace(position=position))
            entries.append(replace(entry, position=position, leads=leader is entry))
            found_by.append(indexed)
        tx.speeches.save_packed(rows)
        tx.listing.save(entries)
        tx.listing.index(found_by)
    tx.log.absorb(actions, changes)
    if ids:
        tx.speeches.add_containments(find_containments(tx, set(ids)))
    keys = {prepared[id].entry.source_key for id in ids}
    pairs = tx.speeches.containments()
    return stale | tx.listing.around({pair[1] for pair in pairs if not keys.isdisjoint(pair)})


def _review(speech: Speech, row: PackedSpeech) -> Writes:
    return file_reviews.review_of(speech, row.unpacked()) if file_reviews.has_review(speech) else {}
