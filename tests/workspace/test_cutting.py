import pytest

from curator.records import CuratorError, Origin, Status
from tests.shared_data import TRAINING, needs_data
from tests.workspace.office import record, sentence, signs, texts


def labelled(id, *labels):
    said = [{"text": sentence(id, n), **label} for n, label in enumerate(labels, 1)]
    return {"id": id, "sentences": said, "language": "en"}


def test_both_parts_of_a_cut_sentence_inherit_its_label(office):
    ann = office.start()
    ann.label("a", 4, "redundant", of=2)
    before = ann.speech("a")
    cut = ann.cut_sentence("a", 2, 12)
    assert signs(cut) == "n P P n r2 n"
    assert " ".join(s.text for s in cut.sentences[1:3]) == before.sentences[1].text
    assert signs(ann.label("a", 3, "negative")) == "n P n n r2 n"
    ann.undo()
    ann.undo()
    assert ann.speech("a") == before


def test_joining_unlike_labels_gives_positive(office):
    ann = office.start()
    ann.label("a", 3, "redundant", of=2)
    assert signs(ann.join_sentences("a", 4)) == "n P r2 n"
    assert signs(ann.join_sentences("a", 3)) == "n P P"
    assert signs(ann.join_sentences("a", 1)) == "P P"


@pytest.mark.parametrize("joiner", ["ann", "bob"])
def test_relabelling_does_not_change_a_decision_on_part_of_a_joined_sentence(office, joiner):
    ann = office.start()
    ann.label("a", 2, "negative")
    office.colleague(ann, joiner).join_sentences("a", 2)
    assert signs(ann.speech("a")) == "n n n n"
    ann.relabel()
    assert signs(ann.speech("a")) == "n n n n"
    assert signs(office.colleague(ann, joiner).join_sentences("a", 2)) == "n n n"


def test_joining_a_reviewers_negative_to_an_auto_positive_gives_positive(office):
    ann = office.start()
    ann.label("a", 3, "negative")
    assert signs(office.colleague(ann).join_sentences("a", 2)) == "n P n n"


def test_a_joined_sentence_can_be_cut_in_what_stood_between_its_parts(office):
    text = "One two. (loud applause here) Three four."
    given = {"id": "a", "text": text, "sentences": ["One two.", "Three four."], "summary": "two"}
    ann = office.start(given)
    ann.join_sentences("a", 1)
    ann.cut_sentence("a", 1, text.index("applause"))
    ann.cut_sentence("a", 2, len("applause"))
    assert texts(ann) == ["One two. (loud", "applause", "here) Three four."]


def test_cutting_a_speech_moves_the_work_on_its_end(office):
    ann = office.start()
    bob = office.colleague(ann)
    bob.label("a", 5, "redundant", of=4)
    ann.keep("a", 4, [(0, 5)])
    before, said = office.exported(ann, votes=True), texts(ann)
    assert signs(ann.cut_speech("a", 2)) == "n P"
    _, rest, last = ann.speeches()
    assert (signs(rest), rest.references, last.id) == ("? P r2", (), "b")
    assert (rest.sentences[1].reviewer, rest.sentences[1].kept) == ("bob", ((0, 5),))
    assert texts(ann) == said
    ann.undo()
    assert (office.exported(ann, votes=True), ann.removed()) == (before, [])


def test_joining_speeches_joins_references_limits_and_labels(office):
    ann = office.start()
    ann.label("b", 5, "redundant", of=4)
    before = office.exported(ann)
    joined = ann.join_speeches("a")
    assert (signs(joined), joined.limit) == ("n P n n n n P n P r9", 14)
    assert joined.references == (f"{sentence('a', 2)} {sentence('b', 2)}",)
    assert ann.status().speeches == 1
    ann.undo()
    assert office.exported(ann) == before


def test_a_reference_without_a_counterpart_is_joined_to_nothing(office):
    ann = office.start()
    ann.set_references("a", ["One.", "Two."])
    assert ann.join_speeches("a").references == (f"One. {sentence('b', 2)}", "Two.")


def test_imported_labels_follow_cuts_and_joins(office):
    yes, no = {"label": "positive"}, {"label": "negative"}
    again = {"label": "redundant", "of": 2}
    ann = office.start(labelled("a", no, yes), labelled("b", no, yes, again))
    assert signs(ann.join_speeches("a")) == "n P n P r4"
    ann.cut_speech("a", 3)
    assert [signs(speech) for speech in ann.speeches()] == ["n P n", "P r1"]
    assert {s.origin for speech in ann.speeches() for s in speech.sentences} == {Origin.IMPORTED}


def test_labels_of_text_that_was_cut_off_do_not_fall_on_text_joined_later(office):
    ann = office.start(record("a", positive=4), record("b", positive=None))
    ann.accept("a")
    ann.cut_speech("a", 2)
    ann.remove([ann.neighbour("a", 1).id])
    joined = ann.join_speeches("a")
    assert [s.origin for s in joined.sentences] == [Origin.REVIEWER] * 2 + [Origin.AUTO] * 5


