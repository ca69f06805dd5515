"""Cells follow their text through cuts and joins of speeches.

In 0001 these copied labels, so the text that they moved already has cells of its own.
"""

from collections.abc import Callable
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_EVERYWHERE = "accepted 0 1000000000"


def upgrade() -> None:
    op.create_table(
        "borrowing",
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "id", name=op.f("pk_borrowing")),
    )
    op.execute(
        "UPDATE content SET lineage = "
        """substr(lineage, 1, length(lineage) - 1) || ',"parts":[]}'"""
    )
    for table in ("change", "cell"):
        _rewrite(table, "accepted", lambda _, value: value | {"in": ""})
        _rewrite(table, "kept %", lambda _, value: {"spans": value, "by": ""})
        _rewrite(table, "source", _with_parts)
        op.execute(f"UPDATE {table} SET key = '{_EVERYWHERE}' WHERE key = 'accepted'")


def _with_parts(subject: str, source: Any) -> Any:
    end, size = source["end"], len(source["tail"])
    return source | {"parts": [[subject, end, end + size, 0]] if size else []}


def _rewrite(table: str, keys: str, change: Callable[[str, Any], Any]) -> None:
    connection = op.get_bind()
    found = f"SELECT DISTINCT subject, key, value FROM {table} WHERE key LIKE :keys"
    update = f"UPDATE {table} SET value = :new WHERE subject = :subject AND key = :key"
    for row in connection.execute(sa.text(f"{found} AND value != 'null'"), {"keys": keys}).all():
        new = orjson.dumps(change(row.subject, orjson.loads(row.value))).decode()
        connection.execute(sa.text(f"{update} AND value = :value"), {**row._mapping, "new": new})
