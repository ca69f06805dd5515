"""A ridge regression on a sentence's expected ROUGE, position and words, averaged with PriorSum.

Unlike the papers' models it reads the title, and it stops picking where more words would lower the
expected F.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from curator.models.common.arrays import Floats, Ints, Values, look_up, places, standardised
from curator.models.common.saliency_regression import (
    Ensemble,
    Regressor,
    predictions,
    train_ensemble,
)
from curator.models.common.sentence_selection import best_fitting, per_source
from curator.models.common.token_arrays import Tokens
from curator.models.expected_rouge.ngram_chances import Chances, Grams
from curator.models.interface import ModelKind, Trained
from curator.models.priorsum.model import EncodedText, PriorSum
from curator.records import Label, Prediction, Progress, Source, Speech
from curator.scoring.rouge import Measure
from curator.scoring.summaries import score_text
from curator.text import rules
from curator.text.topics import strip_topics

_PENALTY = 12.0
_FEWEST_USES = 5
_SHARPNESS = 2
_PRIORSUM_SHARE = 0.3
_NEW_WORD = 0.2
"""The value of the cue for a word's first use in its source. Other cues have a norm of 1."""
_FIRST_USE = 1 << 32
_FIXED_SCALE, _EXPECTED_SCALE = 2, 10
"""Larger features are penalised less than the cues."""


@dataclass(frozen=True, slots=True)
class Sentences:
    grams: Grams
    text: EncodedText
    source: Ints
    limit: Ints
    features: Floats
    cue_row: Ints
    cue_key: Ints
    cue_size: Floats
    """With `cue_row` and `cue_key`, a sparse matrix of the sentences' wording."""


@dataclass(frozen=True, slots=True)
class ExpectedRouge(Regressor[Sentences]):
    chances: Chances
    priorsum: PriorSum
    fill: Floats
    """A reference's mean number of words for each unit of the limit."""
    cue_keys: Ints
    cue_slopes: Floats
    slopes: Floats

    @staticmethod
    def describe(sources: Sequence[Source]) -> Sentences:
        grams = Grams.of(sources)
        sizes = np.array([len(source.sentences) for source in sources])
        source = np.arange(len(sources)).repeat(sizes)
        place, last, length = places(sizes), sizes[source] - 1, grams.lengths
        row, gram = grams.cell_sentence, grams.cell_gram
        first_use = (grams.first[gram] == row) & ~grams.pair[gram]
        keyword = ~grams.pair & (grams.content > 0)
        titled = keyword & grams.in_title
        repeats = keyword * np.log(np.bincount(gram, minlength=len(keyword)))

        def introduced(values: Values) -> Values:
            return np.bincount(row, first_use * values[gram], len(place))

        title_words = np.bincount(grams.source, titled, len(sources))[source] + 1
        features = [
            *(place == n for n in range(3)),
            place == last,
            place / last.clip(1),
            np.log1p(length),
            np.log1p(length) ** 2 / 6,
            grams.by_sentence(titled) / title_words,
            grams.by_sentence(grams.in_title & grams.pair) / title_words,
            introduced(titled) / title_words,
            *(grams.by_sentence(values) / (length + 5) for values in (titled, keyword, repeats)),
            *(introduced(values) / (length + 5) for values in (keyword, repeats)),
        ]
        voices = [_own_voice(source) for source in sources]
        return Sentences(
            grams,
            PriorSum.describe(sources),
            source,
            np.array([source.limit for source in sources])[source],
            np.hstack([np.column_stack(features) * _FIXED_SCALE, np.vstack(voices)]),
            np.concatenate([row, row[first_use]]),
            np.concatenate([grams.key[gram], grams.key[gram[first_use]] + _FIRST_USE]),
            np.concatenate([np.bincount(row)[row] ** -0.5, np.full(first_use.sum(), _NEW_WORD)]),
        )

    @classmethod
    def fit(
        cls,
        data: Sentences,
        rows: Ints,
        targets: Floats,
        rng: np.random.Generator,
        references: Tokens,
        owners: Ints,
    ) -> Self:
        seen = np.isin(owners, data.source[rows])
        limits = data.limit[np.searchsorted(data.source, owners[seen])]
        fill = np.array(references.counts[seen].sum() / limits.sum())
        used = data.grams.used(references, owners)
        priorsum = PriorSum.fit(data.text, rows, targets, rng)
        attention = _attention(priorsum.rate(data.text)[:, 0], data.source)
        model, chances = Chances.fit(
            data.grams, attention, np.isin(data.grams.source, owners[seen]), used
        )
        keys, slopes = _ridge(data, _features(data, chances, fill), rows, targets)
        cues, dense = slopes[: len(keys)], slopes[len(keys) :]
        return cls(model, priorsum, fill, keys, cues, dense)

    def rate(self, data: Sentences) -> Floats:
        return self._rate_with_chances(data)[0]

    def _rate_with_chances(self, data: Sentences) -> tuple[Floats, Floats]:
        """Each sentence's rating, and each gram's chance."""
        learned = self.priorsum.rate(data.text)[:, 0]
        chances = self.chances.of(data.grams, _attention(learned, data.source))
        wording = look_up(self.cue_keys, self.cue_slopes, data.cue_key) * data.cue_size
        ratings = _features(data, chances, self.fill) @ self.slopes
        ratings += np.bincount(data.cue_row, wording, len(ratings))
        blend = (1 - _PRIORSUM_SHARE) * ratings + _PRIORSUM_SHARE * learned
        return _centred(blend, data.source)[:, None], chances

    @classmethod
    def predict(cls, members: Sequence[Self], sources: Sequence[Source]) -> list[Prediction]:
        if rules(sources[0].language).is_reduced:
            return super(ExpectedRouge, cls).predict(members, sources)
        data = cls.describe(sources)
        results = zip(*(member._rate_with_chances(data) for member in members), strict=True)
        ratings, chances = (np.mean(values, axis=0) for values in results)
        fill = float(np.mean([member.fill for member in members]))
        rated = zip(per_source(sources), predictions(sources, ratings), strict=True)
        return [
            replace(made, picks=_pick(source, made.scores, data.grams, rows.start, chances, fill))
            for (source, rows), made in rated
        ]


