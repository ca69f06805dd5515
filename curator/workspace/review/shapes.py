"""Keeping cuts and joins of speeches consistent, so that no text is lost or held twice.

Each writes a `shape` cell on the speeches that it involves: a name for the shape that it found,
and one for the shape that it left. The standing ones must form a chain.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from curator.records import fingerprint
from curator.store.cells import SHAPE, CellKey, Shape
from curator.store.database import Transaction
from curator.store.log import Change, Writes
from curator.store.stored import Stored


def left_by(shape: Shape | None) -> str:
    return shape.after if shape else ""


def reshaping(speeches: Sequence[Stored], *what: object) -> Writes:
    """The shape cells of a cut or join. The same one leaves the same shape in every database."""
    found = [left_by(stored.shared(SHAPE)) for stored in speeches]
    left = fingerprint(*what, *found)
    writes: Writes = {}
    for stored, shape in zip(speeches, found, strict=True):
        writes |= stored.assign(SHAPE, Shape(shape, left))
    return writes


def strays(tx: Transaction, without: Collection[str] = ()) -> set[str]:
    """The ids of the cuts and joins that break a chain, or would `without` some actions."""
    chains = defaultdict(list)
    changes = tx.log.changes_to(CellKey(SHAPE))
    for change in sorted(changes, key=lambda c: (c.address, c.depth, c.action_id)):
        if not change.undone and change.action_id not in without:
            chains[change.address].append(change)
    found: set[str] = set()
    while stray := next(filter(None, (_stray(chain, found) for chain in chains.values())), None):
        found.add(stray)
    return found


def _stray(chain: Iterable[Change], known: Collection[str]) -> str | None:
    """The first action that breaks a chain. One that repeats the cut before it does not."""
    shape = ""
    for change in (change for change in chain if change.action_id not in known):
        if shape not in change.value:
            return change.action_id
        shape = left_by(change.value)
    return None


def shown(tx: Transaction, subjects: Iterable[str]) -> dict[str, str]:
    """For each action that a present speech of these subjects shows, that speech's id."""
    holders = defaultdict(list)
    for stored in tx.speeches.concerned(subjects):
        for subject in stored.subjects if stored.present else ():
            holders[subject].append(stored)
    return {
        change.action_id: stored.id
        for change in tx.log.changes(holders)
        if not change.undone
        for stored in reversed(holders[change.address.subject])
        if stored.concerns(change.address)
    }
