"""The terminal interface. Textual is imported only when it starts."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp
    from curator.workspace import Scope, Workspace

# Under the Kitty keyboard protocol, Textual garbles the longer commits of an input method.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# A repaint may wait for a whole frame, which at the usual 60 a second is 17 ms.
os.environ.setdefault("TEXTUAL_FPS", "240")

_SECONDS_TO_QUIT = 10


def run(
    workspace: Workspace,
    speech_id: str | None = None,
    lang: str | None = None,
    scope: Scope | None = None,
) -> None:
    """Review until the reviewer quits. `lang` is "ja" or "en", by default as the locale has it."""
    from curator import parallel
    from curator.workspace.workers import Jobs

    # Storing an edit lets go of the interpreter many times, and each time has to win it back
    # from the thread that makes previews.
    sys.setswitchinterval(0.0002)
    with closing(Jobs(workspace)) as jobs:
        from curator.tui.app import CuratorApp

        app = CuratorApp(workspace, jobs, speech_id, lang, scope)
        gc.freeze()  # No later collection then stalls a key by walking all that was imported.
        gc.set_threshold(700, 10, 10)  # Python's own: the commands' would make long pauses.
        context = copy_context()
        context.run(parallel.EXECUTOR.set, jobs.parser)  # An encoder stays out of this process.
        with _quitting_on_signals(app):
            context.run(app.run)
    if app.return_code:
        raise SystemExit(app.return_code)


@contextmanager
def _quitting_on_signals(app: CuratorApp) -> Iterator[None]:
    """SIGTERM and SIGHUP quit as q does, which gives the terminal back as it was."""
    import asyncio

    def stop(number: int, _frame: object) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            raise SystemExit(128 + number) from None
        # Textual can wait for ever to write to a terminal that has gone.
        signal.alarm(_SECONDS_TO_QUIT)
        loop.call_soon_threadsafe(partial(app.exit, return_code=128 + number))

    numbers = () if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP)
    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if numbers:
            signal.alarm(0)
