"""How well the check of a summary tells false from true, and what it costs.

A third of the verification answers, and NTCIR-14's test references, shaped no rule or constant.
They are measured only with --held-out. With --show, each miss and false alarm is printed.
"""

import json
import random
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from benchmarks import falsified
from curator.formats import read
from curator.labelling import label, label_unchecked
from curator.labelling.doubt import assess
from curator.labelling.support import check, setting
from curator.records import FindingKind, Language, Source, fingerprint
from curator.text.sentences import split_sentences
from tests.labelling.speeches import labelled
from tests.samples import speech_of
from tests.shared_data import DATA, MULTI_TEST, SINGLE_TEST, TRAINING


@dataclass(frozen=True)
class Case:
    source: Source
    summary: str
    day: date | None = None
    true: bool = True

    @property
    def speech(self):
        source = self.source
        fields = {name: getattr(source, name) for name in ("language", "title", "topic", "speaker")}
        meta = {"date": self.day and self.day.isoformat()}
        return speech_of(*source.sentences, references=(self.summary,), meta=meta, **fields)

    def verdict(self):
        return check(self.speech, self.summary)

    def doubt(self):
        """Its place in the queue, before any training."""
        labelling = label(self.speech)
        return assess(labelled(self.speech, labelling.marks), labelling, None).score


def _lines(path):
    return [json.loads(line) for line in (DATA / path).read_text("utf-8").splitlines()]


def _source(text, **fields):
    spans = split_sentences(text, Language.JAPANESE)
    return Source(tuple(text[start:end] for start, end in spans), 50, **fields)


def _day(meta):
    return setting(speech_of(meta=meta))[1]


def verification(held_out):
    return [
        Case(_source(row["text"]), row["summary"], _day(row), true=row["true"])
        for row in _lines("verification/answers.jsonl")
        if (int(fingerprint(row["text"]), 16) % 3 == 0) == held_out
    ]


def ntcir(*paths):
    return [
        Case(speech.source, speech.references[0], _day(speech.meta))
        for path in paths
        for speech in read(path).speeches
    ]


def newsletter():
    printed = json.loads((DATA / "newsletter/tokyo-2020-02.json").read_text("utf-8"))
    entries = {entry["ID"]: entry for entry in printed}
    return [
        Case(_source(row["answer"], topic=entry["SubTopic"]), entry["AnswerSummary"], _day(entry))
        for row in _lines("newsletter/answer-spans.jsonl")
        for entry in [entries[row["ID"]]]
    ]


def extracts(cases):
    """Each source sentence that denies something, as its own summary: real negations are rare."""
    return [
        replace(case, summary=sentence)
        for case in {case.source.key: case for case in cases}.values()
        if len(case.source.sentences) < 200
        for sentence in case.source.sentences
        if len(sentence) <= 100 and ("ない" in sentence or "ません" in sentence)
    ]


def english(path, sentences, summary):
    return [
        Case(Source(tuple(row[sentences]), 25, Language.ENGLISH, title=row.get("title", "")), text)
        for row in _lines(path)
        for text in [row[summary] if isinstance(row[summary], str) else row[summary][0]]
    ]


def auc(cases, score):
    """The chance that a false summary scores above a true one."""
    false, true = ([score(case) for case in cases if case.true is kind] for kind in (False, True))
    return sum((f > t) + (f == t) / 2 for f in false for t in true) / len(false) / len(true)


def _show(case, note=""):
    if "--show" in sys.argv:
        verdict = case.verdict()
        found = [(f.kind.value, case.summary[slice(*f.span)], f.instead) for f in verdict.findings]
        print(f"      {note}{verdict.score:.2f} {'' if found else case.summary} {found or ''}")


