"""Checking that a database is sound, by working out again all that is derived."""

from collections.abc import Iterator

from curator.labelling import LABELLERS
from curator.records import CuratorError, Label, Progress, silent
from curator.store.codec import encode_auto
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Stored, digest_of
from curator.workspace.context import Context
from curator.workspace.derived.auto_labels import auto_labels
from curator.workspace.derived.entries import entry_of, searchable
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.runs.predictions import blob_keys


def check(context: Context, progress: Progress = silent) -> list[str]:
    """What is wrong with the database: nothing, if the list is empty."""
    progress("Checking", 0.0)
    if faults := context.database.damage():
        return faults
    with context.database.reading() as tx:
        try:
            faults = tx.log.faults()
        except CuratorError as unreadable:
            return [str(unreadable)]
        entries = {entry.id: entry for entry in tx.listing.find()}
        ids = tx.speeches.ids()
        faults += [f"{id} is listed but not stored" for id in entries.keys() - ids]
        led = {entry.subject for entry in entries.values() if entry.leads}
        faults += [f"{e.id} is in no queue" for e in entries.values() if e.subject not in led]
        done = 0
        for batch in batches(ids):
            progress("Checking", done / len(ids))
            texts, done = tx.listing.searched(batch), done + len(batch)
            for stored in tx.speeches.each(batch):
                found = _faults(tx, stored, entries.get(stored.id), texts.get(stored.id))
                faults += [f"{stored.id} {fault}" for fault in found]
        if (run := tx.runs.active()) and not tx.runs.blob_keys().issuperset(blob_keys(run)):
            faults.append(f"the weights of run {run.number} are missing")
    return faults


def _faults(
    tx: Transaction, stored: Stored, entry: Entry | None, searched: str | None
) -> Iterator[str]:
    if digest_of(stored.imported) != stored.lineage.digest:
        yield "is not as it was imported"
    if entry is None or not stored.present:
        if entry or stored.present:
            yield "is wrongly listed or unlisted"
        return
    try:
        state = resolve(stored)
    except (ValueError, LookupError, TypeError):
        yield "has labels that cannot be read"
        return
    speech = state.speech
    if entry != entry_of(stored, state, speech.source.text_key, entry.leads, entry.doubt):
        yield "is listed otherwise than it stands"
    if searched != searchable(speech):
        yield "is searched by another text than it has"
    auto = stored.auto
    checkable = not auto.inherited and auto.labeller in LABELLERS
    fresh = auto_labels(speech, labeller_in(tx, auto.labeller)) if checkable else auto
    if encode_auto(auto) != encode_auto(fresh) or not auto.is_for(speech):
        yield "has other auto labels than its labeller gives, which `curator relabel` mends"
    for s in speech.sentences:
        if s.of and not s.disputed and speech.sentences[s.of - 1].label is not Label.POSITIVE:
            yield f"has sentence {s.n} repeat one that is not positive"
