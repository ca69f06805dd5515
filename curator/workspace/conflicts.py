"""Telling what gave way in a merge. Nothing is deleted: what gave way stays in the log."""

from collections.abc import Iterable, Iterator, Set

from curator.store.database import Transaction
from curator.store.log import Address, Change, winner
from curator.store.parts import is_placed
from curator.store.state import resolve
from curator.store.stored import Stored, presence


def clashes(tx: Transaction, subjects: Iterable[str]) -> Iterator[str]:
    """Edits to one thing that were made without knowledge of each other."""
    for clash in list(tx.log.clashes(subjects)):
        address, changes = clash.kept.address, (clash.kept, *clash.lost)
        speeches = (stored for group in tx.speeches.groups([address.subject]) for stored in group)
        concerned = [stored for stored in speeches if stored.concerns(address)]
        kind = address.key.split()[0]
        if not concerned or kind == "beneath":
            continue  # On a version that has been replaced, or no reviewer's choice.
        stored = max(concerned, key=lambda each: each.present)
        who = {a.id: a.reviewer for a in tx.log.named(c.action_id for c in changes)}
        place = "" if kind == "accepted" else _place(stored, address)
        kept, *lost = (f"{_value(kind, c)} by {who[c.action_id]}" for c in changes)
        yield f"{stored.id}{place}: edited in both copies; {kept} stands over {' and '.join(lost)}."


def stranded(tx: Transaction, only_mine: Set[str], only_theirs: Set[str]) -> Iterator[str]:
    """Work done in one copy on a speech that the other took away. Takes each side's own actions."""
    for group in tx.speeches.groups(tx.log.subjects_of(only_mine | only_theirs)):
        if any(stored.present for stored in group):
            continue
        gone = group[0]
        removal = winner(tx.log.changes([presence(gone.id).subject]))
        unaware = only_mine | only_theirs  # Without a removal, the cut that made it was undone.
        if removal:
            sides = ((only_mine, only_theirs), (only_theirs, only_mine))
            unaware = next((other for one, other in sides if removal.action_id in one), set())
        speeches = [each for others in tx.speeches.groups(gone.subjects) for each in others]
        hidden = {
            change.action_id
            for change in tx.log.changes(gone.subjects)
            if not change.undone
            and gone.concerns(change.address)
            and not any(each.present and each.concerns(change.address) for each in speeches)
        }
        for name in sorted({a.reviewer for a in tx.log.named(hidden & unaware)}):
            yield f"{gone.id}: {name} edited it while it was being removed or joined."


def _place(stored: Stored, address: Address) -> str:
    offsets = [int(key.split()[1]) for key, _ in stored.seen(address) if is_placed(key)]
    sentences = resolve(stored).speech.sentences if offsets else ()
    return next((f", sentence {s.n}" for s in sentences if offsets[0] < s.end), "")


def _value(kind: str, change: Change) -> str:
    value = change.value
    if kind in ("mark", "ruling") and value:
        return f"the label {value[0]}"
    if kind == "references" and value:
        return f"the reference “{' / '.join(value['references'])}”"
    if kind == "limit" and value:
        return f"the limit {value}"
    if kind == "hold" and value:
        return f"the status {value[0] or 'included'}"
    if kind == "present":
        return "keeping it" if value else "removing it"
    return {"accepted": "the acceptance", "source": "the cut or join"}.get(kind, "the change")
