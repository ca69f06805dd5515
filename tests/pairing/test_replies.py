from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from curator.pairing import pair_replies
from curator.pairing.remarks import answer_remarks, phrases
from curator.records import Role
from tests.pairing.minutes import (
    ASKS_BUS,
    ASKS_LIBRARY,
    ASKS_PARK,
    CHAIR,
    MEMBER,
    OFFICIAL,
    ON_BUS,
    ON_LIBRARY,
    ON_PARK,
    UNKNOWN,
    sitting,
    spoken,
)

ALL_AT_ONCE = sitting(
    ("甲野", MEMBER, ASKS_LIBRARY, ASKS_PARK, ASKS_BUS),
    ("議長", CHAIR, "市長。"),
    ("市長", OFFICIAL, "甲野議員のご質問にお答えいたします。" + ON_BUS),
    ("部長", OFFICIAL, ON_LIBRARY, ON_PARK),
)


def test_officials_answer_in_their_own_order():
    assert pair_replies(ALL_AT_ONCE) == {"3a": ("1c",), "4a": ("1a",), "4b": ("1b",)}


def test_roles_are_not_needed():
    unknown = [replace(passage, role=UNKNOWN) for passage in ALL_AT_ONCE]
    assert pair_replies(unknown) == pair_replies(ALL_AT_ONCE)


def test_order_settles_what_words_cannot():
    ask, answer = "図書館の予算は幾らですか。", "図書館の予算についてですが、未定です。"
    links = pair_replies(sitting(("甲野", MEMBER, ask, ask), ("部長", OFFICIAL, answer, answer)))
    assert links == {"2a": ("1a",), "2b": ("1b",)}


def test_a_question_goes_to_the_official_that_it_calls_on():
    asks = [f"図書館の予算について、{office}の見解を伺います。" for office in ("副市長", "市長")]
    passages = sitting(("甲野", MEMBER, *asks), ("市長", OFFICIAL, "図書館の予算は増やします。"))
    assert pair_replies(passages)["2a"][0] == "1b"


def test_a_passage_with_two_answers_names_both_questions():
    passages = sitting(
        ("甲野", MEMBER, ASKS_LIBRARY, ASKS_BUS, ASKS_PARK),
        ("部長", OFFICIAL, ON_LIBRARY + ON_PARK),
    )
    assert pair_replies(passages) == {"2a": ("1a", "1c")}


def test_a_bare_heading_starts_the_next_answer():
    park = "公園の遊具の点検でございますが、老朽化した遊具は更新が必要です。"
    passages = sitting(("甲野", MEMBER, ASKS_LIBRARY), ("部長", OFFICIAL, ON_LIBRARY + park))
    assert [each.text for each in answer_remarks(passages[1:])][1:] == [park]


def test_the_rest_of_a_long_answer_keeps_its_question():
    rest = "あわせて、公園の遊具と同様に、職員の配置も見直してまいります。"
    passages = sitting(
        ("甲野", MEMBER, ASKS_LIBRARY, ASKS_PARK), ("部長", OFFICIAL, ON_LIBRARY, rest, ON_PARK)
    )
    assert pair_replies(passages)["2b"] == ("1a",)


def test_a_follow_up_has_its_own_answers():
    passages = sitting(
        ("甲野", MEMBER, ASKS_LIBRARY),
        ("部長", OFFICIAL, ON_LIBRARY),
        ("甲野", MEMBER, "再質問します。それはいつからですか。"),
        ("議長", CHAIR, "時期のお尋ねでよろしいですか。"),
        ("甲野", MEMBER, "そういうことです。"),
        ("部長", OFFICIAL, "図書館の開館時間の延長は、四月からです。"),
        ("市長", OFFICIAL, "なるべく早めます。"),
    )
    assert pair_replies(passages) == {"2a": ("1a",), "6a": ("3a",), "7a": ("3a",)}


