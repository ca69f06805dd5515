"""After any edits, the auto labels are what `relabel` would give."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curator.demo import SPEECHES
from curator.records import CuratorError
from tests.workspace.office import signs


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
