"""What a digest prints, and in which order."""

import csv
from dataclasses import replace

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from curator.formats import WriteOptions, format_of, write
from curator.formats.digest.outline import items
from curator.formats.digest.wording import name_of
from curator.records import Language, Role, Sentence, Speech, Summary

MEMBER, OTHER, MAYOR = "三番（甲野太郎君）", "五番（丙田花子君）", "市長（乙川一郎君）"
DRAFTING = WriteOptions(summary=lambda speech: Summary("下書き。", (1,), 4, 4))


def said(id, speaker, *replies_to, text="見解を伺います。", **fields):
    role = Role.OFFICIAL if "長" in speaker else Role.MEMBER
    usual = {"references": (id,), "sitting": "s", "role": role, "title": "定例会"}
    sentences = (Sentence(1, 0, len(text), text),)
    return Speech(id, text, sentences, 50, speaker=speaker, replies_to=replies_to, **usual | fields)


@pytest.fixture
def lines(tmp_path):
    def printed(*speeches, options=DRAFTING):
        path = write("digest", speeches, tmp_path / "d.md", replace(options, overwrite=True)).path
        return list(filter(None, path.read_text("utf-8").replace("**", "").splitlines()))

    return printed


def test_answers_follow_their_questions_under_the_member_and_the_topic(lines):
    assert lines(
        said("policy", MAYOR, topic="予算", meta={"date": "2024-03-01"}),
        said("greeting", MEMBER, text="おはようございます。", meta={"date": "2024-03-01"}),
        *(said(id, MEMBER, topic=t) for id, t in [("q1", "防災"), ("q2", "防災"), ("q3", "")]),
        said("unanswered", MEMBER),
        said("a2", MAYOR, "q2"),
        said("a1", MAYOR, "q1"),
        said("a3", "教育長（丁村学君）", "q3", topic="給食"),
        said("b1", "教育長（丁村学君）", "q1"),
    ) == [
        *("# 定例会（2024年3月1日）", "## 市長　乙川一郎", "- 予算: policy"),
        *("## 甲野太郎議員", "- greeting"),
        *("### 防災", "- 問 q1", "- 答 市長　a1", "- 答 教育長　b1", "- 問 q2", "- 答 市長　a2"),
        *("### 給食", "- 問 q3", "- 答 教育長　a3", "### （見出しなし）", "- 問 unanswered"),
    ]


def test_an_answer_to_several_questions_is_printed_once_after_them(lines):
    asked = [said(id, MEMBER) for id in ("q1", "q2", "q3")]
    assert lines(*asked, said("a13", MAYOR, "q1", "q3"), said("a2", MAYOR, "q2"))[2:] == [
        *("- 問 q1", "- 問 q3", "- 答 市長　a13", "- 問 q2", "- 答 市長　a2")
    ]


def test_an_answer_to_two_members_is_printed_under_the_last_that_is_printed(lines):
    first, _, answer = both = [said("q", MEMBER), said("r", OTHER), said("a", MAYOR, "q", "r")]
    assert lines(*both)[1:] == [
        *("## 甲野太郎議員", "- 問 q （答弁は丙田花子議員の項）"),
        *("## 丙田花子議員", "- 問 r", "- 答 市長　a"),
    ]
    alone = lines(first, answer, options=WriteOptions(around=both))
    assert alone[1:] == ["## 甲野太郎議員", "- 問 q", "- 答 市長　a"]


def test_an_unlinked_answer_stays_with_the_member_and_later_business_does_not(lines):
    assert lines(
        said("q", MEMBER),
        said("loose", "教育長"),
        said("a", MAYOR, "q"),
        said("bill", "総務部長"),
        said("again", MEMBER),
    )[1:] == [
        *("## 甲野太郎議員", "- 問 q", "- 答 市長　a", "- 答 教育長　loose", "- 問 again"),
        *("## 総務部長", "- bill"),
    ]


def test_earlier_business_keeps_its_place_and_a_title_its_own_date(lines):
    about = {"title": "第1号 ３月１日", "meta": {"date": "2024-03-01"}}
    assert lines(
        said("objection", MEMBER, text="異議があります。", **about),
        said("bill", MAYOR, **about),
        said("q", MEMBER, **about),
    ) == [
        *("# 第1号 ３月１日", "## 甲野太郎議員", "- objection", "## 市長　乙川一郎", "- bill"),
        *("## 甲野太郎議員", "- 問 q"),
    ]


def test_ready_made_speeches_are_paired_where_an_official_takes_up_the_topic(lines):
    rows = [("q", "甲野太郎（緑の会）", "水"), ("a", "水道局長", "水"), ("own", "知事", "道")]
    speeches = [said(id, who, topic=topic, sitting="", role=None) for id, who, topic in rows]
    assert lines(*speeches)[1:] == [
        *("## 甲野太郎（緑の会）", "### 水", "- 問 q", "- 答 水道局長　a", "## 知事", "- 道: own")
    ]


