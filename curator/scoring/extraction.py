"""How well picked sentences match the positive labels."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from curator.records import Label, Sentence, Speech
from curator.scoring.score import Score


@dataclass(frozen=True, slots=True)
class Extraction:
    """Counts of sentences, summed over speeches as in Ogawa et al. 2019."""

    hits: int
    positive: int
    picked: int

    @property
    def score(self) -> Score:
        return Score.of(self.hits, self.positive, self.picked)


def is_judged(sentence: Sentence) -> bool:
    """Picking a redundant, disputed or unlabelled sentence is neither right nor wrong."""
    return sentence.label in (Label.POSITIVE, Label.NEGATIVE) and not sentence.disputed


def extraction(speeches: Iterable[Speech], picks: Iterable[Collection[int]]) -> Extraction:
    """Count each speech's picks, given as sentence numbers, against its labels in force."""
    hits = positive = picked = 0
    for speech, numbers in zip(speeches, picks, strict=True):
        for sentence in filter(is_judged, speech.sentences):
            wanted, chosen = sentence.label is Label.POSITIVE, sentence.n in numbers
            hits += wanted and chosen
            positive += wanted
            picked += chosen
    return Extraction(hits, positive, picked)
