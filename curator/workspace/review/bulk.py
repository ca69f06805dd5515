"""Edits to many speeches at once. Each is one undo step, and a backup comes first."""

from collections.abc import Callable, Iterable

from curator.records import Status
from curator.store.cells import Hold
from curator.store.database import Transaction
from curator.store.log import Action, Kind, Writes
from curator.store.stored import Stored, presence
from curator.workspace.context import Context, view_of
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.review.cell_writes import accept_writes, hold_writes
from curator.workspace.review.edit import checked_text, commit, marks_to_accept
from curator.workspace.runs.predictions import score_first


def accept_all(context: Context, ids: Iterable[str] | str) -> int:
    """Accept unread, so the labels still count as auto. Returns how many groups changed."""

    def accept(tx: Transaction, stored: Stored) -> Writes:
        speech = view_of(context, tx, stored).speech
        if speech.status in (Status.REVIEWED, Status.EXCLUDED) or not stored.present:
            return {}
        if any(by == context.reviewer and a.layer and not a.bulk for by, a in stored.acceptances()):
            return {}  # Reopened by an update; its frozen labels were read.
        marks = marks_to_accept(tx, speech)
        return accept_writes(stored, speech, marks, context.reviewer, bulk=True)

    score_first(context, names := _names(ids))
    return _for_all(context, Kind.ACCEPT, names, accept)


def exclude_all(context: Context, ids: Iterable[str] | str, note: str = "") -> int:
    hold = Hold(Status.EXCLUDED, checked_text(note))
    return _for_all(context, Kind.EXCLUDE, ids, lambda _, s: hold_writes(s, hold))


def remove(context: Context, ids: Iterable[str] | str) -> int:
    """Take speeches out of every list, count and export. Their edits are kept."""
    return _for_all(
        context, Kind.REMOVE, ids, lambda _, s: {presence(s.id): False} if s.present else {}
    )


def bring_back(context: Context, ids: Iterable[str] | str) -> int:
    return _for_all(
        context, Kind.RESTORE, ids, lambda _, s: {} if s.present else {presence(s.id): True}
    )


def removed(context: Context) -> list[str]:
    with context.database.reading() as tx:
        listed = set(tx.listing.ids())
        absent = tx.speeches.each(id for id in tx.speeches.ids() if id not in listed)
        # What an undone cut leaves was never removed: its presence is not false but unset.
        return [s.id for s in absent if tx.log.cells([presence(s.id).subject])]


def _for_all(
    context: Context,
    kind: Kind,
    ids: Iterable[str] | str,
    edit: Callable[[Transaction, Stored], Writes],
) -> int:
    """Store what `edit` writes for each speech. Copies that write the same cells count once."""
    names = _names(ids)
    if len(names) > 1:
        context.database.back_up("before-bulk")

    @labelling_first
    def store() -> int:
        with context.database.writing() as tx:
            found, writes, count = tx.speeches.get(names), Writes(), 0
            for name in names:
                own = edit(tx, found.get(name) or tx.speeches.one(name))
                count += not own.keys() <= writes.keys()
                writes |= own
            commit(context, tx, Action(context.reviewer, kind, detail=str(count)), writes)
        return count

    return store()


def _names(ids: Iterable[str] | str) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)
