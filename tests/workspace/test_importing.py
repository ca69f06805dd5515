import pytest

from curator.records import CuratorError, Origin, Split, Status
from curator.workspace import Filter, screen
from curator.workspace.data import importing
from tests.workspace.office import record, records, sentence, signs


def test_the_report_counts_copies_and_speeches_without_a_source(office):
    ann = office.empty()
    path = office.file(record("a"), record("b", like="a"), {"id": "c", "text": "", "summary": "x"})
    report = ann.import_files([path])
    assert (report.added, report.sentences, report.positives, report.copies) == (3, 10, 2, 1)
    assert (report.without_source, ann.speech("c").status) == (("c",), Status.EXCLUDED)


def test_one_path_needs_no_list(office):
    assert office.empty().import_files(str(office.file(record("a"), record("b")))).added == 2


def test_a_dry_run_stores_nothing(office):
    ann = office.empty()
    assert ann.import_files([office.file(record("a"))], dry_run=True).added == 1
    assert not ann.exists()


def test_the_same_file_again_changes_nothing_not_even_a_correction(office):
    ann, path = office.empty(), office.file(record("a"), record("b"))
    ann.import_files([path])
    ann.label("a", 2, "negative")
    ann.set_limit("a", 9)
    ann.set_references("b", sentence("b", 1))
    ann.cut_sentence("a", 1, 12)
    ann.cut_speech("b", 3)
    before, stamp = office.exported(ann), screen.stamp(ann)
    own_export = ann.export(office.path(".jsonl")).path
    for update in (False, True):
        assert ann.import_files([path], update=update).unchanged == 2
        assert ann.import_files([own_export], update=update).unchanged == 3
    assert (office.exported(ann), screen.stamp(ann)) == (before, stamp)


def test_copies_that_bring_a_review_of_their_own_form_a_group_of_their_own(office):
    bob = office.start(record("b", like="a"), record("c", like="a"), reviewer="bob")
    bob.label("b", 1, "positive")
    ann = office.start(record("a"))
    ann.import_files([bob.export(office.path(".jsonl")).path])
    assert [signs(speech) for speech in ann.speeches()] == ["n P n n n", *["P P n n n"] * 2]
    assert ann.status().groups == 2


def test_only_an_explicit_split_moves_stored_speeches(office):
    ann = office.start(record("a"))
    ann.label("a", 1, "positive")
    assert ann.import_files([office.file(record("a"))], split="test").moved == 1
    ann.import_files([office.file(record("a"))])
    assert (ann.speech("a").split, signs(ann.speech("a"))) == (Split.TEST, "P P n n n")


def test_a_changed_speech_refuses_the_whole_import(office):
    ann = office.start()
    with pytest.raises(CuratorError, match=r"line 2: a differs.*--update"):
        ann.import_files([office.file(record("new"), record("a", 6))])
    assert ann.status().speeches == 2


