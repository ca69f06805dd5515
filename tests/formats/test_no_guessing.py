"""An import says what it took, and stops where two readings are plausible."""

import json
import re
import shlex
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from curator.formats import ReadOptions, read
from curator.records import CuratorError, Language, Status
from tests.formats.cases import read_summaries, saved, speeches_in

LONG, SHORT = "The river rose overnight. The town was cleared by noon.", "A flood came."


def workbook(path, sheets, merged=()):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


def hints(path):
    """The mapping of each --map that a refusal advises, as a shell would pass it."""
    with pytest.raises(CuratorError) as refusal:
        read(path)
    found = re.findall(r"--map (\w+=(?:'[^']*'|\S*))", str(refusal.value).removesuffix("."))
    return [dict([shlex.split(hint)[0].split("=", 1)]) for hint in found]


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("The mayor’s plan isn’t funded.", "cp1252", "Windows-1252"),
        ("避難所が足りません。", "iso2022_jp", "ISO-2022-JP"),
        ("①避難所が足りません。", "euc_jis_2004", "EUC-JP"),
        ("髙橋です。①避難所が足りません。", "cp932", "CP932"),
        ("避難所が足りません。", "utf-16", "UTF-16"),
        ("避難所が足りません。", "utf-8-sig", "UTF-8"),
    ],
)
def test_a_file_is_read_as_typed_and_its_encoding_named(tmp_path, text, encoding, named):
    reading = read(saved(tmp_path, "a.csv", f"id,text\n1,{text}\n", encoding))
    assert reading.speeches[0].text == text
    assert f"Encoding: {named}" in reading.understood


@pytest.mark.parametrize("text", ["避難所が足りません。", "The mayor’s plan isn’t “funded”."])
def test_a_stray_byte_does_not_garble_the_rest(tmp_path, text):
    content = f"text\n{text}\n".encode() + b"caf\xe9 au lait\n"
    with pytest.raises(CuratorError, match=r"a.csv.*Save the file as UTF-8"):
        speeches_in(tmp_path, "a.csv", content)


def test_too_little_to_tell_the_encoding_by_is_not_garbled(tmp_path):
    path = saved(tmp_path, "a.csv", "id,text\n1,ありがとうございました。\n", "euc_jp")
    with pytest.raises(CuratorError, match=r"the encoding is not clear.*--encoding"):
        read(path)
    assert read(path, ReadOptions(encoding="euc-jp")).speeches[0].text == "ありがとうございました。"


def test_iso_2022_jp_that_cannot_be_decoded_is_not_stored_as_escapes(tmp_path):
    with pytest.raises(CuratorError, match="ISO-2022-JP"):
        speeches_in(tmp_path, "a.txt", b"\x1b$B-!HrFq=j$G$9!#\x1b(B\n")


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("我们需要更多的避难所。", "gbk", "Chinese"),
        ("我們需要更多的避難所。", "big5", "Chinese"),
        ("대피소가 부족합니다.", "euc_kr", "Korean"),
        ("Нам нужно больше убежищ.", "cp1251", "Russian"),
        ("Wir brauchen mehr Plätze für die Kinder.", "cp1252", "German"),
        ("Le maire a parlé de la ville.", "cp1252", "French"),
        ("El alcalde dijo que no hay dinero para los refugios.", "cp1252", "Spanish"),
        ("Χρειαζόμαστε περισσότερα καταφύγια.", "utf-8", "Greek"),
    ],
)
def test_a_language_without_rules_is_named(tmp_path, text, encoding, language, legacy):
    path = saved(tmp_path, "a.csv", f"id,text\n1,{text}\n", encoding if legacy else "utf-8")
    with pytest.raises(CuratorError, match=f"{language}.*--language"):
        read(path)
    assert read(path, ReadOptions(language=Language.ENGLISH)).speeches[0].text == text


@pytest.mark.parametrize(
    "text",
    [
        *("午後一時開議", "異議無。", "髙橋　了　𠮷田有也　山﨑和夫", "地方自治法第百条第一項。"),
        *("Tokyo Data Highwayを進めます。", "（＾ω＾）ありがとう", "ロシア語でМоскваと書きます。"),
        *("Café Müller reopened.", "Leonardo da Vinci met Maria de la Cruz.", "Set α, β, γ, δ, ε."),
        *("Smith et al. report gains.", "Der Spiegel reported it.", "The word 予算 means budget."),
        *("Great battery, poor screen", "12345", "JD.com will do well."),
    ],
)
def test_short_or_mixed_japanese_and_english_are_not_refused(tmp_path, text):
    assert speeches_in(tmp_path, "a.jsonl", [{"text": text}])[0].text == text


