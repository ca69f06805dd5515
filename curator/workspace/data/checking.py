"""Checking that a database is sound, by working out again all that is derived."""

from collections.abc import Iterator, Mapping, Sequence

from curator.labelling import LABELLERS
from curator.records import CuratorError, Label, Progress, Speech, silent
from curator.store.codec import encode_auto
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Auto, digest_of
from curator.workspace.context import Context
from curator.workspace.derived.auto_labels import each_auto_labels
from curator.workspace.derived.entries import entry_of, indexed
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
        ids = tx.speeches.ids()
        faults += [f"{id} is listed but not stored" for id in set(tx.listing.ids()) - set(ids)]
        led, followers, done = set[str](), dict[str, str](), 0
        for batch in batches(ids):
            progress("Checking", done / len(ids))
            entries, done = tx.listing.get(batch), done + len(batch)
            faults += _faults(tx, batch, entries)
            led.update(entry.subject for entry in entries.values() if entry.leads)
            followers |= {entry.id: entry.subject for entry in entries.values() if not entry.leads}
        faults += [f"{id} is in no queue" for id, group in followers.items() if group not in led]
        if (run := tx.runs.active()) and not tx.runs.blob_keys().issuperset(blob_keys(run)):
            faults.append(f"the weights of run {run.number} are missing")
    return faults


def _faults(tx: Transaction, ids: Sequence[str], entries: Mapping[str, Entry]) -> Iterator[str]:
    found_by, readable = tx.listing.indexed(ids), list[tuple[Auto, Speech]]()
    for stored in tx.speeches.each(ids):
        id, entry = stored.id, entries.get(stored.id)
        if digest_of(stored.imported) != stored.lineage.digest:
            yield f"{id} is not as it was imported"
        if entry is None or not stored.present:
            if entry or stored.present:
                yield f"{id} is wrongly listed or unlisted"
            continue
        try:
            state = resolve(stored)
        except (ValueError, LookupError, TypeError):
            yield f"{id} has labels that cannot be read"
            continue
        speech = state.speech
        readable.append((stored.auto, speech))
        if entry != entry_of(stored, state, speech.source.text_key, entry.leads, entry.doubt):
            yield f"{id} is listed otherwise than it stands"
        if found_by.get(id) != indexed(speech):
            yield f"{id} is searched by another text than it has"
        for s in speech.sentences:
            if s.of and not s.disputed and speech.sentences[s.of - 1].label is not Label.POSITIVE:
                yield f"{id} has sentence {s.n} repeat one that is not positive"
    for id in _mislabelled(tx, readable):
        yield f"{id} has other auto labels than its labeller gives, which `curator relabel` mends"


def _mislabelled(tx: Transaction, labelled: Sequence[tuple[Auto, Speech]]) -> Iterator[str]:
    """Labels that were inherited, or whose labeller is not installed, cannot be made again."""
    fresh: dict[str, Auto] = {}
    for name in {auto.labeller for auto, _ in labelled if auto.labeller in LABELLERS}:
        own = [speech for auto, speech in labelled if auto.labeller == name and not auto.inherited]
        autos = each_auto_labels(own, labeller_in(tx, name))
        fresh.update(zip((speech.id for speech in own), autos, strict=True))
    for auto, speech in labelled:
        if encode_auto(auto) != encode_auto(fresh.get(speech.id, auto)) or not auto.is_for(speech):
            yield speech.id
