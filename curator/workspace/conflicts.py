"""Telling what gave way in a merge. Nothing is deleted: what gave way stays in the log."""

from collections.abc import Iterable, Iterator, Set

from curator.store.database import Transaction
from curator.store.log import Change, winner
from curator.store.state import resolve
from curator.store.stored import Stored, presence


def clashes(tx: Transaction, subjects: Iterable[str]) -> Iterator[str]:
    """Edits to one thing that were made without knowledge of each other."""
    for clash in list(tx.log.clashes(subjects)):
        address, changes = clash.kept.address, (clash.kept, *clash.lost)
        concerned = (
            stored
            for group in tx.speeches.groups([address.subject])
            for stored in group
            if address.subject in (stored.subject, presence(stored.id).subject)
        )
        if (stored := next(concerned, None)) is None:
            continue  # On a version that has been replaced.
        who = {a.id: a.reviewer for a in tx.log.named(c.action_id for c in changes)}
        kind, *offsets = address.key.split()
        sentences = resolve(stored).speech.sentences if offsets else ()
        place = next((f", sentence {s.n}" for s in sentences if int(offsets[0]) < s.end), "")
        kept, *lost = (f"{_value(kind, c)} by {who[c.action_id]}" for c in changes)
        yield f"{stored.id}{place}: edited in both copies; {kept} stands over {' and '.join(lost)}."


def stranded(tx: Transaction, only_mine: Set[str], only_theirs: Set[str]) -> Iterator[str]:
    """Work done in one copy on text that the other took away. Takes each side's own actions."""
    for group in tx.speeches.groups(tx.log.subjects_of(only_mine | only_theirs)):
        yield from _cut_off(group[0])
        if any(stored.present for stored in group):
            continue
        removal = winner(tx.log.changes([presence(group[0].id).subject]))
        for one, other in ((only_mine, only_theirs), (only_theirs, only_mine)):
            if removal and removal.action_id in one:
                edits = {c.action_id for c in tx.log.changes([group[0].subject]) if not c.undone}
                for name in sorted({a.reviewer for a in tx.log.named(edits & other)}):
                    yield f"{group[0].id}: {name} edited it while it was being removed or joined."


def _cut_off(stored: Stored) -> Iterator[str]:
    if source := stored.shared("source"):
        size = source["end"] + len(source["tail"])
        for owner, layer in stored.layers("mark").items():
            if beyond := sum(part.start >= size for part in layer):
                yield f"{stored.id}: {beyond} labels by {owner} lie on text that was cut off."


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
