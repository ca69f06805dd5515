import shutil

import pytest

from curator.demo import MINUTES, NEWSLETTER, SPEECHES
from curator.workspace import Workspace, screen


@pytest.fixture(scope="session")
def trained_demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("tui") / "demo.sqlite"
    with Workspace(path, "ann") as demo:
        demo.import_files([SPEECHES])
        demo.retrain()
        screen.prefetch(demo, ["demo-01", "demo-02", "demo-03", "demo-33"])
    return path


@pytest.fixture
def ann(trained_demo, tmp_path, monkeypatch):
    """A reviewer of her own copy of the demo."""
    monkeypatch.chdir(tmp_path)
    with Workspace(shutil.copy(trained_demo, tmp_path), "ann") as workspace:
        yield workspace


@pytest.fixture(scope="session")
def aligned_minutes(tmp_path_factory):
    path = tmp_path_factory.mktemp("tui") / "minutes.sqlite"
    with Workspace(path, "clerk") as demo:
        demo.import_files([MINUTES])
        demo.align(NEWSLETTER)
    return path


@pytest.fixture
def editor(aligned_minutes, tmp_path, monkeypatch):
    """A reviewer of her own copy of the demo's minutes, with their newsletter aligned."""
    monkeypatch.chdir(tmp_path)
    with Workspace(shutil.copy(aligned_minutes, tmp_path), "ann") as workspace:
        yield workspace


@pytest.fixture
def bob(ann):
    with Workspace(ann.database.location, "bob") as workspace:
        yield workspace


@pytest.fixture
def newcomer(tmp_path, monkeypatch):
    """A reviewer whose database does not exist yet."""
    monkeypatch.chdir(tmp_path)
    with Workspace(tmp_path / "new.sqlite", "ann") as workspace:
        yield workspace
