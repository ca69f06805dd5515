"""Approved summaries, cells of one copy alone, and one notion of the same text.

The new cells need no table. What is derived from the speeches is emptied, to be built again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("listing", "search", "containment"):
        op.execute(f"DELETE FROM {table}")
    op.drop_index("ix_listing_lot")
    with op.batch_alter_table("listing") as listing:
        listing.alter_column("lot", new_column_name="draw")
        listing.add_column(sa.Column("labeller", sa.String(), nullable=False))
    op.create_index("ix_listing_draw", "listing", ["draw"])
