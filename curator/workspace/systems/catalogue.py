"""The stored systems: their names, what they cover, and their weight in the queue."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from curator.models import MODELS
from curator.records import CuratorError, Prediction, Progress, Speech, silent, within
from curator.store.database import Transaction
from curator.store.statements import batches
from curator.store.systems import System, SystemKind
from curator.text.phrasing import listed
from curator.workspace.context import Context
from curator.workspace.derived.dissent import differences, is_compared, weight_of
from curator.workspace.derived.requeue import requeue
from curator.workspace.reading import read

_LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class SystemOverview:
    name: str
    kind: SystemKind
    origin: str
    time: str
    speeches: int
    """Those that it has a prediction for, on their present text."""
    stale: int
    agreement: float | None
    """The share of the labelled training speeches on which its picks are the positives."""


def checked_name(name: str) -> str:
    """A system's name, which `--model` must not mistake for a run or a model."""
    name = name.strip()
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise CuratorError(f"A system's name is 1 to {_LONGEST_NAME} printable characters.")
    if (is_run := name.removeprefix("run ").isdecimal()) or name in MODELS or name == "oracle":
        what = "a run's number" if is_run else "a model"
        raise CuratorError(f"{name} is {what}. Give the system another name, such as my-{name}.")
    return name


def systems(context: Context) -> list[SystemOverview]:
    """The stored systems, by name. `runs` lists the runs."""
    with context.database.reading() as tx:
        stored = tx.systems.all()
        current, stale, compared, agreeing = (Counter[str]() for _ in range(4))
        for batch in batches(read(tx, tx.listing.ids() if stored else [])):
            for name in stored:
                found = tx.systems.predictions(name, batch)
                differing = Counter(differs(s, found.current.get(s.id)) for s in batch)
                current[name] += len(found.current)
                stale[name] += len(found.stale)
                compared[name] += differing[True] + differing[False]
                agreeing[name] += differing[False]
    return [
        SystemOverview(
            name,
            system.kind,
            system.origin,
            system.time,
            current[name],
            stale[name],
            agreement=agreeing[name] / compared[name] if compared[name] else None,
        )
        for name, system in stored.items()
    ]


def remove_system(context: Context, name: str, progress: Progress = silent) -> None:
    """With all its predictions, after a backup. A merge does not bring it back."""
    with context.database.reading() as tx:
        _named(tx, name)
    context.database.prepare("before-removal")
    with context.database.writing() as tx:
        system, had = _named(tx, name), tx.systems.ids(name)
        tx.systems.save(replace(system, revisions=(), dropped=system.dropped + system.revisions))
    requeue(context, sorted(had) if weight_of(system) else [], progress)


def _named(tx: Transaction, name: str) -> System:
    stored = tx.systems.all()
    if name not in stored:
        others = f"Those stored are {listed([*stored], 20)}." if stored else "None is stored."
        raise CuratorError(f"No system is called {name}. {others}")
    return stored[name]


def differs(speech: Speech, made: Prediction | None) -> bool | None:
    """Whether a prediction goes against the labels. None where there is nothing to compare."""
    return bool(differences(speech, made)) if made and is_compared(speech) else None


def weigh(
    context: Context,
    name: str,
    had: Collection[str],
    progress: Progress,
    known: Mapping[str, bool | None] | None = None,
) -> None:
    """After its predictions changed: count how often it disagrees, and reorder the queue.

    It `had` predictions for some speeches before, and whether some differ may be `known`.
    """
    found = dict(known or {})
    with context.database.reading() as tx:
        rest = tx.listing.get(tx.systems.ids(name) - found.keys())
        for batch in batches(read(tx, [*rest], within(progress, 0, 0.5))):
            made = tx.systems.predictions(name, batch).current
            found |= {speech.id: differs(speech, made.get(speech.id)) for speech in batch}
    count = Counter(found.values())
    with context.database.writing() as tx:
        system = tx.systems.all(removed=True)[name]
        system = replace(system, compared=count[True] + count[False], differing=count[True])
        tx.systems.save(system)
    raised = [id for id, it_differs in found.items() if it_differs] if weight_of(system) else []
    requeue(context, sorted({*had, *raised}), within(progress, 0.5, 1))
