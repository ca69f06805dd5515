"""Reaching a SQLite file that may be read-only, or be taken away while it is open."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

PATIENCE = 600
"""Seconds to wait for another writer: far longer than the largest import holds the lock."""


class SqliteFile:
    """The file that is at a path when it is first connected to, until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.read_only = False
        self.is_snapshot = False
        """Whether it is read without locks, and so cannot follow what its owner writes."""
        self._address = ""
        self._identity: tuple[int, ...] | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def connect(self) -> sqlite3.Connection:
        address = self._address or self._find_address()
        connection = sqlite3.connect(
            # A file that is deleted at this very moment must not come back empty.
            f"{address}?mode=rw" if self._identity and not self.read_only else address,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        self._identity = self._identity or self._identify()
        return connection

    def is_gone(self) -> bool:
        """Whether it was deleted, moved or replaced. SQLite would go on writing into it."""
        return self._identity is not None and self._identity != self._identify()

    def switch_to_copy(self) -> None:
        """Later connections reach a temporary copy, which they may change."""
        if self._scratch is None:
            with closing(self.connect()) as original:
                copy = self._new_copy()
                with closing(sqlite3.connect(copy)) as target:
                    original.backup(target)
            self._address, self.is_snapshot = _uri(copy), True
            self._identity = self._identify()

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
        self._address, self._identity, self._scratch = "", None, None
        self.read_only = self.is_snapshot = False

    def _find_address(self) -> str:
        file = self.path.resolve()
        address = _uri(file)
        # A deleted database may still be open elsewhere, and a new one must not share its index.
        if (index := Path(f"{file}-shm")).exists() and not file.exists():
            index.unlink(missing_ok=True)
        self.read_only = file.is_file() and not (_may_write(file) and _may_write(file.parent))
        # Even a reader needs the -wal and -shm files, and cannot make them in a read-only folder.
        if self.read_only and not all(Path(f"{file}{end}").exists() for end in ("-wal", "-shm")):
            self.is_snapshot = True
            self._identity = self._identify()
            if logs := [end for end in ("-wal", "-journal") if _size(f"{file}{end}")]:
                copy = self._new_copy()
                for end in ("", *logs):
                    shutil.copyfile(f"{file}{end}", f"{copy}{end}")
                address = _uri(copy)
            else:
                address += "?immutable=1"
        self._address = address
        return address

    def _new_copy(self) -> Path:
        self._scratch = TemporaryDirectory(prefix="curator-")
        return Path(self._scratch.name, "copy.sqlite")

    def _identify(self) -> tuple[int, ...]:
        """Changes when another file takes the path or, for a snapshot, when it is written to."""
        try:
            found = self.path.stat()
        except OSError:
            return ()
        if self.is_snapshot:
            return found.st_ino, found.st_mtime_ns, _size(f"{self.path.resolve()}-wal")
        return found.st_dev, found.st_ino


def _uri(file: Path) -> str:
    # SQLite takes no host in a URI, so that of a Windows share has to be part of the path.
    return "file://" + "//" * file.drive.startswith("\\\\") + file.as_uri().removeprefix("file://")


def _may_write(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _size(name: str) -> int:
    try:
        return Path(name).stat().st_size
    except FileNotFoundError:
        return 0
