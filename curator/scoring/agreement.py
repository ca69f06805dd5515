"""How far reviewers agree on the labels of the sentences that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

from curator.records import Label, Speech


@dataclass(frozen=True, slots=True)
class Pair:
    reviewers: tuple[str, str]
    speeches: int
    sentences: int
    agreed: int
    """The sentences to which both gave the same label."""
    kappa: float | None
    """Cohen's κ. None where both used one label throughout, which chance alone explains."""


@dataclass(frozen=True, slots=True)
class Agreement:
    """The counts are of what two or more reviewers labelled."""

    pairs: tuple[Pair, ...]
    speeches: int
    sentences: int
    alpha: float | None
    """Krippendorff's α, nominal. None where nothing is shared or only one label is used."""

    def to_json(self) -> dict[str, Any]:
        pairs = [asdict(pair) | {"reviewers": list(pair.reviewers)} for pair in self.pairs]
        return asdict(self) | {"pairs": pairs}


def agreement(speeches: Iterable[Speech]) -> Agreement:
    """Compare the labels in `Sentence.votes`, whatever their topics and links.

    A group is reviewed once, so its copies count once.
    """
    tables: defaultdict[tuple[str, str], Counter[tuple[Label, Label]]] = defaultdict(Counter)
    groups: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    tallies: list[list[int]] = []
    counted: set[str] = set()
    for speech in speeches:
        shared = [sentence for sentence in speech.sentences if len(sentence.votes) > 1]
        if not shared or (group := speech.group) in counted:
            continue
        counted.add(group)
        for sentence in shared:
            labels = {vote.reviewer: vote.mark.label for vote in sentence.votes}
            tallies.append([list(labels.values()).count(label) for label in Label])
            for first, second in combinations(sorted(labels), 2):
                tables[first, second][labels[first], labels[second]] += 1
                groups[first, second].add(group)
    pairs = tuple(_pair(names, len(groups[names]), tables[names]) for names in sorted(tables))
    return Agreement(pairs, len(counted), len(tallies), _alpha(tallies))


def _pair(names: tuple[str, str], speeches: int, table: Counter[tuple[Label, Label]]) -> Pair:
    from sklearn.metrics import cohen_kappa_score

    first, second = ([labels[side].value for labels in table] for side in (0, 1))
    kappa = None
    if len({*first, *second}) > 1:
        kappa = float(cohen_kappa_score(first, second, sample_weight=list(table.values())))
    agreed = sum(table[label, label] for label in Label)
    return Pair(names, speeches, table.total(), agreed, kappa)


def _alpha(tallies: Sequence[Sequence[int]]) -> float | None:
    """From each sentence's number of votes for each label."""
    if sum(map(any, zip(*tallies, strict=True))) < 2:
        return None
    import krippendorff

    return float(krippendorff.alpha(value_counts=tallies, level_of_measurement="nominal"))
