"""Taking in the systems of another copy of the database. The outcome is the same either way."""

from dataclasses import dataclass, field, replace

from curator.store.database import Transaction
from curator.store.systems import SystemKind
from curator.text.phrasing import counted


@dataclass(frozen=True, slots=True)
class MergedSystems:
    changed: dict[str, set[str]] = field(default_factory=dict)
    """For each system that changed, the speeches that it had predictions for before."""
    conflicts: list[str] = field(default_factory=list)


def merge_systems(mine: Transaction, theirs: Transaction) -> MergedSystems:
    """Those that Curator computed stay behind, since each copy numbers its own runs."""
    outcome, own = MergedSystems(), mine.systems.all(removed=True)
    for name, other in theirs.systems.all(removed=True).items():
        if other.kind is SystemKind.COMPUTED:
            continue
        both = [own.get(name, other), other]
        dropped = {revision for each in both for revision in each.dropped}
        live = {revision for each in both for revision in each.revisions} - dropped
        latest = max(both, key=lambda each: max(live.intersection(each.revisions), default=""))
        merged = replace(latest, revisions=tuple(sorted(live)), dropped=tuple(sorted(dropped)))
        had = mine.systems.ids(name)
        rivals = mine.systems.absorb(theirs.systems, merged)
        if name not in own or live != set(own[name].revisions) or had != mine.systems.ids(name):
            outcome.changed[name] = had
        if rivals:
            outcome.conflicts.append(
                f"The system {name}: each copy has its own predictions for "
                f"{counted(rivals, 'speech')}. Those from {merged.origin} stand."
            )
    return outcome
