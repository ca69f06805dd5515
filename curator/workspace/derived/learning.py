"""Fitting the `learned` labeller to the reviews, and what that would have saved."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from curator.labelling import LEARNED
from curator.records import Origin, Progress, Speech, Split, Status, silent
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.store.statements import dump
from curator.workspace import held_out
from curator.workspace.context import Context
from curator.workspace.derived.labellers import Labeller, labeller_in, stored_vectors

_MOST = 2000
"""Reviewed speeches that are learned from, drawn at random. More would only take longer."""


@dataclass(frozen=True, slots=True)
class Savings:
    """The labels that reviewers would have corrected, with each speech left out of the fitting."""

    speeches: int
    coverage: int
    learned: int

    @property
    def saved(self) -> int:
        """By `learned`. It may be negative."""
        return self.coverage - self.learned


def read_by_reviewers(tx: Transaction, split: Split, limit: int | None = None) -> list[Speech]:
    """One of each group that was read and accepted, with no label left in dispute."""
    entries = tx.listing.find(Filter(status=Status.REVIEWED, split=split))
    leaks = held_out.leaked(tx) if entries and split is Split.TRAIN else ()
    read = (e for e in entries if e.was_read and not e.disputed and e.id not in leaks)
    groups = {e.subject: e.id for e in sorted(read, key=lambda e: (e.draw, e.id))}
    speeches = (resolve(each).speech for each in tx.speeches.each([*groups.values()][:limit]))
    return [s for s in speeches if all(each.origin is Origin.REVIEWER for each in s.sentences)]


def learn(
    context: Context, encoder: str | Path | None = None, progress: Progress = silent
) -> tuple[Labeller, Savings | None]:
    """The encoder stays as it was, unless one is named. "none" drops it."""
    from curator.labelling import learned

    with context.database.reading() as tx:
        speeches = map(held_out.without_own_output, read_by_reviewers(tx, Split.TRAIN, _MOST))
        before = labeller_in(tx, LEARNED).weights
    if encoder is None:
        encoder = before.encoder if before else None
    elif encoder and Path(encoder).is_dir():
        encoder = Path(encoder).resolve()
    else:
        encoder = {"default": learned.DEFAULT_ENCODER, "none": ""}.get(str(encoder), encoder)
    vectors = stored_vectors(str(encoder or ""), context.database)
    taught, evidence = [speech for speech in speeches if speech.references], []
    for done, speech in enumerate(taught):
        progress("Learning", done / len(taught))
        evidence.append(learned.gather(speech, vectors))
    weights = replace(learned.fit_evidence(evidence), encoder=vectors.name if vectors else None)
    wrong = learned.cross_validate(evidence)
    savings = Savings(len(wrong), sum(w.coverage for w in wrong), sum(w.learned for w in wrong))
    with context.database.writing(announce=False) as tx:
        tx.settings.set("savings", asdict(savings) if wrong else None)
    return Labeller(LEARNED, dump(weights.to_json()), context.database), savings if wrong else None


def last_savings(tx: Transaction) -> Savings | None:
    """As the last retrain or fitting found them."""
    return Savings(**found) if (found := tx.settings.get("savings")) else None
