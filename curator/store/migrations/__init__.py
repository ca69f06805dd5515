"""Alembic migrations. Importing this is slow, so only an older database does."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def configuration(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Within the caller's transaction, so that a failure leaves the old schema whole."""
    command.upgrade(configuration(connection), "head")
