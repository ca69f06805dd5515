import csv
import io

import openpyxl
import pytest

from curator.formats import differences, read, read_edits, write
from curator.formats.label_diff import DifferenceKind
from curator.records import CuratorError, Label, Mark, Origin
from tests.formats.cases import NEGATIVE, POSITIVE, SAMPLE, labelled, said, saved
from tests.samples import speech_of


def edits_in(path):
    return [row for row in read_edits(path) if row.changed or row.accepts]


@pytest.fixture
def rows(tmp_path):
    write("csv", SAMPLE, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def resaved(folder, rows):
    """As Japanese Excel saves CSV: ids lose their zeros, and CP932 loses 𠮷."""
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(row | {"id": int(row["id"]), "multi_topic": "FALSE"} for row in rows)
    return saved(folder, "edited.csv", text.getvalue().encode("cp932", "replace"))


def test_an_untouched_sheet_has_no_edits(tmp_path, rows):
    rows[3]["label"] = "TRUE"
    assert edits_in(resaved(tmp_path, rows)) == []


@pytest.mark.parametrize("typed", ["positive", "TRUE", "1", "○", "正例", " Ｐ"])
def test_a_changed_cell_survives_sorting_filtering_and_excel(tmp_path, rows, typed):
    rows[0]["label"] = typed
    [edit] = edits_in(resaved(tmp_path, [rows[4], rows[2], rows[0]]))
    assert (edit.id, edit.n, edit.before, edit.after) == ("007", 1, NEGATIVE, POSITIVE)
    assert [edit.concerns(each) for each in SAMPLE[0].sentences] == [True, False, False]
    assert edit.place.endswith("line 4")


def test_a_workbook_is_edited_like_a_csv(tmp_path):
    write("xlsx", SAMPLE, tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    workbook.active["C2"], workbook.active["D2"], workbook.active["C5"] = "redundant", 2, False
    workbook.save(tmp_path / "a.xlsx")
    linked, unset = edits_in(tmp_path / "a.xlsx")
    assert (linked.after, unset.after) == (Mark(Label.REDUNDANT, of=2), NEGATIVE)
    assert linked.of_span == (SAMPLE[0].sentences[1].start, SAMPLE[0].sentences[1].end)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": "good"}, "unknown label"),
        ({"label": ""}, "emptied"),
        ({"label": "redundant"}, "of which sentence"),
        ({"n": "3"}, "only some columns are sorted"),
        ({"exported": "{"}, "damaged"),
    ],
)
def test_an_unclear_edit_is_refused(tmp_path, rows, change, cause):
    with pytest.raises(CuratorError, match=f"line 2: .*{cause}"):
        edits_in(resaved(tmp_path, [rows[0] | change]))


def test_only_an_export_can_bring_edits(tmp_path):
    with pytest.raises(CuratorError, match="curator export"):
        edits_in(saved(tmp_path, "a.csv", "id,text,label\n1,雨。,1\n"))


def test_an_edited_sheet_also_imports_as_speeches(tmp_path, rows):
    rows[4]["label"] = "1"
    second, first = read(resaved(tmp_path, rows[:0:-1])).speeches
    assert (first.id, said(first), first.sentences[1].of) == ("007", said(SAMPLE[0])[1:], 1)
    assert [each.origin for each in second.sentences] == [Origin.AUTO, Origin.IMPORTED]


def test_an_emptied_sentence_is_refused_at_its_row(tmp_path, rows):
    rows[1]["text"] = ""
    with pytest.raises(CuratorError, match="line 3: the text is empty"):
        read(resaved(tmp_path, rows))


def test_differences_follow_sentences_when_their_numbers_move():
    old = labelled(speech_of("甲。", "乙。", "丙。"), POSITIVE, Mark(Label.REDUNDANT, 1), NEGATIVE)
    new = labelled(
        speech_of("序。", "甲。", "乙。", "丙。"),
        *(NEGATIVE, POSITIVE, Mark(Label.REDUNDANT, 2), POSITIVE),
    )
    found = differences([old, SAMPLE[0]], [new, SAMPLE[1]])
    assert [(each.change, each.id, each.n) for each in found] == [
        (DifferenceKind.SENTENCE_ADDED, "s1", 1),
        (DifferenceKind.LABEL, "s1", 4),
        (DifferenceKind.SPEECH_ADDED, "008", None),
        (DifferenceKind.SPEECH_REMOVED, "007", None),
    ]
    assert (found[1].before, found[1].after) == (NEGATIVE, POSITIVE)
    assert differences(SAMPLE, SAMPLE) == []
