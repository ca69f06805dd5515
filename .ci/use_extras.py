"""Do real work with each named extra. With --missing, expect a message that names it instead."""

import json
import os
import re
import runpy
import subprocess
import sys
from contextlib import chdir
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from curator import CuratorError, Workspace
from curator.workspace.screen import insight

FIRE = {
    "id": "fire",
    "sentences": ["The fire began at noon.", "Roads were shut.", "Nobody was hurt.", "It rained."],
    "summary": "No injuries were reported.",
}
REPLY = "A fire hurt nobody."


def curator(*arguments):
    done = subprocess.run(["curator", *arguments], capture_output=True, text=True)
    if done.returncode:
        raise CuratorError(done.stderr)
    return done.stdout


def encoder(workspace):
    assert 3 not in insight(workspace, workspace.speech("fire")).candidates
    curator("relabel", "--labeller", "learned", "--encoder", "default")
    with Workspace() as relabelled:
        assert 3 in insight(relabelled, relabelled.speech("fire")).candidates


class LanguageModel(BaseHTTPRequestHandler):
    def do_POST(self):
        assert b"Nobody was hurt." in self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": REPLY}}]}).encode())


def llm(workspace):
    os.environ.pop("OPENAI_API_KEY", None)
    with ThreadingHTTPServer(("127.0.0.1", 0), LanguageModel) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            curator("ask", "canned", "--endpoint", f"http://127.0.0.1:{server.server_port}/v1")
        finally:
            server.shutdown()
    assert workspace.summaries([workspace.speech("fire")], model="canned")[0].summary.text == REPLY


def pandas(workspace):
    assert workspace.frame()["text"].tolist() == FIRE["sentences"]


def postgres(workspace):
    # By its path, since the checkout must not become importable.
    servers = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "store" / "server.py"))
    with servers["running"]() as server:
        url = f"{server.address}/postgres"
        curator("merge", "db/curator.sqlite", "--db", url)
        with Workspace(url) as moved:
            moved.label("fire", 3, "positive")
            assert moved.speech("fire").sentences[2].origin == "reviewer" and moved.check() == []


def use(extra):
    with TemporaryDirectory() as folder, chdir(folder), Workspace() as workspace:
        Path("fire.jsonl").write_text(json.dumps(FIRE))
        workspace.import_files(["fire.jsonl"])
        {"encoder": encoder, "llm": llm, "pandas": pandas, "postgres": postgres}[extra](workspace)


def miss(extra):
    try:
        use(extra)
    except CuratorError as error:
        message = str(error).strip()
        assert re.search(f"pip install .*{extra}", message) and "Traceback" not in message, message
        print(message)
    else:
        sys.exit(f"{extra} worked although it was not installed.")


if __name__ == "__main__":
    os.environ.pop("CURATOR_DB", None)
    act = miss if "--missing" in sys.argv else use
    for extra in sys.argv[1:]:
        if extra != "--missing":
            act(extra)
