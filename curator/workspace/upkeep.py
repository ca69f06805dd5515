"""Backups, and checking that a database is sound."""

import os
from pathlib import Path
from time import time

from curator.records import CuratorError, Label, Progress, silent
from curator.store import backups
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.workspace.base import Base
from curator.workspace.entries import entry_of
from curator.workspace.forecasting import blob_keys

_BACKUP_EVERY = 60 * 60
"""Seconds between the backups that an open review screen takes."""
_ROUTINE = "routine"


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
            earlier = backups.existing(self.database.path, _ROUTINE)
            if not earlier or time() - earlier[-1].stat().st_mtime > _BACKUP_EVERY:
                return self.database.back_up(_ROUTINE)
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
            for i, stored in enumerate(tx.speeches.each(ids)):
                progress("Checking", i / len(ids))
                entry, state = entries.get(stored.id), resolve(stored)
                speech = state.speech
                if entry is None or not stored.present:
                    if entry or stored.present:
                        faults.append(f"{stored.id} is wrongly listed or unlisted")
                    continue
                if entry != entry_of(stored, state, speech.source.key, entry.leads, entry.doubt):
                    faults.append(f"{stored.id} is listed otherwise than it stands")
                if stored.auto.basis != speech.group:
                    faults.append(f"{stored.id} has auto labels for another text or reference")
                faults += [
                    f"{stored.id}: sentence {s.n} repeats one that is not positive"
                    for s in speech.sentences
                    if s.of
                    and not s.disputed
                    and speech.sentences[s.of - 1].label is not Label.POSITIVE
                ]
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
