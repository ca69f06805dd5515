import pytest

from curator.records import CuratorError, Split
from tests.workspace.office import Office, in_force, record, records, sentence, signs, texts


def copies(office, other="bob"):
    ann = office.start()
    return ann, office.copy(ann, other)


def exchange(office, one, other):
    """Merge each into the other as it was, see that they agree and stay so; returns a report."""
    snapshot = office.copy(one)
    report = one.merge(other.database.location)
    mirrored = other.merge(snapshot.database.location)
    merged = office.exported(one, votes=True)
    assert sorted(office.exported(other, votes=True).splitlines()) == sorted(merged.splitlines())
    assert len(mirrored.conflicts) == len(report.conflicts)
    for source in (other, snapshot):
        again = one.merge(source.database.location)
        assert (again.added, again.updated, again.actions) == (0, 0, 0)
    assert office.exported(one, votes=True) == merged
    return report


def test_merging_brings_speeches_and_everyones_edits(office):
    ann, bob = copies(office)
    ann.label("a", 1, "positive")
    ann.label("b", 1, "negative")
    bob.label("b", 1, "positive")
    bob.import_files([office.file(record("c"))])
    bob.accept("c")
    report = exchange(office, ann, bob)
    assert (report.added, report.actions, report.conflicts, report.disputed) == (1, 2, (), 1)
    assert (signs(in_force(bob)), ann.status().reviewed) == ("P P n n n", 1)


def test_copies_that_imported_one_file_separately_merge(office):
    ann, bob = office.start(), office.start(reviewer="bob")
    bob.label("a", 1, "positive")
    assert exchange(office, ann, bob).conflicts == ()
    assert signs(in_force(ann)) == "P P n n n"


