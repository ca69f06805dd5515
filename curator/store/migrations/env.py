"""How Alembic reaches a database. No table has a foreign key, so batch mode cascades nothing."""

from alembic import context

from curator.store import schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=schema.metadata,
    version_table=schema.version.name,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
