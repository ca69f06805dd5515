"""Training runs, their weights, and stored parses."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any
from uuid import uuid4

import orjson
from sqlalchemy import select

from curator.records import Prediction, Speech
from curator.store.schema import blob, parse, run
from curator.store.settings import Settings
from curator.store.statements import KEYS, Tables, dump, timestamp
from curator.store.systems import ACTIVE, Systems

_PARSES = parse.select().where(parse.c.key.in_(KEYS))
_BLOBS = blob.select().where(blob.c.key.in_(KEYS))
_RUNS = run.select().order_by(run.c.number)


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """One training. Its scores are cross-validated on its sample, by the labels then in force."""

    model: str
    seed: int = 0
    data: str = ""
    """The fingerprint of the data that it read."""
    reducer_key: str
    speeches: int = 0
    sentences: int = 0
    positives: int = 0
    reviewed: int = 0
    """How many of the sentences had a reviewer's label."""
    precision: float = 0.0
    recall: float = 0.0
    f: float = 0.0
    parameters: Mapping[str, Any] = field(default_factory=dict)
    languages: Sequence[str]
    reviewer: str
    id: str = field(default_factory=lambda: uuid4().hex)
    time: str = field(default_factory=timestamp)
    number: int = 0
    """Its place among this database's runs, from 1."""
    file: str = ""
    """The exported model that it was taken from. Then it has no counts or scores here."""


class Runs(Tables):
    def all(self) -> list[Run]:
        rows = self.connection.execute(_RUNS)
        return [Run(**orjson.loads(row.record) | {"number": row.number}) for row in rows]

    def active(self) -> Run | None:
        active = Settings(self.connection).get("run")
        return next((each for each in self.all() if each.id == active), None)

    def activate(self, run_id: str) -> None:
        """It counts as `scoring` until `mark_scored`."""
        Settings(self.connection).set("run", run_id)
        Settings(self.connection).set("scoring", True)

    def scoring(self) -> Run | None:
        """The active run, if it has yet to score some speeches."""
        return self.active() if Settings(self.connection).get("scoring") else None

    def mark_scored(self) -> None:
        Settings(self.connection).set("scoring", False)

    def add(self, new: Run) -> None:
        number = len(self.all()) + 1
        self.insert(run, [{"number": number, "id": new.id, "record": dump(asdict(new))}])

    def blob(self, key: str) -> bytes | None:
        return next((bytes(row.data) for row in self.among(_BLOBS, [key])), None)

    def blob_keys(self) -> set[str]:
        return set(self.connection.scalars(select(blob.c.key)))

    def put_blob(self, key: str, data: bytes) -> None:
        self.put(blob, [{"key": key, "data": data}])

    def keep_blobs(self, keys: Collection[str]) -> None:
        self.connection.execute(blob.delete().where(blob.c.key.not_in(keys)))

    def parses(self, keys: Iterable[str] | None = None) -> dict[str, bytes]:
        rows = (
            self.connection.execute(parse.select()) if keys is None else self.among(_PARSES, keys)
        )
        return {row.key: bytes(row.data) for row in rows}

    def put_parses(self, parses: Mapping[str, bytes]) -> None:
        self.put(parse, [{"key": key, "data": data} for key, data in parses.items()])

    def predictions(self, speeches: Collection[Speech]) -> dict[str, Prediction]:
        """The active run's, by id, as far as it has scored them."""
        return Systems(self.connection).predictions(ACTIVE, speeches).current
