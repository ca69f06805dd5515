import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

from tests.commands import run_here
from tests.systems.chat_server import said
from tests.workspace.office import records, sentence


@pytest.fixture
def ann(file_office):
    return file_office.start(*records(8))


@pytest.fixture
def curator(ann, capfd, monkeypatch):
    return partial(run_here, capfd, monkeypatch, "--db", ann.database.path)


def test_a_system_is_imported_used_and_removed(curator, file_office):
    given = [{"id": f"s{i}", "sentences": [1 + i % 5]} for i in range(1, 7)]
    given.append({"id": "s7", "summary": "\x1b[2JIts own.", "sentences": [5]})
    path = file_office.file(*given)
    assert "Would store" in curator("import", path, "--system", "x", "--dry-run").out
    assert curator("systems", "--json").json == []
    assert "x for 7 speeches" in curator("import", path, "--system", "x").out
    assert [(s["name"], s["agreement"]) for s in curator("systems", "--json").json] == [
        ("x", 6 / 7)
    ]
    first = curator("queue", "--json").json[0]
    assert (first["id"], first["reason"], first["system"]) == (
        "s7",
        "x disagrees with a label",
        "x",
    )
    assert "␛[2JIts own." in curator("show", "s7", "--model", "x").out
    summarised = curator("summarize", "--split", "train", "--model", "x", "--format", "jsonl")
    assert summarised.lines[-2:] == [given[5] | {"summary": sentence("s6", 2)}, given[6]]
    assert "for 1 speech (s0)" in summarised.err
    exported = curator("export", "--model", "x", "-o", "-").lines
    assert [[s["score"] for s in e["sentences"]] for e in exported[:2]] == [
        [None] * 5,
        [0, 1, 0, 0, 0],
    ]
    curator("systems", "--remove", "x")
    assert "neither a file" in curator("evaluate", "--model", "x", status=1).err
    assert "No system is called x" in curator("systems", "--remove", "x", status=1).err


def test_what_summarize_writes_is_imported_as_it_is(curator, file_office):
    arguments = ("summarize", "--split", "train", "--format", "jsonl", "--model")
    written = curator(*arguments, "tail")
    curator("import", file_office.file(*written.lines), "--system", "x")
    assert curator(*arguments, "x").out == written.out


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize(("name", "twice"), [("SIGINT", 0), ("SIGKILL", 1)])
def test_a_stopped_command_loses_at_most_the_reply_on_its_way(ann, server, name, twice):
    def answer(prompt):
        if len(server.requests) == 3:
            process.send_signal(getattr(signal, name))
            threading.Event().wait(0.5)
        return said("Fine.")

    server.answer = answer
    options = ["--endpoint", server.url, "--concurrency", "1", "--db", ann.database.path]
    # A background job inherits an ignored SIGINT.
    script = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); "
    script += "from curator.cli import main; main()"
    process = subprocess.Popen([sys.executable, "-c", script, "ask", "llm", *options], stderr=-1)
    assert b"Traceback" not in process.communicate()[1]
    assert 2 <= ann.systems()[0].speeches < 8
    ann.ask("llm", server.url)
    assert (ann.systems()[0].speeches, len(server.requests)) == (8, 8 + twice)
