from functools import partial

import pytest

from curator import Workspace
from curator.demo import SPEECHES
from tests.commands import run_here


@pytest.fixture
def curator(capfd, monkeypatch, tmp_path):
    """The command, run as the reviewer `aoi` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CURATOR_DB", raising=False)
    monkeypatch.setenv("CURATOR_REVIEWER", "aoi")
    return partial(run_here, capfd, monkeypatch)


@pytest.fixture(scope="session")
def trained_demo(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("demo") / "demo.sqlite", "aoi") as workspace:
        workspace.import_files([SPEECHES])
        workspace.retrain()
    return workspace.database.path


@pytest.fixture
def demo(curator, trained_demo, tmp_path):
    """The command, with the trained demo as the default database."""
    (tmp_path / "db").mkdir()
    (tmp_path / "db" / "curator.sqlite").write_bytes(trained_demo.read_bytes())
    return curator
