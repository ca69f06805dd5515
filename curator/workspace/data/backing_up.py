"""Taking backups, and going back to one."""

import os
from contextlib import closing
from pathlib import Path
from time import time

from curator.records import CuratorError
from curator.store import backups
from curator.store.database import Database
from curator.workspace.context import Context
from curator.workspace.derived.refresh import rebuild

_BACKUP_EVERY = 60 * 60
"""Seconds between the backups that an open review screen takes."""


def backup(context: Context, path: str | os.PathLike[str] | None = None) -> Path:
    """Copy the database, by default into the backups folder beside it."""
    _file(context.database)
    if path and Path(path).exists():
        raise CuratorError(f"{path} already exists. Choose another name.")
    made = context.database.back_up(backups.MANUAL, Path(path) if path else None)
    assert made
    return made


def back_up_if_due(context: Context) -> Path | None:
    if context.database.path:
        earlier = backups.existing(context.database.path, backups.ROUTINE)
        if not earlier or time() - earlier[-1].stat().st_mtime > _BACKUP_EVERY:
            return context.database.back_up(backups.ROUTINE)
    return None


def existing(context: Context) -> list[Path]:
    """Oldest first."""
    return backups.existing(_file(context.database))


def restore(context: Context, backup: str | os.PathLike[str]) -> Path | None:
    """Replace the database with a backup. Returns where what it replaced is kept."""
    file = _file(context.database)
    with closing(Database(backup, rebuild)) as source:
        if _file(source).resolve() == file.resolve():
            raise CuratorError(f"{backup} is the database itself. Name one of its backups.")
        if source.damage():
            raise CuratorError(f"{backup} is damaged itself. Choose an earlier backup.")
    return context.database.restore(_file(source))


def _file(database: Database) -> Path:
    if database.path is None:
        raise CuratorError(
            "Back up and restore PostgreSQL with pg_dump and pg_restore, or copy it into a "
            "file with `curator merge URL --db FILE`."
        )
    return database.path
