"""Equal speeches share their review, but not what is true of one of them only."""

import pytest

from curator.records import Status
from tests.workspace.office import record, sentence, signs, texts

A, B, COPY = record("a"), record("b"), record("copy", like="a")


def exported(workspace):
    return [speech.id for speech in workspace.speeches()]


def test_an_exclusion_takes_all_copies_or_one_alone(office):
    ann = office.start(A, B, COPY)
    assert ann.copies("copy") == ["a"]
    ann.exclude("copy")
    assert exported(ann) == ["b"]
    ann.undo()
    ann.exclude("a", "twice", copies=False)
    assert exported(ann) == [entry.id for entry in sorted(ann.queue(), key=lambda e: e.id)]
    assert (exported(ann), exported(office.copy(ann))) == (["b", "copy"], ["b", "copy"])
    ann.accept("copy")
    assert ann.speech("a").status is Status.EXCLUDED
    assert ann.include("a").status is Status.REVIEWED
    ann.exclude("copy")
    assert exported(ann) == ["b"]


@pytest.mark.parametrize("split", ["train", "test"])
def test_a_join_leaves_copies_as_they_are(office, split):
    ann = office.start(A, B, COPY | {"split": split})
    before, copy = office.exported(ann), ann.speech("copy")
    assert len(ann.join_speeches("a").sentences) == 10
    assert (ann.speech("copy"), ann.copies("a")) == (copy, [])
    assert {entry.id for entry in ann.queue()} == {"a", "copy"}
    assert office.exported(office.copy(ann)) == office.exported(ann)
    ann.undo()
    assert office.exported(ann) == before


def test_a_copy_that_comes_after_a_join_does_not_gain_its_text(office):
    ann = office.start(A, B)
    ann.join_speeches("a")
    bob = office.start(A, B, record("merged", like="a"), reviewer="bob")
    ann.import_files([office.file(COPY)])
    ann.merge(bob.database.location)
    assert [len(speech.sentences) for speech in ann.speeches()] == [10, 5, 5]


def test_a_joined_speech_and_its_old_copies_are_corrected_and_accepted_apart(office):
    ann = office.start(A, B, COPY, record("again", like="b"))
    ann.accept("copy")
    joined = ann.join_speeches("a")
    ann.set_limit("copy", 99)
    ann.flag("copy")
    assert ann.speech("a") == joined
    ann.set_references("a", sentence("a", 3))
    for id in ("a", "copy", "again"):
        ann.accept(id)
    assert ann.speech("copy").references == (sentence("a", 2),)
    assert [speech.status for speech in ann.speeches()] == [Status.REVIEWED] * 3


def test_joining_back_what_was_cut_off_restores_every_copy(office):
    ann = office.start(A, COPY)
    said = texts(ann)
    ann.cut_speech("a", 2)
    ann.join_speeches("a")
    assert texts(ann) == said


def test_a_cut_leaves_a_held_out_copy_whole(office):
    ann = office.start(A, COPY | {"split": "test"})
    ann.cut_speech("a", 2)
    assert signs(ann.speech("copy")) == "n P n n n"
    assert [speech.leaked for speech in ann.speeches()] == [True, True, False]
