import datetime
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from curator.formats import ReadOptions, limits, read
from curator.records import CuratorError, Label, Mark
from tests.formats.cases import NEGATIVE, POSITIVE, marks, said, saved, speeches_in

TABLE = (
    "令和六年 会議録\n\nID,発言者,本文,要約,字数\n"
    '007,山田,"道を直します。\n橋も。",道と橋。,５０字以内\n,,,,\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize(("separator", "name"), [(",", "a.csv"), (";", "a.csv"), ("\t", "a.txt")])
def test_a_table_is_read_as_people_save_it(tmp_path, encoding, separator, name):
    content = TABLE.replace(",", separator).replace("\n", "\r\n")
    reading = read(saved(tmp_path, name, content, encoding))
    [speech] = reading.speeches
    assert (speech.id, speech.speaker, speech.limit) == ("007", "山田", 50)
    assert (said(speech), speech.references) == (["道を直します。", "橋も。"], ("道と橋。",))
    assert speech.place.endswith("line 4")
    assert "Header: line 3" in reading.understood
    assert any("本文 → text" in line for line in reading.understood)


def test_short_euc_jp_is_not_taken_for_half_width_kana(tmp_path):
    path = saved(tmp_path, "a.csv", "id,text\n1,次に、雇用対\n", "euc_jp")
    assert read(path).speeches[0].text == "次に、雇用対"


def test_one_word_of_cp932_is_read(tmp_path):
    assert read(saved(tmp_path, "a.txt", "はい。", "cp932")).speeches[0].text == "はい。"


@pytest.mark.parametrize("named", [None, "shift_jis"])
def test_windows_characters_survive(tmp_path, named):
    path = saved(tmp_path, "a.csv", "本文\n髙橋です。①について。\n", "cp932")
    assert read(path, ReadOptions(encoding=named)).speeches[0].text == "髙橋です。①について。"


def test_japanese_far_down_a_file_decides_its_encoding(tmp_path):
    content = "id,text,notes\n1,It rains.," + "x" * 5_000_000 + "\n2,防災について伺います。,\n"
    speeches = read(saved(tmp_path, "a.csv", content, "cp932")).speeches
    assert speeches[1].text == "防災について伺います。"


def test_other_column_names_are_asked_for_and_mapped(tmp_path):
    content = "一覧\n番号,内容\n1,道を直します。\n"
    with pytest.raises(CuratorError, match=r"line 2: no text column among 番号, 内容.*text=内容\."):
        speeches_in(tmp_path, "a.csv", content)
    [speech] = speeches_in(tmp_path, "a.csv", content, mapping={"text": "内容", "id": ""})
    assert (speech.text, speech.meta) == ("道を直します。", {"番号": "1"})
    with pytest.raises(CuratorError, match="no column is called 要旨"):
        speeches_in(tmp_path, "a.csv", content, mapping={"text": "内容", "summary": "要旨"})


def test_sentence_rows_are_gathered_and_ordered(tmp_path):
    content = (
        "id,speech_id,n,sentence,label,of,summary\n"
        "1,a,20,橋を。,redundant,10,\n2,b,1,雨。,×,,\n3,a,10,橋を架ける。,TRUE,,橋。\n"
    )
    a, b = speeches_in(tmp_path, "a.csv", content)
    assert (said(a), a.references) == (["橋を架ける。", "橋を。"], ("橋。",))
    assert (marks(a), marks(b)) == ([POSITIVE, Mark(Label.REDUNDANT, of=1)], [NEGATIVE])


def test_a_row_without_an_id_continues_the_speech_above(tmp_path):
    a, b = speeches_in(tmp_path, "a.csv", "ID,文,ラベル\na,雨。,正例\n,雪。,0\nb,風。,○\n")
    assert (marks(a), marks(b)) == ([POSITIVE, NEGATIVE], [POSITIVE])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n1,Rain, then snow.\n", "line 2: more cells"),
        ('id,text\n1,"Rain.\n2,Snow.\n', "line 2: a broken cell"),
        ("text,text\na,b\n", "line 1: two columns"),
        ("id,text,label\n1,a,1\n1,b,perhaps\n", "line 3: unknown label"),
        ("id,text,label,summary\n1,a,1,x\n1,b,0,y\n", "line 3: the summary differs"),
        ("id,n,text,label\n1,1,a,1\n1,1,b,0\n", "line 3: sentence 1 is also at"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, content, cause):
    with pytest.raises(CuratorError, match=cause):
        speeches_in(tmp_path, "a.csv", content)


def test_a_workbook_is_read_as_it_shows(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["表紙"])
    sheet = workbook.create_sheet("質問")
    for row in (["会議録"], [], ["ID", "本文", "字数", "日付"]):
        sheet.append(row)
    sheet.append([12, "=で始まります。", 80, datetime.date(2024, 9, 1)])
    sheet["A4"].number_format = "00000"
    sheet["XFD4"].number_format = "0"
    workbook.save(tmp_path / "a.xlsx")
    [speech] = read(tmp_path / "a.xlsx").speeches
    assert (speech.id, speech.text, speech.limit) == ("00012", "=で始まります。", 80)
    assert speech.meta == {"日付": "2024-09-01"}
    assert speech.place.endswith("sheet 質問, row 4")


def test_a_file_that_swells_when_unpacked_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1_000_000)
    pq.write_table(pa.table({"text": ["a" * 10_000] * 1000}), tmp_path / "a.parquet")
    for name in ("a.xlsx", "a.parquet"):
        with pytest.raises(CuratorError, match="unpacked, the file is over the limit"):
            read(tmp_path / name)
