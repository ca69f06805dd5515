"""Changes to all speeches that are no reviewer's edit: new auto labels, and new splits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from curator.labelling import checked
from curator.records import CuratorError, Progress, Split, silent, within
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Auto
from curator.workspace.context import Context, default_labeller
from curator.workspace.data.import_plan import moved_to
from curator.workspace.derived.auto_labels import each_auto_labels, labelling_first
from curator.workspace.derived.refresh import refresh
from curator.workspace.held_out import deal

_AT_ONCE = 2000
"""Speeches in memory."""


@dataclass(frozen=True, slots=True)
class RelabelReport:
    labeller: str
    speeches: int
    changed: int
    """Sentences whose auto label changed."""


def relabel(
    context: Context, labeller: str | None = None, progress: Progress = silent
) -> RelabelReport:
    """Recompute the auto labels. The labeller becomes the default for later imports."""
    fresh: dict[str, Auto] = {}
    changed = 0
    with context.database.reading() as tx:
        labeller = checked(labeller or default_labeller(tx))
        ids = tx.speeches.ids()
        for batch in batches(tx.speeches.each(ids), _AT_ONCE):
            start, size = 0.9 * len(fresh) / len(ids), 0.9 * len(batch) / len(ids)
            speeches = [resolve(stored).speech for stored in batch]
            autos = each_auto_labels(speeches, labeller, within(progress, start, start + size))
            for stored, auto in zip(batch, autos, strict=True):
                fresh[stored.id] = auto
                if auto.labelling and stored.present and (old := stored.auto.labelling):
                    pairs = zip(old.marks, auto.labelling.marks, strict=False)
                    changed += sum(a.label is not b.label for a, b in pairs)
    progress("Storing", 0.9)
    context.database.back_up("before-bulk")

    @labelling_first
    def store() -> None:
        with context.database.writing() as tx:
            if labeller != tx.settings.get("labeller"):  # In a merge, the later choice stands.
                tx.settings.set("labellers", tx.settings.get("labellers", 0) + 1)
            tx.settings.set("labeller", labeller)
            subjects: set[str] = set()
            # Refreshing labels again any speech that was corrected in the meantime.
            for batch in batches(tx.speeches.each(fresh)):
                tx.speeches.save_derived([replace(s, auto=fresh[s.id]) for s in batch])
                subjects.update(stored.subject for stored in batch)
            refresh(tx, subjects, rewritten=True)

    store()
    labelled = sum(auto.labelling is not None for auto in fresh.values())
    return RelabelReport(labeller, labelled, changed)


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
        ids = [entry.id for entry in entries if entry.split is not wanted[entry.id]]
        moved = [moved_to(stored, wanted[stored.id]) for stored in tx.speeches.each(ids)]
        tx.speeches.save(moved)
        refresh(tx, {stored.subject for stored in moved}, rewritten=True)
    counts = Counter(wanted.values())
    return {split: counts[split] for split in Split}
