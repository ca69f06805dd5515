"""Several rounds in one sheet, and whole speeches accepted in it."""

import csv

import pytest

from tests.workspace.office import in_force, record, sentence, signs


class Sheet:
    def __init__(self, office, workspace, **options):
        self.path = workspace.export(office.path(".csv"), **options).path
        with self.path.open(encoding="utf-8-sig", newline="") as stream:
            self.rows = list(csv.DictReader(stream))

    def saved(self, row=1, **cells):
        self.rows[row - 1] |= cells
        with self.path.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, self.rows[0])
            writer.writeheader()
            writer.writerows(self.rows)
        return [self.path]


def test_every_round_in_one_sheet_is_an_edit_also_one_that_sets_a_cell_back(office):
    ann = office.start(record("a"), record("copy", like="a"))
    sheet = Sheet(office, ann)
    for label, of, sign in [
        ("positive", "", "P"),
        ("negative", "", "n"),
        ("positive", "", "P"),
        ("redundant", "2", "r2"),
    ]:
        report = ann.import_edits(sheet.saved(label=label, of=of))
        assert (report.applied, report.conflicts) == (1, ())
        assert report.set_back == ("a sentence 1",) * (sign == "n")
        assert ann.import_edits(sheet.saved()).applied == 0
        assert signs(ann.speech("a")) == f"{sign} P n n n"


def test_a_cell_that_is_emptied_again_loses_its_label(office):
    ann = office.start(record("a", 2, None))
    sheet = Sheet(office, ann)
    ann.import_edits(sheet.saved(label="positive"))
    ann.import_edits(sheet.saved(label=""))
    assert signs(ann.speech("a")) == "? ?"


def test_an_untouched_cell_does_not_take_back_an_edit_made_elsewhere(office):
    ann = office.start()
    sheet = Sheet(office, ann)
    ann.import_edits(sheet.saved(label="positive"))
    ann.label("a", 1, "redundant", of=2)
    ann.label("a", 3, "positive")
    assert ann.import_edits(sheet.saved(label="negative")).applied == 0
    assert signs(ann.speech("a")) == "r2 P P n n"


def test_a_sheet_imported_again_does_not_revive_what_was_changed_since(office):
    ann = office.start()
    sheet = Sheet(office, ann).saved(label="positive")
    ann.import_edits(sheet)
    ann.label("a", 1, "negative")
    assert "ann has since made it negative" in ann.import_edits(sheet).conflicts[0]
    assert signs(ann.speech("a")) == "n P n n n"


@pytest.mark.parametrize("cells", [{"accept": "yes"}, {"accept": "○"}, {"status": "reviewed"}])
def test_a_blind_sheet_accepts_whole_speeches_and_agreement_covers_them(office, cells):
    ann = office.start()
    ann.set_double_review(1)
    ann.label("a", 4, "positive")
    ann.accept("a")
    ann.accept("b")
    bob = office.colleague(ann)
    sheet = Sheet(office, bob, for_review=True)
    sheet.saved(8, **cells)
    assert bob.import_edits(sheet.saved(label="positive", **cells)).accepted == ("a", "b")
    assert [s.n for s in in_force(ann).sentences if s.disputed] == [1, 4]
    assert all(len(s.votes) == 2 for speech in ann.speeches() for s in speech.sentences)
    assert bob.import_edits(sheet.saved()).accepted == ()
    bob.undo()
    assert all(len(s.votes) == 1 for speech in ann.speeches() for s in speech.sentences)


def test_a_sheet_accepts_the_labels_that_it_showed(office):
    ann = office.start()
    bob = office.colleague(ann)
    sheet = Sheet(office, bob)
    ann.label("a", 3, "positive")
    ann.label("a", 4, "redundant", of=3)
    sheet.saved(4, label="positive")
    assert bob.import_edits(sheet.saved(accept="yes")).conflicts == ()
    assert signs(bob.speech("a")) == "n P n P n"


def test_a_status_that_was_exported_as_reviewed_accepts_nothing(office):
    ann = office.start()
    ann.accept("a")
    bob = office.colleague(ann)
    assert bob.import_edits(Sheet(office, bob).saved()).accepted == ()


def test_a_speech_that_the_sheet_did_not_show_as_it_is_stays_unaccepted(office):
    ann = office.start()
    sheet = Sheet(office, ann)
    ann.set_references("a", sentence("a", 4))
    sheet.saved(6, accept="yes")
    del sheet.rows[-1]
    changed, lacking = ann.import_edits(sheet.saved(accept="yes")).conflicts
    assert "a has another text, reference or limit" in changed
    assert "b has a sentence 5 that the sheet lacks" in lacking
    assert ann.status().reviewed == 0
