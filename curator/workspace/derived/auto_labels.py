"""Running a labeller, and never under the write lock, which would keep reviewers waiting."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

from curator.labelling import label
from curator.labelling.sharing import label_each
from curator.records import CuratorError, Progress, Span, Speech, silent
from curator.store.stored import Auto, spans_of

P = ParamSpec("P")
T = TypeVar("T")

_ready: ContextVar[dict[object, Auto]] = ContextVar("ready")


class UnlabelledError(CuratorError):
    """A transaction lacks the auto labels of some speeches, each named with its labeller."""

    def __init__(self, wanted: Sequence[tuple[str, Speech]]) -> None:
        super().__init__(f"The auto labels of {wanted[0][1].id} are stale. Run `curator relabel`.")
        self.wanted = wanted


def labelling_first(write: Callable[P, T]) -> Callable[P, T]:
    """Where a transaction turns out to need new auto labels: roll back, label, and start again."""

    @wraps(write)
    def attempts(*args: P.args, **kwargs: P.kwargs) -> T:
        ready: dict[object, Auto] = {}
        token = _ready.set(ready)
        try:
            while True:
                try:
                    return write(*args, **kwargs)
                except UnlabelledError as lack:
                    wanted = lack.wanted
                for labeller in sorted({name for name, _ in wanted}):
                    speeches = [speech for name, speech in wanted if name == labeller]
                    keys = [(labeller, _key(speech)) for speech in speeches]
                    ready.update(zip(keys, each_auto_labels(speeches, labeller), strict=True))
        finally:
            _ready.reset(token)

    return attempts


def ready_labels(speech: Speech, labeller: str) -> Auto | None:
    """For use under the lock: what needs no labeller, or what `labelling_first` has made."""
    if not _is_labelled(speech):
        return Auto(labeller, speech.group)
    return _ready.get({}).get((labeller, _key(speech)))


def auto_labels(speech: Speech, labeller: str) -> Auto:
    if not _is_labelled(speech):
        return Auto(labeller, speech.group)
    return Auto(labeller, speech.group, spans_of(speech), label(speech, labeller))


def each_auto_labels(
    speeches: Sequence[Speech], labeller: str, progress: Progress = silent
) -> list[Auto]:
    """`auto_labels` for many, and once for all the copies of a speech."""
    keys = list(map(_key, speeches))
    distinct = {key: s for key, s in zip(keys, speeches, strict=True) if _is_labelled(s)}
    made: dict[object, Auto] = {}
    for key, labelling in zip(distinct, label_each([*distinct.values()], labeller), strict=True):
        progress("Labelling", len(made) / len(distinct))
        made[key] = Auto(labeller, key[0], key[2], labelling)
    return [made.get(key) or Auto(labeller, key[0]) for key in keys]


def _is_labelled(speech: Speech) -> bool:
    return bool(speech.references and speech.sentences)


def _key(speech: Speech) -> tuple[str, str, tuple[Span, ...]]:
    return speech.group, speech.language, spans_of(speech)
