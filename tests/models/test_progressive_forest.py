import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from curator.models.common.tree_arrays import Trees
from curator.models.progressive_forest import ProgressiveForestClassifier

X, Y = make_classification(1000, weights=[0.9], flip_y=0, random_state=0)


def fitted(trees=3, seed=0, **options):
    return ProgressiveForestClassifier(trees, random_state=seed, **options).fit(X, Y)


@parametrize_with_checks([ProgressiveForestClassifier(2, random_state=0)])
def test_it_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def test_it_works_in_a_pipeline():
    texts = ["we must act"] * 10 + ["it was fine", "it rained"] * 30
    pipeline = make_pipeline(CountVectorizer(), ProgressiveForestClassifier(5, random_state=0))
    pipeline.fit(texts, ["positive"] * 10 + ["negative"] * 60)
    assert pipeline.predict(["we must", "it rained"]).tolist() == ["positive", "negative"]


def test_the_forests_see_one_to_five_negatives_for_a_positive():
    sizes = [f.estimators_[0].tree_.weighted_n_node_samples[0] for f in fitted().forests_]
    assert sizes == [Y.sum() * (1 + ratio) for ratio in range(1, 6)]


def test_scarce_negatives_are_all_used():
    forest = ProgressiveForestClassifier(1).fit(X[:5], [1, 1, 0, 0, 0])
    assert forest.rates_ == pytest.approx([2 / 3, 1, 1, 1, 1])


def test_probabilities_are_corrected_for_undersampling():
    forest = ProgressiveForestClassifier(20, random_state=0).fit(np.zeros((1000, 1)), Y)
    assert forest.predict_votes([[0]])[0] == pytest.approx(1 / np.arange(2, 7), abs=0.03)
    assert forest.predict_proba([[0]])[0, 1] == pytest.approx(0.1, abs=0.01)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="1 class"):
        ProgressiveForestClassifier().fit(X, np.zeros(len(X)))


def test_plain_arrays_vote_as_the_forests_do():
    forest = fitted(20, min_samples_leaf=2)
    trees = Trees.load(forest.to_arrays().weights())
    assert trees.votes(X.astype(np.float32)) == pytest.approx(forest.predict_votes(X))


def test_a_union_votes_as_the_mean_of_its_parts():
    parts = [fitted(seed=seed) for seed in range(3)]
    union = Trees.union([part.to_arrays() for part in parts])
    mean = np.mean([part.predict_votes(X) for part in parts], axis=0)
    assert union.votes(X.astype(np.float32)) == pytest.approx(mean)
