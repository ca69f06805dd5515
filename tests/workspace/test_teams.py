import json

import pytest

from curator.records import CuratorError, Label, Origin, Reason, Status
from curator.workspace import Filter, screen
from curator.workspace.review import review_queue
from tests.workspace.office import in_force, record, records, signs


def team(office, *given):
    ann = office.start(*given)
    return ann, office.colleague(ann, "bob"), office.colleague(ann, "cat")


def test_each_sees_their_own_label_and_the_majoritys_is_in_force(office):
    ann, bob, cat = team(office)
    for reviewer, label in ((ann, "negative"), (bob, "positive"), (cat, "positive")):
        reviewer.label("a", 1, label)
    assert (signs(ann.speech("a")), signs(in_force(ann))) == ("n P n n n", "P P n n n")
    assert not in_force(ann).sentences[0].disputed
    first = json.loads(office.exported(ann, votes=True).splitlines()[0])["sentences"][0]
    assert [(vote["reviewer"], vote["label"]) for vote in first["votes"]] == [
        *[("ann", "negative"), ("bob", "positive"), ("cat", "positive")]
    ]


def test_a_tie_is_disputed_and_kept_out_of_training_until_adjudicated(office):
    ann, bob, cat = team(office)
    ann.label("a", 1, "negative")
    bob.label("a", 1, "positive")
    assert [entry.id for entry in cat.find(Filter(disputed=True))] == ["a"]
    assert b'"disputed":true' in office.exported(ann)
    assert ann.retrain("lead").run.sentences == 9

    cat.adjudicate("a", 1, "positive")
    s = ann.speech("a").sentences[0]
    assert (s.label, s.reviewer, s.adjudicated, s.disputed) == ("positive", "cat", True, False)
    assert ann.retrain("lead").run.sentences == 10
    with pytest.raises(CuratorError, match="cat adjudicated"):
        ann.label("a", 1, "negative")
    cat.undo()
    assert ann.status().disputed == 1


def test_a_link_whose_target_lost_the_vote_is_disputed(office):
    ann = office.start()
    copies = [office.copy(ann, name) for name in ("bob", "cat")]
    ann.label("a", 5, "redundant", of=4)
    for copy in copies:
        copy.label("a", 4, "negative")
        ann.merge(copy.database.location)
    speech = in_force(ann)
    assert signs(speech) == "n P n n r4"
    assert [s.n for s in speech.sentences if s.disputed] == [5]


def test_agreement_is_measured_on_what_reviewers_chose(office):
    ann, bob, cat = team(office, record("a"), record("b"), record("copy", like="a"))
    ann.set_double_review(1)
    ann.label("a", 1, "positive")
    for reviewer in (ann, bob):
        reviewer.accept("a")
        reviewer.accept("b")
    cat.adjudicate("a", 1, "positive")
    bob.accept("a")
    found = cat.agreement()
    (pair,) = found.pairs
    assert (pair.reviewers, pair.sentences, pair.agreed) == (("ann", "bob"), 10, 9)
    assert pair.kappa == pytest.approx((0.9 - 0.62) / (1 - 0.62))
    assert found.alpha == pytest.approx(1 - 19 / (5 * 15))


def test_two_people_are_not_handed_the_same_speech(office):
    ann, bob, cat = team(office)
    assert {screen.open_next(ann).id, screen.open_next(bob).id} == {"a", "b"}
    assert screen.open_next(cat) is None
    held, _ = screen.resume(ann)
    screen.bookmark(ann, held, 3, leaving=True)
    assert (screen.open_next(cat).id, screen.resume(ann)) == (held, (held, 3))


def test_the_claim_of_a_screen_that_died_runs_out(office, monkeypatch):
    ann, bob, _ = team(office, record("a"))
    screen.open_next(ann)
    assert screen.open_next(bob) is None
    later = review_queue.time() + 31 * 60
    monkeypatch.setattr(review_queue, "time", lambda: later)
    assert screen.open_next(bob).id == "a"


def test_next_never_opens_a_finished_speech_and_returns_to_passed_ones_last(office):
    ann, bob, _ = team(office, *records(5))
    first, second, third, fourth, fifth = (entry.id for entry in ann.queue())
    bob.accept(first)
    bob.exclude(second)
    bob.label(third, 1, "positive")
    assert screen.open_next(ann).id == fourth
    assert screen.open_next(ann, fourth).id == fifth
    assert screen.open_next(ann, fifth, seen=[fourth]).id == third
    assert screen.open_next(ann, third, seen=[fourth, fifth]).id == fourth


