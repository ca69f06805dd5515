"""New auto labels for all speeches, by another labeller or by what has been learned since."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curator.labelling import LEARNED, checked
from curator.records import CuratorError, Progress, silent, within
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import Auto
from curator.workspace.context import Context
from curator.workspace.derived.auto_labels import each_auto_labels, labelling_first
from curator.workspace.derived.labellers import Labeller, labeller_in
from curator.workspace.derived.learning import Savings, learn
from curator.workspace.derived.refresh import refresh

_AT_ONCE = 2000
"""Speeches in memory."""


@dataclass(frozen=True, slots=True)
class RelabelReport:
    labeller: str
    speeches: int
    changed: int
    """Sentences whose auto label changed."""
    savings: Savings | None = None
    """For `learned`, if it had any reviews to learn from."""


def relabel(
    context: Context,
    labeller: str | None = None,
    progress: Progress = silent,
    *,
    encoder: str | Path | None = None,
) -> RelabelReport:
    """Recompute the auto labels. The labeller becomes the default for later imports.

    `learned` is fitted first. It keeps its `encoder` (or "default") until another, or "none".
    """
    with context.database.reading() as tx:
        chosen, ids, savings = labeller_in(tx, labeller), tx.speeches.ids(), None
    if checked(chosen.name) == LEARNED:
        chosen, savings = learn(context, encoder, within(progress, 0, 0.2))
    elif encoder:
        raise CuratorError(f"{chosen.name} uses no encoder. Add --labeller learned.")
    report = _relabel(context, chosen, ids, within(progress, 0.2, 1), adopting=True)
    return replace(report, savings=savings)


def refit(context: Context, progress: Progress) -> Savings | None:
    """Before training: learn from the reviews and, if `learned` is the default, label by that."""
    with context.database.reading() as tx:
        before = labeller_in(tx)
    if before.name != LEARNED:
        return learn(context, "none", progress)[1]
    labeller, savings = learn(context, None, within(progress, 0, 0.2))
    if labeller != before:
        with context.database.reading() as tx:
            ids = [entry.id for entry in tx.listing.labelled_by(LEARNED)]
        _relabel(context, labeller, ids, within(progress, 0.2, 1), adopting=False)
    return savings


def _relabel(
    context: Context, labeller: Labeller, ids: Sequence[str], progress: Progress, adopting: bool
) -> RelabelReport:
    """These speeches and, where there are new weights, all that have the old ones."""
    fresh: dict[str, Auto] = {}
    changed = 0
    for batch in batches(ids, _AT_ONCE):
        with context.database.reading() as tx:
            olds = list(tx.speeches.each(batch))
        start, size = 0.9 * len(fresh) / len(ids), 0.9 * len(batch) / len(ids)
        speeches = [resolve(stored).speech for stored in olds]
        autos = each_auto_labels(speeches, labeller, within(progress, start, start + size))
        for stored, auto in zip(olds, autos, strict=True):
            fresh[stored.id] = auto
            if auto.labelling and stored.present and (old := stored.auto.labelling):
                pairs = zip(old.marks, auto.labelling.marks, strict=False)
                changed += sum(a.label is not b.label for a, b in pairs)
    progress("Storing", 0.9)
    if adopting:
        context.database.back_up("before-bulk")

    @labelling_first
    def store() -> None:
        with context.database.writing() as tx:
            subjects = set[str]()
            if labeller.name != labeller_in(tx).name:
                if not adopting:  # Somebody has chosen another in the meantime.
                    return
                # In a merge, the later choice stands.
                tx.settings.set("labellers", tx.settings.get("labellers", 0) + 1)
            tx.settings.set("labeller", labeller.name)
            if labeller.learned:
                tx.settings.set(LEARNED, labeller.learned)
                subjects = {entry.subject for entry in tx.listing.labelled_by(LEARNED)}
            # Refreshing labels again any speech that was corrected or imported in the meantime.
            for batch in batches(tx.speeches.each(fresh)):
                tx.speeches.save_derived([replace(s, auto=fresh[s.id]) for s in batch])
                subjects.update(stored.subject for stored in batch)
            refresh(tx, subjects, rewritten=True)

    store()
    labelled = sum(auto.labelling is not None for auto in fresh.values())
    return RelabelReport(labeller.name, labelled, changed)
