"""A database that is read-only, or is taken away while it is open."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from curator.records import CuratorError
from curator.reduction import parsing
from curator.workspace import Workspace, screen
from curator.workspace.runs.parses import ParseCache
from tests.commands import run_apart
from tests.store.test_migrations import thawed
from tests.workspace.office import Office, record, signs

GONE = "deleted, moved or replaced while it was open, so nothing was stored"


@pytest.fixture
def ann(file_office):
    """With one edit, which is still in the -wal file."""
    ann = file_office.start()
    ann.label("a", 1, "positive")
    return ann


def test_a_deleted_database_refuses_everything_and_is_not_made_again(ann, file_office):
    ann.database.path.unlink()
    new = file_office.file(record("c"))
    for use in (lambda: ann.label("a", 3, "positive"), lambda: ann.import_files([new]), ann.backup):
        with pytest.raises(CuratorError, match=GONE):
            use()
    assert not ann.database.path.exists()


def test_a_database_deleted_during_a_change_does_not_report_it_stored(ann):
    with pytest.raises(CuratorError, match=GONE), ann.database.writing():
        ann.database.path.unlink()


def test_a_renamed_database_keeps_its_earlier_edits_and_works_once_it_is_back(ann, file_office):
    moved = ann.database.path.rename(file_office.path(".sqlite"))
    with pytest.raises(CuratorError, match=GONE):
        ann.label("a", 3, "positive")
    copy = file_office.open(shutil.copy(moved, file_office.path(".sqlite")))
    assert signs(copy.speech("a")) == "P P n n n"
    moved.rename(ann.database.path)
    assert signs(ann.label("a", 4, "positive")) == "P P n P n"


def test_closing_a_renamed_database_sends_its_edits_after_it(ann, file_office):
    moved = ann.database.path.rename(file_office.path(".sqlite"))
    ann.close()
    assert signs(file_office.open(moved).speech("a")) == "P P n n n"


def test_a_file_put_in_its_place_gets_none_of_its_edits(ann, file_office):
    file_office.start(record("z")).backup().replace(ann.database.path)
    with pytest.raises(CuratorError, match=GONE):
        ann.label("a", 3, "positive")
    ann.close()
    assert ([speech.id for speech in ann.speeches()], ann.status().edits) == (["z"], 0)


def test_a_new_database_can_be_started_where_an_open_one_was_deleted(ann, file_office):
    ann.database.path.unlink()
    done = run_apart("import", file_office.file(record("z")), "--db", ann.database.path)
    assert done.status == 0, done.err
    bob = file_office.colleague(ann)
    bob.label("z", 1, "positive")
    ann.close()
    assert signs(ann.speech("z")) == "P P n n n"


def test_a_restore_by_another_process_is_followed(ann):
    backup = ann.backup()
    ann.label("a", 3, "positive")
    assert run_apart("restore", backup, "--db", ann.database.path).status == 0
    assert signs(ann.label("a", 4, "positive")) == "P P n P n"


def test_a_path_is_not_taken_for_a_url(file_office):
    ann = file_office.open(file_office.folder / "議会 100%25 #1.sqlite")
    ann.import_files([file_office.file(record("a"))])
    assert ann.database.path.stat().st_size


@contextmanager
def without_privileges():
    """File permissions do not bind root."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def test_a_read_only_file_can_be_read_and_refuses_edits():
    with tempfile.TemporaryDirectory() as folder, Office(Path(folder)) as office:
        ann = office.start()
        ann.label("a", 1, "positive")
        ann.close()
        ann.database.path.chmod(0o444)
        Path(folder).chmod(0o777)
        with without_privileges():
            with pytest.raises(CuratorError, match="read-only, so nothing was stored"):
                ann.label("a", 3, "positive")
            assert signs(ann.speech("a")) == "P P n n n"


@pytest.fixture
def shared():
    """An office that any account may enter, as pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as folder, Office(Path(folder)) as office:
        office.folder.chmod(0o777)
        (office.folder / "archive").mkdir()
        yield office


@contextmanager
def archived(office, database, endings=("",)):
    """A copy in a read-only folder, which must come out as it went in."""
    folder = office.folder / "archive"
    for ending in endings:
        Path(shutil.copy(f"{database}{ending}", folder / f"old.sqlite{ending}")).chmod(0o444)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    folder.chmod(0o555)
    with without_privileges():
        if not os.path.exists(parsing.__file__):  # noqa: PTH110  Path's raises.
            pytest.skip("only root can read this checkout, and permissions do not bind root")
        yield folder / "old.sqlite"
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def exports_by_every_way(office, path):
    with Workspace(path, "ann") as old, office.empty() as merged, office.empty() as restored:
        merged.merge(path)
        restored.restore(path)
        assert old.check() == [] and old.status().speeches and old.find()
        with pytest.raises(CuratorError, match="read-only, so nothing was stored"):
            old.flag(old.find()[0].id, "late")
        screen.prefer(restored, "theme", "light")
        with office.open(old.backup(office.path(".sqlite"))) as copied:
            return {office.exported(each) for each in (old, merged, restored, copied)}


@pytest.mark.parametrize("endings", [("", "-wal"), ("", "-wal", "-shm")])
def test_a_read_only_folder_is_read_with_the_edits_in_its_log(shared, ann, endings):
    expected = shared.exported(ann)
    with archived(shared, ann.database.path, endings) as path:
        assert exports_by_every_way(shared, path) == {expected}


def test_a_backup_in_a_read_only_folder_is_merged_restored_and_exported(shared, ann):
    expected = shared.exported(ann)
    with archived(shared, ann.backup()) as path:
        assert exports_by_every_way(shared, path) == {expected}


@pytest.mark.parametrize("revision", ["0002"])
def test_an_older_backup_in_a_read_only_folder_is_upgraded_in_a_copy(shared, monkeypatch, revision):
    with shared.open(thawed(shared, revision)) as upgraded:
        expected = shared.exported(upgraded)
    shutil.rmtree(shared.folder / "backups", ignore_errors=True)
    older = thawed(shared, revision)
    with closing(sqlite3.connect(older)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    (scratch := shared.folder / "scratch").mkdir()
    scratch.chmod(0o777)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with archived(shared, older) as path:
        assert exports_by_every_way(shared, path) == {expected}
    assert list(scratch.iterdir()) == []


def test_a_read_only_database_parses_without_keeping(shared, ann, monkeypatch):
    monkeypatch.setattr(parsing, "parse", lambda sentences: sentences)
    monkeypatch.setattr(parsing, "encode", str.encode)
    with archived(shared, ann.backup()) as path, Workspace(path, "ann") as old:
        assert ParseCache(old.database).fetch(["進める。"]) == ["進める。".encode()]


def test_a_reader_without_locks_notices_that_the_owner_has_written(shared):
    with shared.start() as owner, Workspace(owner.database.path, "bob") as reader:
        owner.close()
        shared.folder.chmod(0o555)
        with without_privileges():
            reader.status()
        shared.folder.chmod(0o777)
        owner.label("a", 1, "positive")
        with pytest.raises(CuratorError, match="changed while it was read"):
            reader.status()
