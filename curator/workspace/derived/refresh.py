"""Bringing what is derived from a speech up to date, in the transaction that changed it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from curator.records import Speech, Status
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.log import Address
from curator.store.state import State, resolve
from curator.store.statements import batches
from curator.store.stored import Stored
from curator.workspace.derived.auto_labels import (
    UnlabelledError,
    auto_labels,
    is_current,
    ready_labels,
)
from curator.workspace.derived.containment import find_containments, opening
from curator.workspace.derived.dissent import dissents
from curator.workspace.derived.entries import doubt_of, entry_of, indexed, outline_of
from curator.workspace.derived.labellers import Labeller, labeller_in


def refresh(
    tx: Transaction,
    subjects: Iterable[str],
    state_of: Callable[[Stored], State] = resolve,
    *,
    rewritten: bool = False,
    cells: Collection[Address] = (),
) -> None:
    """Relabel and relist the groups that changed.

    `rewritten` says that their records changed too. Naming the `cells` spares the other parts of
    a cut speech.
    """
    moved, came, unlabelled = set[str](), list[str](), list[tuple[Labeller, Speech]]()
    for batch in batches(sorted(subjects)):
        speeches = [
            stored
            for group in tx.speeches.groups(batch)
            if not (cells and group[0].reshaped)
            or any(each.concerns(address) for each in group for address in cells)
            for stored in group
        ]
        try:
            sources, ids = _refresh(tx, speeches, state_of, rewritten)
        except UnlabelledError as lack:
            unlabelled += lack.wanted  # Those of all batches, so that one more attempt will do.
        else:
            moved |= sources
            came += ids
    if unlabelled:
        raise UnlabelledError(unlabelled)
    if came:
        pairs = find_containments(tx, set(came))
        tx.speeches.add_containments(pairs)
        moved.update(inner for _, inner in pairs)
    # A source that came or went changes what the speeches around it contain.
    for batch in batches(tx.listing.around(moved)):
        _refresh(tx, tx.speeches.concerned(batch), resolve, rewritten=True)


def rebuild(tx: Transaction) -> None:
    """After an upgrade. Auto labels that today's labeller would not give stay until `relabel`."""
    subjects = set()
    for batch in batches(tx.speeches.each()):
        renewed = []
        for stored in batch:
            speech, old = resolve(stored).speech, stored.auto
            new = auto_labels(speech, labeller_in(tx, old.labeller))
            if old.is_for(speech) and old.labelling and new.labelling:
                new = new.with_marks(old.labelling.marks)
            renewed.append(replace(stored, auto=new))
            subjects.add(stored.subject)
        tx.speeches.save_derived(renewed)
    refresh(tx, subjects, rewritten=True)


@dataclass(slots=True)
class _Member:
    stored: Stored
    state: State
    source_key: str
    kept: Entry | None
    """Its entry so far, unless its text, outline, references, limit or record are new."""


def _refresh(
    tx: Transaction,
    speeches: list[Stored],
    state_of: Callable[[Stored], State],
    rewritten: bool,
) -> tuple[set[str], list[str]]:
    """Returns the sources that came or went, and the speeches with which they came."""
    before = tx.listing.get(stored.id for stored in speeches)
    tx.listing.drop(stored.id for stored in speeches if not stored.present and stored.id in before)
    members = []
    for stored in (stored for stored in speeches if stored.present):
        state = state_of(stored)
        same = not rewritten and stored.auto.is_for(state.speech)
        kept = before.get(stored.id) if same else None
        kept = kept if kept and kept.outline == outline_of(stored, state.speech) else None
        source_key = kept.source_key if kept else state.speech.source.text_key
        members.append(_Member(stored, state, source_key, kept))
    were = {(entry.id, entry.source_key) for entry in before.values()}
    are = {(member.stored.id, member.source_key) for member in members}
    came = [
        m
        for m in members
        if (m.stored.id, m.source_key) not in were
        or (opening(m.state.speech) and not before[m.stored.id].opening)  # No longer excluded.
    ]
    _derive(tx, [member for member in members if not member.kept], state_of)
    _relist(tx, members)
    tx.speeches.add_borrowings(stored for stored in speeches if stored.reshaped)
    gone = {key for _, key in were - are}
    return gone | {m.source_key for m in came}, [m.stored.id for m in came]


def _derive(tx: Transaction, members: list[_Member], state_of: Callable[[Stored], State]) -> None:
    """Renew the auto labels and the lists of contained speeches that are out of date."""
    inside, changed = tx.listing.inside(member.source_key for member in members), []
    lacking = []
    labellers = {name: labeller_in(tx, name) for name in {m.stored.auto.labeller for m in members}}
    for member in members:
        stored, speech, old = member.stored, member.state.speech, member.stored.auto
        labeller = labellers[old.labeller]
        auto = old if is_current(old, speech, labeller) else ready_labels(speech, labeller)
        if auto is None:
            lacking.append((labeller, speech))
            continue
        contains = inside.get(member.source_key, ())
        if auto is not stored.auto or contains != stored.contains:
            member.stored = replace(stored, auto=auto, contains=contains)
            member.state = state_of(member.stored)
            changed.append(member.stored)
    if lacking:
        raise UnlabelledError(lacking)
    tx.speeches.save_derived(changed)


def _relist(tx: Transaction, members: list[_Member]) -> None:
    # A label edit leaves the doubt alone, so that the queue does not shift under the reviewer.
    doubts = {m.stored.id: m.kept.doubt for m in members if m.kept}
    doubted = [m.state.speech for m in members if m.stored.id not in doubts]
    predictions, against = tx.runs.predictions(doubted), dissents(tx, doubted)
    entries, led = [], set()
    for m in sorted(members, key=lambda m: m.state.speech.status is Status.EXCLUDED):
        stored, speech = m.stored, m.state.speech
        doubt = doubts.get(stored.id) or doubt_of(
            stored, speech, predictions.get(stored.id), against.get(stored.id, ())
        )
        entries.append(entry_of(stored, m.state, m.source_key, stored.group not in led, doubt))
        led.add(stored.group)
    tx.listing.save(entries)
    tx.listing.index([indexed(member.state.speech) for member in members if not member.kept])
