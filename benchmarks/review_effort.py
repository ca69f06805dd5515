"""What review costs a simulated reviewer, who corrects towards model-labelled speeches.

A wrong label is a sentence that is positive on one side only. The constants of the labeller and
the queue were set on the tuning half alone.
"""

import argparse
import json
import random
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np
from scipy.stats import bootstrap

from curator import formats, models
from curator.labelling import DEFAULT_LABELLER, LABELLERS, label
from curator.labelling.doubt import assess, candidates
from curator.records import Label
from tests.labelling.speeches import MODEL_LABELLED, labelled
from tests.shared_data import TRAINING

FIFTH = 0.2
SHUFFLES = 50
LONGEST_TRAINED = 1000  # Leaves out the speech that runs on through 86 others, as training does.


@dataclass(frozen=True)
class Review:
    """One speech as the reviewer meets it."""

    sentences: int
    positive: frozenset
    wanted: frozenset
    relabelled: int
    """Wrong labels if redundant and negative count as different."""
    doubt: float
    opens_on: int
    stops: tuple

    @property
    def wrong(self):
        return self.positive ^ self.wanted

    @property
    def keys(self):
        """Go to the nearest wrong label and toggle it until none is left, then accept."""
        left, at, pressed = set(self.wrong), self.opens_on, 0
        while left:
            moves = self.moves_from(at)
            at = min(left, key=lambda n: (moves[n], n))
            left.remove(at)
            pressed += moves[at] + 1
        return pressed + 1

    def moves_from(self, start):
        """The fewest presses of j, k, tab and shift+tab to each sentence."""
        moves, queue = {start: 0}, [start]
        for n in queue:
            later = [stop for stop in self.stops if stop > n] or self.stops
            earlier = [stop for stop in self.stops if stop < n] or self.stops
            for step in (max(n - 1, 1), min(n + 1, self.sentences), *later[:1], *earlier[-1:]):
                if step not in moves:
                    moves[step] = moves[n] + 1
                    queue.append(step)
        return moves


def review(speech, truth, labeller, prediction=None):
    labelling = label(speech, labeller)
    speech = labelled(speech, labelling.marks)
    doubt = assess(speech, labelling, prediction)
    right = dict.fromkeys(truth["redundant"], Label.REDUNDANT)
    right |= dict.fromkeys(truth["positive"], Label.POSITIVE)
    return Review(
        sentences=len(speech.sentences),
        positive=frozenset(s.n for s in speech.sentences if s.label is Label.POSITIVE),
        wanted=frozenset(truth["positive"]),
        relabelled=sum(s.label is not right.get(s.n, Label.NEGATIVE) for s in speech.sentences),
        doubt=doubt.score,
        opens_on=doubt.n,
        stops=candidates(speech, labelling, prediction),
    )


def halves(speeches):
    """Alternate sources, in the order of the file, so that equal sources stay together."""
    turns = {}
    for speech in speeches:
        turns.setdefault(speech.source.key, len(turns) % 2)
    tuning, other = ([s for s in speeches if turns[s.source.key] == turn] for turn in (0, 1))
    return {"tuning": tuning, "other": other, "whole": speeches}


def held_out_predictions(speeches):
    """From forests trained on the auto labels of one speech of each group."""
    distinct = {s.group: s for s in speeches if 0 < len(s.sentences) < LONGEST_TRAINED}
    training = [labelled(s, label(s).marks) for s in distinct.values()]
    return dict(zip(distinct, models.train("forests", training, 0).held_out, strict=True))


def label_f(reviews):
    hits = sum(len(r.positive & r.wanted) for r in reviews)
    return 2 * hits / sum(len(r.positive) + len(r.wanted) for r in reviews)


def first_fifth(queue, size):
    """The share of wrong labels met in the first fifth. The speech on the line counts in part."""
    room, found = FIFTH * sum(map(size, queue)), 0
    for r in queue:
        found += len(r.wrong) * min(max(room / size(r), 0), 1)
        room -= size(r)
    return found / max(sum(len(r.wrong) for r in queue), 1)


def queue_figures(name, orders):
    def figure(size):
        return lambda reviews: 100 * fmean(first_fifth(q, size) for q in orders(reviews))

    return {
        f"{name}: first fifth of the speeches, %": figure(lambda r: 1),
        f"{name}: first fifth of the sentences, %": figure(lambda r: r.sentences),
    }


def by(key):
    return lambda reviews: [sorted(reviews, key=key, reverse=True)]


def shuffled(reviews):
    generator = random.Random(0)
    return [generator.sample(reviews, len(reviews)) for _ in range(SHUFFLES)]


LABEL_FIGURES = {
    "label F, %": lambda reviews: 100 * label_f(reviews),
    "corrections per 100 speeches": lambda reviews: 100 * fmean(len(r.wrong) for r in reviews),
    "with redundant as a third label": lambda reviews: 100 * fmean(r.relabelled for r in reviews),
}
BASELINE_FIGURES = {
    **queue_figures("longest first", by(lambda r: r.sentences)),
    **queue_figures("random", shuffled),
}
QUEUE_FIGURES = {
    **queue_figures("by doubt", by(lambda r: r.doubt)),
    "keys for a correct speech": lambda reviews: max(r.keys for r in reviews if not r.wrong),
    "keys for the median wrong speech": lambda reviews: median(r.keys for r in reviews if r.wrong),
    "sentences that tab stops at, %": lambda reviews: (
        100 * sum(len(r.stops) for r in reviews) / sum(r.sentences for r in reviews)
    ),
    "true positives among them, % of all": lambda reviews: (
        100
        * sum(len(r.wanted.intersection(r.stops)) for r in reviews)
        / sum(len(r.wanted) for r in reviews)
    ),
}


def with_interval(figure, reviews):
    low, high = bootstrap(
        (np.arange(len(reviews)),),
        lambda drawn: float(figure([reviews[i] for i in drawn])),
        n_resamples=500,
        vectorized=False,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval
    return f"{figure(reviews):.1f} ({low:.0f}-{high:.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="show only the tuning half")
    only_tuning = parser.parse_args().tuning
    lines = MODEL_LABELLED.read_text(encoding="utf-8").splitlines()
    truths = {truth["id"]: truth for truth in map(json.loads, lines)}
    speeches = formats.read(TRAINING).speeches
    parts = halves([speech for speech in speeches if speech.id in truths])
    if only_tuning:
        parts = {"tuning": parts["tuning"]}

    def report(title, figures, labeller, predictions):
        reviews = [
            [review(s, truths[s.id], labeller, predictions.get(s.group)) for s in part]
            for part in parts.values()
        ]
        print(f"\n{title:52}" + "".join(f"{name:>18}" for name in parts))
        for name, figure in figures.items():
            print(f"  {name:50}" + "".join(f"{with_interval(figure, r):>18}" for r in reviews))

    print("Speeches: " + ", ".join(f"{name} {len(part)}" for name, part in parts.items()))
    print("In brackets: 95% bootstrap intervals over speeches.")
    for labeller in LABELLERS:
        report(f"Labeller {labeller}", LABEL_FIGURES, labeller, {})
    report("Wrong labels met in other orders", BASELINE_FIGURES, DEFAULT_LABELLER, {})
    report("The queue before any training", QUEUE_FIGURES, DEFAULT_LABELLER, {})
    report(
        "The queue with a model", QUEUE_FIGURES, DEFAULT_LABELLER, held_out_predictions(speeches)
    )


if __name__ == "__main__":
    main()
