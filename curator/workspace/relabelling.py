"""Changes to all speeches that are no reviewer's edit: new auto labels, and new splits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from curator.labelling import checked
from curator.records import CuratorError, Progress, Split, Status, fingerprint, silent, within
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Auto
from curator.workspace.base import default_labeller
from curator.workspace.entries import evidence
from curator.workspace.forecasting import Forecasting
from curator.workspace.import_plan import moved_to
from curator.workspace.settling import each_auto_labels, settle

_AT_ONCE = 2000
"""Speeches in memory."""


@dataclass(frozen=True, slots=True)
class RelabelReport:
    labeller: str
    speeches: int
    changed: int
    """Sentences whose auto label changed."""


class Relabelling(Forecasting):
    def relabel(self, labeller: str | None = None, progress: Progress = silent) -> RelabelReport:
        """Recompute the auto labels. The labeller becomes the default for later imports."""
        fresh: dict[str, Auto] = {}
        changed = 0
        with self.database.reading() as tx:
            labeller = checked(labeller or default_labeller(tx))
            ids = tx.speeches.ids()
            for batch in batches(tx.speeches.each(ids), _AT_ONCE):
                start, size = 0.9 * len(fresh) / len(ids), 0.9 * len(batch) / len(ids)
                speeches = [resolve(stored).speech for stored in batch]
                autos = each_auto_labels(speeches, labeller, within(progress, start, start + size))
                for stored, speech, auto in zip(batch, speeches, autos, strict=True):
                    fresh[stored.id] = auto
                    if auto.labelling and stored.present and (old := evidence(stored, speech)):
                        pairs = zip(old.marks, auto.labelling.marks, strict=True)
                        changed += sum(a.label is not b.label for a, b in pairs)
        progress("Storing", 0.9)
        self.database.back_up("before-bulk")
        with self.database.writing() as tx:
            if labeller != tx.settings.get("labeller"):  # In a merge, the later choice stands.
                tx.settings.set("labellers", tx.settings.get("labellers", 0) + 1)
            tx.settings.set("labeller", labeller)
            subjects: set[str] = set()
            # Settling labels again any speech that was corrected in the meantime.
            for batch in batches(tx.speeches.each(fresh)):
                tx.speeches.save_derived([replace(s, auto=fresh[s.id]) for s in batch])
                subjects.update(stored.subject for stored in batch)
            settle(tx, subjects, rewritten=True)
        labelled = sum(auto.labelling is not None for auto in fresh.values())
        return RelabelReport(labeller, labelled, changed)

    def split(self, dev: float = 0.1, test: float = 0.1, seed: int = 0) -> Mapping[Split, int]:
        """Deal the speeches into splits by a hash of their source, and count them.

        Equal sources stay together. Excluded speeches follow their source but count for nothing.
        """
        if not (dev >= 0 and test >= 0 and dev + test < 1):
            raise CuratorError("--dev and --test are shares that leave room for train, like 0.1.")
        self.database.back_up("before-bulk")
        with self.database.writing() as tx:
            entries = tx.listing.find(Filter())
            sizes = Counter(e.source_key for e in entries if e.status is not Status.EXCLUDED)
            splits, dealt, total = {}, 0, sizes.total()
            for key in sorted(sizes, key=lambda key: fingerprint(seed, key)):
                share = (dealt + sizes[key] / 2) / total
                splits[key] = (
                    Split.TEST if share < test else Split.DEV if share < test + dev else Split.TRAIN
                )
                dealt += sizes[key]
            wanted = {e.id: splits.get(e.source_key, Split.TRAIN) for e in entries}
            ids = [entry.id for entry in entries if entry.split is not wanted[entry.id]]
            moved = [moved_to(stored, wanted[stored.id]) for stored in tx.speeches.each(ids)]
            tx.speeches.save(moved)
            settle(tx, {stored.subject for stored in moved}, rewritten=True)
        counts = Counter(wanted.values())
        return {split: counts[split] for split in Split}
