import csv

from curator.records import Origin, Status
from tests.workspace.office import record, signs


def edited_sheet(office, workspace, changes):
    """A CSV export with other cells in the rows of speech a's sentences."""
    path = workspace.export(office.path(".csv")).path
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    for n, cells in changes.items():
        rows[n - 1] |= cells
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_labels_accepted_in_bulk_are_frozen_but_count_as_auto(office):
    ann = office.start(record("a", limit=30), record("b"))
    assert ann.accept_all(["a", "b"]) == 2
    ann.relabel("overlap")
    speech = ann.speech("a")
    assert (signs(speech), speech.status) == ("n P n n n", Status.REVIEWED)
    assert {s.origin for s in speech.sentences} == {Origin.AUTO}
    assert (ann.queue(), ann.retrain("lead").run.reviewed) == ([], 0)
    ann.undo()
    assert (ann.status().reviewed, len(ann.queue())) == (0, 2)


def test_one_id_is_not_taken_for_a_list_of_its_characters(office):
    ann = office.start(record("a"), record("b"), record("ab"))
    assert ann.remove("ab") == 1
    assert ann.removed() == ["ab"]


def test_accepting_in_bulk_does_not_preserve_a_label_that_is_later_undone(office):
    ann = office.start()
    bob = office.colleague(ann)
    bob.label("a", 1, "positive")
    ann.accept_all(["a"])
    assert signs(ann.speech("a")) == "P P n n n"
    bob.undo()
    assert signs(ann.speech("a")) == "n P n n n"


def test_excluding_a_set_is_one_undo_step(office):
    ann = office.start()
    assert ann.exclude_all(["a", "b"], "noise") == 2
    assert (list(ann.speeches()), ann.status().edits) == ([], 1)
    assert ann.accept_all(["a", "b"]) == 0
    ann.undo()
    assert len(list(ann.speeches())) == 2


def test_only_changed_cells_of_a_sheet_become_edits(office):
    ann = office.start()
    changes = {1: {"label": "positive"}, 4: {"label": "redundant", "of": "1"}}
    sheet = edited_sheet(office, ann, changes)
    ann.label("a", 5, "positive")
    assert ann.import_edits([sheet], dry_run=True).applied == 2
    assert signs(ann.speech("a")) == "n P n n P"
    assert ann.import_edits([sheet]).applied == 2
    assert signs(ann.speech("a")) == "P P n r1 P"
    assert ann.speech("a").sentences[1].origin is Origin.AUTO
    again = ann.import_edits([sheet])
    assert (again.applied, again.already, again.conflicts) == (0, 2, ())
    ann.undo()
    assert signs(ann.speech("a")) == "n P n n P"


def test_a_sheet_gives_way_to_newer_edits_and_says_so(office):
    ann = office.start()
    sheet = edited_sheet(office, ann, {n: {"label": "positive"} for n in (1, 3, 5)})
    bob = office.colleague(ann)
    bob.label("a", 3, "redundant", of=2)
    bob.cut_sentence("a", 1, 12)
    report = ann.import_edits([sheet])
    assert (report.applied, signs(ann.speech("a"))) == (1, "n n P r3 n P")
    assert "cut, joined or replaced" in report.conflicts[0]
    assert "bob has since made it redundant" in report.conflicts[1]
