"""Choosing what a digest prints, and bringing an editor's table back."""

import csv

import openpyxl
import pytest

from curator.records import CuratorError
from curator.workspace.data import system_output
from tests.workspace.office import record, records, sentence


def passage(id, speaker, *replies_to, sitting="one"):
    role = "official" if speaker == "Mayor" else "member"
    about = {"speaker": speaker, "role": role, "sitting": sitting, "replies_to": replies_to}
    return record(id, positive=None, topic="Roads", **about)


@pytest.fixture
def ann(office):
    ann = office.start(
        *records(6),
        *(passage("q1", "Poe"), passage("q2", "Poe"), passage("a2", "Mayor", "q2")),
        *(passage("loose", "Mayor"), passage("a1", "Mayor", "q1")),
        *(passage("q3", "Roe"), passage("a3", "Mayor", "q3"), passage("q4", "Poe", sitting="two")),
    )
    ann.retrain("lead")
    return ann


class Table:
    def __init__(self, office, workspace, **options):
        self.path = workspace.export(office.path(".digest.csv"), **options).path
        with self.path.open(encoding="utf-8-sig", newline="") as stream:
            self.rows = {row["id"]: row for row in csv.DictReader(stream)}

    def saved(self, id="q1", encoding="utf-8", **cells):
        self.rows[id] |= cells
        with self.path.open("w", encoding=encoding, errors="replace", newline="") as stream:
            writer = csv.DictWriter(stream, self.rows[id])
            writer.writeheader()
            writer.writerows(self.rows.values())
        return [self.path]


@pytest.fixture
def printed(office, ann):
    return lambda **options: " ".join(Table(office, ann, **options).rows)


@pytest.fixture
def drafted(monkeypatch):
    ids, summarised = [], system_output.summarised

    def noting(context, system, speeches, *rest):
        ids.extend(speech.id for speech in speeches)
        return summarised(context, system, speeches, *rest)

    monkeypatch.setattr(system_output, "summarised", noting)
    return ids


def test_a_members_digest_has_the_answers_to_them_linked_or_not(printed):
    assert printed(sitting="one") == "q1 a1 q2 a2 loose q3 a3"
    assert printed(member="Poe") == "q1 a1 q2 a2 loose q4"
    assert printed(member="Roe") == "q3 a3"


def test_answers_without_their_questions_still_stand_under_the_member(office, ann):
    rows = Table(office, ann, speaker="Mayor").rows
    assert [rows[id]["member"] for id in ("a1", "loose", "a3")] == ["Poe", "Poe", "Roe"]


def test_only_a_members_chosen_exchanges_are_printed_and_drafted(office, ann, printed, drafted):
    ann.set_for_print("a2")
    assert printed(sitting="one") == " ".join(drafted) == "q2 a2 q3 a3"
    assert printed(member="Poe") == "q2 a2 q4"
    ann.accept("q1")
    assert printed(reviewed=True) == ""
    notes = ann.export(office.path(".md"), member="Poe").notes
    assert "Left out as not chosen for print: 3 speeches (q1, loose, a1)." in notes


def test_a_draft_is_made_again_only_when_it_may_have_changed(office, ann, drafted):
    first = Table(office, ann).rows
    drafted.clear()
    assert Table(office, ann).rows == first and not drafted
    ann.set_references("q1", "Mend the road.")
    ann.label("q3", 3, "positive")
    assert Table(office, ann).rows["q3"]["summary"] == sentence("q3", 3)
    assert drafted == ["a1"]
    ann.retrain("tail")
    assert Table(office, ann).rows["q2"]["summary"] == sentence("q2", 5)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_an_untouched_table_changes_nothing(office, ann, encoding):
    ann.set_references("q2", "=𠮷田さんの道路を\n直す〜\x07のはいつか。")
    ann.set_references("q3", "-道路の補修をいつまでに終えるのか、市長の見解は。")
    before = office.exported(ann)
    report = ann.import_edits(Table(office, ann).saved(encoding=encoding))
    assert (report.applied, report.already, report.conflicts) == (0, 0, ())
    assert office.exported(ann) == before


def test_edited_summaries_and_topics_are_one_undo_step(office, ann):
    path = ann.export(office.path(".digest.xlsx"), sitting="one").path
    before, workbook = office.exported(ann), openpyxl.load_workbook(path)
    names, *cells = workbook.active.rows
    q1, a1, *_ = (dict(zip((name.value for name in names), row, strict=True)) for row in cells)
    q1["summary"].value, q1["topic"].value, a1["approve"].value = sentence("q1", 3), "Holes", "yes"
    workbook.save(path)
    assert ann.import_edits([path], dry_run=True).applied == 3
    assert office.exported(ann) == before
    assert ann.import_edits([path]).applied == 3
    edited, approved = ann.speech("q1"), ann.speech("a1")
    assert (edited.references, edited.topic) == ((sentence("q1", 3),), "Holes")
    assert edited.sentences[2].label == "positive"
    assert approved.references == (approved.draft_summary,) == (sentence("a1", 1),)
    assert Table(office, ann).rows["q2"]["from"] == "system"
    again = ann.import_edits([path])
    assert (again.applied, again.already, again.conflicts) == (0, 3, ())
    ann.undo()
    assert office.exported(ann) == before


def test_a_row_whose_speech_was_changed_meanwhile_is_named_and_the_others_apply(office, ann):
    table = Table(office, ann)
    office.colleague(ann).set_references("q1", "Bob's words.")
    ann.remove(["q3"])
    for id in ("q1", "q2", "q3"):
        table.saved(id, summary="Ann's words.")
    report = ann.import_edits([table.path])
    assert "q1: It was changed after the export" in report.conflicts[0]
    assert "q3: It is not in this database" in report.conflicts[1]
    assert [ann.speech(id).references[0] for id in ("q1", "q2")] == ["Bob's words.", "Ann's words."]


def test_an_editor_can_go_on_in_the_same_table(office, ann):
    table = Table(office, ann)
    draft = table.rows["q1"]["summary"]
    for text in ("First try.", "Second try."):
        assert ann.import_edits(table.saved(summary=text)).applied == 1
    (named,) = ann.import_edits(table.saved(summary=draft)).conflicts
    assert "your earlier import of it stands" in named
    assert ann.speech("q1").references == ("Second try.",)
    ann.set_references("q1", "On the screen.")
    assert ann.import_edits(table.saved(summary="Third try.")).applied == 0


def test_a_plain_import_of_the_table_points_to_as_edits(office, ann):
    with pytest.raises(CuratorError, match="Bring its changes in with --as-edits"):
        ann.import_files([Table(office, ann).path])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"summary": " "}, "was emptied"),
        ({"n": "99"}, "only some columns are sorted"),
        ({"exported": ""}, "added by hand"),
        ({"exported": "{"}, "damaged"),
    ],
)
def test_a_damaged_table_changes_nothing(office, ann, cells, cause):
    table = Table(office, ann)
    table.saved("q2", summary="Mend it.")
    with pytest.raises(CuratorError, match=cause):
        ann.import_edits(table.saved(**cells))
    assert ann.speech("q2").references == ()
