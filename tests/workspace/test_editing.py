import pytest

from curator.records import CuratorError, Origin, Status
from curator.workspace import Kind, StaleError, screen
from tests.workspace.office import in_force, record, sentence, signs


def test_a_label_is_stored_at_once_under_the_reviewers_name(office):
    ann = office.start()
    ann.label("a", 4, "positive")
    speech = office.colleague(ann).speech("a")
    s = speech.sentences[3]
    assert (signs(speech), speech.status) == ("n P n P n", Status.IN_PROGRESS)
    assert (s.origin, s.reviewer, s.auto_label) == (Origin.REVIEWER, "ann", "negative")
    assert (ann.status().edits, ann.status().labels["positive"]) == (1, 3)


def test_marking_redundant_confirms_the_target(office):
    speech = office.start().label("a", 5, "redundant", of=4)
    assert signs(speech) == "n P n P r4"
    assert speech.sentences[3].origin is Origin.REVIEWER


def test_unsetting_a_target_promotes_its_first_repeat_in_one_undo_step(office):
    ann = office.start()
    ann.label("a", 3, "redundant", of=2)
    ann.label("a", 5, "redundant", of=2)
    assert signs(ann.label("a", 2, "negative")) == "n n P n r3"
    ann.undo()
    assert signs(ann.speech("a")) == "n P r2 n r2"


def test_repeats_follow_a_target_that_becomes_redundant_itself(office):
    ann = office.start()
    ann.label("a", 3, "redundant", of=2)
    assert signs(ann.label("a", 2, "redundant", of=5)) == "n r5 r5 n P"
    assert signs(ann.label("a", 5, "redundant", of=3)) == "n r3 P n r3"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda w: w.label("a", 6, "positive"), "no sentence 6"),
        (lambda w: w.label("a", 0, "positive"), "no sentence 0"),
        (lambda w: w.label("a", 1, "good"), "no label good"),
        (lambda w: w.label("a", 1, "redundant"), "--of"),
        (lambda w: w.label("a", 1, "redundant", of=1), "itself"),
        (lambda w: w.label("a", 1, "redundant", of=9), "no sentence 9"),
        (lambda w: w.label("a", 1, "positive", of=2), "Only a redundant"),
        (lambda w: w.label("a", 1, "positive", topics=[-1]), "topic"),
        (lambda w: w.label("z", 1, "positive"), "No speech has the id z"),
        (lambda w: w.label("\udc80", 1, "positive"), "half of a character"),
        (lambda w: w.keep("a", 1, [(0, 999)]), "Kept spans"),
        (lambda w: w.keep("a", 1, [(0, 5), (3, 8)]), "Kept spans"),
        (lambda w: w.cut_sentence("a", 1, 0), "empty"),
        (lambda w: w.join_sentences("a", 5), "no sentence 6"),
        (lambda w: w.cut_speech("a", 5), "no sentence 6"),
        (lambda w: w.join_speeches("b"), "last speech"),
        (lambda w: w.set_limit("a", 0), "limit"),
        (lambda w: w.set_references("a", "a\0b"), "NUL"),
        (lambda w: w.exclude_all(["a"], "a\0b"), "NUL"),
        (lambda w: w.remove(["a", "z"]), "No speech has the id z"),
    ],
)
def test_a_bad_edit_is_explained_and_stores_nothing(office, edit, message):
    ann = office.start()
    before = office.exported(ann)
    with pytest.raises(CuratorError, match=message):
        edit(ann)
    assert (office.exported(ann), ann.status().edits) == (before, 0)


def test_a_unique_ending_names_a_speech(office):
    ann = office.start(record("x-101"), record("y-201"), record("01"), record("z_%"))
    assert [ann.speech(name).id for name in ("101", "01", "%")] == ["x-101", "01", "z_%"]
    with pytest.raises(CuratorError, match="01, x-101, y-201"):
        ann.speech("1")


def test_accepting_freezes_the_labels_as_the_reviewers(office):
    ann = office.start(record("a", limit=20))
    accepted = ann.accept("a")
    assert accepted.status is Status.REVIEWED
    assert {(s.origin, s.reviewer) for s in accepted.sentences} == {(Origin.REVIEWER, "ann")}
    assert ann.relabel("overlap").changed
    assert signs(ann.speech("a")) == signs(accepted)
    ann.undo()
    assert signs(ann.speech("a")) != signs(accepted)


