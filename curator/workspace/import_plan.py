"""What an import would add, replace or move, given what the database holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from curator.records import (
    CuratorError,
    Speech,
    Split,
    Status,
)
from curator.store.database import Transaction
from curator.store.state import resolve
from curator.store.stored import Stored, digest_of
from curator.workspace import restoring


@dataclass(slots=True)
class Plan:
    """What an import would do to the database as it stands."""

    fresh: list[Speech] = field(default_factory=list)
    """New, or new versions."""
    earlier: dict[str, Stored] = field(default_factory=dict)
    moved: list[Stored] = field(default_factory=list)
    other_review: list[str] = field(default_factory=list)
    other_split: list[str] = field(default_factory=list)
    not_excluded: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys([s.id for s in self.fresh] + [s.id for s in self.moved]))


def moved_to(stored: Stored, split: Split) -> Stored:
    lineage = replace(stored.lineage, moves=stored.lineage.moves + 1)
    return replace(stored, imported=replace(stored.imported, split=split), lineage=lineage)


def cut_from(tx: Transaction, moved: Stored) -> list[Stored]:
    """What was cut off a speech, which goes to another split with it."""
    related = tx.speeches.concerned(moved.subjects if moved.reshaped else ())
    rests = (stored for stored in related if stored.id.startswith(f"{moved.id}+"))
    return [moved_to(rest, moved.imported.split) for rest in rests if rest.lineage.cut_from]


def plan_import(
    tx: Transaction | None,
    speeches: Sequence[Speech],
    digests: Mapping[str, str],
    update: bool,
    move: bool,
) -> Plan:
    plan, refused = Plan(), []
    known = tx.speeches.get(digests) if tx else {}
    for speech in speeches:
        if (stored := known.get(speech.id)) is None:
            plan.fresh.append(speech)
            continue
        digest = digests[speech.id]
        # An export of this database shows the corrected speech, and that is no change either.
        if digest != stored.lineage.digest and digest != digest_of(resolve(stored).speech):
            plan.fresh.append(speech)
            plan.earlier[speech.id] = stored
            refused.append(speech)
        # A record that names no split reads as train, which must not undo an assignment.
        if stored.imported.split is not speech.split and (move or speech.split is not Split.TRAIN):
            if move or update:
                plan.moved.append(moved_to(stored, speech.split))
            else:
                plan.other_split.append(speech.id)
        if speech.status is Status.EXCLUDED and resolve(stored).speech.status is not speech.status:
            plan.not_excluded.append(speech.id)
        if restoring.has_review(speech) and restoring.differs_in_review(
            speech, resolve(stored).speech
        ):
            plan.other_review.append(speech.id)
        if not stored.present:
            plan.removed.append(speech.id)
    if refused and not update:
        more = f" So do {len(refused) - 1} more." * (len(refused) > 1)
        raise CuratorError(
            f"{refused[0].place}: {refused[0].id} differs from the stored speech.{more} "
            "Nothing was imported. Use --update to replace them and keep reviewers' work."
        )
    return plan
