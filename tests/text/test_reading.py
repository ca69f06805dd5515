import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.records import Language, Span
from curator.text.reading import as_read, reading
from curator.text.sentences import split_sentences
from tests.shared_data import needs_data
from tests.text.wrapped import at_every_width

JA, EN = Language.JAPANESE, Language.ENGLISH


@pytest.mark.parametrize(
    ("written", "language", "read"),
    [
        ("全\r\nての", JA, "全ての"),
        ("全\n　ての", JA, "全ての"),
        ("まいります\n。", JA, "まいります。"),
        ("IC\nTで1,\n500円", JA, "ICTで1,500円"),
        ("Society \n5.0へ", JA, "Society 5.0へ"),
        ("ｺﾐｭﾆﾃｨﾊ\nﾞｽが足りません｡", JA, "コミュニティバスが足りません。"),
        (unicodedata.normalize("NFD", "バスがパンク"), JA, "バスがパンク"),
        ("\ufa19田　ＤＸ①", JA, "\ufa19田　ＤＸ①"),
        ("The  new\r\n    cafe\u0301", EN, "The  new café"),
        (
            "long-\nterm infra\xad\nstructure, pre-\nand post",
            EN,
            "long-term infrastructure, pre- and post",
        ),
    ],
)
def test_a_text_reads_as_a_person_reads_it(written, language, read):
    assert as_read(written, language) == read


@pytest.mark.parametrize(
    "prefix",
    [
        "○（乙川太郎市長）　",
        "○（乙川　太副区長）",
        "◯４番（甲山花子君）",
        "〇百十五番（甲山花子君）　",
        "○２２番（甲山はな議員）　",
        "○市長（乙川　太）　",
        "◎市長　（乙川太郎君）　",
        "◆ 甲山　花子委員　",
        "◯委員長　　",
        "○甲山（花）委員 ",
        "○会計管理者（丙野一）\n　",
    ],
)
def test_a_speakers_prefix_is_not_read_and_is_a_sentence_apart(prefix):
    text = prefix + "全ての橋を直します。"
    assert as_read(text, JA) == "全ての橋を直します。"
    assert [as_read(text[a:b], JA) for a, b in split_sentences(text, JA)] == ["", text[-10:]]


@pytest.mark.parametrize(
    "text",
    [
        "○防災対策（継続）　橋を直す。",
        "○実態調査",
        "○開館時間の延長",
        "○開館時間（延長）を問う",
        "〇・五％です。",
    ],
)
def test_a_bullet_is_no_speaker(text):
    assert as_read(text, JA) == text


@given(st.text("全てa-ﾊﾞか\u3099e\u0301\xad。 　\r\n"), st.sampled_from(Language), st.data())
def test_offsets_lead_to_the_written_text_and_back(text, language, data):
    read = reading(text, language)
    span = Span(*sorted(data.draw(st.integers(0, len(read.text))) for _ in range(2)))
    assert read.read(read.written(span)) == span
    assert read.starts[-1] == len(text)
    assert all(text[read.starts[at]] == "全" for at, c in enumerate(read.text) if c == "全")


def test_a_line_that_wraps_at_a_decimal_point_starts_no_list():
    lines = [
        "展示会場の規模などを聞いたところ一",
        "・五ヘクタールと小ぶりであり現在八",
        "ヘクタールの会場には及びません。",
    ]
    assert len(split_sentences("\n".join(lines), JA)) == 1


@needs_data
@pytest.mark.parametrize(("language", "widths"), [(JA, range(2, 101)), (EN, range(12, 121))])
def test_real_text_wrapped_at_every_width_has_the_same_sentences(language, widths):
    def sentences(text):
        return [as_read(text[a:b], language) for a, b in split_sentences(text, language)]

    for text, wrapped in at_every_width(language, widths):
        assert sentences(wrapped) == sentences(text), wrapped
