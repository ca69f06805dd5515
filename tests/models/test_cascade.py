import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from curator.models.common.sentence_selection import by_score
from curator.models.forests.cascade import cascade, predictions
from curator.records import Source

SCORES = (0.1, 0.4, 0.3, 0.2)


def source(*lengths, limit=50, multi_topic=False):
    return Source(tuple("あ" * length for length in lengths), limit, multi_topic=multi_topic)


def test_the_strictest_forest_that_extracts_anything_decides():
    extracted = np.array([[1, 1, 1, 0, 0], [1, 1, 0, 0, 0], [1, 0, 0, 0, 0]], bool)
    (found,) = predictions([source(45, 45, 45)], extracted, np.array([0.1, 0.9, 0.5]), insist=True)
    assert found.picks == (1,)


def test_picks_may_fall_ten_characters_short_but_not_eleven():
    extractions = [[1], [1, 3]]
    assert cascade(source(40, 9, 9, 9), extractions, SCORES, insist=True) == (1,)
    assert cascade(source(39, 9, 9, 9), extractions, SCORES, insist=True) == (1, 3)


def test_a_multi_topic_speech_moves_on_until_it_has_two_sentences():
    speech = source(60, 60, 60, 60, multi_topic=True)
    assert cascade(speech, [[1], [1, 4], [1, 2, 4]], SCORES, insist=False) == (1, 4)


def test_only_insisting_adds_a_second_sentence_that_no_forest_extracts():
    speech = source(60, 60, 60, 60, multi_topic=True)
    assert cascade(speech, [[], [1]], SCORES, insist=True) == (1, 2)
    assert cascade(speech, [[], [1]], SCORES, insist=False) == (1,)


def test_scores_fill_what_the_forests_leave_short():
    assert cascade(source(15, 15, 15, 15), [[], [1]], SCORES, insist=True) == (1, 2, 3)
    assert by_score(source(20, 20, 20, 20), SCORES) == (2, 3)


@given(st.data(), st.lists(st.integers(0, 80), min_size=1, max_size=8), st.integers(1, 200))
def test_picks_are_never_empty_and_are_long_enough_if_the_speech_is(data, lengths, limit):
    numbers = st.sets(st.integers(1, len(lengths))).map(sorted)
    extractions = data.draw(st.lists(numbers, min_size=5, max_size=5))
    picks = cascade(source(*lengths, limit=limit), extractions, [0] * len(lengths), insist=False)
    assert picks
    assert list(picks) == sorted(set(picks))
    assert sum(lengths[n - 1] for n in picks) >= min(limit - 10, sum(lengths))
