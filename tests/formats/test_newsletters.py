from dataclasses import astuple

import pytest
from openpyxl import Workbook

from curator import formats
from curator.formats import ReadOptions
from curator.records import CuratorError
from tests.formats.documents import save_docx, save_pdf
from tests.shared_data import DATA, needs_data

TABLE = [
    ["日付", "見出し", "質問者", "質問", "答弁者", "答弁"],
    ["2024-03-05", "防災", "山田太郎", "避難所を増やせ。", "町長", "増やす。"],
    ["", "", "", "備蓄は。", "", ""],
]
FROM_TABLE = [tuple(TABLE[1]), ("2024-03-05", "防災", "山田太郎", "備蓄は。", "", "")]
QUESTION = "大雨のたびに避難所が足りなくなると、住民から不安の声が寄せられているが、増やす考えは。"
ANSWER = "来年度に二つの小学校の体育館を改修し、あわせて民間の施設とも協定を結んで増やす。"


def entries(path, **options):
    found = formats.read_newsletter(path, ReadOptions(**options)).entries
    return [astuple(entry)[:6] for entry in found]


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_a_blank_cell_continues_the_one_above_in_any_table(tmp_path):
    assert entries(written(tmp_path / "a.csv", "\n".join(map(",".join, TABLE)))) == FROM_TABLE
    assert entries(written(tmp_path / "a.txt", "\n".join(map("\t".join, TABLE)))) == FROM_TABLE
    assert entries(save_docx(tmp_path / "a.docx", "議会だより", TABLE)) == FROM_TABLE
    page = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in TABLE)
    assert entries(written(tmp_path / "a.html", f"<table>{page}</table>")) == FROM_TABLE
    book = Workbook()
    for row in (["議会だより"], TABLE[0], [45356, *TABLE[1][1:]], TABLE[2]):
        book.active.append(row)
    book.active.merge_cells("C3:C4")
    book.save(tmp_path / "a.xlsx")
    assert entries(tmp_path / "a.xlsx") == FROM_TABLE


def test_the_hint_for_other_columns_works(tmp_path):
    path = written(tmp_path / "a.csv", "甲,乙\n備蓄は。,増やす。")
    with pytest.raises(CuratorError, match="--map question="):
        entries(path)
    assert entries(path, mapping={"answer": "乙"}) == [("", "", "", "", "", "増やす。")]
    with pytest.raises(CuratorError, match="no column is called 丙"):
        entries(path, mapping={"answer": "乙", "topic": "丙"})


@pytest.mark.parametrize(
    ("asks", "answers", "answerer"),
    [
        ("問　", "答　", ""),
        ("【問】", "【答】（町長）", "町長"),
        ("Q ", "A ", ""),
        ("Ｑ．", "Ａ．町長　", "町長"),
        ("質問：", "答弁：", ""),
        ("問１\n", "町長　", "町長"),
        ("●問 ", "【教育長】", "教育長"),
        ("議員　", "答（総務課長）　", "総務課長"),
    ],
)
def test_marks_are_read_in_their_spellings(tmp_path, asks, answers, answerer):
    pair = f"{asks}{QUESTION}\n{answers}{ANSWER}"
    text = f"一般質問\n山田太郎議員\n防災\n{pair}\n{pair}\n\n"
    text += f"■学校の改修を\n鈴木　花子（みどりの会）\n{pair}"
    said = (QUESTION, answerer, ANSWER)
    expected = [("", "防災", "山田太郎議員", *said)] * 2
    expected.append(("", "学校の改修を", "鈴木　花子（みどりの会）", *said))
    assert entries(written(tmp_path / "a.txt", text)) == expected
    assert entries(save_docx(tmp_path / "a.docx", text)) == expected
    assert entries(save_pdf(tmp_path / "a.pdf", text, 20)) == expected


def test_a_text_without_marks_is_refused(tmp_path):
    with pytest.raises(CuratorError, match="no question or answer found"):
        entries(written(tmp_path / "a.txt", "問題は多い。\n答えはない。"))


@needs_data
def test_tokyos_entries_read_alike_as_json_and_as_running_text(tmp_path):
    found = entries(DATA / "newsletter" / "tokyo-2020-02.json")
    assert len(found) == 131
    assert found[0][:3] == ("2020-02-26", "新型コロナウイルス対策", "増子ひろき（都ファースト）")
    lines, asker = [], ""
    for date, topic, who, question, answerer, answer in found:
        lines += [date, who] * (who != asker) + [topic, f"問　{question}", f"{answerer}　{answer}"]
        asker = who
    assert entries(written(tmp_path / "a.txt", "\n".join(lines))) == found


@pytest.mark.parametrize("gap", ["", "／", "▶"])
def test_a_mark_needs_no_space_after_it(tmp_path, gap):
    found = entries(
        written(tmp_path / "a.txt", f"問題の橋\n問{gap}直すか。\n答{gap}６月に直す。\n")
    )
    assert found == [("", "問題の橋", "", "直すか。", "", "６月に直す。")]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "問　次の点を伺う。\n①橋の数\n②見通し\n答　①14橋\n②来年度\n",
            "次の点を伺う。①橋の数②見通し",
        ),
        ("問①橋の数は。②見通しは。\n答①14橋②来年度\n", "①橋の数は。②見通しは。"),
    ],
)
def test_a_numbered_list_stays_in_its_summary(tmp_path, text, question):
    assert entries(written(tmp_path / "a.txt", text)) == [
        ("", "", "", question, "", "①14橋②来年度")
    ]


def test_the_marks_in_a_tables_cells_are_no_part_of_the_summaries(tmp_path):
    table = "質問,答弁\n問　直すか。,答　【市長】直す。\n【再質問】いつか。,A棟から。\n"
    assert [entry[3:] for entry in entries(written(tmp_path / "a.csv", table))] == [
        ("直すか。", "市長", "直す。"),
        ("【再質問】いつか。", "", "A棟から。"),
    ]
    with pytest.raises(CuratorError, match="in one row"):
        entries(written(tmp_path / "b.csv", "区分,名,文\n問,山田,直すか。\n答,市長,直す。\n"))


def test_the_askers_surname_marks_a_question(tmp_path):
    text = "山田太郎議員\n山田　直すか。\n市長　直す。\n山田　いつか。\n市長　６月だ。\n"
    assert [entry[3:] for entry in entries(written(tmp_path / "a.txt", text))] == [
        ("直すか。", "市長", "直す。"),
        ("いつか。", "市長", "６月だ。"),
    ]
