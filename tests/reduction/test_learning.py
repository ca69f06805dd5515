from dataclasses import replace

import pytest

from curator.pool import sharing
from curator.records import CuratorError, Label
from curator.reduction import REDUCERS, load
from curator.reduction.learned import learning
from curator.summarising import reducer_fingerprint, shorten, train_reducer
from tests.reduction.sentences import corpus, keeping, parses, reduce, trained

NEW = "市民の暮らしを守るため、今後、歩道橋の補強を着実に進めるべきと考えますが、所見を伺います。"


def test_it_keeps_what_the_editors_keep_and_ends_as_they_do():
    assert reduce(NEW, 50, trained("learned")) == "歩道橋の補強を進めるべき。所見は。"


def test_other_editors_teach_another_style():
    polite = corpus("今後、{thing}の{work}を進めるべきと考えますが、所見を伺います。")
    assert reduce(NEW, 50, train_reducer("learned", polite, parses)) == (
        "今後、歩道橋の補強を進めるべきと考えますが、所見を伺います。"
    )


def test_kept_segments_teach_without_any_reference():
    kept = ("着実に", "進めるべきと考えますが、")
    edited = [
        keeping(
            replace(speech, references=()), 2, speech.sentences[1].text.split("、")[2][:-16], *kept
        )
        for speech in corpus()
    ]
    reduced = reduce(NEW, 50, train_reducer("learned", edited, parses))
    assert "着実に" in reduced
    assert "暮らし" not in reduced


def test_few_references_need_no_parse_and_leave_the_hand_weights():
    reducer = train_reducer("learned", corpus()[:3], parses=None)
    assert "暮らしを守る" in reduce(NEW, 50, reducer)


def test_training_parses_a_bounded_sample_in_one_batch(monkeypatch):
    monkeypatch.setattr(learning, "_MOST_SENTENCES", 32)
    batches = []
    train_reducer("learned", corpus(), lambda texts: batches.append(len(texts)) or parses(texts))
    assert batches == [32]


@pytest.mark.parametrize("name", REDUCERS)
def test_a_preview_owes_nothing_to_the_speech_s_own_reference(name):
    first, *others = corpus()
    changed = replace(first, references=("市民の暮らしを守るため、今後、着実に。" * 40,))
    before, after = trained(name), train_reducer(name, [changed, *others], parses)
    key = first.source.key
    assert before.fitted[0] != after.fitted[0]
    assert before.fitted[before.folds[key]] == after.fitted[after.folds[key]]
    assert shorten(first, [2], before, parses) == shorten(changed, [2], after, parses)


@pytest.mark.parametrize("name", REDUCERS)
def test_labels_and_order_change_nothing(name):
    relabelled = [
        replace(speech, sentences=tuple(replace(s, label=Label.POSITIVE) for s in speech.sentences))
        for speech in reversed(corpus())
    ]
    assert reducer_fingerprint(name, relabelled) == reducer_fingerprint(name, corpus())
    assert train_reducer(name, relabelled, parses).weights() == trained(name).weights()


def test_a_second_process_changes_no_weight():
    with sharing(None, 1):
        assert train_reducer("learned", corpus(), parses) == trained("learned")


def test_references_limits_and_segments_change_the_fingerprint():
    first, *others = corpus()
    versions = [first, replace(first, references=("別。",)), replace(first, limit=9)]
    versions += [keeping(first, 2, "今後"), keeping(first, 2)]
    assert len({reducer_fingerprint("learned", [each, *others]) for each in versions}) == 5


@pytest.mark.parametrize("name", REDUCERS)
def test_stored_weights_give_the_same_reducer(name):
    assert load(name, trained(name).weights()) == trained(name)


@pytest.mark.parametrize(
    ("name", "weights", "message"),
    [
        ("shortest", None, "Choose from learned, nagoy"),
        ("learned", b"\x80", "damaged"),
        ("learned", b"[]", "damaged"),
        ("learned", b'{"format": 0, "name": "learned"}', "Retrain"),
    ],
)
def test_bad_names_and_weights_are_explained(name, weights, message):
    with pytest.raises(CuratorError, match=message):
        load(name, weights)
