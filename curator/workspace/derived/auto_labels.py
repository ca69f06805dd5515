"""Running a labeller, and never under the write lock, which would keep reviewers waiting."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

from curator.records import CuratorError, Labelling, Progress, Speech, silent
from curator.store.stored import Auto, spans_of
from curator.workspace.derived.labellers import Labeller

P = ParamSpec("P")
T = TypeVar("T")


class _Key(NamedTuple):
    labeller: str
    setting: str
    basis: str
    language: str
    bounds: tuple[int, ...]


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
    return next(each_auto_labels([speech], labeller))


def each_auto_labels(
    speeches: Sequence[Speech], labeller: Labeller, progress: Progress = silent
) -> Iterator[Auto]:
    """In turn, while any spare cores label those that follow. Copies are labelled once."""
    keys = [_key(speech, labeller) if _is_labelled(speech) else None for speech in speeches]
    distinct = {key: speech for key, speech in zip(keys, speeches, strict=True) if key}
    labellings, copies = labeller.label_each([*distinct.values()]), Counter(keys)
    repeated: dict[_Key, Auto] = {}
    for done, (key, speech) in enumerate(zip(keys, speeches, strict=True)):
        progress("Labelling", done / len(speeches))
        if key is None:
            yield Auto(labeller.name, speech.group)
            continue
        auto = repeated.pop(key, None) or Auto(
            labeller.name, key.basis, spans_of(speech), _rounded(next(labellings)), key.setting
        )
        copies[key] -= 1
        if copies[key]:
            repeated[key] = auto
        yield auto


def _rounded(labelling: Labelling) -> Labelling:
    """Four places keep the database small."""
    chances = tuple([round(chance, 4) for chance in labelling.chances])
    return replace(labelling, chances=chances, suspicion=round(labelling.suspicion, 4))


def _is_labelled(speech: Speech) -> bool:
    return bool(speech.references and speech.sentences)


def _key(speech: Speech, labeller: Labeller) -> _Key:
    bounds = tuple([offset for s in speech.sentences for offset in (s.start, s.end)])
    return _Key(labeller.name, labeller.setting(speech), speech.group, speech.language, bounds)
