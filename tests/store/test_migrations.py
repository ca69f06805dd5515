import json
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine

from curator.formats import read
from curator.records import CuratorError, Prediction
from curator.store import migrations, schema
from curator.store.systems import PredictionRecord
from tests.workspace.office import signs

FROZEN = Path(__file__).parent / "frozen"
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{previous}"

def upgrade():
    with op.batch_alter_table("action", recreate="auto") as table:
        table.add_column(sa.Column("extra", sa.String()))
        table.alter_column("detail", nullable=True)
    op.execute("{last_step}")
"""


def test_the_migrations_give_exactly_the_models_schema(file_office):
    with file_office.open(thawed(file_office, "0002")).database.reading() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), schema.metadata) == []
        scripts = ScriptDirectory.from_config(migrations.configuration(tx.connection))
    assert tuple(s.revision for s in scripts.walk_revisions())[::-1] == schema.REVISIONS


def pretend_a_later_release(monkeypatch, folder, last_step):
    def configuration(connection, today=migrations.configuration):
        config = today(connection)
        versions = Path(migrations.__file__).parent / "versions"
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", f"{versions}\n{folder}")
        return config

    script = NEXT_MIGRATION.format(previous=schema.REVISIONS[-1], last_step=last_step)
    (folder / "next.py").write_text(script)
    monkeypatch.setattr(migrations, "configuration", configuration)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))


def test_an_older_database_is_upgraded_after_a_backup(office, monkeypatch, tmp_path):
    ann = office.start()
    ann.label("a", 1, "positive")
    before = office.exported(ann)
    pretend_a_later_release(monkeypatch, tmp_path, "SELECT extra FROM action")
    assert office.exported(office.colleague(ann)) == before
    monkeypatch.undo()
    office.write_off(ann)
    with pytest.raises(CuratorError, match="newer Curator"):
        office.colleague(ann).status()
    if ann.database.path:
        (backup,) = ann.backups()
        assert office.exported(office.open(backup)) == before


def test_a_failed_upgrade_leaves_the_old_schema_whole(office, monkeypatch, tmp_path):
    ann = office.start()
    ann.label("a", 1, "positive")
    pretend_a_later_release(monkeypatch, tmp_path, "SELECT missing FROM action")
    with pytest.raises(CuratorError, match="missing"):
        office.colleague(ann).status()
    monkeypatch.undo()
    with office.colleague(ann).database.reading() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), schema.metadata) == []
    assert signs(ann.speech("a")) == "P P n n n"


def thawed(office, revision):
    path = office.path(".sqlite")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FROZEN / f"{revision}.sql").read_text(encoding="utf-8"))
    return path


def as_then(revision, exported):
    """An export with only the keys that the format had."""
    keys = json.loads((FROZEN / f"{revision}.jsonl").read_bytes().splitlines()[0])
    speeches = map(json.loads, exported.splitlines())
    return b"".join(orjson.dumps({key: each[key] for key in keys}) + b"\n" for each in speeches)


def test_merging_or_restoring_an_older_database_leaves_its_file_as_it_is(file_office):
    path = thawed(file_office, "0002")
    before, ann = path.read_bytes(), file_office.empty()
    ann.merge(path)
    merged = file_office.exported(ann, votes=True)
    ann.restore(path)
    assert merged == file_office.exported(ann, votes=True)
    assert as_then("0002", merged) == (FROZEN / "0002.jsonl").read_bytes()
    assert path.read_bytes() == before


def test_a_database_of_the_first_schema_is_upgraded_on_a_server(file_office, postgres):
    theirs = create_engine(f"sqlite:///{thawed(file_office, '0002')}")
    served = file_office.open(postgres.new_database())
    with theirs.connect() as source, served.database._engine.begin() as target:
        tables = MetaData()
        tables.reflect(source)
        for column in (column for table in tables.sorted_tables for column in table.columns):
            column.type = column.type.as_generic()
        tables.create_all(target)
        for table in tables.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
    theirs.dispose()
    exported = file_office.exported(served, votes=True)
    assert as_then("0002", exported) == (FROZEN / "0002.jsonl").read_bytes()
    assert served.check() == []
    with served.database.reading() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), schema.metadata) == []


@pytest.mark.parametrize("revision", [path.stem for path in sorted(FROZEN.glob("*.sql"))])
def test_a_frozen_database_of_each_schema_exports_as_it_did(office, revision):
    """Each released schema has a pair of files: `python -m tests.store.freeze`."""
    ann = office.open(thawed(office, revision))
    expected = (FROZEN / f"{revision}.jsonl").read_bytes()
    assert (as_then(revision, office.exported(ann, votes=True)), ann.check()) == (expected, [])
    copy = office.copy(ann, "ann")
    assert as_then(revision, office.exported(copy, votes=True)) == expected
    assert copy.redo() and copy.undo() and copy.undo()


def test_an_export_of_the_released_format_imports_whole(office):
    ann = office.empty()
    ann.import_files([FROZEN / "0002.jsonl"])
    assert as_then("0002", office.exported(ann, votes=True)) == (FROZEN / "0002.jsonl").read_bytes()


def test_the_scores_of_a_released_database_are_those_of_its_active_run(file_office):
    with closing(sqlite3.connect(path := thawed(file_office, "0002"))) as connection, connection:
        connection.execute("""INSERT INTO setting VALUES ('run', '"r1"')""")
        made = Prediction((0.1, 0.9, 0.2, 0.3), (2,))
        first = next(s for s in read(FROZEN / "0002.jsonl").speeches if s.id == "a")
        stored = PredictionRecord.of(first, made).data
        connection.execute("INSERT INTO prediction (id, data) VALUES ('a', ?)", [stored])
    ann = file_office.open(path)
    with ann.database.reading() as tx:
        assert tx.runs.predictions([ann.speech("a")]) == {"a": made}
