import multiprocessing

import numpy as np

from curator.models.forests import growing


def grown():
    x = np.random.default_rng(0).random((200, 3), np.float32)
    lessons = [growing.Lesson(x, x[:, 0] > 0.8, np.ones(len(x)), seed) for seed in range(3)]
    return [trees.value.tolist() for trees in growing.grow(lessons, {"n_estimators": 2})]


def test_a_helping_process_grows_the_same_trees_and_leaves_nothing_behind(monkeypatch):
    expected, others = grown(), set(multiprocessing.active_children())
    monkeypatch.delattr("curator.models.progressive_forest.ProgressiveForestClassifier")
    with growing.SIDECAR.running():
        assert grown() == expected
    assert set(multiprocessing.active_children()) <= others


def test_the_trees_still_grow_when_the_helper_dies():
    expected, others = grown(), set(multiprocessing.active_children())
    with growing.SIDECAR.running():
        (helper,) = set(multiprocessing.active_children()) - others
        helper.kill()
        assert grown() == expected
