"""The LexRank baseline (Erkan and Radev 2004): PageRank over the sentences' cosine similarities."""

from functools import partial

import numpy as np

from curator.models.common.arrays import Floats
from curator.models.common.sentence_selection import select
from curator.models.common.token_arrays import Tokens
from curator.models.interface import ModelKind
from curator.models.scorer import Scorer
from curator.records import Source

DAMPING = 0.85
_ROUNDS = 50


def centrality(source: Source) -> Floats:
    """Continuous LexRank, with word weights from the source itself. The highest is 1.

    The similarities are a product of sparse TF-IDF vectors and are never formed, so time and
    memory follow the number of words and not the square of the number of sentences.
    """
    count = len(source.sentences)
    tokens = Tokens.of(source.sentences, source.language)
    lemmas = np.unique(tokens.lemma[tokens.content], return_inverse=True)[1]
    cells, uses = np.unique(lemmas * count + tokens.text[tokens.content], return_counts=True)
    word, sentence = np.divmod(cells, count)
    weight = uses * (1 + np.log((1 + count) / (1 + np.bincount(word))))[word]
    weight /= np.sqrt(np.bincount(sentence, weight**2))[sentence]

    def from_neighbours(mass: Floats) -> Floats:
        by_word = np.bincount(word, weight * mass[sentence])
        return np.bincount(sentence, weight * by_word[word], count).astype(float)

    rank = np.ones(count)
    degree = from_neighbours(rank).clip(1)
    for _ in range(_ROUNDS):
        rank = 1 - DAMPING + DAMPING * from_neighbours(rank / degree)
    return rank / float(rank.max())


MODEL = ModelKind(partial(Scorer, lambda source, _: centrality(source).tolist(), pick=select))
