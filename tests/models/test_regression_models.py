"""What PriorSum, its baselines and the expected-ROUGE model have in common."""

import io
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator import models
from curator.models.baselines.lexrank import DAMPING, centrality
from curator.records import CuratorError, Label, Language, Origin, Source
from tests.models.abstracts import abstracts, changed, cued
from tests.samples import speech_of

LEXICAL = ["priorsum", "standard-cnn", "expected-rouge"]
LEARNED = [*LEXICAL, "reg-manual"]
ALL = [*LEARNED, "lexrank"]
SPEECHES = abstracts(30)
NEW = abstracts(10, seed=1)
SOURCES = [speech.source for speech in NEW]


@cache
def trained(name):
    return models.train(name, SPEECHES)


def check(source, prediction):
    assert len(prediction.scores) == len(source.sentences)
    assert all(0 <= score <= 1 for score in prediction.scores + prediction.priors)
    assert prediction.picks
    assert set(prediction.picks) <= set(range(1, len(source.sentences) + 1))


@pytest.mark.parametrize("name", LEXICAL)
def test_a_cue_phrase_is_learned(name):
    predictions = trained(name).held_out + trained(name).model.predict(SOURCES)
    assert [p.picks for p in predictions] == [(cued(speech),) for speech in SPEECHES + NEW]


@pytest.mark.parametrize("name", LEXICAL)
def test_reviewers_labels_alone_can_teach_it(name):
    def accepted(speech):
        for n in range(1, 6):
            label = Label.POSITIVE if n == cued(speech) else Label.NEGATIVE
            speech = changed(speech, n, label=label, origin=Origin.REVIEWER)
        return replace(speech, references=())

    model = models.train(name, list(map(accepted, SPEECHES))).model
    assert [p.picks for p in model.predict(SOURCES)] == [(cued(speech),) for speech in NEW]


@pytest.mark.parametrize("name", ["priorsum", "expected-rouge", "reg-manual"])
def test_held_out_scores_owe_nothing_to_the_speechs_own_reference(name):
    first = replace(SPEECHES[0], references=(SPEECHES[0].text,))
    held_out = models.train(name, [first, *SPEECHES[1:]]).held_out
    assert held_out[0] == trained(name).held_out[0]
    assert held_out != trained(name).held_out


@pytest.mark.parametrize("name", ALL)
def test_stored_weights_predict_the_same(name):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **trained(name).model.weights())
    file.seek(0)
    loaded = models.load(name, dict(np.load(file)))
    assert loaded.predict(SOURCES) == trained(name).model.predict(SOURCES)


