import pytest

from curator.reduction import load
from curator.reduction.endings import replace_ending
from curator.summarising import train_reducer
from tests.reduction.sentences import parses, reduce
from tests.samples import speech_of


@pytest.mark.parametrize(
    ("sentence", "replaced"),
    [
        ("課題でございます。", "課題です。"),
        ("所見を伺います。", "所見を。"),
        ("進めております。", "進めている。"),
        ("望んでおります。", "望んでいる。"),
        ("進めてまいります。", "進めていく。"),
        ("選んでまいります。", "選んでいく。"),
        ("課題であります。", "課題です。"),
        ("支援いたします。", "支援する。"),
        ("進めたいと思います。", "進めたい。"),
        ("進めたいと思っております。", "進めたい。"),
        ("伺います。", "伺います。"),
        ("進めております、と。", "進めております、と。"),
    ],
)
def test_endings_follow_table_2(sentence, replaced):
    assert replace_ending(sentence) == replaced


def test_the_last_segment_comes_first_and_the_others_with_their_paths():
    sentence = "今後、古い橋の点検を着実に進めてまいります。"
    found = {reduce(sentence, limit, load("nagoy", None)) for limit in range(6, 30)}
    assert {"進めていく。", "点検を進めていく。", "今後、古い橋の点検を着実に進めていく。"} <= found
    assert all(text.endswith("進めていく。") for text in found)
    assert all("橋の点検を" in text for text in found if "古い" in text)


@pytest.mark.parametrize("kept", ["学校を", "病院に"])
def test_nouns_that_summaries_use_are_kept(kept):
    reducer = train_reducer("nagoy", [speech_of("昨日の話。", references=(kept * 9,))], parses)
    assert reduce("学校を病院に変える。", 7, reducer) == f"{kept}変える。"