def test_an_import_says_what_it_took(tmp_path):
    content = "番号,本文,要約,会派\n1,雨です。,なし,A\n2,It rains.,Rain.,B\n"
    assert read(saved(tmp_path, "dev.csv", content)).understood == (
        "Encoding: UTF-8",
        "Separator: comma",
        "Columns: 番号 → id, 本文 → text, 要約 → summary",
        "Kept in meta: 会派",
        "Taken as no summary: なし (1)",
        "The name dev.csv gives the split dev",
        "Language: ja 1, en 1",
        "Split: dev",
    )


@pytest.mark.parametrize(
    ("name", "split"),
    [
        *[("test.jsonl", "test"), ("dev.jsonl", "dev"), ("train.jsonl", "train")],
        *[("data/validation-00000-of-00001.jsonl", "dev"), ("my_eval2.jsonl", "test")],
        *[("test/part1.jsonl", "test"), ("Test.jsonl", "test"), ("test/a.txt", "test")],
        *[("latest.jsonl", "train"), ("contest/a.jsonl", "train"), ("devices.jsonl", "train")],
        ("blood test.txt", "train"),
    ],
)
def test_a_file_or_folder_names_the_split(tmp_path, name, split):
    root = tmp_path / "test" / "my-test"
    path = saved(root, name, '{"text": "Rain."}' if name.endswith("l") else "Rain.")
    assert [read(each).speeches[0].split for each in (path, root)] == [split, split]


def test_a_records_own_split_wins_and_the_name_can_be_passed_over(tmp_path):
    content = "text,split\nRain.,train\nSnow.,\n"
    assert [s.split for s in speeches_in(tmp_path, "test.csv", content)] == ["train", "test"]
    assert speeches_in(tmp_path, "test.csv", content, mapping={"split": ""})[1].split == "train"


def test_a_name_with_two_splits_is_refused(tmp_path):
    assert hints(saved(tmp_path, "train_test.csv", "text\nRain.\n")) == [{"split": ""}]


def test_an_update_from_a_training_file_states_no_split(tmp_path):
    assert "split" in speeches_in(tmp_path, "train.csv", "text\nRain.\n")[0].unstated


def test_a_record_in_two_splits_stays_held_out(tmp_path):
    for name in ("test.csv", "train.csv"):
        saved(tmp_path, name, "text\nRain.\n")
    saved(tmp_path, "dataset_info.json", '{"description": "x"}')
    assert [speech.split for speech in read(tmp_path).speeches] == ["test"]


def test_sheets_and_keys_name_splits_too(tmp_path):
    texts = {"train": "Rain.", "test": "Snow."}
    book = workbook(tmp_path / "a.xlsx", {name: [["text"], [t]] for name, t in texts.items()})
    keyed = saved(tmp_path, "a.json", [{name: [{"text": t}] for name, t in texts.items()}])
    for path in (book, keyed):
        assert {speech.split: speech.text for speech in read(path).speeches} == texts


def test_a_value_merged_over_rows_is_in_every_row(tmp_path):
    rows = [["本文", "発言者", "split"], [], ["雨。", "山田", "test"], ["雪。"], ["風。"]]
    merged = ["A1:A2", "B3:B4", "C3:C4"]
    speeches = read(workbook(tmp_path / "a.xlsx", {"s": rows}, merged)).speeches
    assert [(s.speaker, s.split) for s in speeches] == [*[("山田", "test")] * 2, ("", "train")]


@pytest.mark.parametrize("cell", ["#N/A", "#REF!", "-", "―", "なし", "（なし）", "N/A", "null"])
def test_a_placeholder_is_no_reference(tmp_path, cell):
    book = workbook(tmp_path / "a.xlsx", {"s": [["text", "summary"], ["雨。", cell]]})
    for path in (book, saved(tmp_path, "a.csv", f"text,summary\n雨。,{cell}\n")):
        assert read(path).speeches[0].references == ()


@pytest.mark.parametrize("cell", ["=VLOOKUP(A2,B:C,2,0)", "=Sheet2!B2", '=A2&"。"', "同上"])
def test_a_summary_that_stands_for_another_cell_is_refused(tmp_path, cell):
    with pytest.raises(CuratorError, match="sheet s, row 2: 要約 holds"):
        read(workbook(tmp_path / "a.xlsx", {"s": [["本文", "要約"], ["雨。", cell]]}))


def test_a_sheet_that_is_passed_over_is_named(tmp_path):
    sheets = {"一月": [["本文"], ["雨。"]], "二月": [["番号", "質問内容"], [1, "雪。"]]}
    understood = read(workbook(tmp_path / "a.xlsx", sheets)).understood
    assert "Passed over: sheet 二月, without a text column among 番号, 質問内容" in understood