def test_cutting_again_at_the_same_place_loses_no_text(office):
    ann = office.start()
    said = texts(ann)
    ann.cut_speech("a", 1)
    ann.cut_speech(ann.neighbour("a", 1).id, 2)
    ann.join_speeches("a")
    ann.join_speeches("a")
    ann.cut_speech("a", 1)
    assert texts(ann) == said


def test_a_cut_does_not_keep_a_colleague_from_undoing_an_acceptance(office):
    ann = office.start()
    bob = office.colleague(ann)
    bob.accept("a")
    ann.cut_speech("a", 3)
    bob.undo()
    assert {s.origin for s in ann.speech("a").sentences} == {Origin.AUTO}


@pytest.mark.parametrize("joining", [False, True])
def test_a_colleagues_undo_reaches_a_label_whose_text_has_moved(office, joining):
    ann = office.start()
    bob = office.colleague(ann)
    bob.label("b" if joining else "a", 4, "positive")
    bob.label("b" if joining else "a", 5, "redundant", of=4)
    moved = ann.join_speeches("a").id if joining else ann.neighbour(ann.cut_speech("a", 3).id, 1).id
    assert signs(ann.speech(moved)).endswith("P r9" if joining else "P r1")
    assert [edit.reviewer for edit in ann.history(moved)] == ["bob", "bob", "ann"]
    bob.undo()
    assert signs(ann.speech(moved)).endswith("P n" if joining else "P ?")
    bob.undo()
    assert not any(s.votes for s in ann.speech(moved).sentences)


@pytest.mark.parametrize("joining", [False, True])
def test_labels_go_back_with_their_text_when_a_cut_or_join_is_undone(office, joining):
    ann = office.start()
    bob = office.colleague(ann)
    if joining:
        ann.join_speeches("a")
        bob.label("a", 9, "positive")
    else:
        ann.cut_speech("a", 3)
        bob.label(ann.neighbour("a", 1).id, 1, "positive")
    ann.undo()
    assert signs(ann.speech("b" if joining else "a")) == "n P n P n"


def test_a_link_across_a_cut_or_join_is_positive_until_its_target_is_back(office):
    ann = office.start()
    bob = office.colleague(ann)
    ann.join_speeches("a")
    assert signs(bob.label("a", 9, "redundant", of=4)) == "n P n P n n P n r4 n"
    ann.undo()
    assert signs(ann.speech("b")) == "n P n P n"
    ann.redo()
    ann.cut_speech("a", 7)
    assert signs(ann.speech(ann.neighbour("a", 1).id)) == "? P ?"
    assert signs(ann.join_speeches("a")) == "n P n P n n P n r4 n"


def test_a_sentence_joined_across_two_speeches_takes_labels_and_kept_segments(office):
    ann = office.start()
    ann.join_speeches("a")
    size = len(ann.join_sentences("a", 5).sentences[4].text)
    ann.label("a", 5, "positive")
    s = ann.keep("a", 5, [(0, 5), (size - 6, size)]).sentences[4]
    assert (s.label, s.kept) == ("positive", ((0, 5), (size - 6, size)))


def test_accepted_negatives_stay_behind_with_their_reference(office):
    ann = office.start()
    ann.label("a", 4, "positive")
    ann.accept("a")
    ann.cut_speech("a", 2)
    rest = ann.neighbour("a", 1).id
    assert signs(ann.set_references(rest, sentence("a", 5))) == "n P P"
    assert ann.accept(rest).status is Status.REVIEWED
    assert {s.origin for s in ann.speech(rest).sentences} == {Origin.REVIEWER}
    assert ann.speech("a").status is Status.IN_PROGRESS


@pytest.mark.parametrize("new_text", [False, True])
def test_a_cut_off_speech_keeps_its_labels_through_an_update(office, new_text):
    ann = office.start()
    bob = office.colleague(ann)
    bob.label("a", 4, "positive")
    ann.cut_speech("a", 2)
    rest = ann.neighbour("a", 1).id
    said = [sentence("new")] * new_text + [sentence("a", n) for n in (3, 4, 5)]
    ann.import_files(
        [office.file(record(rest, 3, 3, sentences=said, summary=said[-1]))], update=True
    )
    assert signs(ann.speech(rest)).endswith("n P P")
    bob.undo()
    assert signs(ann.speech(rest)).endswith("n n P")


@pytest.mark.parametrize("changes", [{"limit": 9}, {"size": 6}])
@pytest.mark.parametrize("joining", [False, True])
def test_an_update_does_not_part_a_cut_or_joined_speech_from_its_labels(office, joining, changes):
    ann = office.start()
    bob, updated = office.colleague(ann), "b" if joining else "a"
    moved = ann.join_speeches("a").id if joining else ann.neighbour(ann.cut_speech("a", 3).id, 1).id
    ann.import_files([office.file(record(updated, **changes))], update=True)
    bob.label(moved, 9 if joining else 1, "positive")
    ann.undo()
    assert signs(ann.speech(updated)).startswith("n P n P n")


