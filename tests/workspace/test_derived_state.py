"""After any edits, the auto labels are what `relabel` would give."""

import sqlite3
from contextlib import closing, suppress
from functools import partial

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curator.demo import SPEECHES
from curator.labelling import sharing
from curator.records import CuratorError
from tests.workspace.office import record, signs


def test_undoing_a_join_and_a_limit_brings_back_the_first_labels(file_office):
    ann = file_office.empty()
    ann.import_files([SPEECHES])
    before = ann.speech("demo-01")
    ann.join_sentences("demo-01", 6)
    ann.set_limit("demo-01", 60)
    ann.undo()
    ann.undo()
    assert ann.speech("demo-01") == before
    assert [s.n for s in before.sentences if s.label == "positive"] == [7]


def test_check_notices_auto_labels_that_the_labeller_would_not_give(office):
    ann = office.start()
    moved = """replace(auto, '[0,["positive",null,[]],0', '[0,0,["positive",null,[]]')"""
    office.tamper(ann, f"UPDATE content SET auto = {moved} WHERE id = 'a'")
    assert signs(ann.speech("a")) == "n n P n n"
    assert ann.check()[-1].startswith("a has other auto labels")
    ann.relabel()
    assert ann.check() == []


EDITS = {
    "cut": lambda w, n: w.cut_sentence("a", n, 20),
    "join": lambda w, n: w.join_sentences("a", n),
    "limit": lambda w, n: w.set_limit("a", 7 * n),
    "reference": lambda w, n: w.set_references("a", w.speech("a").text[40 * n :][:50]),
    "cut speech": lambda w, n: w.cut_speech("a", n),
    "join speeches": lambda w, n: w.join_speeches("a"),
    "undo": lambda w, n: w.undo(),
    "redo": lambda w, n: w.redo(),
}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(list(EDITS)), st.integers(1, 4)), max_size=8))
def test_relabelling_after_any_edits_changes_nothing(file_office, edits):
    ann = file_office.start()
    first = file_office.exported(ann)
    for name, n in edits:
        with suppress(CuratorError):
            EDITS[name](ann, n)
    edited = file_office.exported(ann)
    assert (ann.relabel().changed, file_office.exported(ann)) == (0, edited)
    while ann.undo():
        pass
    assert file_office.exported(ann) == first


def test_no_labeller_runs_under_the_write_lock(file_office, monkeypatch):
    ann = file_office.start()
    bob, calls = file_office.copy(ann), []
    bob.relabel("overlap")
    bob.set_limit("b", 30)

    def label(speech, *labeller, real=sharing.label):
        with closing(sqlite3.connect(ann.database.path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        calls.append(speech.id)
        return real(speech, *labeller)

    monkeypatch.setattr(sharing, "label", label)
    steps = [partial(edit, ann, 2) for edit in EDITS.values()] + [
        partial(ann.revert, "a", None),
        partial(ann.merge, bob.database.location),
        partial(ann.import_files, [file_office.file(record("b", 6))], update=True),
    ]
    for step in steps:
        calls.clear()
        step()
        assert calls, step


def test_cutting_a_sentence_of_a_speech_without_a_reference_leaves_nothing_out_of_date(office):
    ann = office.start(record("a", positive=None))
    ann.cut_sentence("a", 1, 12)
    assert ann.check() == []
