import numpy as np
import pytest

from curator import CuratorError, Filter
from curator.models import BUILT_IN_MODEL
from curator.workspace import screen
from curator.workspace.derived import labellers
from curator.workspace.runs.resolving import resolve_model
from tests.workspace.office import in_force, record, sentence, signs

SIZE = 6


def speeches(count, prefix="s", **fields):
    return [record(f"{prefix}{i}", SIZE, 3 + i % 4, **fields) for i in range(count)]


def review(workspace, ids):
    """This team also wants each speech's first sentence, which no reference uses."""
    for id in ids:
        workspace.label(id, 1, "positive")
        workspace.accept(id)


def wants_the_first(workspace, id="s19"):
    return signs(in_force(workspace, id)).startswith("P")


def taught(office, **options):
    workspace = office.start(*speeches(20), **options)
    review(workspace, [f"s{i}" for i in range(12)])
    return workspace


def test_it_learns_what_reviewers_correct_and_leaves_their_labels(office):
    ann = taught(office)
    ann.label("s18", 1, "negative")
    reviewed = [signs(speech) for speech in ann.speeches(reviewed=True)]
    report = ann.relabel("learned")
    assert (report.savings.speeches, report.savings.coverage) == (12, 12)
    assert report.savings.saved >= 10 and ann.status().labeller == "learned"
    assert wants_the_first(ann) and not wants_the_first(ann, "s18")
    assert [signs(speech) for speech in ann.speeches(reviewed=True)] == reviewed

    ann.import_files([office.file(record("new", SIZE, 4))])
    ann.set_references("s17", sentence("s17", 2))
    assert wants_the_first(ann, "new") and signs(ann.speech("s17")).startswith("P P n")
    ann.relabel("coverage")
    assert not wants_the_first(ann)


def test_with_few_reviews_it_labels_as_coverage(file_office):
    ann = file_office.start(*speeches(20))
    review(ann, ["s0", "s1"])
    assert ann.relabel("learned").changed == 0


@pytest.mark.parametrize("way", ["dev", "test", "bulk", "leaked", "unfinished", "undone"])
def test_it_learns_only_from_training_speeches_that_were_read(file_office, way):
    split = {"split": way} if way in ("dev", "test") else {}
    held = [record(f"h{i}", SIZE, 1, like=f"r{i}", split="test") for i in range(12)]
    ann = file_office.start(*speeches(20), *speeches(12, "r", **split), *held * (way == "leaked"))
    for id in (f"r{i}" for i in range(12)):
        ann.label(id, 1, "positive")
        if way == "bulk":
            ann.accept_all([id])
        elif way != "unfinished":
            ann.accept(id)
        if way == "undone":
            ann.undo()
    report = ann.relabel("learned")
    assert (report.savings, report.changed) == (None, 0)


def test_a_retrain_reports_the_savings_and_refits_only_once_it_is_adopted(file_office):
    ann = taught(file_office)
    savings = ann.retrain().savings
    assert savings.saved > 0 and ann.dashboard().savings == savings and not wants_the_first(ann)

    bob = file_office.start(*speeches(20))
    bob.relabel("learned")
    review(bob, [f"s{i}" for i in range(12)])
    assert not wants_the_first(bob)
    bob.retrain()
    assert wants_the_first(bob) and not bob.status().stale


def test_the_corrections_that_a_speech_needed_stand_after_the_labeller_learns_them(file_office):
    ann = taught(file_office)
    ann.relabel("learned")
    for i in range(12, 20):
        ann.accept(f"s{i}")
    board = ann.dashboard()
    assert board.corrections == (1,) * 12 + (0,) * 8 and board.per_hundred() == [(20, 60.0)]


def test_merged_copies_agree_on_the_weights_that_learned_more(office):
    ann = taught(office)
    bob = office.copy(ann)
    ann.relabel("learned")
    review(bob, ["s12", "s13"])
    bob.relabel("learned")
    cho = office.copy(ann, "cho")
    assert wants_the_first(cho)
    ann.merge(bob.database.location), bob.merge(cho.database.location)
    with ann.database.reading() as one, bob.database.reading() as other:
        assert list(one.speeches.each()) == list(other.speeches.each())
        assert labellers.labeller_in(one).weights.languages["en"].speeches == 14


