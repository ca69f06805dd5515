"""Telling what gave way in a merge. Nothing is deleted: what gave way stays in the log."""

from collections.abc import Iterable, Iterator, Mapping, Set

from curator.store.cells import (
    ACCEPTED,
    BENEATH,
    EXTENT,
    LIMIT,
    PRESENT,
    SHAPE,
    TYPED,
    TYPED_ROW,
    Approval,
    Hold,
    References,
    Replies,
    SpanLabel,
)
from curator.store.database import Transaction
from curator.store.log import Address, Change
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.workspace.review.shapes import shown, strays


def clashes(tx: Transaction, subjects: Iterable[str]) -> Iterator[str]:
    """Edits to one thing that were made without knowledge of each other."""
    for clash in list(tx.log.clashes(subjects)):
        address, changes = clash.kept.address, (clash.kept, *clash.lost)
        speeches = tx.speeches.concerned([address.subject])
        concerned = [stored for stored in speeches if stored.concerns(address)]
        field = address.key.field
        if not concerned or field in (BENEATH, TYPED, TYPED_ROW, SHAPE):
            continue  # On a version that has been replaced, or no reviewer's choice.
        stored = max(concerned, key=lambda each: each.present)
        who = {a.id: a.reviewer for a in tx.log.named(c.action_id for c in changes)}
        place = "" if field is ACCEPTED else _place(stored, address)
        kept, *lost = (f"{_value(c)} by {who[c.action_id]}" for c in changes)
        yield f"{stored.id}{place}: edited in both copies; {kept} stands over {' and '.join(lost)}."


def untangle(tx: Transaction) -> tuple[set[str], list[str]]:
    """Undo the cuts and joins that contradict others. Returns their subjects, and what to tell."""
    edits = sorted(tx.log.named(strays(tx)), key=lambda edit: edit.id)
    return {subject for edit in edits for subject in tx.log.retract(edit)}, [
        f"{edit.speech_id}: the copies cut or joined it differently, so the "
        f"{edit.kind.partition('-')[0]} by {edit.reviewer} is undone. Its labels stay."
        for edit in edits
    ]


def own_work(tx: Transaction, action_ids: Set[str]) -> dict[str, str]:
    """Those of the actions that a copy shows, each with a speech that it bears on."""
    found = shown(tx, tx.log.subjects_of(action_ids))
    return {id: speech_id for id, speech_id in found.items() if id in action_ids}


def stranded(tx: Transaction, work: Mapping[str, str]) -> list[str]:
    """A line for each speech and reviewer whose `own_work` the merge has hidden."""
    hidden = tx.log.named(work.keys() - own_work(tx, work.keys()).keys())
    return [
        f"{id}: an edit by {name} is hidden, since it was removed, cut or joined in the other "
        "copy. Taking that back shows the edit again."
        for id, name in sorted({(work[a.id], a.reviewer) for a in hidden if not a.undone})
    ]


def _place(stored: Stored, address: Address) -> str:
    offsets = [key.start for key, _ in stored.seen(address) if key.on_text]
    sentences = resolve(stored).speech.sentences if offsets else ()
    return next((f", sentence {s.n}" for s in sentences if offsets[0] < s.end), "")


def _value(change: Change) -> str:
    field = change.address.key.field
    match change.value:
        case SpanLabel(label=label):
            return f"the label {label}"
        case References(texts):
            return f"the reference “{' / '.join(texts)}”"
        case Approval(text):
            return f"the summary “{text}”"
        case Replies(ids):
            return f"the link to {', '.join(ids) or 'nothing'}"
        case str(topic):
            return f"the topic “{topic}”"
        case Hold(status):
            return f"the status {status or 'included'}"
        case limit if limit and field is LIMIT:
            return f"the limit {limit}"
    if field is PRESENT:
        return "keeping it" if change.value else "removing it"
    return {ACCEPTED: "the acceptance", EXTENT: "the cut or join"}.get(field, "the change")
