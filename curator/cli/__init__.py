"""The `curator` command. Its modules import the workspace only once a command runs."""

import os
import sys


def main() -> None:
    from curator.cli import datasets, modelling, reviewing, teams  # noqa: F401 (they register)
    from curator.cli.app import app
    from curator.records import CuratorError

    try:
        app(prog_name="curator")
    except CuratorError as error:
        from curator.cli.output import harmless

        sys.exit(f"Error: {harmless(str(error))}")
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
