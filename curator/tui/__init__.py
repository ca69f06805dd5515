"""The terminal interface. Textual is imported only when it starts."""

from __future__ import annotations

import gc
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from curator.garbage import BRIEFLY

if TYPE_CHECKING:
    from curator.workspace import Workspace

# Under the Kitty keyboard protocol, Textual garbles the longer commits of an input method.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# A repaint may wait for a whole frame, which at the usual 60 a second is 17 ms.
os.environ.setdefault("TEXTUAL_FPS", "240")


def run(workspace: Workspace, speech_id: str | None = None, lang: str | None = None) -> None:
    """Review until the reviewer quits. `lang` is "ja" or "en", by default as the locale has it."""
    from curator.text.mecab import SIDECAR
    from curator.workspace.jobs import Jobs

    # Storing an edit lets go of the interpreter many times, and each time has to win it back
    # from the thread that makes previews.
    sys.setswitchinterval(0.0002)
    with SIDECAR.running(), closing(Jobs(workspace)) as jobs:
        from curator.tui.app import CuratorApp

        app = CuratorApp(workspace, jobs, speech_id, lang)
        gc.freeze()  # No later collection then stalls a key by walking all that was imported.
        gc.set_threshold(*BRIEFLY)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
