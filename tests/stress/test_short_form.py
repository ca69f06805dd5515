import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the stress suite needs fork")
@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_the_short_form_of_the_stress_suite_passes(engine, request):
    """In a process of its own, since forking one with other tests' threads is not safe."""
    if engine == "postgresql":
        request.getfixturevalue("postgres")  # For its verdict on a machine without a server.
    command = [sys.executable, "-m", "tests.stress", "--short", engine]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "6 kills" in done.stdout and "80 of 4 × 20 edits stored" in done.stdout
