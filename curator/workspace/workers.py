"""The screen's slow work, in other processes. A job is a function that takes a workspace first."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from ctypes import c_double
from functools import partial
from typing import Any, TypeVar

from curator.pool import Pool
from curator.records import CuratorError
from curator.workspace import Workspace

T = TypeVar("T")


class Jobs:
    """Create it before a Textual app runs: multiprocessing cannot first start inside one."""

    def __init__(self, workspace: Workspace) -> None:
        self.progress = multiprocessing.RawValue(c_double)
        """How much of the job in hand is done. It has no lock, which a dying worker could keep."""
        prepare = partial(_open, workspace.database.location, workspace.reviewer, self.progress)
        self.general = Pool(1, prepare)
        self.parser = Pool(1, prepare)
        """Apart, so that a preview never waits behind a training."""

    def submit(self, pool: Pool, job: Callable[..., T], *args: Any, **kwargs: Any) -> Future[T]:
        """The future cannot be cancelled, and any failure is a `CuratorError`."""
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def relay(done: Future[T]) -> None:
            try:
                outcome.set_result(done.result())
            except CuratorError as error:
                outcome.set_exception(error)
            except BaseException as error:
                cause = "its process died" if isinstance(error, BrokenExecutor) else repr(error)
                outcome.set_exception(CuratorError(f"The job failed: {cause}. No edit is lost."))

        pool.submit(_run, job, args, kwargs).add_done_callback(relay)
        return outcome

    def submit_with_progress(self, job: Callable[..., T], *args: Any, **kwargs: Any) -> Future[T]:
        self.progress.value = 0
        return self.submit(self.general, job, *args, progress=_report, **kwargs)

    def close(self) -> None:
        self.general.shutdown()
        self.parser.shutdown()


# In a worker process:
_workspace: Workspace
_progress: c_double


def _open(location: str, reviewer: str, progress: c_double) -> None:
    global _workspace, _progress
    if sys.platform != "win32":
        os.nice(10)  # Key presses come first.
    _workspace, _progress = Workspace(location, reviewer), progress


def _report(_step: str, done: float) -> None:
    _progress.value = done


def _run(job: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]) -> T:
    return job(_workspace, *args, **kwargs)
