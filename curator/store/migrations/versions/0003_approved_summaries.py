"""Approved summaries, minutes with their links, and one notion of the same text.

New kinds of cell need no table. What is derived from the speeches is emptied, to be built again.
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
        for name in ("language", "sitting", "outline", "labeller", "system"):
            listing.add_column(sa.Column(name, sa.String(), nullable=False))
        for name in ("unsupported", "segment_edits"):
            listing.add_column(sa.Column(name, sa.Boolean(), nullable=False))
    op.create_index("ix_listing_draw", "listing", ["draw"])
    _add_systems()
    op.create_index("ix_listing_sitting", "listing", ["sitting"])
    op.add_column("action", sa.Column("step", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "inner_openings",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("checksums", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_inner_openings"),
    )
    op.create_table(
        "reply",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", "question", name="pk_reply"),
    )


def _add_systems() -> None:
    """The predictions so far are the active run's."""
    op.create_table(
        "system",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("name", "record")),
        sa.PrimaryKeyConstraint("name", name="pk_system"),
    )
    op.execute("CREATE TABLE earlier AS SELECT id, data FROM prediction")
    op.drop_table("prediction")
    op.create_table(
        "prediction",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("system", "id", "revision")),
        sa.Column("in_train", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("fault", "data")),
        sa.PrimaryKeyConstraint("system", "id", name="pk_prediction"),
    )
    run = """COALESCE((SELECT REPLACE(value, '"', '') FROM setting WHERE key = 'run'), '')"""
    op.execute(f"INSERT INTO prediction SELECT '', id, {run}, FALSE, '', data FROM earlier")
    op.drop_table("earlier")
