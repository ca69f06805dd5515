from hypothesis import given
from hypothesis import strategies as st

from curator.text.topics import has_topics, split_topics, strip_topics


def topics(reference):
    return [(topic.number, topic.text) for topic in split_topics(reference)]


def test_numbers_need_not_start_at_one_and_may_be_full_width():
    assert topics("　〔3〕橋を直せ。〔１２〕 駅は。") == [(3, "橋を直せ。"), (12, "駅は。")]


def test_text_before_the_first_marker_is_a_topic_without_a_number():
    assert topics("総論。〔2〕駅は。") == [(None, "総論。"), (2, "駅は。")]
    assert topics("駅は。") == [(None, "駅は。")]


def test_a_marker_without_text_is_no_topic():
    assert topics("〔1〕〔2〕駅は。〔3〕 ") == [(2, "駅は。")]


def test_other_brackets_are_not_markers():
    assert has_topics("〔4〕駅は。")
    assert not has_topics("〔仮称〕新駅を〔2030〕までに。")


def test_stripping_keeps_the_text():
    assert strip_topics("　〔1〕橋を直せ。〔2〕駅は。") == "橋を直せ。駅は。"


@given(
    st.lists(st.sampled_from(["〔1〕", "〔２〕", "橋", "。", " ", "　", "\n", "〔", "〕"])).map(
        "".join
    )
)
def test_spans_point_at_the_text_and_no_text_is_lost(reference):
    found = split_topics(reference)
    assert all(reference[slice(*topic.span)] == topic.text for topic in found)
    assert "".join("".join(t.text for t in found).split()) == "".join(
        strip_topics(reference).split()
    )