def _own_voice(source: Source) -> Floats:
    """Each sentence's position relative to the first that states the authors' own contribution."""
    cue = rules(source.language).cues.own_voice
    own = np.array([bool(cue.search(text)) for text in source.sentences], bool)
    so_far = own.cumsum()
    turn = own & (so_far == 1)
    after_turn = np.append(False, turn)[:-1]
    return np.column_stack([own, turn, after_turn, so_far == 0, np.log1p(so_far)])


def _attention(ratings: Floats, source: Ints) -> Floats:
    """A softmax within each source."""
    weights: Floats = np.exp(_SHARPNESS * ratings.clip(-10, 10))
    return weights / np.bincount(source, weights)[source]


def _features(data: Sentences, chances: Floats, fill: Floats) -> Floats:
    """The fixed features, and the expected ROUGE-1 and ROUGE-2 F."""
    grams = data.grams
    words = (grams.lengths + fill * data.limit).clip(1)
    expected = [2 * grams.by_sentence(chances * kind) / words for kind in (~grams.pair, grams.pair)]
    return np.column_stack([data.features, _EXPECTED_SCALE * np.transpose(expected)])


def _ridge(data: Sentences, dense: Floats, rows: Ints, targets: Floats) -> tuple[Ints, Floats]:
    """The cues' keys and all slopes. Only differences within a source count, as in a ranking."""
    from scipy.sparse import csr_array, hstack
    from scipy.sparse.linalg import LinearOperator, lsqr

    seen = np.isin(data.cue_row, rows)
    keys, column, uses = np.unique(data.cue_key[seen], return_inverse=True, return_counts=True)
    cells = data.cue_size[seen], (data.cue_row[seen], column)
    common = uses >= _FEWEST_USES
    cues = csr_array(cells, shape=(len(dense), len(keys)))[:, common]
    x = hstack([cues, csr_array(dense)], format="csr")[rows]
    centred = partial(_centred, source=data.source[rows])
    within = LinearOperator(x.shape, lambda w: centred(x @ w), lambda r: x.T @ centred(r))
    return keys[common], lsqr(within, standardised(centred(targets)), damp=_PENALTY**0.5)[0]


def _centred(values: Floats, source: Ints) -> Floats:
    return values - np.bincount(source, values)[source] / np.bincount(source)[source]


def _pick(
    source: Source, scores: Sequence[float], grams: Grams, start: int, chances: Floats, fill: float
) -> tuple[int, ...]:
    """The best sentence that fits, then whichever of the better half raises the expected F most."""
    count = len(scores)
    cells = slice(*np.searchsorted(grams.cell_sentence, [start, start + count]))
    sentence, gram = grams.cell_sentence[cells] - start, grams.cell_gram[cells]
    words = grams.lengths[start : start + count]
    lengths = np.array([rules(source.language).length(text) for text in source.sentences])
    allowed = np.array(scores) >= np.median(scores)
    picks = [best_fitting(source, scores) - 1]
    while True:
        said = np.isin(gram, gram[np.isin(sentence, picks)])
        hits, size = chances[np.unique(gram[said])].sum(), words[picks].sum() + fill * source.limit
        gains = np.bincount(sentence, chances[gram] * ~said, count)
        fits = allowed & (lengths <= source.limit - lengths[picks].sum())
        expected = fits * (hits + gains) / (size + words).clip(1)
        if not gains[expected.argmax()] or expected.max() <= hits / max(size, 1):
            return tuple(sorted(index + 1 for index in picks))
        picks.append(int(expected.argmax()))


def _rouge(speech: Speech) -> list[float]:
    """The square root damps the few sentences that a reference copies whole."""
    measures = Measure.ROUGE_1, Measure.ROUGE_2
    return [sum(score_text(s.text, speech, m).f for m in measures) ** 0.5 for s in speech.sentences]


def train(speeches: Sequence[Speech], seed: int, progress: Progress) -> Trained:
    texts = [
        [strip_topics(reference) for reference in speech.references]
        or [" ".join(s.text for s in speech.sentences if s.label is Label.POSITIVE)]
        for speech in speeches
    ]
    references = Tokens.of([text for own in texts for text in own], speeches[0].language)
    owners = np.arange(len(speeches)).repeat([len(own) for own in texts])
    fit = partial(ExpectedRouge.fit, references=references, owners=owners)
    parameters = {"penalty": _PENALTY, "priorsum_share": _PRIORSUM_SHARE}
    return train_ensemble(ExpectedRouge, fit, speeches, seed, progress, parameters, _rouge)


MODEL = ModelKind(partial(Ensemble.load, ExpectedRouge), train)
