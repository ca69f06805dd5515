"""Running the real command line, in this process or in its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

from curator.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run_here(capfd, monkeypatch, *arguments, status=0):
    """Much quicker than a process. It asserts the exit status."""
    monkeypatch.setattr(sys, "argv", ["curator", *map(str, arguments)])
    capfd.readouterr()
    code = 0
    try:
        main()
    except SystemExit as stop:
        code = stop.code or 0
    outcome = Outcome(code, *capfd.readouterr())
    assert outcome.status == status, outcome
    return outcome


def run_apart(*arguments, input=None, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "curator", *map(str, arguments)],
        input=input or "",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        check=False,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)
