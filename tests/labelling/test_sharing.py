import multiprocessing
import os

import pytest

from curator.labelling import label, sharing
from curator.records import CuratorError
from curator.sidecar import Sidecar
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


def test_shared_labelling_gives_the_same_labels_in_the_same_order():
    others = set(multiprocessing.active_children())
    with sharing.SIDECAR.running():
        assert list(sharing.label_each(SPEECHES, "coverage")) == list(map(label, SPEECHES))
    assert set(multiprocessing.active_children()) <= others


def test_the_work_is_shared_between_processes():
    sidecar = Sidecar(os.getpid)
    with sidecar.running():
        assert len(set(sidecar.map(process_id, range(9)))) == 2


def test_a_fault_in_any_share_reaches_the_caller():
    with sharing.SIDECAR.running(), pytest.raises(CuratorError, match="no reference"):
        list(sharing.label_each([*SPEECHES[:14], speech_of("文。")], "coverage"))