def test_a_link_into_the_first_of_two_joined_speeches_outlasts_its_update(office):
    ann = office.start()
    ann.join_speeches("a")
    ann.label("a", 9, "redundant", of=2)
    changed = record("a")
    changed["sentences"].insert(0, "A new opening.")
    ann.import_files([office.file(changed)], update=True)
    assert signs(ann.speech("a")) == "n n P n n n n P n r3 n"


def test_an_update_keeps_a_cut_and_reaches_what_was_cut_off(office):
    ann = office.start()
    ann.cut_speech("a", 3)
    changed = record("a")
    changed["sentences"][2:4] = ["The third, corrected.", "The fourth, corrected."]
    assert ann.import_files([office.file(changed)], update=True).left_behind == ()
    assert (texts(ann)[:5], len(ann.speech("a").sentences)) == (changed["sentences"], 3)


def test_what_was_cut_off_moves_to_another_split_with_its_speech(office):
    ann = office.start()
    ann.cut_speech("a", 3)
    ann.import_files([office.file(record("a"))], split="test")
    assert [speech.split for speech in ann.speeches()] == ["test", "test", "train"]


def test_the_parts_of_a_cut_speech_are_accepted_and_reverted_apart(office):
    ann = office.start()
    ann.accept_all(["a"])
    ann.cut_speech("a", 3)
    rest = ann.neighbour("a", 1).id
    ann.set_references(rest, sentence("a", 5))
    assert ann.accept_all(["a", rest]) == ann.status().reviewed == 2
    head = ann.accept("a")
    assert ann.revert(rest, None).status is Status.UNREVIEWED
    assert ann.speech("a") == head


def test_a_speech_is_not_joined_to_text_that_it_holds_already(office):
    ann = office.start(record("a"), record("b"), record("again", like="b"))
    ann.join_speeches("a")
    with pytest.raises(CuratorError, match="again is a copy"):
        ann.join_speeches("a")


def test_undoing_a_cut_does_not_hide_a_colleagues_reference(office):
    ann = office.start()
    bob = office.colleague(ann)
    ann.cut_speech("a", 2)
    bob.set_references(ann.neighbour("a", 1).id, "A summary.")
    with pytest.raises(CuratorError, match="bob has edited"):
        ann.undo()
    bob.undo()
    assert ann.undo()


def test_redoing_a_join_does_not_lose_text_to_a_colleagues_cut(office):
    ann = office.start()
    ann.join_speeches("a")
    ann.undo()
    office.colleague(ann).cut_speech("a", 2)
    with pytest.raises(CuratorError, match="bob has edited"):
        ann.redo()


def test_reverting_takes_back_a_cut_from_the_first_part_only(office):
    ann = office.start()
    before = office.exported(ann)
    ann.cut_speech("a", 2)
    rest = ann.neighbour("a", 1).id
    ann.label(rest, 1, "positive")
    assert signs(ann.revert(rest, None)) == "? ? ?"
    assert ann.status().speeches == 3
    ann.revert("a", None)
    assert office.exported(ann) == before


def test_a_speech_that_contains_another_is_flagged_until_it_is_cut(office):
    long = record("a")
    long["sentences"] += record("b")["sentences"] + [sentence("more")]
    ann = office.empty()
    assert ann.import_files([office.file(long, record("b"), record("c"))]).containers == {"a": 1}
    assert (ann.speech("a").status, ann.speech("a").contains) == (Status.FLAGGED, ("b",))
    assert (ann.queue()[0].id, ann.retrain("lead").containers) == ("a", ("a",))
    assert ann.cut_speech("a", 5).contains == ()
    assert ann.retrain("lead").containers == ()
    ann.undo()
    ann.remove(["b"])
    assert ann.speech("a").status is Status.UNREVIEWED


def test_a_speech_is_found_inside_another_once_it_is_no_longer_excluded(office):
    ann = office.start(record("a", 8), record("b", like="a", status="excluded"))
    assert ann.speech("a").contains == ()
    ann.include("b")
    assert ann.speech("a").contains == ("b",)


def test_part_of_a_test_speech_never_trains(office):
    ann = office.start(record("a"), record("t", like="a", split="test", limit=9), record("b"))
    ann.cut_speech("a", 3)
    assert ann.retrain("lead").leaked == ("a",)


@needs_data
def test_the_speech_that_runs_on_is_cut_at_sentence_20(office):
    ann = office.empty()
    report = ann.import_files([TRAINING], labeller="overlap")
    assert report.positives == 825
    assert (report.added, report.sentences, len(report.without_source)) == (596, 9978, 2)
    assert (report.copies, len(ann.speech("00152").contains)) == (67, 86)
    ann.label("00152", 3, "positive")
    cut = ann.cut_speech("00152", 20)
    assert (len(cut.sentences), cut.contains, cut.status) == (20, (), Status.IN_PROGRESS)
    assert ann.speech(ann.neighbour(cut.id, 1).id).status is Status.FLAGGED
    assert ann.import_files([TRAINING]).unchanged == 596
    assert (ann.speech("00152"), ann.status().sentences) == (cut, 9978)