@pytest.mark.parametrize(
    "content",
    [
        "text,label\nRain fell.,1\nSnow fell.,0\nWind blew.,1\n",
        "id,text,label\n1,Rain fell. We left.,1\n2,Snow fell.,0\n3,Wind blew.,1\n",
    ],
)
def test_labelled_rows_that_may_be_documents_are_refused(tmp_path, content):
    [hint] = hints(saved(tmp_path, "a.csv", content))
    assert len(speeches_in(tmp_path, "a.csv", content, mapping=hint)) == 3


@pytest.mark.parametrize(
    "record",
    [
        {"article": LONG, "abstract": SHORT},
        {"description": LONG, "abstract": SHORT},
        {"abstract": LONG, "tldr": SHORT},
        {"source": LONG, "references": [], "target": SHORT},
        {"source": LONG, "references": [SHORT], "target": SHORT},
        {"content": None, "text": LONG, "summary": SHORT},
        {"content": LONG, "text": None, "summary": SHORT},
        {"content": LONG, "source": "Daily News", "summary": SHORT},
    ],
)
def test_the_right_pair_of_columns_is_taken(tmp_path, record):
    [speech] = speeches_in(tmp_path, "a.jsonl", [record])
    assert (speech.text, speech.references) == (LONG, (SHORT,))


@pytest.mark.parametrize(
    "record",
    [
        {"body": LONG, "article": SHORT},
        {"description": SHORT, "abstract": LONG},
        {"text": LONG, "highlights": SHORT, "tldr": "It was wet."},
    ],
)
def test_two_plausible_columns_are_both_named(tmp_path, record):
    path = saved(tmp_path, "a.jsonl", [record])
    one, other = (read(path, ReadOptions(mapping=hint)).speeches for hint in hints(path))
    assert one != other


@pytest.mark.parametrize(
    "content",
    [
        [{"id": 1, "doc": {"body": LONG}}, {"id": 2, "doc": {"body": SHORT}}],
        {"result": {"hits": [{"said": LONG}, {"said": SHORT}]}, "count": 2},
        {"articles": [{"text": LONG}, {"text": SHORT}]},
        {"data": [{"a": {"b": {"full text": text}}} for text in (LONG, SHORT)]},
        {"days": [{"talks": [{"words": LONG}]}, {"talks": [{"words": SHORT}]}]},
        [{"id": n, "parts": [{"p": text}]} for n, text in enumerate((LONG, SHORT))],
        {"a1": {"said": LONG}, "a2": {"said": SHORT}},
        [{"a very long name for a column (in full)": text} for text in (LONG, SHORT)],
        {"minutes": [{"body": f"<pre>{text}</pre>"} for text in (LONG, SHORT)]},
    ],
)
def test_the_advice_to_map_works_when_followed(tmp_path, content):
    [hint] = hints(path := saved(tmp_path, "a.json", json.dumps(content, indent=1)))
    assert [s.text for s in read(path, ReadOptions(mapping=hint)).speeches] == [LONG, SHORT]


def test_the_advice_to_map_works_in_parquet_too(tmp_path):
    pq.write_table(pa.Table.from_pylist([{"doc": {"body": LONG}}]), path := tmp_path / "a.parquet")
    [hint] = hints(path)
    assert read(path, ReadOptions(mapping=hint)).speeches[0].text == LONG


def test_the_end_of_a_code_block_is_no_record(tmp_path):
    assert len(speeches_in(tmp_path, "a.csv", "```csv\nid,text\n1,Rain.\n```\n")) == 1


def test_the_advice_to_map_allows_for_the_other_files_of_a_folder(tmp_path):
    saved(tmp_path, "a.json", [{"numberOfRecords": 0}])
    saved(tmp_path, "b.csv", "内容\n雨。\n")
    with pytest.raises(CuratorError, match=r"--map text=内容.\n.*separately"):
        read(tmp_path)
    assert read(tmp_path, ReadOptions(mapping={"text": "内容"})).speeches[0].text == "雨。"


def test_any_field_can_be_mapped_by_its_path(tmp_path):
    record = {"doc": {"body": LONG}, "gold": {"short": SHORT}}
    mapping = {"text": "doc.body", "summary": "gold.short"}
    [speech] = speeches_in(tmp_path, "a.jsonl", [record], mapping=mapping)
    assert (speech.text, speech.references) == (LONG, (SHORT,))


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "id,colour\n1,a\n"), ("a.jsonl", [{"summary": "a"}]), ("a.csv", b"id\n\0")],
)
def test_no_option_is_advised_for_another_systems_summaries(tmp_path, name, content):
    with pytest.raises(CuratorError) as refusal:
        read_summaries(saved(tmp_path, name, content))
    assert " --" not in str(refusal.value)


