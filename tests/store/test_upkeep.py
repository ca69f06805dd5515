import os
import shutil
from pathlib import Path

import pytest

from curator.records import CuratorError
from curator.store import backups
from curator.workspace import screen
from tests.workspace.office import record, records, signs


def occasions(workspace):
    return [path.suffixes[-2][1:] for path in workspace.backups()]


def scribble_on(workspace, office):
    """Overwrite a page in the middle of the file."""
    workspace.close()
    office.write_off(workspace)
    with workspace.database.path.open("r+b") as file:
        file.seek(4096 * 10)
        file.write(b"\xff" * 4096)


def test_a_backup_comes_before_each_bulk_change(file_office):
    ann = file_office.start()
    ann.label("a", 1, "positive")
    assert ann.backups() == []
    ann.import_files([file_office.file(record("c"))])
    ann.relabel()
    ann.split()
    ann.exclude_all(["a", "b"])
    ann.merge(file_office.start().database.location)
    assert occasions(ann) == ["before-import", *["before-bulk"] * 3, "before-merge"]
    assert file_office.open(ann.backups()[0]).status().speeches == 2


def test_automatic_backups_rotate_and_manual_ones_stay(file_office, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    ann = file_office.start()
    kept = [ann.backup() for _ in range(3)]
    abandoned = kept[0].with_name(f".{kept[0].name}.partial")
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    for _ in range(4):
        ann.relabel()
    assert occasions(ann) == ["manual"] * 3 + ["before-bulk"] * 2
    assert not abandoned.exists()


def test_a_routine_backup_is_due_every_hour_but_never_of_a_damaged_file(file_office):
    ann = file_office.start()
    first = screen.back_up_if_due(ann)
    assert screen.back_up_if_due(ann) is None
    os.utime(first, (0, 0))
    scribble_on(ann, file_office)
    with pytest.raises(CuratorError, match="damaged"):
        screen.back_up_if_due(ann)
    assert ann.backups() == [first]


def test_a_backup_overwrites_nothing(file_office, tmp_path):
    ann = file_office.start()
    made = ann.backup(tmp_path / "new" / "copy.sqlite")
    with pytest.raises(CuratorError, match="already exists"):
        ann.backup(made)
    with pytest.raises(CuratorError, match=r"copy\.sqlite"):
        ann.backup(made / "inside.sqlite")


def test_restoring_keeps_what_it_replaces_and_open_screens_follow(file_office):
    ann = file_office.start()
    bob = file_office.colleague(ann)
    ann.label("a", 1, "positive")
    backup = ann.backup()
    bob.label("a", 3, "positive")
    stamp = screen.stamp(bob)
    replaced = ann.restore(backup)
    assert (signs(bob.speech("a")), screen.stamp(bob) != stamp) == ("P P n n n", True)
    ann.merge(replaced)
    assert signs(bob.speech("a")) == "P P P n n"


def test_restoring_replaces_a_file_that_cannot_be_read(file_office):
    ann = file_office.start()
    backup = ann.backup()
    ann.close()
    ann.database.path.write_bytes(b"rubbish" * 999)
    assert ann.restore(backup).read_bytes() == b"rubbish" * 999
    assert ann.status().speeches == 2


def test_restoring_a_deleted_database_ignores_the_log_that_it_left(file_office, tmp_path):
    ann = file_office.start()
    backup, log = ann.backup(), Path(f"{ann.database.path}-wal")
    ann.import_files([file_office.file(*records(40))])
    shutil.copy(log, tmp_path / "log")
    ann.close()
    ann.database.path.unlink()
    (tmp_path / "log").rename(log)
    assert ann.restore(backup) is None
    assert ann.status().speeches == 2


def test_a_damaged_or_foreign_backup_is_not_restored(file_office):
    ann, other = file_office.start(), file_office.start(record("z"))
    scribble_on(other, file_office)
    for source in (other.database.path, file_office.file(*records(2)), ann.database.path):
        with pytest.raises(CuratorError, match=r"damaged|not a Curator|itself"):
            ann.restore(source)
    assert (ann.status().speeches, ann.backups()) == (2, [])


def test_check_finds_a_damaged_page(file_office):
    ann = file_office.start()
    scribble_on(ann, file_office)
    with pytest.raises(CuratorError, match="damaged"):
        ann.check()


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE content SET text = replace(text, 'a', 'e')", "not as it was imported"),
        ("DELETE FROM content WHERE id = 'b'", "listed but not stored"),
        ("DELETE FROM listing WHERE id = 'b'", "wrongly listed or unlisted"),
        ("UPDATE listing SET positive = 9", "listed otherwise"),
        ("UPDATE listing SET leads = false", "in no queue"),
        ("DELETE FROM search", "searched by another text"),
        ("UPDATE content SET auto = replace(auto, 'basis\":\"', 'basis\":\"x')", "auto labels"),
        ("UPDATE cell SET value = replace(value, 'positive', 'negative')", "differ from the log"),
        ("UPDATE cell SET value = replace(value, 'positive', 'pasitive')", "is damaged"),
        ("DELETE FROM cell", "differ from the log"),
        ("DELETE FROM change", "lost what they wrote"),
        ("DELETE FROM action WHERE kind = 'label'", "missing from the log"),
        ("DELETE FROM undone", "undone"),
        ("DELETE FROM blob", "weights"),
    ],
)
def test_check_finds_rows_that_were_changed_or_lost(file_office, statement, fault):
    ann = file_office.start()
    ann.label("a", 1, "positive")
    ann.label("a", 3, "positive")
    ann.undo()
    ann.retrain("lead")
    assert ann.check() == []
    file_office.tamper(ann, statement)
    assert fault in "\n".join(ann.check())
