import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from curator.text.grams import GramIndex, cosines, grams_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("体制の強化の取り組み", "体制強化の取組"),
        ("二〇二〇大会", "２０２０大会"),
        ("ｺﾐｭﾆﾃｨﾊﾞｽ", "コミュニティ・バス"),
        ("子どものいじめ", "子供のイジメ"),
        ("The roofs were repaired.", "repairing a roof"),
    ],
)
def test_spellings_that_share_their_grams(one, other):
    ours, theirs = grams_of([one, other])
    assert ours.tolist() == theirs.tolist() != []


def test_a_search_reads_the_rarest_grams_first():
    index = GramIndex(["予算の審議"] * 50 + ["図書館の予算"])
    (query,) = grams_of(["図書館予算"])
    assert index.search(query, range(index.size), count=1, effort=5) == [50]


def test_cosines_run_from_nothing_shared_to_equal():
    assert cosines(["図書館"], ["図書館", "公園", ""])[0] == pytest.approx([1, 0, 0])


TEXT = st.text("図書館のバス、 ab\ud800𠮷", max_size=8)


@seed(1)
@settings(deadline=None, database=None)
@given(TEXT, st.lists(TEXT, min_size=3, max_size=6))
def test_the_index_agrees_with_the_texts(query, texts):
    grams, *own = grams_of([query, *texts])
    held = GramIndex(texts).holds(grams, [range(1), range(2, len(texts))])
    assert held.tolist() == [[gram in text for text in (own[0], *own[2:])] for gram in grams]
