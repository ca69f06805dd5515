"""Every model on NTCIR-14, SciTLDR and Opinosis, as one table with 95% bootstrap intervals."""

import argparse
import sys
import time
from dataclasses import dataclass, replace

from curator import formats, models
from curator.labelling import DEFAULT_LABELLER, label
from curator.records import Origin
from curator.reduction import DEFAULT_REDUCER
from curator.reduction.parsing import parse
from curator.scoring.rouge import Measure
from curator.scoring.units import headline_unit
from curator.summarising import summarise, train_reducer, wanted
from curator.summarising.evaluation.report import Topics
from curator.summarising.evaluation.systems import Contender, evaluate
from tests.shared_data import DATA, MULTI_TEST, SINGLE_TEST, TRAINING

LONGEST_TRAINED = 1000  # Leaves out the speech that runs on through 86 others, as training does.
POSITIONAL = ("lead", "tail")  # Every evaluation has them as baselines.


@dataclass(frozen=True)
class DataSet:
    training: list
    testing: list
    """Without any, the training speeches are scored by the folds that did not see them."""
    columns: tuple
    """ROUGE measures, and None for the F of extraction."""
    max_sentences: int | None = None


BOTH = Measure.ROUGE_1, Measure.ROUGE_2
SCITLDR = DATA / "scitldr"
DATA_SETS = {
    "NTCIR-14": DataSet([TRAINING], [SINGLE_TEST, MULTI_TEST], (None, Measure.ROUGE_1)),
    "SciTLDR": DataSet([SCITLDR / "train.jsonl"], [SCITLDR / "test.jsonl"], BOTH, max_sentences=1),
    "Opinosis": DataSet([DATA / "opinosis" / "topics.jsonl"], [], BOTH),
}


class Parses(dict):
    def __call__(self, sentences):
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self]
        self.update(zip(new, parse(new), strict=True))
        return [self[sentence] for sentence in sentences]


def read(paths):
    return [speech for path in paths for speech in formats.read(path).speeches]


def labelled(speech):
    marks = label(speech).marks
    sentences = (
        replace(sentence, label=mark.label, of=mark.of, auto_label=mark.label, origin=Origin.AUTO)
        for sentence, mark in zip(speech.sentences, marks, strict=True)
    )
    return replace(speech, sentences=tuple(sentences))


def trainable(speeches, held_back):
    """One of each group, without those whose source is held back."""
    keys = {speech.source.key for speech in held_back}
    return [
        speech
        for speech in {speech.group: speech for speech in speeches}.values()
        if speech.source.key not in keys and len(speech.sentences) <= LONGEST_TRAINED
    ]


def measure(data, names, seed):
    """Each system's cells."""
    testing = list(map(labelled, read(data.testing)))
    held_back = testing + read([SCITLDR / "dev.jsonl"])
    training = list(map(labelled, trainable(read(data.training), held_back)))
    scored = testing or training
    sources = [speech.source for speech in scored]
    parses = Parses()
    reducer = train_reducer(DEFAULT_REDUCER, training, parses)
    systems = []
    for name in names:
        start = time.process_time()
        trained = models.train(name, training, seed)
        print(f"  {name} trained in {time.process_time() - start:.1f} s of CPU", file=sys.stderr)
        predictions = trained.model.predict(sources) if testing else trained.held_out
        pairs = list(zip(sources, predictions, strict=True))
        parses([sentence for pair in pairs for sentence in wanted(*pair)])
        summaries = [summarise(*pair, reducer, parses, data.max_sentences) for pair in pairs]
        texts = {speech.id: each.text for speech, each in zip(scored, summaries, strict=True)}
        picks = {speech.id: each.picks for speech, each in zip(scored, predictions, strict=True)}
        systems.append(Contender(name, texts, picks))
    report = evaluate(
        scored, systems, labeller=DEFAULT_LABELLER, max_sentences=data.max_sentences, seed=seed
    )
    ((language, section),) = report.languages.items()
    return {
        result.name: [cell(result, headline_unit(language), column) for column in data.columns]
        for result in section.systems
    }


def cell(result, unit, column):
    figures = result.rouge[unit][column] if column else result.extraction.get(Topics.ALL)
    if figures is None:
        return "–"
    return f"{100 * figures.f.value:.1f} ({100 * figures.f.low:.1f}–{100 * figures.f.high:.1f})"


def main():
    learned = [name for name in models.MODELS if name not in POSITIONAL]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", choices=DATA_SETS, default=list(DATA_SETS))
    parser.add_argument("--models", nargs="+", choices=learned, default=learned)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    header, rows = [], {}
    for title in options.data:
        print(title, file=sys.stderr)
        data = DATA_SETS[title]
        header += [f"{title} {column or 'extraction'}" for column in data.columns]
        for name, cells in measure(data, options.models, options.seed).items():
            rows.setdefault(f"`{name}`", []).extend(cells)
    for name, cells in {"model": header, "---": ["---"] * len(header), **rows}.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
