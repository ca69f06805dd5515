"""Adding speeches. Nearly all the work comes before the write lock, which reviewers wait for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from curator.records import Speech, fingerprint
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.log import Change, Writes
from curator.store.speeches import PackedSpeech
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Auto, Lineage, Stored, without_review
from curator.workspace.data import file_reviews
from curator.workspace.derived.containment import find_containments, inner_openings
from curator.workspace.derived.entries import doubt_of, entry_of, indexed


@dataclass(frozen=True, slots=True)
class Prepared:
    """A speech that is ready to store, with the entry that it would have on its own."""

    digest: str
    row: PackedSpeech
    entry: Entry
    inner_openings: bytes


def prepare(speech: Speech, digest: str, auto: Auto) -> Prepared:
    auto = file_reviews.as_exported(auto, speech)
    stored = Stored(without_review(speech), speech.group, auto, Lineage(digest))
    state = resolve(stored)
    doubt = doubt_of(stored, state.speech, None, ())
    entry = entry_of(stored, state, speech.source.text_key, True, doubt)
    return Prepared(digest, PackedSpeech.of(stored), entry, inner_openings(speech))


def add_speeches(
    tx: Transaction, speeches: Sequence[Speech], prepared: Mapping[str, Prepared], reviewer: str
) -> set[str]:
    """With the reviews that they bring. Returns the subjects that the caller must refresh.

    Their prepared entries do not hold: they have reviews, join a stored group, or contain others.
    """
    subjects = {prepared[speech.id].row.subject for speech in speeches}
    taken = tx.speeches.subjects_among(subjects)
    reviews: dict[str, Writes] = {subject: {} for subject in taken}
    # The earlier version of an updated speech has left its cells under its subject.
    actions, changes, stale = [], list[Change](), {*taken, *tx.log.cells(subjects)}
    leaders: dict[str, Entry] = {}
    for batch in batches(enumerate(speeches, tx.speeches.next_position())):
        rows, entries = [], []
        for position, speech in batch:
            row, entry = prepared[speech.id].row, prepared[speech.id].entry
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
        tx.speeches.save_packed(rows)
        tx.listing.save(entries)
        tx.listing.index([indexed(s, prepared[s.id].inner_openings) for _, s in batch])
    tx.log.absorb(actions, changes)
    if speeches:
        tx.speeches.add_containments(find_containments(tx, {speech.id for speech in speeches}))
    keys = {prepared[speech.id].entry.source_key for speech in speeches}
    pairs = tx.speeches.containments()
    return stale | tx.listing.around({pair[1] for pair in pairs if not keys.isdisjoint(pair)})


def _review(speech: Speech, row: PackedSpeech) -> Writes:
    return file_reviews.review_of(speech, row.unpacked()) if file_reviews.has_review(speech) else {}
