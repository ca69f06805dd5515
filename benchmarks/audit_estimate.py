"""Is the dashboard's estimate of the wrong labels left unbiased, though the queue is not?

`python -m benchmarks.audit_estimate`. A simulated reviewer follows the queue through invented
speeches in which the more doubtful hold more wrong labels.
"""

import random
import tempfile
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from curator.records import Reason
from curator.workspace import screen
from tests.workspace.office import Office, record, sentence


class Outcome(NamedTuple):
    truth: int
    estimate: object
    extrapolated: float
    """From all the speeches that were reviewed."""
    audits: int


def simulate(office, seed, speeches=300, reviews=120):
    rng, given = random.Random(seed), []
    for i in range(speeches):
        unsaid = " ".join(sentence("unsaid", seed, i).split()[: rng.randint(0, 7)])
        given.append(record(f"{seed}-{i}", rng.randint(4, 9)))
        given[-1]["summary"] += f" {unsaid}"
    with office.start(*given) as ann:
        order = [entry.id for entry in ann.queue()]
        wrong = {
            id: [n for n in (1, 3) if rng.random() < 0.9 * (1 - place / speeches) ** 2]
            for place, id in enumerate(order)
        }
        found = audits = 0
        for _ in range(reviews):
            entry = screen.open_next(ann)
            audits += entry.doubt.reason is Reason.AUDIT
            for n in wrong.pop(entry.id):
                ann.label(entry.id, n, "positive")
                found += 1
            ann.accept(entry.id)
        truth = sum(map(len, wrong.values()))
        return Outcome(truth, ann.dashboard().wrong_left, found / reviews * len(wrong), audits)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Office(Path(folder)) as office:
        runs = [simulate(office, seed) for seed in range(100)]
    runs = [run for run in runs if run.estimate]
    errors = [run.estimate.labels - run.truth for run in runs]
    held = fmean(run.estimate.low <= run.truth <= run.estimate.high for run in runs)
    print(f"{len(runs)} runs; wrong labels left, on average: {fmean(r.truth for r in runs):.1f}")
    print(f"error of the estimate: {fmean(errors):+.1f} ± {stdev(errors) / len(runs) ** 0.5:.1f}")
    print(f"its 95% interval holds the truth in {held:.0%}")
    print(f"extrapolating from the queue: {fmean(run.extrapolated for run in runs):.1f}")
