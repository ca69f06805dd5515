"""The `curator` command. Its modules import the workspace only once a command runs."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

_MODULES = "aligning datasets importing learning modelling reviewing systems teams"


def register_commands() -> None:
    """A module adds its commands to the application when it is imported."""
    for name in _MODULES.split():
        import_module(f"{__name__}.{name}")


def main() -> None:
    # Importing and reading make many objects and little garbage. Looking for it every 700 objects,
    # as Python does, costs a fifth of a command's time.
    gc.set_threshold(500_000, 20, 20)
    atexit.register(gc.freeze)  # Spares one more collection at exit.

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows, a pipe is not UTF-8 by default.
            stream.reconfigure(encoding="utf-8", errors="replace")

    register_commands()
    from curator.cli.app import app
    from curator.cli.output import notice
    from curator.records import CuratorError

    try:
        app(prog_name="curator")
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CuratorError, OSError) as error:
        notice(f"Error: {error}")
        sys.exit(1)
