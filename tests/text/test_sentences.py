import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.sentence_splitting import ntcir, scitldr, scores
from curator.records import Language
from curator.text.sentences import split_sentences
from tests.shared_data import TRAINING, needs_data


def sentences(text, language):
    return [text[start:end] for start, end in split_sentences(text, language)]


def assert_cut_at_bars(marked, language):
    expected = [part.strip() for part in marked.split("|")]
    assert sentences(marked.replace("|", ""), language) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "雨です。|傘がありません",
        "市長は「急ぐ。必ずやる。」と述べました。|本当ですか？|驚きです！",
        "事業者（個人を含む。)は届け出ます。|以上です。",
        "「急ぎます。」|この言葉を信じます。",
        "「はい。」「いいえ。」という声です。",
        "「閉じ忘れです。|次の文です。|最後です。",
        "開き忘れです。」|次の文です。",
        "　一文目です。|　　二文目です。\r\n|　三文目です。\r\n",
        "率は３．５％，前年は二．五％でした．|増えました．",
        "本当に？と聞きました。|Yahoo!ニュースで読みました！？|驚きです。",
        "終わります。|（拍手）|〔市長山田花子君登壇〕|お答えします。",
        "それは（発言する者あり）違います。",
        "○議長（山田太郎君）|　開会します。\n|○鈴木委員|　質問です。",
        "○防災対策（継続）を進めます。",
        "次の二点です。\n|１．道路の補修\n|２．橋の点検\n|（３）公園の整備",
        "道路を直します\n|橋を点検します\n|公園を整えます",
        "防災対策\n|避難所の数を来年度までに二倍に増やします。",
        "本市では避難所となる学校体育館の空調設\n備を来年度までに整えます。|あわせて非常\n用電源も置きます。",
        "全\n　ての橋を直してまいりま\nす\n。|以上です。",
        "防災対策の充実と避難所の運営について\n|　市は整えます。",
        "防災対策\n|まちづくりを進めます。",
        "次の三点です。\n|道路の補修\n|橋梁の点検\n|公園の整備",
        "足りません｡|ﾊﾞｽを増やします｡",
        "その理由は、\n予算が足りないからです。",
    ],
)
def test_japanese_boundaries(marked):
    assert_cut_at_bars(marked, Language.JAPANESE)


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. |Did it stop? |No! |It went on",
        "Dr. J. R. Smith paid $3.50 on Jan. 5 at No. 7. |Mrs. Lee did not.",
        "The U.S. Senate met at 9 a.m. on Monday in the U.S. |It adjourned.",
        "Lee et al. (2019) use priors, e.g. Gaussian ones (see Fig. 2. It helps.) as we do.",
        'He said, "We won. |They lost." |"Really?" she asked.',
        "“We won. |They lost.” |She left.",
        "Res. No. 12 passed. |The Rt. Hon. Ann Poe agreed.",
        "Ord. 7 and Doc. No. 3 went to Cllr. Lee of Avon Twp. Council. |Supt. Poe met Mgr. Roe.",
        "We cluster the points. |k-means is enough. |(ii) We test it.",
        "1. Mix the flour.\n|2. Bake it.",
        "good screen .\n|poor battery .",
        "Fast delivery\n|Nice colour\n|would buy again",
        "Storm Hits Coast\r\n\r\n|Winds rose overnight.",
    ],
)
def test_english_boundaries(marked):
    assert_cut_at_bars(marked, Language.ENGLISH)


@pytest.mark.parametrize("width", range(40, 80, 7))
def test_wrapping_newswire_changes_no_boundary(width):
    expected = [
        "Gov. Ann Lee of New Jersey met Mr. Brown of Acme Corp. in Trenton on Monday.",
        "They agreed that the United States Army Corps would rebuild the Delaware River wall.",
        "Work starts in May.",
    ]
    found = sentences(textwrap.fill(" ".join(expected), width), Language.ENGLISH)
    assert [" ".join(sentence.split()) for sentence in found] == expected


PIECES = [
    *'。．！？.!?「」（）()〔〕“”"、あ山𠮷Aa1○ 　\n\r\x1c\u2028',
    "（拍手）",
    "Mr.",
    "○議長（山君）",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), st.sampled_from(Language))
def test_only_white_space_is_lost(text, language):
    spans = split_sentences(text, language)
    parts = [text[start:end] for start, end in spans]
    assert all(part and part == part.strip() for part in parts)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_stray_brackets_far_apart_do_not_swallow_a_speech():
    assert len(sentences("「" + "文です。" * 500 + "終わり」", Language.JAPANESE)) == 501


@needs_data
def test_published_boundaries_are_found_again():
    assert min(scores(ntcir(TRAINING), Language.JAPANESE)[1:]) > 0.995
    _, precision, recall = scores(scitldr("train"), Language.ENGLISH)
    assert precision > 0.99
    assert recall > 0.91
