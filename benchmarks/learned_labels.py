"""The `learned` labeller against people's labels, a model's labels and simulated conventions.

Each figure is cross-validated over articles or sources: a fold is labelled by weights fitted to so
many speeches drawn from the other folds. F is pooled over sentences. In SourceSum a redundant
sentence counts as chosen. Features and constants were chosen without its "untouched" articles.
"""

import argparse
import json
import random
import time
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from curator import formats
from curator.labelling import coverage, learned
from curator.labelling.terms import points_of, wording
from curator.records import Label, Language, Mark, fingerprint
from curator.text import rules
from tests.labelling.speeches import MODEL_LABELLED, labelled, with_positives
from tests.samples import speech_of
from tests.shared_data import DATA, TRAINING

FOLDS = 10
REVIEWS = (0, 10, 30, 100)
POSITIVE, CHOSEN = {Label.POSITIVE}, {Label.POSITIVE, Label.REDUNDANT}


class Remembering:
    """An encoder whose vectors are kept in a file between runs."""

    def __init__(self, encoder, folder):
        self.name, self._encoder = encoder.name, encoder
        self._path = folder and folder / f"{fingerprint(self.name)}.npz"
        self._vectors = {}
        if self._path and self._path.exists():
            with np.load(self._path) as saved:
                self._vectors = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))

    def encode(self, texts):
        if new := [text for text in texts if fingerprint(text) not in self._vectors]:
            self._vectors.update(zip(map(fingerprint, new), self._encoder.encode(new), strict=True))
        return np.array([self._vectors[fingerprint(text)] for text in texts])

    def save(self):
        if self._path:
            np.savez(self._path, keys=[*self._vectors], vectors=[*self._vectors.values()])


@dataclass(frozen=True)
class Case:
    source: str
    evidence: learned.Evidence

    @property
    def untouched(self):
        return zlib.crc32(self.source.encode()) % 4 == 0


def sourcesum(name, encoder=None):
    cases = []
    for record in _records(DATA / "sourcesum" / f"{name}.jsonl"):
        speech = speech_of(
            *record["sentences"], references=(record["summary"],), language=Language.ENGLISH
        )
        speech = with_positives(speech, *record["source_sentences"])
        cases.append(Case(record["article_id"], learned.gather(speech, encoder)))
    return cases


def japanese(encoder=None):
    speeches = {speech.id: speech for speech in formats.read(TRAINING).speeches}
    cases = []
    for truth in _records(MODEL_LABELLED):
        speech = speeches[truth["id"]]
        right = {n: label for label in CHOSEN for n in truth[label]}
        marks = [Mark(right.get(s.n, Label.NEGATIVE)) for s in speech.sentences]
        cases.append(Case(speech.source.text_key, learned.gather(labelled(speech, marks), encoder)))
    return cases