def test_a_statement_on_the_next_item_answers_nothing():
    passages = sitting(
        ("甲野", MEMBER, ASKS_LIBRARY),
        ("部長", OFFICIAL, ON_LIBRARY),
        ("議長", CHAIR, "日程第三、議案第五号を議題といたします。"),
        ("市長", OFFICIAL, "議案第五号は、図書館の条例を改めるものです。"),
    )
    assert pair_replies(passages) == {"2a": ("1a",)}


def test_no_link_leaves_its_sitting():
    next_day = sitting(("部長", OFFICIAL, ON_LIBRARY), day="2024-06-11", prefix="x")
    assert pair_replies([*sitting(("甲野", MEMBER, ASKS_LIBRARY)), *next_day]) == {}


def test_speeches_without_a_sitting_get_no_links():
    assert pair_replies([replace(passage, sitting="") for passage in ALL_AT_ONCE]) == {}


def test_an_english_transcript_without_roles():
    passages = sitting(
        ("Director", UNKNOWN, "The budget is balanced this year."),
        ("Poe", UNKNOWN, "Thank you, Chair. When will the library reopen?"),
        ("Director", UNKNOWN, "Why the delay? The roof leaked. It reopens in May."),
        ("Architect", UNKNOWN, "The roof is nearly finished."),
        ("Poe", UNKNOWN, "I would like to know what the roof cost."),
        ("Director", UNKNOWN, "Two million."),
        ("Poe", UNKNOWN, "That is more than we were told."),
        ("Roe", UNKNOWN, "Will bus fares rise?"),
        ("Doe", UNKNOWN, "And are the playgrounds safe?"),
        ("Director", UNKNOWN, "Bus fares are frozen.", "All playgrounds were inspected."),
    )
    assert pair_replies(passages) == {
        **{"3a": ("2a",), "4a": ("2a",), "6a": ("5a",)},
        **{"10a": ("8a",), "10b": ("9a",)},
    }


def test_captions_that_name_nobody():
    passages = sitting(("", UNKNOWN, "When does it open?"), ("", UNKNOWN, "In May."))
    assert pair_replies(passages) == {"2a": ("1a",)}


@pytest.mark.parametrize(
    ("sentence", "asks"),
    [
        ("見解を求め、私の質問を終わります。", True),
        ("限度額をお示しください。", True),
        ("何人いますか。", True),
        ("ご質問にお答えいたします。", False),
        ("好評だと伺っております。", False),
        ("見直す時期ではないでしょうか。", False),
    ],
)
def test_what_calls_for_an_answer(sentence, asks):
    assert phrases(spoken("1", sentence)).calls_for_answer(sentence) is asks


@pytest.mark.parametrize(
    ("sentence", "courtesy"),
    [
        ("私からは二点のご質問にお答えいたします。", True),
        ("残余のご質問は、関係局長からのご答弁とさせていただきます。", True),
        ("Thank you, Madam Chair.", True),
        ("図書館に関するご質問にお答えいたします。", False),
        ("お答えください。", False),
        ("Thanks to the grant.", False),
    ],
)
def test_what_is_only_courtesy(sentence, courtesy):
    assert phrases(spoken("1", sentence)).is_courtesy(sentence) is courtesy


TEXTS = st.sampled_from([ASKS_BUS, ASKS_PARK, ON_BUS, ON_PARK, "はい。", "以上です。", "Why?", ""])
UTTERANCES = st.tuples(
    st.sampled_from(["甲", "乙", ""]), st.sampled_from([*Role, None]), TEXTS, TEXTS
)


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(UTTERANCES, max_size=7))
def test_a_reply_always_follows_its_question(utterances):
    passages = sitting(*utterances)
    by_id = {passage.id: passage for passage in passages}
    for answer, questions in pair_replies(passages).items():
        assert by_id[answer].role not in (MEMBER, CHAIR)
        for question in map(by_id.get, questions):
            assert question.role not in (OFFICIAL, CHAIR)
            assert int(question.meta["utterance"]) < int(by_id[answer].meta["utterance"])