def test_an_english_digest_is_in_english(lines):
    english = {"language": Language.ENGLISH, "title": "Council", "references": ()}
    assert lines(
        said("q", "Ann Poe", approved_summary="Why? " * 51, **english),
        said("a", "The Mayor", "q", role=Role.OFFICIAL, **english),
    )[1:] == [
        *("## Ann Poe", f"- Q {'Why? ' * 51}(too long: 51/50)"),
        "- A The Mayor: 下書き。 (not approved)",
    ]


@pytest.mark.parametrize(
    ("label", "meta", "full", "short"),
    [
        ("〇百十三番(山田太郎君)", {}, "山田太郎議員", "山田太郎議員"),
        ("知事（乙川花子君）", {}, "知事　乙川花子", "知事"),
        ("乙川花子", {"name": "乙川花子", "position": "教育長"}, "教育長　乙川花子", "教育長"),
        ("山田太郎", {"name": "山田太郎", "position": "９番"}, "山田太郎議員", "山田太郎議員"),
        ("○山田委員", {}, "山田委員", "山田委員"),
        ("山田　太郎", {}, "山田　太郎", "山田　太郎"),
    ],
)
def test_names_are_clean(label, meta, full, short):
    role = Role.MEMBER if "番" in meta.get("position", "") else Role.OFFICIAL if meta else None
    name = name_of(said("a", label, meta=meta, role=role, sitting="s" if meta else ""))
    assert (name.full, name.short) == (full, short)


@given(st.data())
def test_whatever_the_links_each_speech_is_printed_once(data):
    ids = list("abcdefg")
    around = [
        said(
            id,
            data.draw(st.sampled_from([MEMBER, OTHER, MAYOR, ""])),
            *data.draw(st.sets(st.sampled_from([*ids, "gone"]), max_size=2)),
            sitting=data.draw(st.sampled_from(["s", "t", ""])),
            topic=data.draw(st.sampled_from(["", "防災"])),
        )
        for id in ids
    ]
    printed = [speech for speech in around if data.draw(st.booleans())]
    found = items(printed, WriteOptions(around=around))
    assert sorted(item.speech.id for item in found) == [speech.id for speech in printed]


RISKY = "=1+1 <b>*a*</b> & \x1b[0m\uffff"
SITTING = [
    said("q", MEMBER, topic="# 防災", references=(), approved_summary=RISKY),
    said("a", MAYOR, "q", references=()),
]


def test_word_has_heading_styles_a_japanese_font_and_hanging_indents(tmp_path):
    document = docx.Document(write("digest-docx", SITTING, tmp_path / "d.docx", DRAFTING).path)
    assert [(p.style.name, p.text) for p in document.paragraphs if p.text] == [
        *(("Heading 1", "定例会"), ("Heading 2", "甲野太郎議員"), ("Heading 3", "# 防災")),
        ("Question", "問\t=1+1 <b>*a*</b> & ␛[0m\ufffd"),
        ("Answer", "答\t市長　下書き。 【未承認】"),
    ]
    indents = document.styles["Answer"].paragraph_format
    assert indents.left_indent == -indents.first_line_indent > 0
    for name in ("Normal", "Heading 1"):
        assert document.styles[name].element.xpath("w:rPr/w:rFonts/@w:eastAsia")


def test_text_stays_text_in_markdown_and_tables(tmp_path):
    page = write("digest", SITTING, tmp_path / "d.md", DRAFTING).path.read_text("utf-8")
    html = MarkdownIt().render(page)
    assert "<h3># 防災</h3>" in html and "<strong>問</strong> =1+1 &lt;b&gt;*a*" in html
    assert "<strong>【未承認】</strong>" in html
    sheet = openpyxl.load_workbook(
        write("digest-xlsx", SITTING, tmp_path / "d.xlsx", DRAFTING).path
    )
    assert {c.data_type for row in sheet.active for c in row if str(c.value)[0] == "="} == {"s"}
    with write("digest-csv", SITTING, tmp_path / "c", DRAFTING).path.open(encoding="utf-8") as file:
        _, answer = csv.DictReader(file)
    names = [answer[name] for name in ("member", "side", "speaker", "from")]
    assert names == ["甲野太郎議員", "答", "市長", "system"]


@pytest.mark.parametrize(
    ("file", "named", "format"),
    [
        ("march.DOCX", None, "digest-docx"),
        ("march.digest.xlsx", None, "digest-xlsx"),
        ("digest.xlsx", None, "digest-xlsx"),
        ("march.csv", "digest", "digest-csv"),
        ("march.xlsx", None, "xlsx"),
        ("digest.xlsx", "xlsx", "xlsx"),
        ("march", "digest", "digest"),
    ],
)
def test_the_ending_chooses_the_kind_of_digest(tmp_path, file, named, format):
    assert format_of(tmp_path / file, named) == format
