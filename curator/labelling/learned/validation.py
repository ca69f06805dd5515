"""How many labels reviewers would have had to correct, with this labeller and with `coverage`."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator.labelling.learned.decision import decide
from curator.labelling.learned.evidence import Evidence
from curator.labelling.learned.regression import fit_evidence, learnable
from curator.records import Labelling, Speech

_FOLDS = 5


@dataclass(frozen=True, slots=True)
class Corrections:
    """The sentences of one reviewed speech that each labeller labels otherwise."""

    id: str
    learned: int
    coverage: int


def cross_validate(reviewed: Sequence[Evidence]) -> list[Corrections]:
    """Each speech is labelled by weights that saw nothing of its text. Copies count once."""
    usable = learnable(reviewed)
    keys = [evidence.speech.source.text_key for evidence in usable]
    fold_of = {key: turn % _FOLDS for turn, key in enumerate(sorted(set(keys)))}
    dealt = [(fold_of[key], evidence) for key, evidence in zip(keys, usable, strict=True)]
    weights = {
        fold: fit_evidence([evidence for other, evidence in dealt if other != fold])
        for fold in set(fold_of.values())
    }
    return [
        Corrections(
            e.speech.id, _wrong(e.speech, decide(e, weights[fold])), _wrong(e.speech, e.covered)
        )
        for fold, e in dealt
    ]


def _wrong(speech: Speech, labelling: Labelling) -> int:
    pairs = zip(speech.sentences, labelling.marks, strict=True)
    return sum(sentence.label is not mark.label for sentence, mark in pairs)
