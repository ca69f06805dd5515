import multiprocessing
import os

import numpy as np
import pytest

from curator import parallel
from curator.labelling import label
from curator.labelling.sharing import label_each
from curator.models.forests import growing
from curator.pool import Pool, sharing
from curator.records import CuratorError
from tests.samples import speech_of

SPEECHES = [
    speech_of(
        *[f"堤防を{n}か所で強化します。" for n in range(i, i + 40)],
        references=(f"{i + 9}か所で堤防を強化。",),
    )
    for i in range(40)
]


def process_id(_item):
    return os.getpid()


def die_unless_in(process):
    return "done" if os.getpid() == process else os._exit(1)


@pytest.fixture
def shared():
    others = set(multiprocessing.active_children())
    with sharing(os.getpid, 1):
        yield
    assert set(multiprocessing.active_children()) <= others


def test_work_is_shared_only_where_a_command_asks():
    assert set(parallel.each(process_id, range(9))) == {os.getpid()}
    with sharing(os.getpid, 1):
        assert len(set(parallel.each(process_id, range(9)))) == 2


def test_shared_labelling_gives_the_same_labels_in_the_same_order(shared):
    assert list(label_each(SPEECHES, "coverage")) == list(map(label, SPEECHES))


def test_a_fault_in_any_share_reaches_the_caller(shared):
    with pytest.raises(CuratorError, match="no reference"):
        list(label_each([speech_of("文。"), *SPEECHES], "coverage"))


def test_another_process_grows_the_same_trees(monkeypatch):
    def grown():
        x = np.random.default_rng(0).random((200, 3), np.float32)
        sets = [growing.ForestInput(x, x[:, 0] > 0.8, np.ones(len(x)), seed) for seed in range(3)]
        return [trees.value.tolist() for trees in growing.grow(sets, {"n_estimators": 2})]

    expected = grown()
    monkeypatch.delattr("curator.models.progressive_forest.ProgressiveForestClassifier")
    with sharing(growing.preload, 1):
        assert grown() == expected


def test_the_share_of_a_process_that_dies_is_done_here(shared):
    assert list(parallel.each(die_unless_in, [os.getpid()] * 3)) == ["done"] * 3
    assert parallel.call(process_id, None) != os.getpid()


def test_an_idle_process_ends_and_another_starts_on_demand():
    with Pool(1) as pool:
        first = pool.submit(os.getpid).result()
        pool.stop_if_idle()
        assert pool.submit(os.getpid).result() == first
        (process,) = (each for each in multiprocessing.active_children() if each.pid == first)
        pool.stop_if_idle()
        pool.stop_if_idle()
        assert multiprocessing.connection.wait([process.sentinel], 30)
        assert pool.submit(os.getpid).result() != first
