"""PriorSum (Cao et al. 2015): a sentence's learned prior, joined with its context."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self, cast

import numpy as np

from curator import models
from curator.models.common.arrays import Floats, Ints, places, spread
from curator.models.common.saliency_regression import Ensemble, Regressor, train_ensemble
from curator.models.interface import ModelKind, Trained, Weights
from curator.models.priorsum import network
from curator.models.priorsum.context import context_features
from curator.models.priorsum.embeddings import DIMENSIONS, EDGE, Embeddings, Keys, key_of, learn
from curator.models.priorsum.embeddings_file import Table, read_for
from curator.models.priorsum.network import FEATURES, WIDEST, Batch, Network
from curator.records import Progress, Source, Span, Speech
from curator.text import locate, rules
from curator.text.reading import reading

_WIDTHS = range(1, WIDEST + 1)
_RATED_AT_ONCE = 128
_PHRASES = 3


@dataclass(frozen=True, slots=True)
class EncodedText:
    """The sentences of some sources, end to end."""

    keys: Keys
    """The distinct words."""
    words: Ints
    """Indexes into `keys`. `EDGE` pads each sentence, so no window reaches into the next."""
    starts: Ints
    counts: Ints
    """For each sentence, how many windows it has: one from the padding, and one from each word."""
    context: Floats

    def places(self, rows: Ints) -> Ints:
        return self.starts[rows].repeat(self.counts[rows]) + places(self.counts[rows])


@dataclass(frozen=True, slots=True)
class PriorSum(Regressor[EncodedText]):
    embeddings: Embeddings
    network: Network
    centre: Floats
    scale: Floats
    """With `centre`, the mean and deviation that standardise the context features."""
    typical: Floats
    """The mean prior features: the baseline of `attributions`."""

    @staticmethod
    def describe(sources: Sequence[Source]) -> EncodedText:
        gap = [EDGE] * (WIDEST - 1)
        keys, counts, context = [np.array(gap, np.uint32)], [], []
        for source in sources:
            sentences = list(map(rules(source.language).words, source.sentences))
            own = [key for s in sentences for key in [*(key_of(w.surface) for w in s), *gap]]
            keys.append(np.array(own, np.uint32))
            counts += [len(words) + 1 for words in sentences]
            context.append(context_features(source))
        distinct, words = np.unique(np.concatenate(keys), return_inverse=True)
        sizes = np.array(counts) + len(gap) - 1
        starts = sizes.cumsum() - sizes + len(gap) - 1
        return EncodedText(distinct, words, starts, np.array(counts), np.vstack(context))

    @classmethod
    def fit(
        cls,
        text: EncodedText,
        rows: Ints,
        targets: Floats,
        rng: np.random.Generator,
        widths: Sequence[int] = _WIDTHS,
        table: Table | None = None,
    ) -> Self:
        seen = np.append(text.keys[text.words[text.places(rows)]], np.uint32(EDGE))
        embeddings = table.for_text(seen) if table else learn(seen)
        context = text.context[rows]
        network = Network.start(widths, context.shape[1] + 1, rng)
        model = cls(embeddings, network, context.mean(axis=0), spread(context), np.zeros(FEATURES))
        vectors = embeddings.of(text.keys)
        network.fit(lambda chosen: model._batch(text, vectors, rows[chosen]), targets, rng)
        sample = model._batch(text, vectors, rng.permutation(rows)[:_RATED_AT_ONCE])
        return replace(model, typical=network.prior_features(sample).mean(axis=0))

    def rate(self, data: EncodedText) -> Floats:
        vectors, rows, ratings = self.embeddings.of(data.keys), np.arange(len(data.counts)), []
        for start in range(0, len(rows), _RATED_AT_ONCE):
            batch = self._batch(data, vectors, rows[start : start + _RATED_AT_ONCE])
            features = self.network.prior_features(batch)
            # Section 3.3: the prior is the score with the document-dependent features at zero.
            prior = features @ self.network.regression[:FEATURES] + self.network.regression[-1]
            context = batch.context[:, :-1] @ self.network.regression[FEATURES:-1]
            ratings.append(np.column_stack([prior + context, prior]))
        return np.vstack(ratings)

    def attributions(self, text: EncodedText) -> list[tuple[int, int, float]]:
        """For each prior feature of a text's first sentence, the winning window's first word,
        its width, and how far it raised the prior above a typical sentence's."""
        batch = self._batch(text, self.embeddings.of(text.keys), np.array([0]))
        (features,), (at,), (filters,) = self.network.winners(batch)
        gains = (features - self.typical) * self.network.regression[:FEATURES]
        widths = self.network.widths[filters]
        return list(zip((at - 1).tolist(), widths.tolist(), gains.tolist(), strict=True))

    def _batch(self, text: EncodedText, vectors: Floats, rows: Ints) -> Batch:
        words = text.words[text.places(rows)[:, None] + np.arange(WIDEST)]
        context = np.ones((len(rows), len(self.centre) + 1), np.float32)
        context[:, :-1] = (text.context[rows] - self.centre) / self.scale
        return Batch(
            vectors.take(words, axis=0).reshape(len(words), -1), text.counts[rows], context
        )


def train_widths(
    widths: Sequence[int],
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress,
    embeddings: Path | None = None,
) -> Trained:
    table = None
    if embeddings:
        progress("Reading embeddings", 0)
        table = read_for(speeches, Path(embeddings))
    parameters = {
        "embeddings": Path(embeddings).name if embeddings else "learned",
        "dimensions": DIMENSIONS,
        "windows": list(widths),
        "features": FEATURES,
        "epochs": network.EPOCHS,
        "batch": network.BATCH,
        "rate": network.RATE,
        "decay": network.DECAY,
    }
    fit = partial(PriorSum.fit, widths=widths, table=table)
    return train_ensemble(PriorSum, fit, speeches, seed, progress, parameters)


def load(weights: Weights) -> Ensemble[PriorSum]:
    return Ensemble.load(PriorSum, weights)


def phrases(weights: Weights, source: Source, n: int) -> list[Span]:
    """The few phrases that won the pooling and raised sentence n's prior most, in reading order.

    `weights` are those of `curator.models.train("priorsum", …)`. The spans are offsets into the
    sentence, and do not overlap. A language that the model never saw has no phrases.
    """
    model = models.load("priorsum", weights).models.get(source.language)
    if model is None:
        return []
    read = reading(source.sentences[n - 1], source.language)
    sentence = read.text
    words = rules(source.language).words(sentence)
    spans = locate(sentence, words)
    text = PriorSum.describe([Source((sentence,), source.limit, source.language)])
    gains: dict[Span, float] = defaultdict(float)
    for member in cast(Ensemble[PriorSum], model).members:
        for first, width, gain in member.attributions(text):
            window = slice(max(first, 0), first + width)
            if any(word.content for word in words[window]):
                gains[Span(spans[window][0].start, spans[window][-1].end)] += gain
    chosen: list[Span] = []
    for span in sorted(gains, key=gains.__getitem__, reverse=True):
        if gains[span] > 0 and all(span.end <= s.start or s.end <= span.start for s in chosen):
            chosen.append(span)
    return sorted(map(read.written, chosen[:_PHRASES]))


MODEL = ModelKind(load, partial(train_widths, _WIDTHS))
