import tracemalloc
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.all_models import read, trainable
from benchmarks.extraction import auto_labelled, calibration_error
from curator import models
from curator.models.forests import cues, nagoy
from curator.models.forests import model as forests
from curator.pool import sharing
from curator.records import CuratorError, Label, Language, Origin, Source
from curator.scoring.extraction import extraction
from curator.text.batching import batches
from tests.labelling.speeches import with_positives
from tests.models.assembly import english, japanese, sources
from tests.samples import speech_of
from tests.shared_data import TRAINING, needs_data

MAKERS = {Language.JAPANESE: japanese, Language.ENGLISH: english}
both_models = pytest.mark.parametrize("name", ["forests", "nagoy"])
both_languages = pytest.mark.parametrize("language", Language)


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    monkeypatch.setattr(nagoy, "TREES", 5)


@cache
def trained(name, language):
    return models.train(name, MAKERS[language](60))


def f_measure(speeches, predictions):
    return extraction(speeches, [prediction.picks for prediction in predictions]).score.f


def with_first(speech, **changes):
    first, *rest = speech.sentences
    return replace(speech, sentences=(replace(first, **changes), *rest))


@both_languages
def test_the_cue_is_learned(language):
    result, new = trained("forests", language), MAKERS[language](20, seed=1)
    assert f_measure(MAKERS[language](60), result.held_out) > 0.9
    assert f_measure(new, result.model.predict(sources(new))) > 0.9


@both_models
@both_languages
def test_stored_weights_predict_the_same(name, language, tmp_path):
    model, new = trained(name, language).model, sources(MAKERS[language](5, seed=1))
    np.savez(tmp_path / "weights.npz", **model.weights())
    with np.load(tmp_path / "weights.npz", allow_pickle=False) as stored:
        assert models.load(name, dict(stored)).predict(new) == model.predict(new)


@both_models
def test_the_seed_decides_the_result(name):
    first = trained(name, Language.JAPANESE).held_out
    assert models.train(name, japanese(60)).held_out == first
    assert models.train(name, japanese(60), seed=1).held_out != first


@both_models
@both_languages
def test_held_out_scores_owe_nothing_to_the_labels_or_references_of_their_source(name, language):
    speech, *others = MAKERS[language](30)
    altered = replace(with_positives(speech, 2, 3, 4), references=(speech.text * 2,))
    before = models.train(name, [speech, speech, *others]).held_out
    after = models.train(name, [altered, altered, *others]).held_out
    assert after[:2] == before[:2]
    assert after[2:] != before[2:]


@both_models
def test_redundant_disputed_and_unlabelled_sentences_teach_nothing(name):
    speech, *others = japanese(20)

    def predictions(**changes):
        model = models.train(name, [with_first(speech, **changes), *others]).model
        return model.predict([speech.source])

    unlabelled = predictions(label=None)
    assert predictions(label=Label.REDUNDANT) == unlabelled
    assert predictions(label=Label.POSITIVE, disputed=True) == unlabelled
    assert predictions(label=Label.POSITIVE) != unlabelled


@both_languages
def test_a_reviewers_label_counts_for_more_than_any_other(language):
    speech, *others = MAKERS[language](60)

    def score(model):
        return model.predict([speech.source])[0].scores[0]

    def after(origin):
        changed = with_first(speech, label=Label.POSITIVE, origin=origin)
        return score(models.train("forests", [changed, *others]).model)

    assert speech.sentences[0].label is Label.NEGATIVE
    unchanged = score(trained("forests", language).model)
    assert unchanged < after(Origin.IMPORTED) < after(Origin.REVIEWER)
    assert after(Origin.AUTO) < after(Origin.REVIEWER)


@both_models
@pytest.mark.parametrize(("positives", "lacking"), [((), "positive"), ((1, 2), "negative")])
def test_one_class_is_refused(name, positives, lacking):
    with pytest.raises(CuratorError, match=f"No training sentence is labelled {lacking}"):
        models.train(name, [with_positives(speech_of("はい。", "いいえ。"), *positives)])


@both_models
@pytest.mark.parametrize(
    "speeches",
    [
        [with_positives(speech_of("橋を直せ。", "以上です。"), 1)],
        [
            with_positives(speech_of("橋。"), 1),
            with_positives(speech_of("港。")),
            speech_of("森。"),
        ],
        [with_positives(speech_of("…", "!", language=Language.ENGLISH, references=("?",)), 2)],
    ],
)
def test_the_smallest_data_gives_a_model(name, speeches):
    result = models.train(name, speeches)
    for found in (*result.held_out, *result.model.predict(sources(speeches))):
        assert found.picks
        assert all(0 <= score <= 1 for score in found.scores)


def test_a_cluster_gets_no_sentence_twice():
    repeated = "We propose river bridge school budget road park."
    sentences = (repeated, repeated, "We propose library tax harbour clinic farm train.")
    cluster = Source(sentences, 30, Language.ENGLISH, documents=(1, 2, 3))
    (found,) = trained("forests", Language.ENGLISH).model.predict([cluster])
    assert sorted(sentences[n - 1] for n in found.picks) == sorted(set(sentences))


def test_sharing_the_sentences_among_processes_changes_nothing(monkeypatch):
    whole = trained("forests", Language.JAPANESE)
    monkeypatch.setattr(forests, "batches", partial(batches, sentences=50))
    monkeypatch.setattr(cues, "_THREADS", 7)
    with sharing(None, 1):
        shared = models.train("forests", japanese(60))
    assert shared.held_out == whole.held_out
    np.testing.assert_equal(shared.model.weights(), whole.model.weights())


texts = st.text("次に港をべき。、 aB1.\n〔", max_size=12)


@given(
    st.sampled_from(Language),
    st.lists(st.tuples(st.lists(texts, min_size=1, max_size=5), texts), min_size=1, max_size=3),
    st.integers(0, 100),
)
def test_any_source_is_scored_alike_alone_and_among_others(language, parts, limit):
    model = trained("forests", language).model
    batch = [Source(tuple(own), limit, language, title=title) for own, title in parts]
    together = model.predict(batch)
    assert together == [model.predict([source])[0] for source in batch]
    for source, found in zip(batch, together, strict=True):
        assert len(found.scores) == len(source.sentences)
        assert all(0 < score < 1 for score in found.scores)
        assert set() < set(found.picks) <= set(range(1, len(source.sentences) + 1))


def test_the_papers_words_are_repeated_summary_nouns_outside_the_twenty_commonest(monkeypatch):
    monkeypatch.setattr(nagoy, "_COMMONEST", 1)
    speech = speech_of(
        "港と港を直す。", "港と橋と森。", references=("港と橋と森を直す。", "港と橋を直す。")
    )
    features = nagoy.Vocabulary.learn([speech]).features([speech.source])
    assert features.tolist() == [[0.5, 7, 0], [1, 6, 1]]


def test_the_papers_model_needs_no_more_memory_for_more_long_speeches():
    trees = trained("nagoy", Language.JAPANESE).model.models[Language.JAPANESE].trees
    model = nagoy.Nagoy(nagoy.Vocabulary.of(list(map(str, range(1000)))), trees)

    def peak(speeches):
        tracemalloc.start()
        model.votes([Source(("。",) * 2500, 50)] * speeches)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(12) < 1.5 * peak(4)


@needs_data
def test_on_real_speeches_the_picks_are_good_and_the_scores_calibrated():
    speeches = auto_labelled(trainable(read([TRAINING]), []), "coverage")
    held_out = models.train("forests", speeches).held_out
    assert f_measure(speeches, held_out) > 0.6
    assert float(calibration_error(speeches, [held_out])) < 0.03
