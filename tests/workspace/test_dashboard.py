import random
from statistics import fmean
from types import SimpleNamespace

import pytest

from benchmarks.audit_estimate import simulate
from curator.records import Doubt, Reason, Status
from curator.workspace.review.progress import _wrong_left
from tests.workspace.office import records


def test_corrections_are_listed_in_the_order_of_review(office):
    ann = office.start(*records(4))
    assert ann.dashboard().wrong_left is None
    ann.label("s2", 1, "positive")
    ann.label("s2", 3, "negative")
    for id in ("s2", "s0"):
        ann.accept(id)
    ann.accept_all(["s1", "s3"])
    dashboard = ann.dashboard()
    assert (dashboard.corrections, dashboard.overview.groups_left) == ((2, 0), 0)


def test_every_tenth_speech_is_a_random_one_and_feeds_the_estimate(office):
    outcome = simulate(office, seed=0, speeches=150, reviews=60)
    assert outcome.audits == 6
    assert outcome.estimate.low <= outcome.truth <= outcome.estimate.high


def test_a_reviewed_speech_keeps_the_doubt_that_it_had_before(office):
    ann = office.start(*records(3))
    before = ann.find()[0].doubt
    ann.label("s0", 4, "positive")
    ann.accept("s0")
    assert office.copy(ann).find()[0].doubt == before


@pytest.mark.parametrize("reviews", [60, 150])
def test_the_estimate_is_about_unbiased_though_the_queue_takes_the_worst_first(reviews):
    """The arithmetic alone, which is quick enough to repeat. The benchmark uses a database."""
    rng, truths, estimates = random.Random(0), [], []
    for _ in range(300):
        shuffled = [
            SimpleNamespace(
                doubt=Doubt(doubt := rng.random(), Reason.ROUTINE),
                corrections=(rng.random() < doubt**2) + (rng.random() < doubt**2),
                status=Status.UNREVIEWED,
                was_read=True,
            )
            for _ in range(300)
        ]
        queue, audit = iter(sorted(shuffled, key=lambda e: -e.doubt.score)), iter(shuffled)
        for turn in range(1, reviews + 1):
            unread = (e for e in (queue if turn % 10 else audit) if e.status is Status.UNREVIEWED)
            next(unread).status = Status.REVIEWED
        truths.append(sum(e.corrections for e in shuffled if e.status is Status.UNREVIEWED))
        left = [e.doubt.score for e in shuffled if e.status is Status.UNREVIEWED]
        estimates.append(_wrong_left(shuffled, left).labels)
    assert fmean(estimates) == pytest.approx(fmean(truths), rel=0.12)
