"""The extractor of Ogawa et al. (2019), section 2.2: position, length and summary nouns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats
from curator.models.common.folds import FOLDS
from curator.models.common.tree_arrays import Trees, corrected
from curator.models.forests.cascade import predictions
from curator.models.forests.examples import Examples
from curator.models.interface import ModelKind, Trained, Weights
from curator.models.scorer import out_of_fold
from curator.records import Prediction, Progress, Source, Speech, within
from curator.text import rules
from curator.text.batching import batches

TREES = 100
"""The paper gives no parameters, so these are scikit-learn's defaults."""
MAJORITY = 0.5
_COMMONEST = 20
_POSITION, _LENGTH, _FIRST_WORD = range(3)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    columns: Mapping[str, int]

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        return cls({word: column for column, word in enumerate(words, _FIRST_WORD)})

    @classmethod
    def learn(cls, speeches: Sequence[Speech]) -> Self:
        """Nouns that occur more than once in the references, except the sources' commonest."""
        in_references: Counter[str] = Counter()
        in_sources: Counter[str] = Counter()
        for speech in speeches:
            for reference in speech.references:
                in_references.update(rules(speech.language).nouns(reference))
            for sentence in speech.sentences:
                in_sources.update(rules(speech.language).nouns(sentence.text))
        repeated = {word for word, count in in_references.items() if count > 1}
        return cls.of(sorted(repeated - dict(in_sources.most_common(_COMMONEST)).keys()))

    def features(self, sources: Sequence[Source]) -> NDArray[np.float32]:
        count = sum(len(source.sentences) for source in sources)
        x = np.zeros((count, _FIRST_WORD + len(self.columns)), np.float32)
        placed = ((s, n, text) for s in sources for n, text in enumerate(s.sentences, 1))
        for row, (source, n, text) in zip(x, placed, strict=True):
            row[_POSITION] = n / len(source.sentences)
            row[_LENGTH] = rules(source.language).length(text)
            nouns = rules(source.language).nouns(text)
            row[[self.columns[noun] for noun in nouns if noun in self.columns]] = 1
        return x

    def sparse_features(self, sources: Sequence[Source]) -> Any:
        """For fitting, which is several times faster on them."""
        from scipy.sparse import csr_array, vstack

        return vstack([csr_array(self.features(some)) for some in batches(sources)], format="csr")


@dataclass(frozen=True, slots=True)
class Nagoy:
    vocabulary: Vocabulary
    trees: Trees

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return self.decide(sources, self.votes(sources))

    def votes(self, sources: Sequence[Source]) -> Floats:
        """A row for each sentence, and a column for each forest."""
        return np.vstack([self.trees.votes(self.vocabulary.features(b)) for b in batches(sources)])

    def decide(self, sources: Sequence[Source], votes: Floats) -> list[Prediction]:
        scores = corrected(votes, self.trees.rates)
        return predictions(sources, votes > MAJORITY, scores, insist=True)

    def weights(self) -> Weights:
        return {"words": np.array(list(self.vocabulary.columns), str), **self.trees.weights()}


def load(weights: Weights) -> Nagoy:
    return Nagoy(Vocabulary.of(weights["words"].tolist()), Trees.load(weights))


def train(speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained:
    """The paper's model sees every speech, so smaller ones are grown to score out of sample."""
    progress("Growing the forests", 0.0)
    model = grow(speeches, seed, TREES)
    smaller = partial(grow, seed=seed, trees=TREES // FOLDS)
    held_out = out_of_fold(smaller, speeches, seed, within(progress, 0.5, 1))
    parameters = {"trees": model.trees.roots.size, "words": len(model.vocabulary.columns)}
    return Trained(model, held_out, parameters)


def grow(speeches: Sequence[Speech], seed: int, trees: int) -> Nagoy:
    from curator.models.progressive_forest import ProgressiveForestClassifier

    examples = Examples.of(speeches)
    vocabulary = Vocabulary.learn(speeches)
    x = vocabulary.sparse_features([speech.source for speech in speeches])
    forest = ProgressiveForestClassifier(trees, n_jobs=-1, random_state=seed)
    return Nagoy(vocabulary, forest.fit(x, examples.target, examples.weight).to_arrays())


MODEL = ModelKind(load, train, as_filed=True, most_sentences=30_000)
