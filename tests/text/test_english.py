import subprocess
import sys
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from curator.text import locate
from curator.text.english import words as english
from tests.shared_data import DATA, needs_data


@pytest.fixture(scope="module")
def official():
    from rouge_score.tokenizers import DefaultTokenizer

    return DefaultTokenizer(use_stemmer=True).tokenize


@given(st.text() | st.text("aeiyslngdtE '-9é\u0130\u212a"))
@example("The dying skies' news: it was hopefully tied, generously, to İstanbul's geology.")
def test_stems_are_those_of_rouge_score(official, text):
    assert [word.lemma for word in english.rouge_words(text)] == official(text)


def test_stems_agree_wherever_nltk_departs_from_the_original_algorithm(official):
    starts = "a|y|d|t|us|ey|fl|sk|geo|new|hope|poss|trek|inn|out|succe|ration"
    middles = "|e|i|y|yy|yyy|k|al|all|full|bl|log|eful"
    endings = "|e|s|y|ed|es|ing|ings|ies|ied|ying|ly|ness"
    parts = (choices.split("|") for choices in (starts, middles, endings))
    text = " ".join(map("".join, product(*parts)))
    assert [word.lemma for word in english.rouge_words(text)] == official(text)


@needs_data
@pytest.mark.parametrize("name", ["scitldr/train.jsonl", "opinosis/topics.jsonl"])
def test_stems_agree_on_a_real_vocabulary(official, name):
    text = " ".join(set((DATA / name).read_text("utf-8").split()))
    assert [word.lemma for word in english.rouge_words(text)] == official(text)


@given(st.text())
def test_words_can_be_found_in_their_text(text):
    words = english.words(text)
    assert [text[start:end] for start, end in locate(text, words)] == [w.surface for w in words]


def test_stop_words_are_not_content():
    words = english.words("The rooms weren't very clean.")
    assert [word.lemma for word in words if word.content] == ["room", "clean"]


@pytest.mark.parametrize(
    ("text", "length"),
    [("", 0), (", and it's fine .", 3), ("A state-of-the-art café — 3.5 stars!", 5)],
)
def test_length_counts_words_as_people_do(text, length):
    assert english.length(text) == length


def test_english_loads_no_heavy_library():
    code = "import sys, curator.text.english.words; print({'nltk', 'numpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_accented_words_are_whole_and_match_their_plain_spelling():
    found = english.words("Müller's café, naïve Łódź")
    assert [word.surface for word in found] == ["Müller", "s", "café", "naïve", "Łódź"]
    assert len({word.lemma for word in english.words("cafés cafe cafe\u0301")}) == 1
