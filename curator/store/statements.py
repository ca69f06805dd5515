"""The few statement shapes that every table needs, the same on SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import orjson
from sqlalchemy import Connection, Delete, Executable, Insert, Table, Update, bindparam, text

T = TypeVar("T")
Values = Mapping[str, Any]

KEYS: Any = bindparam("keys", expanding=True)
"""Stands for the list that `Tables.among` supplies."""


def dump(value: object) -> str:
    return orjson.dumps(value).decode()


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


@cache
def _writers(table: Table) -> tuple[Insert, Update, Delete]:
    """Built once, since building a statement costs more than running it."""
    same = [column == bindparam(f"_{column.name}") for column in table.primary_key]
    return table.insert(), table.update().where(*same), table.delete().where(*same)


@cache
def _upsert(table: Table) -> Executable:
    """Both engines spell it alike, but SQLAlchemy has a construct for each."""
    names = [column.name for column in table.columns]
    key = ", ".join(f'"{column.name}"' for column in table.primary_key)
    new = [f'"{name}" = excluded."{name}"' for name in names if name not in table.primary_key]
    columns, values = ", ".join(f'"{name}"' for name in names), ", ".join(f":{n}" for n in names)
    return text(
        f'INSERT INTO "{table.name}" ({columns}) VALUES ({values}) ON CONFLICT ({key}) '
        + (f"DO UPDATE SET {', '.join(new)}" if new else "DO NOTHING")
    )


def _key(table: Table, row: Values) -> dict[str, Any]:
    return {f"_{column.name}": row[column.name] for column in table.primary_key}


class Tables:
    """Some tables, within one transaction."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def among(self, statement: Executable, keys: Iterable[Any]) -> Iterator[Any]:
        """Rows for any number of keys; engines limit the parameters of one statement."""
        for batch in batches(keys):
            yield from self.connection.execute(statement, {"keys": batch}).all()

    def insert(self, table: Table, rows: Sequence[Values]) -> None:
        if rows:
            self.connection.execute(_writers(table)[0], rows)

    def update(self, table: Table, rows: Sequence[Values]) -> None:
        if rows:
            keyed = [
                _key(table, row) | {k: v for k, v in row.items() if k not in table.primary_key}
                for row in rows
            ]
            self.connection.execute(_writers(table)[1], keyed)

    def delete(self, table: Table, rows: Sequence[Values]) -> None:
        if rows:
            self.connection.execute(_writers(table)[2], [_key(table, row) for row in rows])

    def put(self, table: Table, rows: Sequence[Values]) -> None:
        if rows:
            self.connection.execute(_upsert(table), rows)
