from hypothesis import given
from hypothesis import strategies as st

from curator.models.common.sentence_selection import select
from curator.records import Language, Source
from curator.text.english import words

STORM = "The storm hit the northern coast late on Monday night."
AGAIN = "Late on Monday night the storm hit the coast hard."
SCHOOLS = "Officials closed all schools and ports for the coming week."
LIBRARY = "図書館の開館時間を夜間まで延長すべきと考えますが、いかがですか。"
PARK = "公園の老朽化した遊具について、点検を急ぐべきと考えます。"


def picks(*sentences, limit=100, language=Language.ENGLISH, **fields):
    """With the sentences ranked in the order given."""
    scores = [1 / n for n in range(1, len(sentences) + 1)]
    return select(Source(sentences, limit, language, **fields), scores)


def test_sentences_under_eight_words_are_dropped():
    seven, eight = "One two three four five six seven .", "Ten owls flew past nine tall oak trees."
    assert picks(seven, eight) == (2,)


def test_a_sentence_that_repeats_the_summary_is_skipped():
    assert picks(STORM, AGAIN, SCHOOLS) == (1, 3)


def test_exactly_half_new_words_is_not_enough():
    first = "red green blue pink grey teal gold cyan"
    assert picks(first, "red green blue pink one two three four") == (1,)
    assert picks(first, "red green blue zero one two three four") == (1, 2)


def test_an_english_sentence_that_would_pass_the_limit_makes_way_for_a_shorter_one():
    assert picks(STORM, SCHOOLS + " And more" * 9, SCHOOLS, limit=20) == (1, 3)


def test_the_best_sentence_that_fits_serves_when_all_are_dropped():
    assert picks(STORM, "Rain fell.", "It hurt.", limit=5) == (2,)
    assert picks(STORM, SCHOOLS, limit=5) == (1,)


def test_japanese_picks_may_pass_the_limit_as_they_are_reduced_later():
    sentences = "見解を伺います。", LIBRARY, PARK
    assert picks(*sentences, limit=20, language=Language.JAPANESE) == (2,)
    assert picks(*sentences, limit=50, language=Language.JAPANESE) == (2, 3)


def test_a_multi_topic_speech_gets_two_sentences():
    assert picks(LIBRARY, PARK, limit=20, language=Language.JAPANESE, multi_topic=True) == (1, 2)


@given(
    st.lists(st.tuples(st.text("abcdefg .", max_size=60), st.floats(0, 1)), max_size=8),
    st.integers(1, 40),
)
def test_picks_are_in_order_never_empty_and_within_the_limit_if_any_can_be(scored, limit):
    sentences, scores = tuple(text for text, _ in scored), [score for _, score in scored]
    chosen = select(Source(sentences, limit, Language.ENGLISH), scores)
    lengths = [words.length(text) for text in sentences]
    assert list(chosen) == sorted(set(chosen))
    assert bool(chosen) == bool(sentences)
    if any(0 < length <= limit for length in lengths):
        assert sum(lengths[n - 1] for n in chosen) <= limit
