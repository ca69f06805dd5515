"""The dialogs follow the registries. The plug-ins are installed for the worker process too."""

from pathlib import Path

import pytest

from curator.formats import FORMATS
from curator.models import MODELS
from tests.tui.sitting import sitting

PACKAGE = """
from curator.formats import Format

ids = Format("Only {ids}", ".ids", lambda speeches, out: out.writelines(s.id for s in speeches))
"""
ENTRY_POINTS = """
[curator.formats]
broken = screen_plugin:absent
ids = screen_plugin:ids
[curator.models]
broken = screen_plugin:absent
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (tmp_path / "screen_plugin.py").write_text(PACKAGE)
    (about := tmp_path / "screen_plugin-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: screen_plugin\nVersion: 1\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    for registry in (FORMATS, MODELS):
        monkeypatch.delitem(vars(registry), "_installed", raising=False)
        monkeypatch.setattr(registry, "_loaded", {})
    yield
    for registry in (FORMATS, MODELS):
        vars(registry).pop("_installed", None)


async def test_plugins_are_offered_and_a_faulty_one_gives_one_message(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("e", "left", "left", "enter")
        await ui.until("The format broken")
        await ui.press("right")
        assert "ids · Only {ids}" in ui.text
        await ui.press("enter")
        await ui.until("Speeches exported")
        await ui.press("m", "pagedown", "enter")
        await ui.until("The model broken")
    assert "demo-01" in next(Path("exports").glob("*.ids")).read_text() and len(ann.runs()) == 1
