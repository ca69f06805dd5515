"""Content-word ROUGE-1 of both reducers on NTCIR-14, cross-validated and on the test split.

python -m benchmarks.summaries [--sample FILE]
"""

import argparse
import json
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from time import process_time

from benchmarks.all_models import Parses, labelled, read, trainable
from curator import models
from curator.labelling import label
from curator.records import Label
from curator.reduction import DEFAULT_REDUCER, REDUCERS, load
from curator.reduction.topic_numbers import markers
from curator.scoring.intervals import estimate
from curator.scoring.summaries import score_summary
from curator.summarising import shorten, summarise, train_reducer, wanted
from tests.shared_data import MULTI_TEST, SINGLE_TEST, TRAINING

SAMPLE = 60


def positives(speech):
    return [sentence.n for sentence in speech.sentences if sentence.label is Label.POSITIVE]


def from_model(speech, prediction, reducer, parses):
    return summarise(speech.source, prediction, reducer, parses)


def from_labels(speech, prediction, reducer, parses):
    return shorten(speech, positives(speech), reducer, parses)


def figures(method, pairs, reducer, parses):
    """Recall and F, the same with the topic markers stripped, and the 95th percentile of time."""
    rows, times = [], []
    for speech, prediction in pairs:
        start = process_time()
        summary = method(speech, prediction, reducer, parses)
        times.append(process_time() - start)
        score = score_summary(summary.text, speech)
        stripped = score_summary("".join(summary.reductions), speech)
        rows.append((score.recall, score.f, stripped.recall, stripped.f))
    cells = (f"{each.value:.3f} ({each.low:.3f}–{each.high:.3f})" for each in estimate(rows, 0))
    return " | ".join([*cells, f"{quantiles(times, n=20)[-1] * 1000:.0f} ms"])


def boundaries(speeches):
    """How the predicted topic boundaries between labelled sentences compare with the labels'."""
    counts = Counter()
    for speech in speeches:
        marks = label(speech).marks
        numbers = [n for n in positives(speech) if marks[n - 1].topics]
        marked = markers(speech.source, numbers)
        for pair in pairwise(numbers):
            before, after = (set(marks[n - 1].topics) for n in pair)
            counts[pair[1] in marked, before.isdisjoint(after)] += 1
    right, wrong, missed = counts[True, True], counts[True, False], counts[False, True]
    return f"{right} right, {wrong} wrong, {missed} missed"


def write_sample(path, pairs, reducer, parses, seed):
    with path.open("w", encoding="utf-8") as file:
        for speech, prediction in random.Random(seed).sample(pairs, SAMPLE):
            summary = from_model(speech, prediction, reducer, parses)
            sources = [speech.sentences[n - 1].text for n in summary.sentences]
            record = {"id": speech.id, "summary": summary.text, "sources": sources}
            print(json.dumps(record, ensure_ascii=False), file=file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, help=f"write {SAMPLE} test summaries as JSONL")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    test = [labelled(speech) for speech in read([SINGLE_TEST, MULTI_TEST])]
    train = [labelled(speech) for speech in trainable(read([TRAINING]), test) if speech.sentences]
    trained = models.train(models.DEFAULT_MODEL, train, options.seed)
    splits = {
        "cross-validated": list(zip(train, trained.held_out, strict=True)),
        "test": list(zip(test, trained.model.predict([s.source for s in test]), strict=True)),
    }
    parses = Parses()
    for pairs in splits.values():
        parses([text for speech, prediction in pairs for text in wanted(speech.source, prediction)])
        parses([speech.sentences[n - 1].text for speech, _ in pairs for n in positives(speech)])

    print("| reducer | sentences | split | recall | F | recall, stripped | F, stripped | p95 |")
    print("|---" * 8 + "|")
    for name in REDUCERS:
        reducer = train_reducer(name, train, parses)
        for method in (from_model, from_labels):
            for split, pairs in splits.items():
                cells = figures(method, pairs, reducer, parses)
                print(f"| {name} | {method.__name__.replace('_', ' ')} | {split} | {cells} |")
        if options.sample and name == DEFAULT_REDUCER:
            write_sample(options.sample, splits["test"], reducer, parses, options.seed)
    built_in = models.load(models.BUILT_IN_MODEL, {})
    for split, speeches in (("training", train), ("test", test)):
        pairs = list(zip(speeches, built_in.predict([s.source for s in speeches]), strict=True))
        parses([text for speech, prediction in pairs for text in wanted(speech.source, prediction)])
        cells = figures(from_model, pairs, load(DEFAULT_REDUCER, None), parses)
        print(f"| nothing trained | rules | {split} | {cells} |")
    print(f"\nTopic boundaries: training {boundaries(train)}; test {boundaries(test)}")


if __name__ == "__main__":
    main()