def separation(name, cases):
    scores = {case: case.doubt() for case in cases}
    answers = {}
    for case in cases:
        answers.setdefault(case.source, []).append(case)
    rng, groups = random.Random(0), list(answers.values())
    samples = sorted(
        auc([case for group in rng.choices(groups, k=len(groups)) for case in group], scores.get)
        for _ in range(200)
    )
    print(
        f"{name}: the queue's AUC {auc(cases, scores.get):.3f} "
        f"({samples[5]:.2f} to {samples[-6]:.2f} over {len(groups)} answers)"
    )
    alone = {case: case.verdict().score for case in cases}
    undated = {case: replace(case, day=None).doubt() for case in cases}
    print(f"  by the check's score alone: {auc(cases, alone.get):.3f}")
    whole = [
        c for c in cases if all(f.kind is not FindingKind.FRAGMENT for f in c.verdict().findings)
    ]
    print(f"  without the day: {auc(cases, undated.get):.3f}")
    print(f"  without the fragments: {auc(whole, scores.get):.3f}")
    marked("  true", [case for case in cases if case.true])
    marked("  false", [case for case in cases if not case.true])


def marked(name, cases):
    verdicts = [case.verdict() for case in cases]
    count = sum(bool(verdict.findings) for verdict in verdicts)
    kinds = Counter(kind.value for v in verdicts for kind in {f.kind for f in v.findings})
    print(f"{name}: {count} of {len(cases)} marked, {count / len(cases):.1%} {dict(kinds)}")
    for case, verdict in dict(zip(cases, verdicts, strict=True)).items():
        if bool(verdict.findings) is case.true:
            _show(case)


def changed(name, cases, ways):
    """One change of each way to each distinct summary that is not marked already."""
    rng = random.Random(0)
    clean = [case for case in dict.fromkeys(cases) if not case.verdict().findings]
    caught = tried = 0
    print(f"{name}, changed:")
    for way, changes in ways.items():
        made = [
            replace(case, summary=rng.choice(options))
            for case in clean
            if (options := list(changes(case.summary, "\n".join(case.source.sentences))))
        ]
        missed = [case for case in made if not case.verdict().findings]
        caught, tried = caught + len(made) - len(missed), tried + len(made)
        print(f"  {way}: {len(made) - len(missed)} of {len(made)}")
        for case in missed:
            _show(case)
    print(f"  in all: {caught} of {tried} marked, {caught / tried:.1%}")


def cost():
    """As at import: each speech is labelled, then checked. Run first, while no cache is warm."""
    labelling, checking = 0.0, []
    for speech in read(TRAINING).speeches:
        started = time.process_time()
        label_unchecked(speech)
        between = time.process_time()
        check(speech, speech.references[0])
        checking.append(time.process_time() - between)
        labelling += between - started
    print(
        f"CPU on NTCIR-14: coverage {labelling:.2f} s, the check {sum(checking):.2f} s more "
        f"(median {sorted(checking)[len(checking) // 2] * 1000:.1f} ms, "
        f"longest {max(checking) * 1000:.0f} ms)"
    )


def main():
    cost()
    training, printed = ntcir(TRAINING), newsletter()
    separation("Verification, tuning part", verification(held_out=False))
    marked("NTCIR-14 training", training)
    marked("Newsletter", printed)
    changed("NTCIR-14 training and newsletter", training + printed, falsified.JAPANESE)
    changed("The same", training + printed, falsified.OTHERS)
    removal = {"negation removed": falsified.JAPANESE["negation removed"]}
    changed("Sentences of NTCIR-14's sources", extracts(training), removal)
    news = english("sourcesum/cnn.jsonl", "sentences", "summary")
    papers = english("scitldr/dev.jsonl", "source", "target")
    marked("SourceSum CNN", news)
    marked("SourceSum XSum", english("sourcesum/xsum.jsonl", "sentences", "summary"))
    marked("SciTLDR dev", papers)
    changed("CNN and SciTLDR dev", news + papers, falsified.ENGLISH)
    if "--held-out" in sys.argv:
        test, papers = (
            ntcir(SINGLE_TEST, MULTI_TEST),
            english("scitldr/test.jsonl", "source", "target"),
        )
        separation("Verification, held out", verification(held_out=True))
        marked("NTCIR-14 test", test)
        changed("NTCIR-14 test", test, falsified.JAPANESE)
        marked("SciTLDR test", papers)


if __name__ == "__main__":
    main()
