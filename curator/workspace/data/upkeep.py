"""Backups, and checking that a database is sound."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import time

from curator.records import CuratorError, Label, Progress, silent
from curator.store import backups
from curator.store.codec import encode_auto
from curator.store.listing import Entry, Filter
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Stored, digest_of
from curator.workspace.context import Base
from curator.workspace.derived.entries import entry_of, searchable
from curator.workspace.derived.refresh import auto_labels
from curator.workspace.runs.predictions import blob_keys

_BACKUP_EVERY = 60 * 60
"""Seconds between the backups that an open review screen takes."""


class Upkeep(Base):
    def backup(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Copy the database, by default into the backups folder beside it."""
        self._file()
        if path and Path(path).exists():
            raise CuratorError(f"{path} already exists. Choose another name.")
        made = self.database.back_up(backups.MANUAL, Path(path) if path else None)
        assert made
        return made

    def back_up_if_due(self) -> Path | None:
        if self.database.path:
            earlier = backups.existing(self.database.path, backups.ROUTINE)
            if not earlier or time() - earlier[-1].stat().st_mtime > _BACKUP_EVERY:
                return self.database.back_up(backups.ROUTINE)
        return None

    def backups(self) -> list[Path]:
        """Oldest first."""
        return backups.existing(self._file())

    def restore(self, backup: str | os.PathLike[str]) -> Path | None:
        """Replace the database with a backup. Returns where what it replaced is kept."""
        file = self._file()
        with Upkeep(backup, self.reviewer) as source:
            if source._file().resolve() == file.resolve():
                raise CuratorError(f"{backup} is the database itself. Name one of its backups.")
            if source.database.damage():
                raise CuratorError(f"{backup} is damaged itself. Choose an earlier backup.")
            copy = source._file()
        return self.database.restore(copy)

    def check(self, progress: Progress = silent) -> list[str]:
        """What is wrong with the database: nothing, if the list is empty."""
        progress("Checking", 0.0)
        if faults := self.database.damage():
            return faults
        with self.database.reading() as tx:
            faults = tx.log.faults()
            entries = {entry.id: entry for entry in tx.listing.find(Filter())}
            ids = tx.speeches.ids()
            faults += [f"{id} is listed but not stored" for id in entries.keys() - ids]
            led = {entry.subject for entry in entries.values() if entry.leads}
            faults += [f"{e.id} is in no queue" for e in entries.values() if e.subject not in led]
            done = 0
            for batch in batches(ids):
                progress("Checking", done / len(ids))
                texts, done = tx.listing.searched(batch), done + len(batch)
                for stored in tx.speeches.each(batch):
                    found = _faults(stored, entries.get(stored.id), texts.get(stored.id))
                    faults += [f"{stored.id} {fault}" for fault in found]
            if (run := tx.runs.active()) and not tx.runs.blob_keys().issuperset(blob_keys(run)):
                faults.append(f"the weights of run {run.number} are missing")
        return faults

    def _file(self) -> Path:
        if self.database.path is None:
            raise CuratorError(
                "Back up and restore PostgreSQL with pg_dump and pg_restore, or copy it into a "
                "file with `curator merge URL --db FILE`."
            )
        return self.database.path


def _faults(stored: Stored, entry: Entry | None, searched: str | None) -> Iterator[str]:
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
    fresh = auto.inherited or encode_auto(auto) == encode_auto(auto_labels(speech, auto.labeller))
    if not (fresh and auto.is_for(speech)):
        yield "has other auto labels than its labeller gives, which `curator relabel` mends"
    for s in speech.sentences:
        if s.of and not s.disputed and speech.sentences[s.of - 1].label is not Label.POSITIVE:
            yield f"has sentence {s.n} repeat one that is not positive"
