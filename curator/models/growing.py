"""Growing progressive forests, here or in a process that has loaded scikit-learn in the meantime.

Importing scikit-learn takes as long as all else that a retrain does, so a command that starts
from cold has a second core do it.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from curator.models.trees import Trees

_helpers: list[Any] = []
"""The pipe to the helping process, while there is one."""
_ONE_AT_A_TIME = Lock()


def grow(*examples: Any, **parameters: Any) -> Trees:
    """Takes the arguments of `ProgressiveForestClassifier.fit`, then those of its constructor."""
    for pipe in _helpers:
        with _ONE_AT_A_TIME, suppress(EOFError, OSError):  # If it has died, the job is done here.
            pipe.send((examples, parameters))
            grown: Trees = pipe.recv()
            return grown
    from curator.models.progressive_forest import ProgressiveForestClassifier

    return ProgressiveForestClassifier(**parameters).fit(*examples).to_arrays()


@contextmanager
def loading_ahead() -> Iterator[None]:
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    own, theirs = context.Pipe()
    helper = context.Process(target=_help, args=(theirs,), daemon=True)
    helper.start()
    theirs.close()
    _helpers.append(own)
    try:
        yield
    finally:
        _helpers.remove(own)
        helper.kill()
        helper.join()
        own.close()


def _help(pipe: Any) -> None:
    """Any fault ends it quietly, to be met and reported by the process that asked."""
    gc.disable()
    sys.modules["pandas"] = None  # type: ignore[assignment]  # Else scikit-learn imports it too.
    with suppress(BaseException):
        import curator.models.progressive_forest  # noqa: F401

        del sys.modules["pandas"]
        while True:
            examples, parameters = pipe.recv()
            pipe.send(grow(*examples, **parameters))