def _records(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def with_headings(sentences, positives):
    headings = [s.n for s in sentences if rules(Language.JAPANESE).cues.heading.fullmatch(s.text)]
    return {*positives, *(max((h for h in headings if h < n), default=n) for n in positives)}


CONVENTIONS = {
    "headings count": with_headings,
    "also the sentence before": lambda _, positives: {*positives, *(n - 1 for n in positives)},
    "one sentence only: the longest": lambda sentences, positives: sorted(
        positives, key=lambda n: len(sentences[n - 1].text)
    )[-1:],
    "one sentence only: the last": lambda _, positives: positives[-1:],
    "repeats count": lambda sentences, _: [s.n for s in sentences if s.label in CHOSEN],
}


def following(convention, case):
    speech = case.evidence.speech
    positives = [s.n for s in speech.sentences if s.label is Label.POSITIVE]
    speech = with_positives(speech, *convention(speech.sentences, positives))
    return replace(case, evidence=replace(case.evidence, speech=speech))


def held_out(cases, reviews, rounds):
    """Each case with its labelling, once for each round of dealing the folds."""
    for seed in range(rounds):
        rng = random.Random(seed)
        sources = sorted({case.source for case in cases})
        rng.shuffle(sources)
        for fold in (set(sources[k::FOLDS]) for k in range(FOLDS)):
            others = [case.evidence for case in cases if case.source not in fold]
            weights = learned.fit_evidence(rng.sample(others, min(reviews, len(others))))
            yield from ((c, learned.decide(c.evidence, weights)) for c in cases if c.source in fold)


def figures(results, chosen):
    """F, mean average precision, calibration error, and wrong labels in 100 speeches."""
    truths = [
        np.array([s.label is Label.POSITIVE for s in case.evidence.speech.sentences])
        for case, _ in results
    ]
    chances = [np.array(labelling.chances) for _, labelling in results]
    truth, chance = np.concatenate(truths), np.concatenate(chances)
    given = np.array([mark.label in chosen for _, labelling in results for mark in labelling.marks])
    ranked = [t[np.argsort(-c, kind="stable")] for t, c in zip(truths, chances, strict=True)]
    precisions = [np.mean(r.cumsum()[r] / (np.flatnonzero(r) + 1)) for r in ranked if r.any()]
    gaps = np.bincount((chance * 10).astype(int).clip(max=9), chance - truth)
    return {
        "F": 2 * (given & truth).sum() / (given.sum() + truth.sum()),
        "MAP": fmean(precisions),
        "ECE": np.abs(gaps).sum() / len(truth),
        "wrong": 100 * (given != truth).sum() / len(results),
    }


def report(title, cases, chosen, rounds, untouched=False):
    def show(name, results):
        row = "F {F:.3f}  MAP {MAP:.3f}  calibration error {ECE:.3f}  wrong per 100 {wrong:.0f}"
        print(f"  {name:24}" + row.format(**figures(results, chosen)))

    print(f"{title} ({len(cases)} speeches)")
    for reviews in REVIEWS:
        results = [*held_out(cases, reviews, rounds if reviews else 1)]
        show(f"{reviews} reviews", results)
    if untouched:
        show("  untouched articles", [result for result in results if result[0].untouched])
        show("  the same by coverage", [(c, c.evidence.covered) for c in cases if c.untouched])


def speed():
    speeches = [speech for speech in formats.read(TRAINING).speeches if speech.references]

    def timed(name, job):
        wording.cache_clear()
        points_of.cache_clear()
        start = time.process_time()
        result = job()
        print(f"  {name:52}{time.process_time() - start:.2f} s")
        return result

    def refit_and_relabel(count):
        evidence = [learned.gather(speech) for speech in reviewed]
        weights = learned.fit_evidence(evidence[:count])
        return [learned.decide(each, weights) for each in evidence]

    print("NTCIR-14, CPU time with its words already analysed")
    reviewed = [labelled(speech, coverage.label(speech).marks) for speech in speeches]
    timed("coverage", lambda: [coverage.label(speech) for speech in speeches])
    for count in (100, len(reviewed)):
        timed(f"refit to {count} speeches and relabel all", lambda n=count: refit_and_relabel(n))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", nargs="?", const=learned.DEFAULT_ENCODER, metavar="NAME")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep the vectors here")
    parser.add_argument("--rounds", type=int, default=3)
    parts = ("sourcesum", "japanese", "conventions", "speed")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    encoder = options.encoder and Remembering(
        learned.SentenceEncoder(options.encoder), options.cache
    )
    if "sourcesum" in options.only:
        for name in ("cnn", "xsum"):
            report(name, sourcesum(name, encoder), CHOSEN, options.rounds, untouched=True)
    sample = japanese(encoder) if {"japanese", "conventions"} & {*options.only} else []
    if "japanese" in options.only:
        report("Japanese, model-labelled", sample, POSITIVE, options.rounds)
    if "conventions" in options.only:
        for name, convention in CONVENTIONS.items():
            report(name, [following(convention, case) for case in sample], POSITIVE, 1)
    if encoder:
        encoder.save()
    if "speed" in options.only:
        speed()


if __name__ == "__main__":
    main()
