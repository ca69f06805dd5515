import pytest

from curator.records import Language
from curator.text import default_limit, fold
from curator.text.detection import language_of


@pytest.mark.parametrize(("size", "limit"), [(0, 50), (999, 50), (1000, 100), (90_000, 200)])
def test_a_japanese_limit_grows_with_the_characters_and_ignores_spacing(size, limit):
    assert default_limit("あ\n" * size, Language.JAPANESE) == limit


@pytest.mark.parametrize(("size", "limit"), [(160, 25), (1500, 50), (6000, 100)])
def test_an_english_limit_grows_with_the_words(size, limit):
    assert default_limit("word " * size, Language.ENGLISH) == limit


def test_the_main_script_decides_the_language():
    assert language_of("Tokyo Data Highwayを進めます。") is Language.JAPANESE
    assert language_of("The word 予算 means a budget.") is Language.ENGLISH


def test_search_ignores_width_and_case():
    assert fold("ＩＣＴ　ﾃﾞｰﾀ１") == fold("ict データ1")
