"""The chance that a reference uses each word and word pair of its source."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats, Ints, look_up, sigmoid
from curator.models.common.token_arrays import Tokens
from curator.records import Source

_PSEUDO_COUNT = 10
_NEWTON_STEPS = 8


@dataclass(frozen=True, slots=True)
class Grams:
    """The distinct words and word pairs of each source, and the sentences that hold them."""

    source: Ints
    key: Ints
    """A hash of the lemmas, odd for a pair."""
    features: Floats
    in_title: NDArray[np.bool_]
    content: Floats
    """The share of its words that are content words."""
    first: Ints
    """The first sentence that holds it."""
    cell_sentence: Ints
    cell_gram: Ints
    """With `cell_sentence`, each time that a sentence holds a gram, in order of sentence."""
    lengths: Ints
    """Each sentence's number of words."""

    @classmethod
    def of(cls, sources: Sequence[Source]) -> Self:
        language = sources[0].language
        sizes = np.array([len(source.sentences) for source in sources])
        tokens = Tokens.of_sentences(sources)
        left, right, keys = _grams(tokens)
        sentence = tokens.text[left]
        owner = np.arange(len(sources)).repeat(sizes)[sentence]
        names, at, gram = np.unique(
            _owned_keys(owner, keys), return_index=True, return_inverse=True
        )
        cells = np.unique(sentence * len(names) + gram)
        cell_sentence, cell_gram = np.divmod(cells, max(len(names), 1))

        source, first, last = owner[at], sentence[at], np.zeros_like(at)
        np.maximum.at(last, cell_gram, cell_sentence)
        size, start = sizes[source], (sizes.cumsum() - sizes)[source]
        holders = np.bincount(cell_gram, minlength=len(names))
        titles = Tokens.of([f"{source.title} {source.topic}" for source in sources], language)
        in_title = np.isin(names, _owned_keys(*_keys_by_text(titles)))
        # `_grams` lists the single words first, so a word's place is also that of its own gram.
        ends = np.array([left[at], right[at]])
        parts, content = gram[ends], tokens.content[ends]
        features = [
            np.ones(len(names)),
            content.mean(axis=0),
            np.log(size),
            np.log(holders),
            holders / size,
            holders == 1,
            np.log(holders[parts].min(axis=0)),
            np.log(holders[parts].max(axis=0)),
            holders[parts].min(axis=0) / size,
            in_title,
            in_title[parts].mean(axis=0),
            (in_title[parts] & content).mean(axis=0),
            (first - start) / size,
            (last - start) / size,
            first == start,
            np.log(np.bincount(cell_gram, tokens.counts[cell_sentence]) / holders),
        ]
        return cls(
            source=source,
            key=keys[at],
            features=np.stack(features, axis=1, dtype=np.float32),
            in_title=in_title,
            content=content.mean(axis=0),
            first=first,
            cell_sentence=cell_sentence,
            cell_gram=cell_gram,
            lengths=tokens.counts,
        )

    @property
    def pair(self) -> NDArray[np.bool_]:
        return np.asarray(self.key % 2, bool)

    def by_sentence(self, values: Floats | NDArray[np.bool_]) -> Floats:
        """The sum of a value over each sentence's grams."""
        sums = np.bincount(self.cell_sentence, values[self.cell_gram], len(self.lengths))
        return sums.astype(float)

    def used(self, references: Tokens, owners: Ints) -> Floats:
        """For each gram, the share of its source's references that use it."""
        reference, keys = _keys_by_text(references)
        reference, keys = np.divmod(np.unique(_owned_keys(reference, keys)), 1 << 32)
        names, counts = np.unique(_owned_keys(owners[reference], keys), return_counts=True)
        totals: Ints = np.bincount(owners, minlength=self.source.max(initial=0) + 1).clip(1)
        return look_up(names, counts, _owned_keys(self.source, self.key)) / totals[self.source]


@dataclass(frozen=True, slots=True)
class Chances:
    """Logistic regressions on an n-gram's position, and on how often other references used it.

    `attention` is each sentence's share of its source's importance, as another model sees it.
    """

    keys: Ints
    record: Floats
    """For each key: in how many sources it stood, and how many of their references used it."""
    slopes: Floats
    """For words, then for pairs."""

    @classmethod
    def fit(
        cls, grams: Grams, attention: Floats, seen: NDArray[np.bool_], used: Floats
    ) -> tuple[Self, Floats]:
        """The model, and every n-gram's chance from counts that leave its own source out."""
        keys, index = np.unique(grams.key[seen], return_inverse=True)
        record = np.array([np.bincount(index), np.bincount(index, used[seen])], np.float32)
        # Most n-grams occur in one source only, which tells little.
        shared = record[0] > 1
        keys, record = keys[shared], record[:, shared]
        others = (look_up(keys, record, grams.key) - [seen, used * seen]).clip(0)
        others[:, others[0] <= 1] = 0
        x = _features(grams, attention, others)
        kinds = seen & ~grams.pair, seen & grams.pair
        model = cls(keys, record, np.array([_logistic(x[kind], used[kind]) for kind in kinds]))
        return model, model._chances(grams, x)

    def of(self, grams: Grams, attention: Floats) -> Floats:
        return self._chances(
            grams, _features(grams, attention, look_up(self.keys, self.record, grams.key))
        )

    def _chances(self, grams: Grams, x: Floats) -> Floats:
        words, pairs = self.slopes @ x.T
        return sigmoid(np.where(grams.pair, pairs, words))


def _keys_by_text(tokens: Tokens) -> tuple[Ints, Ints]:
    """The text and the key of each word and pair."""
    left, _, keys = _grams(tokens)
    return tokens.text[left], keys


def _grams(tokens: Tokens) -> tuple[Ints, Ints, Ints]:
    """The first word, last word and key of each single word, then of each pair."""
    words = np.arange(len(tokens.text))
    pairs = np.flatnonzero(np.diff(tokens.text) == 0)
    left, right = np.concatenate([words, pairs]), np.concatenate([words, pairs + 1])
    mixed = (tokens.lemma[left] * 1_000_003 + tokens.lemma[right] * 2) & 0x7FFFFFFF
    return left, right, 2 * mixed + (left != right)


def _owned_keys(owners: Ints, keys: Ints) -> Ints:
    """One number for a gram within its source or reference."""
    return owners << 32 | keys


def _features(grams: Grams, attention: Floats, record: Floats) -> Floats:
    sources, uses = record
    prior = np.where(grams.pair, 0.03, 0.15)
    rate = (uses + _PSEUDO_COUNT * prior) / (sources + _PSEUDO_COUNT)
    attended = np.bincount(grams.cell_gram, attention[grams.cell_sentence], len(rate))
    learned = [np.log(rate / (1 - rate)), np.log1p(sources), attended, np.log(attended + 1e-4)]
    return np.hstack([grams.features, np.stack(learned, axis=1, dtype=np.float32)])


def _logistic(x: Floats, shares: Floats) -> Floats:
    """Newton's method, written out because scikit-learn's regression takes no soft targets."""
    slopes, shares = np.zeros(x.shape[1], np.float32), shares.astype(np.float32)
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(x @ slopes)
        weighted = x * np.sqrt(chances * (1 - chances))[:, None]
        curvature = weighted.T @ weighted + np.eye(len(slopes))
        slopes += np.linalg.solve(curvature, (shares - chances) @ x - slopes)
    return slopes
