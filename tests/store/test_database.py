import os
import sqlite3
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from curator.records import CuratorError
from curator.store.database import NoDatabaseError
from curator.workspace import Workspace, screen
from tests.store import server
from tests.store.server import PASSWORD
from tests.workspace.office import Office, record, records, signs


@pytest.mark.parametrize(
    "use",
    [
        lambda w: w.status(),
        lambda w: w.queue(),
        lambda w: w.label("a", 1, "positive"),
        lambda w: w.undo(),
        lambda w: w.relabel(),
        lambda w: w.split(),
        lambda w: w.retrain("lead"),
        lambda w: w.export(),
        lambda w: w.check(),
        lambda w: w.backup(),
        lambda w: screen.back_up_if_due(w),
        lambda w: w.restore("no-backup.sqlite"),
    ],
)
def test_a_mistyped_path_creates_nothing(tmp_path, monkeypatch, use):
    monkeypatch.chdir(tmp_path)
    with Workspace("bd/curator.sqlite") as ann, pytest.raises(NoDatabaseError):
        use(ann)
    assert list(tmp_path.iterdir()) == []


def test_the_database_and_reviewer_come_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("CURATOR_DB", str(tmp_path / "set.sqlite"))
    monkeypatch.setenv("CURATOR_REVIEWER", "山田\u3000太郎")
    assert (Workspace().database.path.name, Workspace().reviewer) == (
        "set.sqlite",
        "山田\u3000太郎",
    )
    with pytest.raises(CuratorError, match="is no name"):
        Workspace(reviewer="a\u3000\0")


def test_commits_are_logged_ahead_and_synced(file_office):
    with file_office.start().database.writing() as tx:
        ask = tx.connection.exec_driver_sql
        assert (ask("PRAGMA journal_mode").scalar(), ask("PRAGMA synchronous").scalar()) == (
            "wal",
            2,
        )


def test_a_reader_sees_one_moment_and_holds_up_no_writer(office):
    ann = office.start(*records(501, sentences=1))  # More than one batch.
    speeches = ann.speeches()
    next(speeches)
    office.colleague(ann).label("s500", 1, "negative")
    assert signs(list(speeches)[-1]) == "P"


def test_first_imports_at_the_same_moment_all_succeed(office):
    ann = office.empty()
    jobs = [(office.colleague(ann), office.file(record(f"s{i}"))) for i in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda job: job[0].import_files([job[1]]), jobs))
    assert ann.status().speeches == 4


def test_another_kind_of_file_is_refused_and_left_alone(file_office, tmp_path):
    text, foreign = tmp_path / "notes.txt", tmp_path / "other.sqlite"
    text.write_text("Not a database. " * 20)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE content (id)")
    for path in (text, foreign):
        before = path.read_bytes()
        with pytest.raises(CuratorError, match="not a Curator database"):
            file_office.open(path).import_files([file_office.file(record("a"))])
        assert path.read_bytes() == before
    with pytest.raises(CuratorError, match="Check that it is a file"):
        file_office.open(tmp_path).status()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DROP TABLE curator_version", "not a Curator database"),
        ("UPDATE curator_version SET version_num = '9999'", "Upgrade Curator"),
        ("DELETE FROM curator_version", "damaged"),
        ("UPDATE content SET record = '{'", "damaged"),
        ("UPDATE cell SET value = '['", "damaged"),
    ],
)
def test_a_foreign_newer_or_damaged_database_is_explained(office, statement, message):
    ann = office.start()
    ann.label("a", 1, "positive")
    office.tamper(ann, statement)
    with pytest.raises(CuratorError, match=message):
        office.colleague(ann).speech("a")


