from dataclasses import replace

import numpy as np
import pytest

from curator import models
from curator.models.priorsum.embeddings import DIMENSIONS
from curator.models.priorsum.model import PriorSum, phrases
from curator.models.priorsum.network import DECAY, FEATURES, WIDEST, Batch, Network
from curator.records import Language, Source
from tests.models.abstracts import abstracts, cued


@pytest.fixture(scope="module")
def model():
    return models.train("priorsum", abstracts(40)).model


def network_and_batch(widths):
    rng = np.random.default_rng(0)
    start = Network.start(widths, 4, rng)
    network = Network(start.widths, start.filters.astype(float), rng.normal(size=FEATURES + 4))
    counts = np.array([1, 6, 3])
    windows = rng.normal(size=(counts.sum(), WIDEST * DIMENSIONS))
    windows[2] = windows[4]  # A repeated phrase ties with itself, and must count once.
    return network, Batch(windows, counts, rng.normal(size=(3, 4)))


def as_in_the_paper(network, batch):
    """Equations 1 and 2, window by window."""
    sentences = np.split(batch.windows, batch.counts.cumsum()[:-1])
    filters = [w[:, : h * DIMENSIONS] for w, h in zip(network.filters, network.widths, strict=True)]
    return [
        np.max([np.max(np.tanh(s[:, : w.shape[1]] @ w.T), axis=0) for w in filters], axis=0)
        for s in sentences
    ]


def test_prior_features_are_those_of_two_stage_pooling():
    network, batch = network_and_batch([1, 2, 3])
    assert np.allclose(network.prior_features(batch), as_in_the_paper(network, batch))


@pytest.mark.parametrize("widths", [[1, 2, 3], [3]])
def test_gradients_match_finite_differences(widths):
    network, batch = network_and_batch(widths)
    targets = np.array([0.5, -1, 2])

    def loss():
        outputs = np.hstack([as_in_the_paper(network, batch), batch.context]) @ network.regression
        return (np.mean((outputs - targets) ** 2) + DECAY * np.sum(network.filters**2)) / 2

    arrays = network.filters, network.regression
    for array, gradient in zip(arrays, network.gradients(batch, targets), strict=True):
        for at in range(0, array.size, 1 + array.size // 400):
            array.flat[at] += 1e-6
            above = loss()
            array.flat[at] -= 2e-6
            below = loss()
            array.flat[at] += 1e-6
            assert gradient.flat[at] == pytest.approx((above - below) / 2e-6, abs=1e-6)


def test_no_window_reaches_into_the_next_sentence():
    text = PriorSum.describe([Source(("a b", "", "c"), 25, Language.ENGLISH)])
    words = text.words[text.places(np.arange(3))[:, None] + np.arange(WIDEST)]
    a, b, c = words[1, 0], words[2, 0], words[5, 0]
    edge = words[0, 0]
    first, empty = [[edge, a, b], [a, b, edge], [b, edge, edge]], [[edge] * 3]
    assert words.tolist() == [*first, *empty, [edge, c, edge], [c, edge, edge]]


def test_the_prior_ignores_context_and_the_score_does_not(model):
    source = abstracts(1, seed=1)[0].source
    turned = replace(source, sentences=source.sentences[::-1])
    forwards, backwards = model.predict([source, turned])
    assert forwards.priors == pytest.approx(backwards.priors[::-1], abs=1e-6)
    assert forwards.scores != pytest.approx(backwards.scores[::-1], abs=1e-6)


def test_phrases_point_at_the_cue(model):
    for speech in abstracts(5, seed=1):
        n = cued(speech)
        spans = phrases(model.weights(), speech.source, n)
        assert any("propose" in speech.sentences[n - 1].text[start:end] for start, end in spans)
        assert len(spans) <= 3
        assert [at for span in spans for at in span] == sorted(at for span in spans for at in span)


def test_a_sentence_without_words_or_in_another_language_has_no_phrases(model):
    assert phrases(model.weights(), Source(("…",), 25, Language.ENGLISH), 1) == []
    assert phrases(model.weights(), Source(("見解を伺います。",), 50), 1) == []
