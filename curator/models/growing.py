"""Growing progressive forests, here or in a process that has loaded scikit-learn in the meantime.

Importing scikit-learn takes as long as all else that a retrain does, so a command that starts
from cold has a second core do it.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from curator.models.arrays import Floats, Ints
    from curator.models.trees import Trees

_helper: Connection | None = None
"""The pipe to the helping process, while there is one."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """The examples and the seed of one `ProgressiveForestClassifier`."""

    x: Floats
    positive: Ints
    weight: Floats
    seed: int


def grow(lessons: Sequence[Lesson], parameters: Mapping[str, Any]) -> list[Trees]:
    """The forests that each lesson gives, with these parameters of the classifier."""
    if _helper:
        with suppress(EOFError, OSError):  # If it has died, the job is done here.
            _helper.send((lessons, parameters))
            grown: list[Trees] = _helper.recv()
            return grown
    from concurrent.futures import ThreadPoolExecutor

    from curator.models.progressive_forest import ProgressiveForestClassifier

    def fit(lesson: Lesson) -> Trees:
        forests = ProgressiveForestClassifier(**parameters, random_state=lesson.seed)
        return forests.fit(lesson.x, lesson.positive, lesson.weight).to_arrays()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(fit, lessons))


@contextmanager
def loading_ahead() -> Iterator[None]:
    global _helper
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    own, theirs = context.Pipe()
    process = context.Process(target=_help, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    _helper = own
    try:
        yield
    finally:
        _helper = None
        process.kill()
        process.join()
        own.close()


def _help(pipe: Connection) -> None:
    """Any fault ends it quietly, to be met and reported by the process that asked."""
    gc.disable()
    sys.modules["pandas"] = None  # type: ignore[assignment]  # Else scikit-learn imports it too.
    with suppress(BaseException):
        import curator.models.progressive_forest  # noqa: F401

        del sys.modules["pandas"]
        while True:
            pipe.send(grow(*pipe.recv()))
