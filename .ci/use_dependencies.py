"""On the trained demo, use what the loop's commands leave out: formats, screens and extras."""

import asyncio
import sys
from contextlib import closing
from pathlib import Path

from curator import Workspace, formats
from curator.store import migrations
from curator.tui.app import CuratorApp
from curator.workspace.workers import Jobs


def export_and_read_each_format(demo):
    texts = sorted(speech.text for speech in demo.speeches())
    for name, format in formats.export_formats().items():
        path = demo.export(format=name).path
        if not (format.needs_summary or format.needs_prediction or format.teaches):
            assert sorted(speech.text for speech in formats.read(path).speeches) == texts, name


def read_shift_jis(demo):
    text = demo.speech("demo-01").text
    Path("speech.txt").write_text(text, encoding="cp932")
    assert formats.read("speech.txt").speeches[0].text == text


def run_the_migrations():
    with Workspace("migrated.sqlite") as empty:
        with empty.database._engine.begin() as connection:
            migrations.upgrade(connection)
        assert empty.exists()


async def review(demo, jobs):
    edits = demo.status().edits
    app = CuratorApp(demo, jobs, "demo-02", "ja")
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("p", "n", "d")
        await pilot.pause(1)
        assert type(app.screen).__name__ == "DashboardScreen"
    assert demo.status().edits > edits


def use_the_extras(demo):
    assert len(demo.frame()) == sum(len(speech.sentences) for speech in demo.speeches())
    Workspace("postgresql://localhost/curator").close()  # Loads the driver, and does not connect.


if __name__ == "__main__":
    with Workspace() as demo, closing(Jobs(demo)) as jobs:
        export_and_read_each_format(demo)
        read_shift_jis(demo)
        run_the_migrations()
        asyncio.run(review(demo, jobs))
        if "--extras" in sys.argv:
            use_the_extras(demo)
