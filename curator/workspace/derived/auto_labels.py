"""Running a labeller, and never under the write lock, which would keep reviewers waiting."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

from curator.records import CuratorError, Progress, Span, Speech, silent
from curator.store.stored import Auto, spans_of
from curator.workspace.derived.labellers import Labeller

P = ParamSpec("P")
T = TypeVar("T")


class _Key(NamedTuple):
    labeller: str
    setting: str
    basis: str
    language: str
    spans: tuple[Span, ...]


_ready: ContextVar[dict[_Key, Auto]] = ContextVar("ready")


class UnlabelledError(CuratorError):
    """A transaction lacks the auto labels of some speeches, each named with its labeller."""

    def __init__(self, wanted: Sequence[tuple[Labeller, Speech]]) -> None:
        super().__init__(f"The auto labels of {wanted[0][1].id} are stale. Run `curator relabel`.")
        self.wanted = wanted


def labelling_first(write: Callable[P, T]) -> Callable[P, T]:
    """Where a transaction turns out to need new auto labels: roll back, label, and start again."""

    @wraps(write)
    def attempts(*args: P.args, **kwargs: P.kwargs) -> T:
        ready: dict[_Key, Auto] = {}
        token = _ready.set(ready)
        try:
            while True:
                try:
                    return write(*args, **kwargs)
                except UnlabelledError as lack:
                    wanted = lack.wanted
                for labeller in dict.fromkeys(each for each, _ in wanted):
                    speeches = [speech for each, speech in wanted if each == labeller]
                    keys = [_key(speech, labeller) for speech in speeches]
                    ready.update(zip(keys, each_auto_labels(speeches, labeller), strict=True))
        finally:
            _ready.reset(token)

    return attempts


def is_current(auto: Auto, speech: Speech, labeller: Labeller) -> bool:
    return auto.is_for(speech) and (not auto.labelling or auto.setting == labeller.setting(speech))


def ready_labels(speech: Speech, labeller: Labeller) -> Auto | None:
    """For use under the lock: what needs no labeller, or what `labelling_first` has made."""
    if not _is_labelled(speech):
        return Auto(labeller.name, speech.group)
    return _ready.get({}).get(_key(speech, labeller))


def auto_labels(speech: Speech, labeller: Labeller) -> Auto:
    return each_auto_labels([speech], labeller)[0]


def each_auto_labels(
    speeches: Sequence[Speech], labeller: Labeller, progress: Progress = silent
) -> list[Auto]:
    """Once for all the copies of a speech."""
    keys = [_key(speech, labeller) if _is_labelled(speech) else None for speech in speeches]
    distinct = {key: speech for key, speech in zip(keys, speeches, strict=True) if key}
    made: dict[_Key, Auto] = {}
    for key, labelling in zip(distinct, labeller.label_each([*distinct.values()]), strict=True):
        progress("Labelling", len(made) / len(distinct))
        made[key] = Auto(labeller.name, key.basis, key.spans, labelling, key.setting)
    return [
        made[key] if key else Auto(labeller.name, speech.group)
        for key, speech in zip(keys, speeches, strict=True)
    ]


def _is_labelled(speech: Speech) -> bool:
    return bool(speech.references and speech.sentences)


def _key(speech: Speech, labeller: Labeller) -> _Key:
    setting = labeller.setting(speech)
    return _Key(labeller.name, setting, speech.group, speech.language, spans_of(speech))