@pytest.mark.parametrize(
    "layout",
    [
        ("2023/{}.txt", "2023/{}.summary.txt"),
        ("{}.txt", "要約/{}.txt"),
        ("{}.txt", "summary/{}.txt"),
        ("本文/{}.txt", "要約/{}.txt"),
        ("News/sport/{}.txt", "Summaries/sport/{}.txt"),
        ("{}.txt", "summary_{}.txt"),
        ("{}.txt", "{}要約.txt"),
        ("{}/text.txt", "{}/summaries.txt"),
    ],
)
def test_texts_in_a_folder_find_their_references(tmp_path, layout):
    for name in "ab":
        saved(tmp_path, layout[0].format(name), f"Text {name}.")
        saved(tmp_path, layout[1].format(name), f"Gist {name}.")
    found = [(speech.text, speech.references) for speech in read(tmp_path).speeches]
    assert found == [("Text a.", ("Gist a.",)), ("Text b.", ("Gist b.",))]


def test_a_storys_highlights_are_its_reference(tmp_path):
    story = f"{LONG}\n\n@highlight\n\nRiver rises\n\n@highlight\n\nTown cleared\n"
    paths = [saved(tmp_path, f"stories/{name}.story", story) for name in "ab"]
    speeches = [*read(tmp_path).speeches, *read(paths[0]).speeches]
    assert [(s.text, s.references) for s in speeches] == [
        (LONG, ("River rises. Town cleared.",))
    ] * 3


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.html", "<!DOCTYPE html>\n<html><p>Rain.</p></html>", "HTML"),
        ("a.txt", "<div>\n<p>Rain.</p></div>", "HTML"),
        ("a.xml", '<?xml version="1.0"?>\n<a>Rain.</a>', "XML"),
        ("a.xml", "<会議録><発言>雨。</発言></会議録>", "XML"),
        ("a.rtf", "{\\rtf1\\ansi Rain.}", "RTF"),
    ],
)
def test_markup_is_refused(tmp_path, name, content, kind):
    with pytest.raises(CuratorError, match=f"the file is .*{kind}"):
        speeches_in(tmp_path, name, content)
    with pytest.raises(CuratorError, match=name):
        read(tmp_path)


@pytest.mark.parametrize(
    ("member", "kind"),
    [
        *[("word/document.xml", "Word"), ("ppt/presentation.xml", "PowerPoint")],
        *[("content.xml", "OpenDocument"), ("a.txt", "zip archive")],
    ],
)
def test_a_zip_that_is_no_workbook_is_named(tmp_path, member, kind):
    with zipfile.ZipFile(tmp_path / "a", "w") as archive:
        archive.writestr(member, "x")
    with pytest.raises(CuratorError, match=kind):
        read(tmp_path / "a")


def spoken(order, speech):
    sitting = {"issueID": "1", "date": "2023-06-21", "nameOfMeeting": "本会議"}
    return sitting | {"speechOrder": order, "speaker": "山田", "speech": speech}


def test_markup_in_minutes_is_resolved(tmp_path):
    said = '第&#x2160;期の<a href="/a?b=1&c">計画</a>と<ICT>、R&Dを伺います。'
    [speech] = speeches_in(tmp_path, "a.json", [{"speechRecord": [spoken(1, said)]}])
    assert speech.text == "第Ⅰ期の計画と<ICT>、R&Dを伺います。"


def test_a_bare_array_of_the_diets_speeches_is_minutes(tmp_path):
    items = [spoken(1, "○議長（山田太郎君）　開会します。"), spoken(2, "防災を伺います。")]
    speeches = speeches_in(tmp_path, "a.json", json.dumps(items))
    assert [speech.status for speech in speeches] == [Status.EXCLUDED, Status.UNREVIEWED]
    assert speeches == speeches_in(tmp_path, "b.json", [{"speechRecord": items}])


def test_the_diets_empty_partial_and_failed_replies_are_told(tmp_path):
    empty = read(saved(tmp_path, "a.json", [{"numberOfRecords": 0, "numberOfReturn": 0}]))
    assert not empty.speeches
    assert "found no records" in empty.understood[-1]
    page = {"numberOfRecords": 175, "numberOfReturn": 1, "nextRecordPosition": 2}
    path = saved(tmp_path, "b.json", [page | {"speechRecord": [spoken(1, "伺います。")]}])
    assert any("1 of 175" in line for line in read(path).understood)
    error = {"message": "(19011)検索条件の入力に誤りがあります。", "details": ["from:日付"]}
    with pytest.raises(CuratorError, match="検索条件の入力に誤りがあります。 from:日付"):
        speeches_in(tmp_path, "c.json", [error])
