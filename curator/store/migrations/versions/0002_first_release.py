"""The oldest format that was released. `tests/store/frozen/0002.sql` has its tables."""

revision = "0002"
down_revision = None
