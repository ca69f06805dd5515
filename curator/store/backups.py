"""Copies of a SQLite database, kept in a folder beside it."""

import glob
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

KEPT = 10
"""Automatic backups kept for each occasion."""
MANUAL = "manual"
_REPLACED = "replaced"


def existing(database: Path, occasion: str = "*") -> list[Path]:
    """Oldest first."""
    pattern = f"{glob.escape(database.name)}.{'[0-9]' * 8}T*Z.{occasion}.sqlite"
    return sorted((database.parent / "backups").glob(pattern))


def take(database: Path, occasion: str, destination: Path | None = None) -> Path:
    destination = destination or _new_name(database, occasion)
    partial = destination.with_name(f".{destination.name}.partial")
    try:
        _copy(database, partial)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
    if occasion not in (MANUAL, _REPLACED):
        for old in existing(database, occasion)[:-KEPT]:
            old.unlink(missing_ok=True)
    return destination


def restore(database: Path, backup: Path) -> Path | None:
    """Copying through SQLite, not over the file, keeps other open connections sound."""
    kept = None
    if database.exists():
        try:
            kept = take(database, _REPLACED)
            _copy(backup, database)
            return kept
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
        # SQLite cannot read it, so its files are set aside as they are.
        kept = _new_name(database, _REPLACED)
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{database}{suffix}")).exists():
                file.replace(f"{kept}{suffix}")
    database.parent.mkdir(parents=True, exist_ok=True)
    take(backup, _REPLACED, database)
    return kept


def _new_name(database: Path, occasion: str) -> Path:
    folder = database.parent / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{database.name}.{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.{occasion}.sqlite"


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
