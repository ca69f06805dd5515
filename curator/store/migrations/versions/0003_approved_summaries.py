"""Approved summaries, cells of one copy alone, and one notion of the same text.

The new cells need no table. What is derived from the speeches is emptied, to be built again.
"""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("listing", "search", "containment"):
        op.execute(f"DELETE FROM {table}")
