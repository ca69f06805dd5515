"""Opening a database, and transactions on it."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from time import monotonic, sleep

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from curator.records import CuratorError
from curator.store import backups, schema
from curator.store.listing import Listing
from curator.store.log import Log
from curator.store.runs import Runs
from curator.store.settings import Settings
from curator.store.speeches import Speeches
from curator.store.sqlite_file import PATIENCE, SqliteFile
from curator.store.systems import Systems

DEFAULT_PATH = Path("db", "curator.sqlite")

# Writers take turns on both engines, and a reader sees one moment throughout.
_BEGIN = {
    ("sqlite", False): "BEGIN",
    ("sqlite", True): "BEGIN IMMEDIATE",
    ("postgresql", False): "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
    ("postgresql", True): "SELECT pg_advisory_xact_lock(hashtext('curator'))",
}
_FAULTS = {
    "NOTADB": "this is not a Curator database. Check the path.",
    "CORRUPT": "the database is damaged. Bring back a backup with `curator restore`.",
    "READONLY": "the database is read-only, so nothing was stored. Make it, the files "
    "beside it and their folder writable, or work on a copy.",
    "FULL": "the disk is full, so nothing was stored. Free some space and try again.",
    "IOERR": "the disk is full or failing, so nothing was stored. Free some space and try again.",
    "CANTOPEN": "the database cannot be opened. Check that it is a file, and that it and its "
    "folder are not read-only.",
    "BUSY": "another program has held the database for ten minutes. Close it and try again.",
    # PostgreSQL's SQLSTATEs.
    "25006": "the database is read-only, so nothing was stored. Connect to its primary server.",
    "42501": "this user may not do that, so nothing was stored. Ask the database's owner.",
    "53100": "the server's disk is full, so nothing was stored. Free some space and try again.",
}
_MEANT_FOR_A_SERVER = re.compile(r"://|^postgres[\w+]*:|password=", re.IGNORECASE)


class NoDatabaseError(CuratorError):
    """Nothing has been imported at this location."""


class Transaction:
    def __init__(self, database: "Database", connection: Connection) -> None:
        self.database, self.connection = database, connection
        self.speeches = Speeches(connection)
        self.listing = Listing(connection)
        self.log = Log(connection)
        self.runs = Runs(connection)
        self.systems = Systems(connection)
        self.settings = Settings(connection)


class Database:
    """A SQLite file or a PostgreSQL database. Nothing is touched before the first transaction."""

    def __init__(
        self, location: str | os.PathLike[str] | None, rebuild: Callable[[Transaction], None]
    ) -> None:
        """`rebuild` works out what is derived from the speeches, as the last step of an upgrade."""
        self._rebuild = rebuild
        self.location = str(location or os.environ.get("CURATOR_DB") or DEFAULT_PATH)
        self._url = _url(self.location)
        self.path = None if self._url else Path(self.location.removeprefix("sqlite:///"))
        self.name = str(self._url.set(query={}) if self._url else self.path)
        """The location without its password."""
        if self.path:
            self.path = self.path.expanduser().absolute()
            self.location = str(self.path)
        self._file = SqliteFile(self.path) if self.path else None
        self._engine = self._new_engine()
        self._ready = self._has_written = False

    @property
    def read_only(self) -> bool:
        """Whether the open file, or its folder, cannot be written."""
        return self._file is not None and self._file.read_only

    def open(self) -> None:
        """Make sure that this is a Curator database with today's schema."""
        if not self._ready and self._is_older():
            self._migrate()
        self._ready = True

    def exists(self) -> bool:
        try:
            self.open()
        except NoDatabaseError:
            return False
        return True

    def close(self) -> None:
        if self._file and self._file.is_gone():
            self._empty_log()
        self._engine.dispose()
        if self._file:
            self._file.close()
        self._ready = self._has_written = False

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        self.open()
        with self._faults(), self._begin(write=False) as connection:
            yield Transaction(self, connection)

    @contextmanager
    def visiting(self) -> Iterator[Transaction]:
        """Reading a colleague's copy or a backup, which stays as it is even if it is older."""
        older = self._is_older()
        if older and self.read_only:
            self._migrate()
            older = False
        with self._faults(), self._begin(write=older) as connection:
            if older:
                self._upgrade(connection)
            yield Transaction(self, connection)
            connection.rollback()

    @contextmanager
    def writing(self, announce: bool = True) -> Iterator[Transaction]:
        """All or nothing, and on disk when the block ends. Screens notice what is announced."""
        self.open()
        self._require_writable()
        with self._faults(), self._begin(write=True) as connection:
            transaction = Transaction(self, connection)
            yield transaction
            if announce:
                transaction.settings.announce()

    def prepare(self, occasion: str) -> None:
        """Before `filling`: take a backup, or else make room for a new database."""
        if self.exists():
            self._require_writable()
            self.back_up(occasion)
        elif self.path:
            with self._faults():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._use_write_ahead_log()

    @contextmanager
    def filling(self) -> Iterator[Transaction]:
        """Writing that brings data in. It makes the tables too, so a failure leaves none."""
        with self._faults(), self._begin(write=True) as connection:
            if self._revision(connection) is None:  # Another process may have come first.
                schema.metadata.create_all(connection, checkfirst=False)
                connection.execute(schema.version.insert(), {"version_num": schema.REVISIONS[-1]})
            transaction = Transaction(self, connection)
            yield transaction
            transaction.settings.announce()

    def back_up(self, occasion: str, destination: Path | None = None) -> Path | None:
        """Copy a SQLite database. A server's backups are left to `pg_dump`."""
        self.open()
        self._require_same_file()
        with self._faults():
            return backups.take(self.path, occasion, destination) if self.path else None

    def restore(self, backup: Path) -> Path | None:
        """Replace a SQLite database with a backup; returns where the replaced one is kept."""
        assert self.path
        self.close()
        with self._faults():
            return backups.restore(self.path, backup)

    def damage(self) -> list[str]:
        """What the engine finds wrong with its own file."""
        if not self.path:
            return []
        with self.visiting() as transaction:
            found = transaction.connection.exec_driver_sql("PRAGMA integrity_check").scalars()
            return [line for line in found if line != "ok"]

    def _new_engine(self) -> Engine:
        if self._url is None:
            return create_engine("sqlite://", creator=self._connect_sqlite, poolclass=QueuePool)
        try:
            url = self._url.set(drivername="postgresql+psycopg")
            return create_engine(
                url,
                isolation_level="READ COMMITTED",  # A writer must see what it has waited for.
                pool_pre_ping=True,
                connect_args={
                    "connect_timeout": 10,
                    "client_encoding": "utf8",
                    # A pooler such as pgbouncer may give each transaction another session.
                    "prepare_threshold": None,
                },
            )
        except ImportError:
            raise CuratorError(
                'PostgreSQL needs an extra. In Curator\'s folder, run: pip install ".[postgres]"'
            ) from None

    def _connect_sqlite(self) -> sqlite3.Connection:
        assert self._file
        if self._file.is_gone():  # Connecting would create another, or open the wrong one.
            raise sqlite3.OperationalError("the file is gone")
        connection = self._file.connect()
        try:
            connection.execute("PRAGMA synchronous=FULL")
            connection.execute("PRAGMA fullfsync=ON")  # Plain fsync is not durable on macOS.
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def _begin(self, write: bool) -> Iterator[Connection]:
        self._require_same_file()
        with self._engine.begin() as connection:
            connection.exec_driver_sql(_BEGIN[self._engine.name, write])
            yield connection
        self._has_written |= write
        if write or self.read_only:  # It may have gone meanwhile, as during a long import.
            self._require_same_file()

    def _require_writable(self) -> None:
        if self.read_only:
            raise CuratorError(f"{self.name}: {_FAULTS['READONLY']}")

    def _require_same_file(self) -> None:
        if not (self._file and self._file.is_gone()):
            return
        if self._file.is_snapshot:
            raise CuratorError(f"{self.name}: the database changed while it was read. Start again.")
        self._empty_log()
        raise CuratorError(
            f"{self.name}: the database was deleted, moved or replaced while it was open, so "
            "nothing was stored. Put it back, or start again with the right --db or after "
            "`curator restore`."
        )

    def _empty_log(self) -> None:
        """Send the edits in the -wal file after a database that has gone.

        Left behind, they would be missing from it, and be replayed onto a file that takes its
        place. A -wal file that may by now be that other file's is left alone.
        """
        assert self.path
        if self._has_written or not self.path.exists():
            self._has_written = False
            with suppress(DBAPIError), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout=1000")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.exec_driver_sql(f"PRAGMA busy_timeout={PATIENCE * 1000}")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            code = getattr(cause, "sqlite_errorname", "_").split("_")[1]
            message = _FAULTS.get(getattr(cause, "sqlstate", code)) or " ".join(str(cause).split())
            raise CuratorError(f"{self.name}: {message}") from None
        except JSONDecodeError:
            raise CuratorError(f"{self.name}: {_FAULTS['CORRUPT']}") from None
        except UnicodeEncodeError:
            raise CuratorError("The text holds half of a character. Type it again.") from None
        except OSError as error:
            if error.filename is None:
                raise
            raise CuratorError(f"{error.filename}: {error.strerror}.") from None

    def _is_older(self) -> bool:
        revision = None
        with self._faults():
            if not self.path or self.path.exists():
                with self._begin(write=False) as connection:
                    revision = self._revision(connection)
        if revision is None:
            raise NoDatabaseError(
                f"{self.name}: there is no database here. Start one with "
                "`curator import FILE`, or try `curator demo`."
            )
        return revision != schema.REVISIONS[-1]

    def _revision(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if schema.version.name not in tables:
            raise CuratorError(f"{self.name}: {_FAULTS['NOTADB']}")
        if (revision := connection.scalar(schema.version.select())) is None:
            raise CuratorError(f"{self.name}: {_FAULTS['CORRUPT']}")
        if revision not in schema.REVISIONS:
            raise CuratorError(
                f"{self.name}: a newer Curator wrote this database (format {revision}). "
                "Upgrade Curator to open it."
            )
        return str(revision)

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait for the lock that this needs, so two first imports could clash."""
        deadline = monotonic() + PATIENCE
        while True:
            try:
                with self._engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                return
            except DBAPIError as error:
                if "locked" not in str(error.orig) or monotonic() > deadline:
                    raise
                sleep(0.01)

    def _migrate(self) -> None:
        with self._faults():
            if self._file and self.read_only:
                self._file.switch_to_copy()
                self._engine.dispose()
            elif self.path:
                backups.take(self.path, "before-upgrade")
            with self._begin(write=True) as connection:
                self._upgrade(connection)

    def _upgrade(self, connection: Connection) -> None:
        from curator.store.migrations import upgrade

        if self._revision(connection) != schema.REVISIONS[-1]:  # Another process may have.
            upgrade(connection)
            self._rebuild(Transaction(self, connection))


def _url(location: str) -> URL | None:
    # A mistyped URL must not pass for a path, which messages would show with its password.
    if location.startswith("sqlite:///") or not _MEANT_FOR_A_SERVER.search(location):
        return None
    try:
        url = make_url(location)
        # An unescaped @ would put the end of the password into the host's name, and so on show.
        if url.get_backend_name() in ("postgresql", "postgres") and location.count("@") < 2:
            return url
    except (ArgumentError, ValueError):
        pass
    raise CuratorError(
        "The database must be a file's path or postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with %40 for an @ in the password."
    )
