"""Copies of a SQLite database, kept in a folder beside it."""

import glob
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time

from curator.records import CuratorError
from curator.store.sqlite_file import SqliteFile

KEPT = 10
"""Automatic backups kept for each occasion."""
MANUAL = "manual"
ROUTINE = "routine"
_REPLACED = "replaced"
_ABANDONED_AFTER = 24 * 60 * 60


def existing(database: Path, occasion: str = "*") -> list[Path]:
    """Oldest first."""
    pattern = f"{glob.escape(database.name)}.{'[0-9]' * 8}T*Z.{occasion}.sqlite"
    return sorted((database.parent / "backups").glob(pattern))


def take(database: Path, occasion: str, destination: Path | None = None) -> Path:
    """Make a backup, and drop the oldest automatic ones of the same occasion."""
    destination = destination or _new_name(database, occasion)
    try:
        _copy_whole(database, destination, verify=occasion == ROUTINE)
    except sqlite3.OperationalError as error:
        raise CuratorError(
            f"{destination}: the backup cannot be written, so nothing was stored. "
            f"Its disk is full or its folder read-only ({error})."
        ) from None
    if occasion not in (MANUAL, _REPLACED):
        for old in existing(database, occasion)[:-KEPT]:
            old.unlink(missing_ok=True)
        for partial in destination.parent.glob(f".{glob.escape(database.name)}.*.partial*"):
            with suppress(FileNotFoundError):  # What a killed process left half written.
                if time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                    partial.unlink()
    return destination


def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in a database's place, and return where what it replaced is kept."""
    if database.exists():
        try:
            kept = take(database, _REPLACED)
        except sqlite3.DatabaseError:
            pass  # SQLite cannot read it, so its files are set aside as they are.
        else:
            _copy(backup, database)  # Through SQLite, which keeps other open connections sound.
            return kept
    # A log that outlived its database would be replayed onto the restored one.
    kept = _new_name(database, _REPLACED)
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{database}{suffix}")).exists():
            file.replace(f"{kept}{suffix}")
    _copy_whole(backup, database)
    return kept if kept.exists() else None


def _new_name(database: Path, occasion: str) -> Path:
    folder = database.parent / "backups"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{database.name}.{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.{occasion}.sqlite"


def _copy_whole(source: Path, target: Path, verify: bool = False) -> None:
    """The target appears only once it is complete."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    try:
        _copy(source, partial)
        if verify:  # Else, hour by hour, damaged copies would push out the sound ones.
            with closing(sqlite3.connect(partial)) as copy:
                if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise CuratorError(f"{source} is damaged. Run `curator check`.")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    with (
        closing(SqliteFile(source)) as file,
        closing(file.connect()) as reader,
        closing(sqlite3.connect(target)) as writer,
    ):
        reader.backup(writer)
