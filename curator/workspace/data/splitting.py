"""Dealing speeches into train, dev and test."""

from collections import Counter
from collections.abc import Mapping

from curator.records import CuratorError, Split
from curator.workspace.context import Context
from curator.workspace.data.import_plan import moved_to
from curator.workspace.derived.refresh import refresh
from curator.workspace.held_out import deal


def split(
    context: Context, dev: float = 0.1, test: float = 0.1, seed: int = 0, afresh: bool = False
) -> Mapping[Split, int]:
    """Fill dev and test up to their shares from train, by a hash of the text, and count them.

    What is in dev or test stays there, unless all is dealt `afresh`.
    """
    if not (dev >= 0 and test >= 0 and dev + test < 1):
        raise CuratorError("--dev and --test are shares that leave room for train, like 0.1.")
    context.database.back_up("before-bulk")
    with context.database.writing() as tx:
        entries = tx.listing.find()
        wanted = deal(tx, entries, {Split.TEST: test, Split.DEV: dev}, seed, afresh)
        staying = {entry.id for entry in entries if entry.split is wanted[entry.id]}
        others = tx.speeches.get(wanted.keys() - staying).values()
        moved = [moved_to(s, wanted[s.id]) for s in others if s.imported.split is not wanted[s.id]]
        tx.speeches.save(moved)
        refresh(tx, {stored.subject for stored in moved}, rewritten=True)
    counts = Counter(wanted[entry.id] for entry in entries)
    return {split: counts[split] for split in Split}
