from hypothesis import given
from hypothesis import strategies as st

from curator.text import locate
from curator.text.japanese.words import words


def content(text):
    return [word.lemma for word in words(text) if word.content]


def test_spellings_of_a_word_share_a_lemma():
    assert content("職員をふやした。") == content("職員を増やす") == ["職員", "増やす"]


def test_words_that_look_like_mecabs_own_layout_are_read():
    assert [(w.surface, w.base) for w in words("EOS\t, * 橋")] == [
        (each, each) for each in ("EOS", ",", "*", "橋")
    ]


def test_text_after_an_unreadable_character_is_still_read():
    assert content("防災\0対策\ud800予算") == ["防災", "対策", "予算"]


def test_a_very_long_text_is_read_whole_and_cut_between_sentences():
    assert content("防災対策を進める。" * 2000) == ["防災", "対策", "進める"] * 2000
    assert "".join(word.surface for word in words("あ橋" * 9000)) == "あ橋" * 9000


@given(st.text(st.sampled_from("防災をふやす。Ａ1 　\t\r\n\0") | st.characters(), max_size=30))
def test_every_word_can_be_found_in_its_text(text):
    found = words(text)
    assert [text[start:end] for start, end in locate(text, found)] == [w.surface for w in found]
    assert all(word.surface for word in found)
