"""The document-dependent features of Cao et al. (2015), table 1."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import fmean

import numpy as np

from curator.models.common.arrays import Floats
from curator.records import Source
from curator.text import rules


def context_features(source: Source) -> Floats:
    """POSITION, AVG-TF and AVG-CF, a row a sentence.

    POSITION runs from 0 to 1 through each document. The frequencies are of content words, and
    relative to the source's mean so that sources of any size compare.
    """
    words = rules(source.language).words
    lemmas = [[word.lemma for word in words(text) if word.content] for text in source.sentences]
    count = len(lemmas)
    firsts = sorted({0, *(n - 1 for n in source.documents)})
    sizes = np.diff([*firsts, count])
    position = (np.arange(count) - np.repeat(firsts, sizes)) / np.repeat(sizes - 1, sizes).clip(1)

    # In a single document, every word's cluster frequency would be 1, so sentences count instead.
    units: dict[int, set[str]] = defaultdict(set)
    for index, sentence in enumerate(lemmas):
        units[bisect(firsts, index) if len(firsts) > 1 else index].update(sentence)
    term = Counter(lemma for sentence in lemmas for lemma in sentence)
    cluster = Counter(lemma for unit in units.values() for lemma in unit)
    return np.column_stack([position, _averages(lemmas, term), _averages(lemmas, cluster)])


def _averages(lemmas: list[list[str]], frequency: Mapping[str, int]) -> Floats:
    means = [sum(map(frequency.__getitem__, s)) / max(len(s), 1) for s in lemmas]
    return np.divide(means, fmean(means) or 1, dtype=float)
