import os

import pytest
from hypothesis import settings

from tests.store import server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--pretrained", action="store_true", help="run what needs PyTorch or a model")


def pytest_runtest_setup(item):
    if item.get_closest_marker("pretrained") and not item.config.getoption("--pretrained"):
        pytest.skip("it needs PyTorch and a download: `make test-pretrained`")


@pytest.fixture(scope="session")
def postgres():
    if server.programs() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(server.MISSING)
    with server.running() as running:
        yield running


def _office(folder, running=None):
    from tests.workspace.office import Office

    with Office(folder, running) as office:
        yield office
        assert office.faults() == []


@pytest.fixture(params=["sqlite", "postgresql"])
def office(request, tmp_path):
    """Databases on each engine. Whatever a test does to them, `check` must pass afterwards."""
    running = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    yield from _office(tmp_path, running)


@pytest.fixture
def file_office(tmp_path):
    """For what only SQLite has, and for rules that no engine bears on."""
    yield from _office(tmp_path)
