"""On the trained demo, use what the loop's commands leave out: formats, upgrades and screens."""

import asyncio
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import docx

from curator import Workspace, formats
from curator.demo import MINUTES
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


def read_documents():
    lines = MINUTES.read_text("utf-8").splitlines()
    Path("minutes.html").write_text("<html><body><p>" + "<p>".join(lines), encoding="utf-8")
    word = docx.Document()
    for line in lines:
        word.add_paragraph(line)
    word.save("minutes.docx")
    ids = [[s.id for s in formats.read(p).speeches] for p in ("minutes.html", "minutes.docx")]
    assert ids[0] == ids[1] != []
    Path("talk.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>We mend bridges.\n")
    assert formats.read("talk.vtt").speeches[0].text == "We mend bridges."
    import_module("curator.formats.documents.pdf")


def open_a_released_database():
    frozen = Path(__file__).parents[1] / "tests" / "store" / "frozen" / "0002.sql"
    with closing(sqlite3.connect("released.sqlite")) as connection:
        connection.executescript(frozen.read_text("utf-8"))
    with Workspace("released.sqlite") as upgraded:
        assert upgraded.status().speeches and upgraded.check() == []


async def review(demo, jobs):
    edits = demo.status().edits
    app = CuratorApp(demo, jobs, "demo-02", "ja")
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("p", "n", "d")
        await pilot.pause(1)
        assert type(app.screen).__name__ == "DashboardScreen"
    assert demo.status().edits > edits


if __name__ == "__main__":
    with Workspace() as demo, closing(Jobs(demo)) as jobs:
        export_and_read_each_format(demo)
        read_shift_jis(demo)
        read_documents()
        open_a_released_database()
        asyncio.run(review(demo, jobs))