def test_a_new_reference_relabels_but_keeps_decisions_and_the_acceptance(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    assert signs(ann.set_references("a", sentence("a", 4))) == "P n n P n"
    ann.accept("a")
    speech = ann.set_references("a", sentence("a", 5))
    assert (signs(speech), speech.status) == ("P n n P n", Status.REVIEWED)
    assert speech.sentences[4].auto_label == "positive"
    ann.undo()
    assert ann.speech("a").status is Status.REVIEWED


def test_a_reference_from_a_draft_is_recorded_as_such(office):
    ann = office.start(record("a", positive=None))
    assert signs(ann.speech("a")) == "? ? ? ? ?"
    speech = ann.set_references("a", sentence("a", 3), drafted=True)
    assert (signs(speech), speech.drafted) == ("n n P n n", True)


def test_suggestions_are_no_labels_until_accepted(office):
    ann = office.start(record("a", positive=None), record("b"), record("c"))
    ann.retrain("lead")
    assert signs(in_force(ann)) == "? ? ? ? ?"
    assert signs(ann.accept("a")) == "P n n n n"


def test_flags_and_exclusions_carry_a_note_and_can_be_lifted(office):
    ann = office.start()
    flagged = ann.flag("a", "ask Bob")
    assert (flagged.status, flagged.note) == (Status.FLAGGED, "ask Bob")
    assert ann.queue()[-1].id == "a"
    ann.exclude("a")
    assert [s.id for s in ann.speeches()] == [e.id for e in ann.queue()] == ["b"]
    assert ann.include("a").status is Status.UNREVIEWED


def test_kept_segments_are_stored_and_survive_a_cut(office):
    ann = office.start()
    assert ann.keep("a", 2, [(0, 5), (12, 17)]).sentences[1].kept == ((0, 5), (12, 17))
    first, second = ann.cut_sentence("a", 2, 12).sentences[1:3]
    assert (first.kept, second.kept) == (((0, 5),), ((0, 5),))
    assert [s.kept for s in ann.keep("a", 2, None).sentences[1:3]] == [None, ((0, 5),)]


def test_a_group_is_reviewed_once(office):
    ann = office.start(record("a"), record("copy", like="a"), record("other", like="a", limit=9))
    assert {entry.id for entry in ann.queue()} == {"a", "other"}
    ann.label("copy", 1, "positive")
    ann.accept("a")
    assert [(signs(s), s.status) for s in ann.speeches()] == [
        ("P P n n n", Status.REVIEWED),
        ("P P n n n", Status.REVIEWED),
        ("n P n n n", Status.UNREVIEWED),
    ]


def test_an_edit_against_a_stale_screen_overwrites_nothing(office):
    ann = office.start()
    seen, stamp = ann.speech("a"), screen.stamp(ann)
    office.colleague(ann).join_sentences("a", 1)
    assert screen.stamp(ann) != stamp
    for edit in (ann.accept, lambda speech: ann.label(speech, 3, "positive")):
        with pytest.raises(StaleError):
            edit(seen)
    assert ann.status().edits == 1
    assert signs(ann.label(ann.speech("a"), 3, "positive")) == "P n P n"


def test_undo_and_redo_survive_restart(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    ann.label("a", 3, "positive")
    seen = []
    for step in ("undo", "undo", "undo", "redo", "redo", "redo"):
        with office.colleague(ann, "ann") as again:
            seen.append((bool(getattr(again, step)()), signs(again.speech("a"))[:5]))
    assert seen == [
        *[(True, "P P n"), (True, "n P n"), (False, "n P n")],
        *[(True, "P P n"), (True, "P P P"), (False, "P P P")],
    ]


def test_undo_reverses_only_ones_own_edit(office):
    ann = office.start()
    bob = office.colleague(ann)
    ann.label("a", 1, "positive")
    ann.set_limit("a", 30)
    bob.set_limit("a", 40)
    bob.label("a", 3, "positive")
    assert [ann.undo().kind, ann.undo().kind, ann.undo()] == [Kind.LIMIT, Kind.LABEL, None]
    assert (signs(in_force(ann)), in_force(ann).limit) == ("n P P n n", 40)
    assert bob.redo() is None


def test_a_new_edit_ends_the_chance_to_redo(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    ann.undo()
    ann.label("b", 1, "positive")
    assert ann.redo() is None


def test_history_and_revert(office):
    ann = office.start()
    ann.label("a", 1, "positive")
    ann.label("b", 1, "positive")
    ann.set_limit("a", 9)
    office.colleague(ann).label("a", 5, "positive")
    ann.label("a", 1, "negative")
    history = ann.history("a")
    assert [(a.reviewer, a.kind, a.n) for a in history] == [
        *[("ann", "label", 1), ("ann", "limit", 0), ("bob", "label", 5), ("ann", "label", 1)]
    ]
    assert history[3].supersedes == (history[0].id,)
    speech = ann.revert("a", history[0].id)
    assert (signs(speech), speech.limit) == ("P P n n P", 7)
    assert signs(ann.revert("a", None)) == "n P n n P"
    assert signs(ann.speech("b")) == "P P n n n"
    ann.undo()
    ann.undo()
    assert (signs(ann.speech("a")), ann.speech("a").limit) == ("n P n n P", 9)
    with pytest.raises(CuratorError, match="no such edit"):
        ann.revert("a", "nothing")