def test_update_keeps_corrections_and_the_labels_of_unchanged_sentences(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    ann.label("a", 5, "redundant", of=4)
    ann.set_limit("a", 9)
    ann.cut_sentence("a", 3, 12)
    changed = record("a")
    changed["sentences"][:1] = ["A new opening.", "And another one."]
    report = ann.import_files([office.file(changed)], update=True)
    assert (signs(ann.speech("a")), ann.speech("a").limit) == ("n n P n n P r6", 9)
    assert report.updated == len(report.left_behind) == 1
    assert "positive by ann" in report.left_behind[0]
    for _ in range(3):
        ann.undo()
    assert signs(ann.speech("a")) == "n n P n n n"


def test_an_updated_reference_reopens_a_speech_and_changes_no_decision(office):
    ann = office.start()
    ann.accept("a")
    ann.import_files([office.file(record("a", positive=4))], update=True)
    assert (signs(ann.speech("a")), ann.speech("a").status) == ("n P n n n", Status.IN_PROGRESS)


def test_updating_one_copy_leaves_the_rest_of_its_group(office):
    ann = office.start(record("a"), record("b", like="a"))
    ann.label("a", 1, "positive")
    ann.import_files([office.file(record("a", 6))], update=True)
    assert [signs(speech) for speech in ann.speeches()] == ["P P n n n n", "P P n n n"]
    assert len(ann.queue()) == 2


def test_relabelling_changes_only_auto_labels(office):
    ann = office.start(record("a", limit=40))
    ann.label("a", 2, "negative")
    ann.relabel("overlap")
    speech = ann.speech("a")
    assert (speech.sentences[1].label, speech.sentences[1].origin) == ("negative", Origin.REVIEWER)
    assert "P" in signs(speech)
    assert ann.status().labeller == "overlap"


@pytest.mark.parametrize("first", [True, False])
def test_an_import_that_fails_while_storing_leaves_nothing(office, monkeypatch, first):
    def fail(*args, **kwargs):
        raise KeyboardInterrupt

    ann = office.empty() if first else office.start()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(importing, "refresh", fail)
        ann.import_files([office.file(record("c"))])
    assert not ann.exists() if first else ann.status().speeches == 2
    assert ann.import_files([office.file(record("c"))]).added == 1


def test_a_bad_first_file_creates_nothing(office, tmp_path):
    ann = office.open(tmp_path / "db" / "curator.sqlite")
    with pytest.raises(CuratorError, match="line 2"):
        ann.import_files([office.file(record("a"), record("a", 6))])
    assert not (tmp_path / "db").exists()


@pytest.mark.parametrize("first", [True, False])
def test_others_may_write_while_an_import_labels(office, first):
    ann = office.empty() if first else office.start()
    bob, rival = office.colleague(ann), office.file(record("c"), record("d", 8, like="e"))

    def meanwhile(step, done):
        if step == "Labelling":
            bob.import_files([rival])

    report = ann.import_files([office.file(record("c"), record("e"))], progress=meanwhile)
    assert (report.added, report.unchanged, ann.speech("d").contains) == (1, 1, ("e",))


def test_removed_speeches_stay_out_until_brought_back_with_their_edits(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    before = office.exported(ann)
    assert ann.remove(["a"]) == 1
    assert ann.import_files([office.file(record("a"))]).removed == ("a",)
    assert (ann.removed(), [entry.id for entry in ann.find()]) == (["a"], ["b"])
    with pytest.raises(CuratorError, match="remove --undo a"):
        ann.label("a", 1, "negative")
    assert ann.bring_back(["a"]) == 1
    assert office.exported(ann) == before


def test_splitting_is_reproducible_and_keeps_equal_sources_together(office):
    given = records(30) + [record(f"t{i}", like=f"s{i}", limit=9) for i in range(10)]
    ann, bob = office.start(*given), office.start(*reversed(given))
    counts = ann.split(0.2, 0.2)
    assert counts == bob.split(0.2, 0.2)
    assert 7 <= counts[Split.DEV] <= 9 and 7 <= counts[Split.TEST] <= 9
    splits = {speech.id: speech.split for speech in ann.speeches()}
    assert splits == {speech.id: speech.split for speech in bob.speeches()}
    assert all(splits[f"t{i}"] == splits[f"s{i}"] for i in range(10))
    ann.split(0.2, 0.2, seed=1, afresh=True)
    assert splits != {speech.id: speech.split for speech in ann.speeches()}


def test_only_distinct_train_speeches_that_are_tested_nowhere_train(office):
    others = [record("copy", like="s0", positive=1), record("t", like="s1", split="test")]
    ann = office.start(*records(6), *others, record("d", split="dev"))
    ann.exclude("s2")
    report = ann.retrain("lead")
    assert (report.run.speeches, report.leaked) == (4, ("s1",))


def test_an_edit_makes_the_model_stale_and_the_next_run_uses_it(office):
    ann = office.start(*records(4))
    first = ann.retrain("lead").run
    assert not ann.status().stale
    ann.label("s0", 5, "positive")
    assert ann.status().stale
    second = ann.retrain("lead").run
    assert (second.positives, second.reviewed) == (first.positives + 1, 1)


def test_search_ignores_width_and_case_and_combines_with_filters(office):
    japanese = {"id": "j", "text": "来年度の予算を伺います。ＡＩを使います。", "speaker": "山田"}
    ann = office.start(record("a"), record("b", split="dev"), japanese)
    ann.label("b", 3, "redundant", of=2)
    ann.set_references("a", "100% Corrected")
    found = {
        Filter(text="予算"): ["j"],
        Filter(text="aiを"): ["j"],
        Filter(text="% CORR"): ["a"],
        Filter(text="_"): [],
        Filter(speaker="山"): ["j"],
        Filter(label=ann.speech("b").sentences[2].label): ["b"],
        Filter(status=Status.IN_PROGRESS, split=Split.TRAIN): ["a"],
    }
    assert {wanted: [e.id for e in ann.find(wanted)] for wanted in found} == found
