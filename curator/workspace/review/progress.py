"""How far the review has come, and whether more of it would pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import fmean

from curator.records import Label, Split, Status
from curator.scoring import agreement as scoring
from curator.store.listing import Entry
from curator.store.log import Kind
from curator.store.runs import Run
from curator.store.state import resolve
from curator.workspace.context import Context
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.derived.learning import Savings, last_savings
from curator.workspace.runs.training_set import data_fingerprint

_SMALLEST_AUDIT, _SHORTEST_STRETCH = 3, 20


@dataclass(frozen=True, slots=True)
class Overview:
    speeches: int
    sentences: int
    edits: int
    """Reviewers' actions that are not undone."""
    reviewed: int
    labels: Mapping[Label, int]
    groups: int
    groups_left: int
    """Groups that are neither reviewed nor excluded."""
    disputed: int
    statuses: Mapping[Status, int]
    splits: Mapping[Split, int]
    labeller: str
    double_review: float
    run: Run | None
    stale: bool
    """Whether retraining would read other data than the active run did, or there is no run."""


@dataclass(frozen=True, slots=True)
class WrongLabels:
    """Wrong auto labels in the training speeches not yet reviewed, with a 95% interval."""

    labels: float
    low: float
    high: float
    sample: int
    speeches: int


@dataclass(frozen=True, slots=True)
class Dashboard:
    overview: Overview
    corrections: tuple[int, ...]
    """What each speech needed when it was read and accepted, in the order of review."""
    runs: tuple[Run, ...]
    wrong_left: WrongLabels | None
    """None until a few randomly drawn speeches have been reviewed."""
    savings: Savings | None = None
    """What `learned` would have saved, as of the last retrain."""

    def per_hundred(self, most: int = 10) -> list[tuple[int, float]]:
        """For each stretch of the review: the speeches up to its end, and corrections per 100."""
        done = len(self.corrections)
        stretches = min(most, max(done // _SHORTEST_STRETCH, 1)) if done else 0
        ends = [0, *(done * (turn + 1) // stretches for turn in range(stretches))]
        return [(end, 100 * fmean(self.corrections[start:end])) for start, end in pairwise(ends)]


def status(context: Context) -> Overview:
    with context.database.reading() as tx:
        tallies, run = tx.listing.tallies(), tx.runs.active()
        statuses = {s: sum(t.speeches for t in tallies if t.status is s) for s in Status}
        finished = (Status.REVIEWED, Status.EXCLUDED)
        return Overview(
            speeches=sum(statuses.values()),
            sentences=sum(t.sentences for t in tallies),
            edits=tx.log.count_edits(),
            reviewed=statuses[Status.REVIEWED],
            labels={label: sum(getattr(t, label) for t in tallies) for label in Label},
            groups=sum(t.groups for t in tallies),
            groups_left=sum(t.groups for t in tallies if t.status not in finished),
            disputed=sum(t.disputed for t in tallies),
            statuses=statuses,
            splits={s: sum(t.speeches for t in tallies if t.split is s) for s in Split},
            labeller=labeller_in(tx).name,
            double_review=tx.settings.double_review,
            run=run,
            stale=run is None or (not run.file and run.data != data_fingerprint(tallies)),
        )


def dashboard(context: Context) -> Dashboard:
    overview = status(context)
    with context.database.reading() as tx:
        accepted = [action for action in tx.log.actions(Kind.ACCEPT) if not action.undone]
        entries = tx.listing.get({action.speech_id for action in accepted})
        runs, savings = tx.runs.all(), last_savings(tx)
        drawn, left = tx.listing.audit_order(limit=overview.reviewed), tx.listing.unread_doubts()
    corrections: dict[str, int] = {}
    for action in accepted:
        if (entry := entries.get(action.speech_id)) and entry.was_read and entry.referenced:
            corrections.setdefault(entry.subject, int(action.detail or entry.corrections))
    counts = tuple(corrections.values())
    return Dashboard(overview, counts, tuple(runs), _wrong_left(drawn, left), savings)


def agreement(context: Context) -> scoring.Agreement:
    """Between reviewers, on the sentences that several have labelled or accepted."""
    with context.database.reading() as tx:
        ids = [e.id for e in tx.listing.find() if e.worker and e.status is not Status.EXCLUDED]
        return scoring.agreement(resolve(stored).speech for stored in tx.speeches.each(ids))


def _wrong_left(shuffled: Sequence[Entry], left: Sequence[float]) -> WrongLabels | None:
    """From the audit: the unbroken run of reviewed speeches at the start of a random order.

    `left` has the doubt of each speech that is not reviewed. The queue takes the doubtful first, so
    those resemble only the audited speeches that it had not reached. The interval treats their
    corrections as a Poisson count.
    """
    if not left:
        return WrongLabels(0, 0, 0, 0, 0) if shuffled else None
    frontier = sorted(left)[int(len(left) * 0.98)]
    drawn = takewhile(lambda entry: entry.status is Status.REVIEWED, shuffled)
    audit = [e.corrections for e in drawn if e.was_read and e.doubt.score <= frontier]
    if len(audit) < _SMALLEST_AUDIT:
        return None
    from scipy.special import gammaincinv

    found, scale = sum(audit), len(left) / len(audit)
    low = float(gammaincinv(found, 0.025)) if found else 0.0
    high = float(gammaincinv(found + 1, 0.975))
    return WrongLabels(fmean(audit) * len(left), low * scale, high * scale, len(audit), len(left))