def test_double_review_hands_its_share_to_exactly_two_people(office):
    ann, bob, cat = team(office, *records(40))
    ann.set_double_review(0.25)
    for reviewer in (ann, bob):
        while entry := screen.open_next(reviewer):
            reviewer.accept(entry.id)
    assert 5 <= ann.agreement().speeches <= 15
    assert screen.open_next(cat) is None


def test_a_double_review_is_not_handed_to_a_third_person_meanwhile(office):
    ann, bob, cat = team(office, record("a"))
    ann.set_double_review(1)
    assert (screen.open_next(ann).id, screen.open_next(bob).id, screen.open_next(cat)) == (
        "a",
        "a",
        None,
    )
    ann.accept("a")
    assert screen.open_next(cat) is None
    screen.bookmark(bob, "a", 1, leaving=True)
    assert screen.open_next(cat).id == "a"


def test_a_second_reviewer_sees_nothing_of_the_first_ones_labels(office):
    ann, bob, cat = team(office)
    ann.retrain("lead")
    ann.set_double_review(1)

    def seen():
        speech = bob.speech("a")
        entries = [*bob.queue(), *bob.find(), bob.neighbour("b", -1), screen.open_next(bob, "b")]
        counts = [(e.positive, e.redundant, e.corrections, e.doubt) for e in entries if e.id == "a"]
        told = [edit for edit in bob.history("a") if edit.n]
        return (
            speech,
            screen.insight(bob, speech),
            bob.previews(speech),
            counts,
            told,
            bob.find(Filter(label=Label.REDUNDANT)),
            office.exported(bob, votes=True, for_review=True),
        )

    before = seen()
    ann.label("a", 1, "positive")
    ann.undo()
    assert seen() == before
    ann.label("a", 5, "redundant", of=4)
    ann.keep("a", 4, [(0, 5)])
    ann.accept("a")
    cat.adjudicate("a", 3, "positive")
    assert seen() == before
    ann.relabel()
    assert seen() == before

    assert bob.label(before[0], 1, "positive").sentences[3].origin is Origin.AUTO
    assert {vote.reviewer for vote in bob.accept("a").sentences[4].votes} == {"ann", "bob"}


def test_a_cut_or_a_join_shows_a_second_reviewer_nothing(file_office):
    ann = file_office.start(*records(12))
    bob = file_office.colleague(ann)
    ann.set_double_review(0.5)
    ids = [ann.label(entry.id, 5, "negative").id for entry in ann.find()]
    hidden = {s.text for id in ids if not (s := bob.speech(id).sentences[4]).votes}
    for id in ids[::2]:
        bob.join_speeches(id)
        bob.cut_speech(id, 3)
    seen = {s.text for e in bob.find() for s in bob.speech(e.id).sentences if s.votes}
    assert hidden and seen and not hidden & seen


def test_an_adjudicator_sees_both_sides_once_both_have_accepted(office):
    ann, bob, cat = team(office)
    ann.set_double_review(1)
    ann.label("a", 1, "positive")
    ann.accept("a")
    assert cat.speech("a").status is Status.UNREVIEWED
    bob.accept("a")
    assert cat.speech("a").sentences[0].disputed


def test_the_order_follows_a_retrain_but_no_label_edit(office):
    ann = office.start(*records(6), record("blank", positive=None))
    assert ann.queue()[-1].doubt.reason is Reason.NO_REFERENCE
    ann.retrain("lead")
    order = [(entry.id, entry.doubt) for entry in ann.queue()]
    assert dict(order)["blank"].reason is Reason.UNCERTAIN
    ann.label(order[0][0], order[0][1].n, "positive")
    assert [(entry.id, entry.doubt) for entry in ann.queue()] == order


def test_held_out_speeches_come_last_in_random_order_without_model_output(office):
    held_out = [record(f"t{i}", split="test") for i in range(8)]
    ann = office.start(*held_out, *records(3))
    ann.retrain("lead")
    last = ann.queue()[3:]
    assert {entry.doubt.reason for entry in last} == {Reason.HELD_OUT}
    assert [entry.id for entry in last] != sorted(entry.id for entry in last)
    assert screen.insight(ann, ann.speech("t0")).prediction is None
    assert screen.insight(ann, ann.speech("s0")).prediction


def test_the_upcoming_speech_is_the_one_that_accepting_opens(file_office):
    ann = file_office.start(*records(13))
    entry, reasons = screen.open_next(ann), set()
    while upcoming := screen.upcoming(ann, entry.id):
        ann.accept(entry.id)
        entry = screen.open_next(ann, entry.id)
        assert entry == upcoming
        reasons.add(entry.doubt.reason)
    assert ann.status().reviewed == 12 and "audit" in reasons
