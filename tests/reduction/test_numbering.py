from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.summarising import shorten, train_reducer
from tests.reduction.sentences import corpus, keeping, parses
from tests.samples import speech_of

TWO_TOPICS = [
    "橋の点検を進めるべきです。",
    "次に、図書館について伺います。",
    "図書館の改修を進めるべきです。",
]


def editors(reference):
    return train_reducer(
        "learned", [replace(s, multi_topic=True) for s in corpus(reference)], parses
    )


@pytest.fixture(scope="module")
def numbering():
    return editors("〔1〕{thing}の{work}を進めるべき。〔2〕所見は。")


def summary(reducer, sentences=TWO_TOPICS, limit=50, multi_topic=True):
    speech = speech_of(*sentences, limit=limit, multi_topic=multi_topic)
    return shorten(speech, [1, 3], reducer, parses)


def test_topics_are_numbered_for_editors_who_number_them(numbering):
    numbered = summary(numbering)
    assert numbered.text == "〔1〕橋の点検を進めるべき。〔2〕図書館の改修を進めるべき。"
    assert numbered.reductions == ("橋の点検を進めるべき。", "図書館の改修を進めるべき。")


def test_other_editors_get_no_numbers():
    assert "〔" not in summary(editors("{thing}の{work}を進めるべき。所見は。")).text


def test_one_topic_gets_no_number(numbering):
    assert "〔" not in summary(numbering, multi_topic=False).text
    assert "〔" not in summary(numbering, [TWO_TOPICS[0], "費用は僅かです。", TWO_TOPICS[2]]).text


def test_numbers_never_crowd_out_a_reviewers_segments(numbering):
    speech = speech_of(*TWO_TOPICS, limit=25, multi_topic=True)
    speech = keeping(keeping(speech, 1, TWO_TOPICS[0]), 3, TWO_TOPICS[2])
    kept = shorten(speech, [1, 3], numbering, parses)
    assert (kept.text, kept.crowded) == ("橋の点検を進めるべき。図書館の改修を進めるべき。", False)


@given(limit=st.integers(1, 40))
@settings(derandomize=True, deadline=None, max_examples=40)
def test_numbers_count_against_the_limit(numbering, limit):
    text = summary(numbering, limit=limit).text
    assert len(text) <= limit
    assert ("〔1〕" in text) == ("〔2〕" in text)
