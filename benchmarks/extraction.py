"""The forests' extraction F on NTCIR-14, their calibration, and the worth of a reviewer's label.

Figures are means over the seeds, with 95% bootstrap intervals over speeches.
"""

import argparse
import json
from dataclasses import astuple
from unittest.mock import patch

import numpy as np

from benchmarks.all_models import read, trainable
from curator import models
from curator.labelling import LABELLERS, label
from curator.models.forests import examples, features
from curator.models.forests import model as forests
from curator.records import Label, Mark, Origin
from curator.scoring.extraction import extraction, is_judged
from curator.scoring.intervals import estimate
from tests.labelling.speeches import MODEL_LABELLED, labelled
from tests.shared_data import MULTI_TEST, SINGLE_TEST, TRAINING

REVIEWER_WEIGHTS = (1, 2, 3, 5, 10)
BINS = 10


def auto_labelled(speeches, labeller):
    return [labelled(s, label(s, labeller).marks) for s in speeches if s.sentences]


def f_measure(speeches, runs):
    """`runs` holds a prediction for each speech, for each seed."""
    counts = [
        [astuple(extraction([s], [p.picks])) for s, p in zip(speeches, run, strict=True)]
        for run in runs
    ]
    hits, positive, picked = np.mean(counts, axis=0).T[:, :, None]
    (f,) = estimate(2 * hits, 0, positive + picked)
    return f"{f.value:.3f} ({f.low:.3f}–{f.high:.3f})"


def judged(speeches, runs):
    """The score and the label of every example, in every run."""
    rows = [
        (score, sentence.label is Label.POSITIVE)
        for run in runs
        for speech, prediction in zip(speeches, run, strict=True)
        for sentence, score in zip(speech.sentences, prediction.scores, strict=True)
        if is_judged(sentence)
    ]
    return np.array(rows).T


def calibration_error(speeches, runs):
    """The gap between score and share of positives, averaged over bins of equal width."""
    scores, positive = judged(speeches, runs)
    gaps = np.bincount((scores * BINS).astype(int), scores - positive)
    return f"{np.abs(gaps).sum() / len(scores):.3f}"


def compare_models(seeds):
    print("| model | labels | cross-validated F | test F | calibration error, test |")
    print("|---|---|---|---|---|")
    for labeller in LABELLERS:
        whole = auto_labelled(read([TRAINING]), labeller)
        test = auto_labelled(read([SINGLE_TEST, MULTI_TEST]), labeller)
        for name, training in (("forests", trainable(whole, test)), ("nagoy", whole)):
            runs = [models.train(name, training, seed) for seed in seeds]
            tested = [run.model.predict([speech.source for speech in test]) for run in runs]
            held_out = f_measure(training, [run.held_out for run in runs])
            figures = held_out, f_measure(test, tested), calibration_error(test, tested)
            print(f"| `{name}` | `{labeller}` | {' | '.join(figures)} |", flush=True)


def reviewed(speech, verdict):
    given = {n: label for label in (Label.POSITIVE, Label.REDUNDANT) for n in verdict[label]}
    marks = [Mark(given.get(sentence.n, Label.NEGATIVE)) for sentence in speech.sentences]
    return labelled(speech, marks, Origin.REVIEWER)


def compare_weights(seeds):
    """The model-labelled speeches stand in for reviewed ones, and are scored out of sample."""
    lines = MODEL_LABELLED.read_text(encoding="utf-8").splitlines()
    verdicts = {verdict["id"]: verdict for verdict in map(json.loads, lines)}
    speeches = read([TRAINING])
    by_group = {s.group: verdicts[s.id] for s in speeches if s.id in verdicts}
    print("| other labels | reviewer's weight | F | log loss |\n|---|---|---|---|")
    for labeller in LABELLERS:
        auto = auto_labelled(trainable(speeches, []), labeller)
        truth = [reviewed(s, by_group[s.group]) for s in auto if s.group in by_group]
        mixed = truth + [speech for speech in auto if speech.group not in by_group]
        for weight in REVIEWER_WEIGHTS:
            with patch.object(examples, "REVIEWER_WEIGHT", weight):
                trained = [models.train("forests", mixed, seed) for seed in seeds]
            runs = [run.held_out[: len(truth)] for run in trained]
            scores, positive = judged(truth, runs)
            loss = -np.log(np.where(positive, scores, 1 - scores)).mean()
            print(
                f"| `{labeller}` | {weight} | {f_measure(truth, runs)} | {loss:.4f} |", flush=True
            )


def with_prior(speeches, seed):
    """The forests' held-out predictions when PriorSum's out-of-fold prior is one more feature."""
    priors = np.concatenate([p.priors for p in models.train("priorsum", speeches, seed).held_out])
    column = 3 * (priors - priors.min()) / np.ptp(priors)

    def describe(groups, tokens):
        return np.column_stack([features.describe(groups, tokens), column]).astype(np.float32)

    with patch.object(forests, "describe", describe):
        return models.train("forests", speeches, seed).held_out


def compare_prior(seeds):
    print("| labels | cross-validated F | with PriorSum's prior |\n|---|---|---|")
    for labeller in LABELLERS:
        speeches = auto_labelled(trainable(read([TRAINING]), []), labeller)
        plain = f_measure(speeches, [models.train("forests", speeches, s).held_out for s in seeds])
        helped = f_measure(speeches, [with_prior(speeches, seed) for seed in seeds])
        print(f"| `{labeller}` | {plain} | {helped} |", flush=True)


def main():
    tables = {"models": compare_models, "weights": compare_weights, "prior": compare_prior}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    for name in options.tables:
        tables[name](range(options.seeds))
        print()


if __name__ == "__main__":
    main()