def test_an_undone_edit_stays_undone_until_it_is_redone(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    bob = office.copy(ann)
    ann.undo()
    exchange(office, ann, bob)
    assert signs(in_force(bob)) == "n P n n n"
    ann.redo()
    exchange(office, ann, bob)
    assert signs(in_force(bob)) == "P P n n n"


def test_concurrent_edits_under_one_name_are_reported_until_one_is_confirmed(office):
    desk, laptop = copies(office, "ann")
    desk.label("a", 3, "positive")
    laptop.label("a", 3, "negative")
    (conflict,) = exchange(office, desk, laptop).conflicts
    standing = in_force(desk).sentences[2].label
    assert f"a, sentence 3: edited in both copies; the label {standing} by ann stands" in conflict
    desk.label("a", 3, "positive")
    assert exchange(office, desk, laptop).conflicts == ()
    assert signs(in_force(laptop)) == "n P P n n"


def test_a_later_edit_under_one_name_is_no_conflict(office):
    desk = office.start()
    desk.label("a", 3, "positive")
    laptop = office.copy(desk, "ann")
    laptop.label("a", 3, "negative")
    assert exchange(office, desk, laptop).conflicts == ()
    assert signs(in_force(desk)) == "n P n n n"


def test_rival_corrections_are_reported(office):
    ann, bob = copies(office)
    ann.set_limit("a", 20)
    bob.set_limit("a", 30)
    (conflict,) = exchange(office, ann, bob).conflicts
    assert f"the limit {in_force(ann).limit} by" in conflict.partition("stands")[0]


def test_labels_land_across_a_colleagues_update(office):
    ann, bob = copies(office)
    changed = record("a")
    changed["sentences"][:1] = ["A new opening.", "And another one."]
    ann.import_files([office.file(changed)], update=True)
    bob.label("a", 1, "positive")
    bob.label("a", 5, "redundant", of=4)
    (conflict,) = exchange(office, ann, bob).conflicts
    assert "positive by bob" in conflict and "text that has changed" in conflict
    assert signs(in_force(bob)) == "n n P n P r5"
    bob.undo()
    exchange(office, ann, bob)
    assert signs(in_force(ann)) == "n n P n n n"


def test_rival_versions_and_splits_are_reported(office):
    ann = office.start(record("a", 6), record("b", split="test"))
    bob = office.start(record("a", 4), record("b"))
    versions, splits = exchange(office, ann, bob).conflicts
    assert "different versions" in versions and "split" in splits
    assert bob.speech("b").split is Split.TEST


def test_labels_land_across_a_colleagues_cuts_and_joins(office):
    ann, bob = copies(office)
    ann.cut_sentence("a", 1, 12)
    ann.join_sentences("a", 5)
    bob.label("a", 1, "positive")
    bob.label("a", 5, "positive")
    assert exchange(office, ann, bob).conflicts == ()
    assert signs(in_force(bob)) == "P P P n P"


def test_the_same_cut_in_two_copies_makes_one_speech(office):
    ann, bob = copies(office)
    for reviewer in (ann, bob):
        reviewer.cut_speech("a", 3)
    bob.label(bob.neighbour("a", 1).id, 1, "positive")
    assert exchange(office, ann, bob).conflicts == ()
    assert [signs(speech) for speech in ann.speeches()] == ["n P n", "P ?", "n P n n n"]


@pytest.mark.parametrize("joining", [False, True])
def test_labels_follow_text_that_a_colleague_moved(office, joining):
    ann, bob = copies(office)
    ann.cut_speech("a", 3)
    if joining:  # Other text then stands where the labelled sentence stood.
        ann.join_speeches(ann.neighbour("a", 1).id)
    bob.label("a", 5, "positive")
    bob.label("b", 5, "positive")
    assert exchange(office, ann, bob).conflicts == ()
    expected = ["n P n", "n P n P n n P"] if joining else ["n P n", "? P", "n P n n P"]
    assert [signs(speech) for speech in ann.speeches()] == expected


def test_a_label_that_was_undone_does_not_live_on_in_a_colleagues_cut(office):
    ann = office.start()
    ann.label("a", 5, "positive")
    bob = office.copy(ann)
    bob.cut_speech("a", 3)
    ann.undo()
    assert exchange(office, ann, bob).conflicts == ()
    assert [signs(speech) for speech in ann.speeches()] == ["n P n", "? ?", "n P n n n"]


@pytest.mark.parametrize("joining", [False, True])
def test_work_on_a_speech_that_a_colleague_removed_or_joined_is_reported(office, joining):
    ann, bob = copies(office)
    if joining:
        ann.join_speeches("a")
        bob.set_references("b", sentence("b", 5))
    else:
        ann.remove(["b"])
        bob.label("b", 5, "positive")
    (conflict,) = exchange(office, ann, bob).conflicts
    assert "bob" in conflict and "is hidden" in conflict
    ann.undo()
    assert signs(in_force(ann, "b")).endswith("n n P")


@pytest.mark.parametrize(
    "rival",
    [
        lambda bob: bob.cut_speech("a", 3),
        lambda bob: bob.cut_speech("b", 3),
        lambda bob: bob.join_speeches("b"),
    ],
)
def test_of_two_contradicting_cuts_or_joins_one_is_undone_and_no_text_is_lost(office, rival):
    ann = office.start(*map(record, "abc"))
    bob, said = office.copy(ann), texts(ann)
    ann.join_speeches("a")
    ann.label("a", 9, "positive")
    rival(bob)
    (conflict,) = exchange(office, ann, bob).conflicts
    assert "is undone" in conflict and texts(ann) == said
    voted = [s.text for speech in ann.speeches() for s in speech.sentences if s.votes]
    assert voted == [sentence("b", 4)]


def test_a_join_that_was_undone_does_not_come_back_under_a_colleagues_join(office):
    ann = office.start(*map(record, "abc"))
    ann.join_speeches("a")
    bob = office.copy(ann)
    ann.undo()
    bob.join_speeches("a")
    (conflict,) = exchange(office, ann, bob).conflicts
    assert "join by bob is undone" in conflict
    assert [len(speech.sentences) for speech in ann.speeches()] == [5, 5, 5]


def test_a_label_on_a_new_version_of_text_that_a_colleague_cut_off_is_reported(office):
    ann, bob = copies(office)
    ann.import_files([office.file(record("a", limit=9))], update=True)
    ann.label("a", 5, "positive")
    bob.cut_speech("a", 3)
    (conflict,) = exchange(office, ann, bob).conflicts
    assert "a: an edit by ann is hidden" in conflict
    bob.undo()
    assert signs(in_force(bob)) == "n P n n P"


def test_a_speech_that_a_merge_brings_back_is_found_inside_another(office):
    ann = office.start()
    ann.remove(["a"])
    bob = office.copy(ann)
    ann.import_files([office.file(record("long", 8, like="a"))])
    bob.bring_back(["a"])
    exchange(office, ann, bob)
    assert ann.speech("long").contains == ("a",)


def test_merging_an_older_copy_does_not_take_back_a_relabelling(office):
    ann = office.start(record("a", limit=30))
    bob = office.copy(ann)
    ann.relabel("overlap")
    relabelled = signs(in_force(ann))
    exchange(office, ann, bob)
    assert (signs(in_force(bob)), bob.status().labeller) == (relabelled, "overlap")


def test_positions_do_not_run_away_when_copies_take_turns(office):
    ann, bob = copies(office)
    for turn in range(6):
        ann, bob = bob, ann
        ann.import_files([office.file(record(f"s{turn}"))])
        bob.merge(ann.database.location)
    assert [entry.position for entry in bob.find()] == list(range(1, 9))


def test_a_database_moves_to_postgresql_and_back(file_office, postgres, tmp_path):
    ann = file_office.start(*records(4), {"id": "j", "text": "𠮷田です。予算を伺います。"})
    ann.label("s0", 5, "redundant", of=4)
    ann.cut_speech("s1", 3)
    ann.accept("s2")
    ann.set_double_review(0.5)
    ann.retrain("lead")
    with Office(tmp_path, postgres) as remote:
        served = remote.copy(ann, "ann")
        back = file_office.copy(served, "ann")
        assert remote.faults() == []
    everything = {"votes": True, "scores": True}
    assert file_office.exported(back, **everything) == file_office.exported(ann, **everything)
    assert (back.status(), back.queue()) == (ann.status(), ann.queue())
    assert back.undo().kind == "accept"


def test_a_mistyped_or_identical_source_is_refused(file_office, tmp_path):
    ann = file_office.open(tmp_path / "new" / "mine.sqlite")
    with pytest.raises(CuratorError, match="no database here"):
        ann.merge(tmp_path / "typo.sqlite")
    with pytest.raises(CuratorError, match="is this database"):
        ann.merge(ann.database.location)
    assert list(tmp_path.iterdir()) == []
