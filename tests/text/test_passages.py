import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.text.japanese.passages import split_passages

BODY = "市内では古い施設が増えており、住民から不安の声が寄せられています。" * 6
QUESTION = "早急に取り組むべきと考えますが、市長の見解を伺います。"


def cut(*paragraphs):
    text = "\n　".join(paragraphs)
    return [(passage.topic, text[slice(*passage.span)]) for passage in split_passages(text)]


@pytest.mark.parametrize(
    "heading",
    [
        "次に、橋の点検について伺います。",
        "続きまして、橋の点検に関して、三点お尋ねいたします。",
        "大きな２点目は、橋の点検についてです。",
        "最後に、橋の点検です。",
        "橋の点検について質問します。",
        "次に、橋の点検についてでございますが、来年度に始めます。",
        "橋の点検についてのお尋ねがありました。",
        "橋の点検に関する御質問にお答えします。",
    ],
)
def test_a_heading_starts_a_passage_and_names_its_topic(heading):
    first, second = cut("初めに、防災について伺います。", BODY, QUESTION, heading, BODY)
    assert first[0] == "防災"
    assert second == ("橋の点検", f"{heading}\n　{BODY}")


@pytest.mark.parametrize(
    "sentence",
    [
        "そこで、今後の予定について伺います。",
        "今後の予定について伺います。",
        "まずは、調査を急ぐべきです。",
        "昨年も橋の点検について質問しました。",
    ],
)
def test_a_question_or_a_remark_is_no_heading(sentence):
    assert [topic for topic, _ in cut("防災について伺います。", BODY, sentence, BODY)] == ["防災"]


@pytest.mark.parametrize(
    "greeting", ["二点のご質問にお答えします。", "山田議員のご質問にお答えします。"]
)
def test_a_greeting_joins_the_first_answer(greeting):
    [(topic, text)] = cut(greeting, "まず、防災についてでございます。", BODY)
    assert topic == "防災"
    assert text.startswith(greeting)


def test_a_heading_stays_with_its_first_subheading():
    _, (topic, text) = cut(BODY, "次に、教育について伺います。", "まず、給食についてです。", BODY)
    assert topic == "教育"
    assert text.startswith("次に、教育")


def test_a_long_section_is_cut_after_its_questions_and_keeps_its_topic_while_that_is_named():
    plain, named = [BODY, BODY, QUESTION], [BODY, "防災訓練も要ります。", BODY, QUESTION]
    passages = cut("防災について伺います。", *plain, *plain, *named, *plain)
    assert [topic for topic, _ in passages] == ["防災", "防災", "防災", ""]
    assert all(text.endswith(QUESTION) for _, text in passages)


def test_a_change_of_subject_without_a_heading_ends_the_topic():
    passages = cut("防災について伺います。", BODY, QUESTION, f"さて、{BODY}")
    assert [topic for topic, _ in passages] == ["防災", ""]


def test_an_unbroken_stretch_is_cut_between_sentences():
    assert all(400 < len(text) < 1500 and text.endswith("。") for _, text in cut(BODY * 40))


PIECES = [
    BODY,
    QUESTION,
    "次に、橋について伺います。",
    "まず、道路です。",
    "\n　",
    "「",
    "」",
    "未完",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_passages_lose_nothing_and_leave_no_scraps(text):
    parts = [part for _, part in cut(text)]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert len(parts) < 2 or min(map(len, parts)) >= 80
