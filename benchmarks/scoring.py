"""The scorer against the official one, its speed, and the baselines on the real data."""

import json
import time
from statistics import fmean

from curator.formats import read
from curator.records import Language
from curator.scoring.intervals import estimate
from curator.scoring.rouge import Measure
from curator.scoring.summaries import score_words
from curator.scoring.units import Unit, headline_unit, unit_words
from curator.summarising.evaluation.systems import evaluate
from tests.shared_data import DATA, MULTI_TEST, NTCIR, SINGLE_TEST

DATA_SETS = {
    "NTCIR-14 test": ([SINGLE_TEST, MULTI_TEST], None),
    "SciTLDR test": ([DATA / "scitldr" / "test.jsonl"], 1),
    "Opinosis": ([DATA / "opinosis" / "topics.jsonl"], None),
}


def against_official():
    lines = (NTCIR / "rouge-expected.jsonl").read_text(encoding="utf-8").splitlines()
    pairs, japanese = list(map(json.loads, lines)), Language.JAPANESE
    start = time.process_time()
    scores = {}
    for unit in Unit:
        words = [
            [unit_words(pair[side], japanese, unit) for side in ("candidate", "reference")]
            for pair in pairs
        ]
        for measure in Measure:
            scores[unit, measure] = [score_words(c, [r], japanese, measure) for c, r in words]
    scored = time.process_time()
    estimate([[score.f for score in row] for row in zip(*scores.values(), strict=True)], seed=0)
    print(f"{len(pairs)} summaries from raw text: {scored - start:.2f} s of CPU")
    print(f"Their intervals, SciPy's import included: {time.process_time() - scored:.2f} s")
    for unit in Unit:
        ours = fmean(score.f for score in scores[unit, Measure.ROUGE_1])
        official = fmean(pair[unit]["scores"]["ROUGE-1-F"] for pair in pairs)
        print(f"Mean ROUGE-1 F, {unit}: {ours:.5f}, official {official:.5f}")


def baselines():
    for name, (paths, max_sentences) in DATA_SETS.items():
        speeches = [speech for path in paths for speech in read(path).speeches]
        start = time.process_time()
        ((language, section),) = evaluate(
            speeches, [], max_sentences=max_sentences
        ).languages.items()
        print(f"\n{name}: {len(speeches)} speeches, {time.process_time() - start:.2f} s of CPU")
        for result in section.systems:
            rouge = result.rouge[headline_unit(language)]
            first, second = rouge[Measure.ROUGE_1], rouge[Measure.ROUGE_2]
            print(
                f"  {result.name:6} ROUGE-1 recall {first.recall.value:.3f}, "
                f"F {first.f.value:.3f}; ROUGE-2 F {second.f.value:.3f}"
            )


if __name__ == "__main__":
    against_official()
    baselines()
