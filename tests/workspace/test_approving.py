"""What a reviewer approved is what every export prints."""

import csv
import json

import pytest

from curator import Workspace
from curator.demo import SPEECHES
from curator.records import CuratorError, Status
from tests.workspace.office import record, records, sentence, signs


def digest(office, workspace, **options):
    path = workspace.export(office.path(".csv"), "digest-csv", **options).path
    with path.open(encoding="utf-8-sig") as rows:
        return {row["id"]: (row["summary"], row["from"]) for row in csv.DictReader(rows)}


@pytest.fixture
def ann(office):
    ann = office.start(*records(6), record("x", positive=None), record("y", positive=None))
    ann.retrain("lead")
    return ann


def test_an_approved_summary_outlasts_a_retrain_a_merge_and_an_export(office, ann):
    assert ann.accept("x").approved_summary == sentence("x", 1)
    ann.retrain("tail")
    imported = office.empty()
    imported.import_files([ann.export(office.path(".xlsx"), reviewed=True).path])
    for workspace in (ann, office.copy(ann), imported):
        assert digest(office, workspace)["x"] == (sentence("x", 1), "approved")
    assert digest(office, ann)["y"] == (sentence("y", 5), "system")
    ann.undo()
    assert digest(office, ann)["x"] == (sentence("x", 5), "system")


def test_it_changes_only_when_a_reviewer_accepts_again(office, ann):
    ann.accept("x")
    ann.label("x", 1, "negative")
    changed = ann.label("x", 2, "positive")
    assert digest(office, ann)["x"][0] == sentence("x", 1)
    assert ann.previews(changed).from_labels.text == sentence("x", 2)
    assert ann.accept("x").approved_summary == sentence("x", 2)
    ann.label("x", 2, "negative")
    assert ann.accept("x").approved_summary == ""


def test_accepting_in_bulk_approves_no_summary(office, ann):
    ann.accept_all(["x"])
    assert digest(office, ann)["x"][1] == "system"


def test_a_summary_is_not_approved_for_text_that_was_joined_later(ann):
    ann.accept("x")
    assert ann.join_speeches("x").approved_summary == ""
    ann.undo()
    assert ann.speech("x").approved_summary == sentence("x", 1)


def test_a_corrected_summary_stays_reviewed_for_everyone(office, ann):
    ann.accept("x")
    bob = office.colleague(ann)
    for text in ("One correction.", "Another one."):
        assert bob.set_references("x", text).status is Status.REVIEWED
        assert digest(office, ann, reviewed=True) == {"x": (text, "reference")}
    ann.undo()
    assert ann.speech("x").status is Status.IN_PROGRESS


def test_labels_accepted_unread_follow_a_corrected_reference(ann):
    ann.accept_all(["s0"])
    corrected = ann.set_references("s0", sentence("s0", 3))
    assert (signs(corrected), corrected.status) == ("n n P n n", Status.REVIEWED)


def test_the_digest_marks_and_counts_what_is_too_long_or_not_approved(office, ann):
    ann.accept("x")
    ann.set_limit("s0", 5)
    written = ann.export(office.path(".md"))
    assert written.notes == (
        "Marked as not approved: 1 speech (y).",
        "Marked as too long: 1 speech (s0).",
    )
    marked = [line for line in written.path.read_text("utf-8").splitlines() if "**" in line]
    assert marked == [
        f"- {sentence('s0', 1)} **(too long: 7/5)**",
        f"- {sentence('y', 1)} **(not approved)**",
    ]


def test_a_reduced_summary_is_printed_as_it_was_shown(file_office):
    with Workspace(file_office.path(".sqlite"), "ann") as ann:
        ann.import_files([SPEECHES])
        ann.retrain()
        shown = ann.previews(ann.speech("demo-33"), wait=True).from_model
        ann.accept("demo-33", shown)
        ann.remove([f"demo-{n:02}" for n in range(1, 20)])
        ann.retrain(seed=1)
        assert digest(file_office, ann)["demo-33"] == (shown.text, "approved")
        assert ann.previews(ann.speech("demo-33"), wait=True).from_labels.text == shown.text
        pairs = ann.export(file_office.path(".pairs.jsonl"), reviewed=True).path.read_bytes()
        reductions = [json.loads(line)["reduction"] for line in pairs.splitlines()]
        assert reductions == list(shown.reductions)


def test_a_blind_reviewer_cannot_export_the_others_work_unawares(office, ann):
    ann.set_double_review(1)
    bob = office.colleague(ann)
    assert bob.export(office.path(".jsonl")).speeches == 8
    ann.accept("x")
    assert bob.speech("x").approved_summary == ""
    for ending in (".jsonl", ".md"):
        with pytest.raises(CuratorError, match=r"hidden from bob: 1 speech \(x\).*--for-review"):
            bob.export(office.path(ending))
    assert office.exported(bob, unblind=True) == office.exported(ann)
    assert b'"ann"' not in office.exported(bob, for_review=True)