def test_a_truncated_file_is_called_damaged(file_office):
    ann = file_office.start(*records(50))
    ann.close()
    file_office.write_off(ann)
    os.truncate(ann.database.path, ann.database.path.stat().st_size // 2)
    with pytest.raises(CuratorError, match=r"damaged.*curator restore"):
        ann.status()


def test_postgresql_works_behind_pgbouncer_in_transaction_mode(postgres, file_office):
    if server.pgbouncer() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pgbouncer is not installed")
    with server.pooled(postgres) as url, Workspace(url, "ann") as ann, Workspace(url, "bob") as bob:
        ann.import_files([file_office.file(*records(8))])
        for i in range(8):  # The driver would prepare a statement at its sixth use.
            for reviewer in (ann, bob):
                reviewer.flag(f"s{i}", reviewer.reviewer)
        bob.undo()
        ann.retrain("lead")
        assert [speech.note for speech in ann.speeches()] == ["bob"] * 7 + ["ann"]
        assert file_office.exported(file_office.copy(ann)) == file_office.exported(ann)
        assert ann.check() == []


def test_a_read_only_server_refuses_edits(postgres, tmp_path):
    with Office(tmp_path, postgres) as office:
        location = office.start().database.location
        ann = office.open(f"{location}%20-cdefault_transaction_read_only%3Don")
        with pytest.raises(CuratorError, match="read-only, so nothing was stored"):
            ann.label("a", 1, "positive")
        assert signs(ann.speech("a")) == "n P n n n"


def test_on_a_full_disk_an_edit_is_refused_whole_and_works_later(file_office):
    def fill(connection, _):
        connection.execute("PRAGMA max_page_count=1")  # That is, no more than it has.

    ann = file_office.start()
    ann.close()
    event.listen(ann.database._engine, "connect", fill)
    with pytest.raises(CuratorError, match="disk is full, so nothing was stored"):
        ann.flag("a", "long " * 9000)
    assert (ann.speech("a").note, ann.status().edits) == ("", 0)
    event.remove(ann.database._engine, "connect", fill)
    ann.close()
    assert ann.flag("a", "long " * 9000).note


def test_when_files_cannot_grow_no_backup_or_import_is_half_written(file_office):
    resource = pytest.importorskip("resource")
    ann, new, path = file_office.start(), file_office.empty(), file_office.file(*records(300))
    ann.close()
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64 * 1024, before[1]))
    try:
        messages = [told(lambda w=w: w.import_files([path])) for w in (ann, new)]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert all("disk is full" in each and "nothing was stored" in each for each in messages)
    assert (ann.status().speeches, new.exists()) == (2, False)
    assert list((file_office.folder / "backups").iterdir()) == []


def told(action):
    with pytest.raises(CuratorError) as caught:
        action()
    assert caught.value.__cause__ is None
    return "".join(traceback.format_exception_only(caught.value))


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://ann:hunter2/curator",
        "postgresql://ann:x@hunter2@localhost/curator",
        "postgresql:/ann:hunter2@localhost/curator",
        "mysql://ann:hunter2@localhost/curator",
        "host=localhost password=hunter2",
    ],
)
def test_a_mistyped_url_is_refused_without_showing_its_password(location):
    assert "hunter2" not in told(lambda: Workspace(location))


def test_passwords_show_in_no_message_manifest_or_log(postgres, tmp_path, caplog):
    caplog.set_level("DEBUG")
    with Office(tmp_path, postgres) as office:
        ann, nothing = office.start(), office.empty()
        wrong = office.open(postgres.address.replace(PASSWORD, f"{PASSWORD}2") + "/postgres")
        in_query = postgres.address.replace(f":{PASSWORD}", "") + f"/none?password={PASSWORD}"
        shown = [
            told(nothing.status),
            told(wrong.status),
            told(office.open(in_query).status),
            told(ann.backup),
            told(lambda: ann.merge(ann.database.location)),
            told(lambda: ann.merge(nothing.database.location)),
            ann.export(office.path(".jsonl")).manifest.read_text(),
            ann.database.name,
            caplog.text,
        ]
    assert "authentication failed" in shown[1] and "pg_dump" in shown[3]
    assert PASSWORD not in "".join(shown)
