"""ROUGE (Lin 2004) on lists of words, with the conventions of its reference script, 1.5.5."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from functools import partial
from itertools import groupby

from curator.scoring.score import Score

Words = Sequence[Hashable]

_SKIP = 4
_WEIGHT = 1.2


class Measure(StrEnum):
    ROUGE_1 = "ROUGE-1"
    ROUGE_2 = "ROUGE-2"
    ROUGE_3 = "ROUGE-3"
    ROUGE_4 = "ROUGE-4"
    ROUGE_L = "ROUGE-L"
    ROUGE_SU4 = "ROUGE-SU4"
    ROUGE_W = "ROUGE-W-1.2"


def _ngrams(words: Words, n: int) -> Counter[Hashable]:
    return Counter(zip(*(words[start:] for start in range(n)), strict=False))


def _overlap(candidate: Counter[Hashable], reference: Counter[Hashable]) -> Score:
    shared = candidate.keys() & reference.keys()
    hits = sum(min(candidate[gram], reference[gram]) for gram in shared)
    return Score.of(hits, reference.total(), candidate.total())


def rouge_n(candidate: Words, reference: Words, n: int = 1) -> Score:
    return _overlap(_ngrams(candidate, n), _ngrams(reference, n))


def _skip_grams(words: Words) -> Counter[Hashable]:
    grams = _ngrams(words[:-1], 1)  # The script does not count the last word as a unigram.
    for distance in range(1, _SKIP + 2):
        grams.update(zip(words, words[distance:], strict=False))
    return grams


def rouge_su(candidate: Words, reference: Words) -> Score:
    """On single words and on pairs with up to four words between them."""
    return _overlap(_skip_grams(candidate), _skip_grams(reference))


def _places(words: Words) -> dict[Hashable, int]:
    """For each word, an integer with a bit set wherever it stands."""
    places: dict[Hashable, int] = {}
    for index, word in enumerate(words):
        places[word] = places.get(word, 0) | 1 << index
    return places


def rouge_l(candidate: Words, reference: Words) -> Score:
    """On the longest common subsequence, with a row of its table held in one integer's bits."""
    places = _places(reference)
    row = ones = (1 << len(reference)) - 1
    for word in candidate:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & ones
    return Score.of(len(reference) - row.bit_count(), len(reference), len(candidate))


def _weighted_matches(candidate: Words, reference: Words) -> list[bool]:
    """Which of the reference's words are on the common subsequence that favours unbroken runs."""
    gains = [(run + 1) ** _WEIGHT - run**_WEIGHT for run in range(len(reference))]
    table = [[0.0] * (len(candidate) + 1)]
    runs: dict[int, int] = {}
    for wanted in reference:
        above, row, longer = table[-1], [0.0], {}
        for column, word in enumerate(candidate):
            if word == wanted:
                run = runs.get(column - 1, 0)
                longer[column] = run + 1
                row.append(above[column] + gains[run])
            else:
                up, left = above[column + 1], row[column]
                row.append(up if up >= left else left)
        table.append(row)
        runs = longer

    matched = [False] * len(reference)
    i, j = len(reference), len(candidate)
    while i and j:
        if reference[i - 1] == candidate[j - 1]:
            i, j = i - 1, j - 1
            matched[i] = True
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return matched


def rouge_w(candidate: Words, reference: Words) -> Score:
    """On the weighted longest common subsequence.

    The script weights the reference's length twice, so even a copy has a recall below 1.
    Published figures come from the script, so this follows it and not the paper.
    """
    runs = groupby(_weighted_matches(candidate, reference))
    hits = sum(len(list(run)) ** _WEIGHT for matched, run in runs if matched)
    return Score.of(hits ** (1 / _WEIGHT), len(reference) ** _WEIGHT, len(candidate))


_MEASURES: dict[Measure, Callable[[Words, Words], Score]] = {
    Measure.ROUGE_1: rouge_n,
    Measure.ROUGE_2: partial(rouge_n, n=2),
    Measure.ROUGE_3: partial(rouge_n, n=3),
    Measure.ROUGE_4: partial(rouge_n, n=4),
    Measure.ROUGE_L: rouge_l,
    Measure.ROUGE_SU4: rouge_su,
    Measure.ROUGE_W: rouge_w,
}


def rouge(candidate: Words, reference: Words, measure: Measure = Measure.ROUGE_1) -> Score:
    return _MEASURES[measure](candidate, reference)