def test_vectors_are_computed_once_and_kept(file_office, monkeypatch):
    asked = []

    def encode(job):
        asked.extend(job[1])
        return np.array([[len(text), text.count("a"), 1] for text in job[1]], np.float16)

    monkeypatch.setattr(labellers, "_encode", encode)
    ann = taught(file_office)
    ann.relabel("learned", encoder="lengths")
    assert len(asked) == len(set(asked)) == 20 * SIZE
    review(ann, ["s12"])
    ann.retrain()
    ann.set_references("s19", "Entirely new words.")
    assert asked[20 * SIZE :] == ["Entirely new words."]
    ann.relabel(encoder="none")
    ann.set_references("s19", "Still other words.")
    assert len(asked) == 20 * SIZE + 1


def test_an_encoder_that_cannot_be_used_changes_nothing(file_office, tmp_path):
    ann = taught(file_office)
    (tmp_path / "empty").mkdir()
    with pytest.raises(CuratorError, match="sentence-transformers"):
        ann.relabel("learned", encoder=tmp_path / "empty")
    with pytest.raises(CuratorError, match="--labeller learned"):
        ann.relabel(encoder="default")
    assert ann.status().labeller == "coverage"


SAID = "市内の避難所は十二か所です。来年度に避難所を三か所増やします。"


def test_an_unsupported_reference_leads_the_queue_and_is_filtered(office):
    ann = office.start(
        {"id": "true", "text": SAID, "summary": "避難所を3か所増やす。"},
        {"id": "false", "text": SAID, "summary": "避難所を5か所増やす。"},
    )
    assert ann.queue(1)[0].id == "false"
    assert [e.id for e in ann.find(Filter(unsupported=True))] == ["false"]
    assert ann.export(office.path(".jsonl"), unsupported=False).speeches == 1
    ann.set_references("false", "来年度に避難所を3か所増やす。")
    assert ann.find(Filter(unsupported=True)) == []
    ann.undo()
    assert [e.id for e in ann.find(Filter(unsupported=False))] == ["true"]


def test_a_topic_can_bear_out_a_name(file_office):
    summary = "京都市の避難所を3か所増やす。"
    ann = file_office.start({"id": "a", "text": SAID, "summary": summary})
    assert ann.find(Filter(unsupported=True))
    ann.set_topic("a", "京都市の防災")
    assert not ann.find(Filter(unsupported=True))


def test_the_gain_from_review_is_judged_on_reviewed_held_out_speeches(file_office):
    ann = file_office.start(*speeches(30), *speeches(24, "t", split="test"))
    review(ann, [f"s{i}" for i in range(30)] + [f"t{i}" for i in range(19)])
    ann.accept_all(["t19", "t20"])
    assert (ann.review_gain().judged, ann.review_gain().gain) == (19, None)
    review(ann, ["t21", "t22"])
    found = ann.review_gain()
    assert found.judged == 21 and found.reviewed > found.without
    assert 0 < found.gain.low < found.gain.value < found.gain.high
    assert found.gain.value == pytest.approx(found.reviewed - found.without)
    assert ann.runs() == []


@pytest.mark.pretrained
def test_the_real_encoder_offers_a_paraphrase_on_the_screen(file_office):
    said = ["The fire began at noon.", "Roads were shut.", "Nobody was hurt.", "It rained later."]
    fire = {"id": "fire", "sentences": said, "summary": "No injuries were reported."}
    ann = file_office.start(fire)
    assert 3 not in screen.insight(ann, ann.speech("fire")).candidates
    ann.relabel("learned", encoder="default")
    assert 3 in screen.insight(ann, ann.speech("fire")).candidates


def test_without_references_the_gain_is_over_the_built_in_model(file_office):
    given = [record(f"s{i}", 2, 0, split="test" if i < 20 else "train") for i in range(23)]
    ann = file_office.start(*given)
    for each in given:
        ann.label(each["id"], 1, "positive"), ann.label(each["id"], 2, "negative")
        ann.accept(each["id"])
    found = ann.review_gain()
    assert found.judged == 20 and found.gain.value == pytest.approx(found.reviewed - found.without)


def test_a_first_label_does_not_displace_the_built_in_model(file_office):
    ann = file_office.start(record("a", SIZE, 0), record("b", SIZE, 0))
    ann.label("a", 1, "positive")
    assert resolve_model(ann, None).name == BUILT_IN_MODEL
