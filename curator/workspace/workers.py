"""Slow work in other processes, so that a screen waits for none of it."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from ctypes import Structure, c_char, c_double
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from threading import Thread
from typing import Any

from curator.formats import Written
from curator.garbage import RARELY
from curator.records import CuratorError
from curator.sidecar import silenced
from curator.workspace import Workspace
from curator.workspace.data.importing import ImportReport
from curator.workspace.runs.train import RetrainReport


class _Gauge(Structure):
    """Shared without a lock, which a dying worker could otherwise take with it."""

    _fields_ = (("step", c_char * 64), ("done", c_double))


class _Spawner(SpawnContext):
    """Keeps the processes that a pool starts, since the pool has no public way to end them."""

    def __init__(self) -> None:
        self.started: list[SpawnProcess] = []

    def Process(self, *args: Any, **kwargs: Any) -> SpawnProcess:  # type: ignore[override]
        self.started.append(SpawnProcess(*args, **kwargs))
        return self.started[-1]


class _Worker:
    """One process, started at its first job and replaced if it dies."""

    def __init__(self, workspace: Workspace, gauge: _Gauge) -> None:
        self._arguments = (workspace.database.location, workspace.reviewer, gauge)
        self._spawner = _Spawner()
        self._pool = self._new_pool()
        self._closed = False

    def submit(self, method: str, *args: Any, **kwargs: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        outcome.set_running_or_notify_cancel()

        def relay(done: Future[Any]) -> None:
            if self._closed or done.cancelled():
                outcome.set_exception(CuratorError("The job was stopped."))
            elif isinstance(error := done.exception(), CuratorError):
                outcome.set_exception(error)
            elif error:
                cause = "its process died" if isinstance(error, BrokenProcessPool) else repr(error)
                outcome.set_exception(CuratorError(f"The job failed: {cause}. No edit is lost."))
            else:
                outcome.set_result(done.result())

        try:
            started = self._pool.submit(_call, method, args, kwargs)
        except BrokenProcessPool:
            self._pool = self._new_pool()
            started = self._pool.submit(_call, method, args, kwargs)
        started.add_done_callback(relay)
        return outcome

    def close(self) -> None:
        self._closed = True
        for process in self._spawner.started:
            process.kill()  # Every job is all or nothing, so ending one loses only its time.
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, self._spawner, initializer=_start, initargs=self._arguments)


class Jobs:
    """Create it before a Textual app runs: multiprocessing cannot first start inside one."""

    def __init__(self, workspace: Workspace) -> None:
        self._gauge = multiprocessing.get_context("spawn").RawValue(_Gauge)
        with silenced():
            self._trainer = _Worker(workspace, self._gauge)
            self._parser = _Worker(workspace, self._gauge)

    def retrain(self, model: str | None = None) -> Future[RetrainReport]:
        """By default with the active run's model, seed and options."""
        return self._watched("retrain", model) if model else self._watched("retrain_active")

    def use_run(self, number: int) -> Future[Any]:
        return self._watched("use_run", number)

    def import_files(
        self, paths: Iterable[Path | str], *args: Any, **kwargs: Any
    ) -> Future[ImportReport]:
        return self._watched("import_files", list(paths), *args, **kwargs)

    def export(self, *args: Any, **kwargs: Any) -> Future[Written]:
        return self._watched("export", *args, **kwargs)

    def back_up(self) -> Future[Path | None]:
        """Take the routine backup, if it is due."""
        return self._trainer.submit("back_up_if_due")

    def parse(self, sentences: Iterable[str]) -> Future[None]:
        return self._parser.submit("parse", list(sentences))

    def prefetch(self, ids: Iterable[str]) -> Future[None]:
        return self._parser.submit("prefetch", list(ids))

    def progress(self) -> tuple[str, float]:
        """The latest step of a retrain, import or export, and the share of it that is done."""
        return self._gauge.step.decode(errors="ignore"), self._gauge.done

    def close(self) -> None:
        self._trainer.close()
        self._parser.close()

    def _watched(self, method: str, *args: Any, **kwargs: Any) -> Future[Any]:
        self._gauge.step, self._gauge.done = b"Starting", 0.0
        return self._trainer.submit(method, *args, progress=_tell, **kwargs)


_workspace: Workspace
_gauge: _Gauge


def _start(location: str, reviewer: str, gauge: _Gauge) -> None:
    global _workspace, _gauge
    gc.set_threshold(*RARELY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with Path(os.devnull).open("w") as nowhere:  # A library's warning would scribble on the screen.
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    if sys.platform != "win32":
        os.nice(10)  # Key presses come first.
    Thread(target=_follow_parent, daemon=True).start()
    _workspace, _gauge = Workspace(location, reviewer), gauge


def _follow_parent() -> None:
    """End with the screen, even if that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _tell(step: str, done: float) -> None:
    _gauge.step, _gauge.done = step.encode()[:63], done


def _call(method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return getattr(_workspace, method)(*args, **kwargs)