def test_predicting_needs_only_numpy(tmp_path):
    for name in ALL:
        np.savez(tmp_path / name, **trained(name).model.weights())
    code = f"""
import sys, numpy
from curator import models
from curator.records import Language, Source
for name in {ALL}:
    model = models.load(name, dict(numpy.load(name + ".npz")))
    assert model.predict([Source(("We propose it.",), 9, Language.ENGLISH)])[0].picks
print({{"scipy", "sklearn"}} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"set()"


def test_the_seed_decides_the_result():
    assert models.train("priorsum", SPEECHES, 0).held_out == trained("priorsum").held_out
    assert models.train("priorsum", SPEECHES, 1).held_out != trained("priorsum").held_out


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ALL)
@settings(max_examples=25)
@given(st.lists(st.lists(st.text("the ab.—"), min_size=1, max_size=4), min_size=1, max_size=3))
def test_any_source_gets_scores_and_picks_whatever_stands_beside_it(name, texts):
    sources = [Source(tuple(sentences), 5, Language.ENGLISH) for sentences in texts]
    model = trained(name).model
    for source, prediction in zip(sources, model.predict(sources), strict=True):
        check(source, prediction)
        assert model.predict([source])[0].scores == pytest.approx(prediction.scores, abs=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LEARNED)
def test_one_japanese_speech_is_enough_but_gives_no_held_out_ranking(name):
    speech = speech_of(
        "遊具の点検を急ぐべきです。", "見解を伺います。", references=("遊具を点検せよ。",)
    )
    result = models.train(name, [speech])
    (prediction,) = result.model.predict([speech.source])
    check(speech.source, prediction)
    assert prediction.picks == (1,)
    assert len(set(result.held_out[0].scores)) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LEARNED)
@settings(max_examples=8)
@given(st.lists(st.lists(st.text("the ab.—"), min_size=1, max_size=3), min_size=1, max_size=2))
def test_any_text_with_a_positive_can_be_trained_on(name, texts):
    speeches = [speech_of(*sentences, language=Language.ENGLISH) for sentences in texts]
    speeches[0] = changed(speeches[0], 1, label=Label.POSITIVE, origin=Origin.REVIEWER)
    result = models.train(name, speeches)
    for speech, prediction in zip(speeches, result.held_out, strict=True):
        check(speech.source, prediction)
    check(SOURCES[0], *result.model.predict(SOURCES[:1]))


@pytest.mark.parametrize("name", LEARNED)
def test_training_without_references_or_labels_is_refused(name):
    with pytest.raises(CuratorError, match="nothing to learn"):
        models.train(name, [replace(speech, references=()) for speech in SPEECHES])


def test_reg_manual_learns_that_numbers_matter():
    def numbered(speech):
        n = cued(speech)
        return changed(speech, n, text=f"{speech.sentences[n - 1].text} 2024")

    held_out = models.train("reg-manual", list(map(numbered, SPEECHES))).held_out
    assert [p.picks for p in held_out] == [(cued(speech),) for speech in SPEECHES]


def test_expected_rouge_stops_where_more_words_would_cost_precision():
    roomy = [replace(speech, limit=50) for speech in SPEECHES]
    assert np.median([len(p.picks) for p in models.train("expected-rouge", roomy).held_out]) == 1
    assert min(len(p.picks) for p in models.train("priorsum", roomy).held_out) > 1


def test_expected_rouge_adds_sentences_while_they_are_likely_to_be_used():
    def with_two(speech):
        (tests,) = (s for s in speech.sentences if s.text.startswith("Tests on"))
        return replace(speech, limit=50, references=(f"{speech.references[0]} {tests.text}",))

    speeches = list(map(with_two, abstracts(60)))
    pairs = zip(speeches, models.train("expected-rouge", speeches).held_out, strict=True)
    assert np.median([len(prediction.picks) for _, prediction in pairs]) >= 2


def test_expected_rouge_learns_to_follow_the_turn_to_the_authors_own_voice():
    rng = np.random.default_rng(0)
    turns, speeches = rng.integers(1, 6, 100).tolist(), []
    for index, turn in enumerate(turns):
        texts = [" ".join(f"w{n}" for n in rng.integers(10**6, size=9)) + "." for _ in range(8)]
        texts[turn] = f"We {texts[turn]}"
        about = {"id": str(index), "references": (texts[turn + 1],), "language": Language.ENGLISH}
        speeches.append(speech_of(*texts, limit=25, **about))
    best = [np.argmax(p.scores) for p in models.train("expected-rouge", speeches).held_out]
    assert np.mean(np.subtract(best, turns) == 1) > 0.9


def test_lexrank_equals_pagerank_on_the_full_similarity_matrix():
    from sklearn.feature_extraction.text import TfidfVectorizer

    sentences = ("rain rain wind", "rain snow", "wind snow fog rain", "sun", "fog sun")
    vectors = TfidfVectorizer().fit_transform(sentences).toarray()
    similarity = vectors @ vectors.T
    walk = similarity / similarity.sum(axis=0)
    rank = np.linalg.solve(np.eye(5) - DAMPING * walk, np.ones(5))
    found = centrality(Source(sentences, 25, Language.ENGLISH))
    assert found == pytest.approx(rank / rank.max(), abs=1e-4)
