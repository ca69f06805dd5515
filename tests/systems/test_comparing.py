import json

import pytest

from curator import CuratorError
from tests.commands import run_here
from tests.workspace.office import record, records, sentence


def english(workspace, *models, **options):
    return workspace.evaluate(models, **options).report.languages["en"]


def summaries(wrong=()):
    for i in range(12):
        text = "Mayor Quill spent 900 dollars." if i in wrong else sentence(f"s{i}", 1 + i % 5)
        yield {"id": f"s{i}", "summary": text, "sentences": [1 + (i + (i in wrong)) % 5]}


def test_each_two_systems_get_paired_intervals_and_their_widest_gaps(
    file_office, capfd, monkeypatch
):
    ann = file_office.start(*records(12), split="test")
    ann.import_predictions("right", summaries())
    ann.import_predictions("half", summaries(wrong=range(6)))
    section = english(ann, "right", "half", "lead")
    pair, *others = section.comparisons
    assert [(c.first, c.second) for c in others] == [("right", "lead"), ("half", "lead")]
    assert [result.unsupported.value for result in section.systems[:2]] == [0, 0.5]
    assert (pair.extraction.value, pair.rouge.value, pair.unsupported.value) == (0.5, 0.5, -0.5)
    assert 0 < pair.rouge.low < 0.5 < pair.rouge.high
    assert [(gap.id, gap.f) for gap in pair.gaps] == [(f"s{i}", (1, 0)) for i in range(5)]
    arguments = ("evaluate", "--db", ann.database.path, "--model", "right", "--model", "half")
    shown = run_here(capfd, monkeypatch, *arguments).out
    assert "right minus half" in shown and "Mayor Quill" in shown and "may have seen" not in shown


def test_an_outside_system_may_have_seen_what_is_or_was_in_train(file_office):
    ann = file_office.start(*records(12))
    ann.import_predictions("early", summaries())
    assert len(english(ann, "early").systems[0].may_have_seen) == 12
    ann.split(0, 0.5)
    ann.import_predictions("late", summaries())
    assert [len(r.may_have_seen) for r in english(ann, "early", "late").systems[:2]] == [6, 0]


def test_runs_and_exported_models_know_what_they_were_trained_on(file_office):
    ann = file_office.start(*records(12))
    ann.retrain()
    ann.export_model(model := file_office.path(".curator"))
    assert [len(r.may_have_seen) for r in english(ann, 1, model).systems[:2]] == [0, 12]
    shouted = record("loud", like="s3")
    shouted["sentences"] = [text.upper() for text in shouted["sentences"]]
    later = file_office.file(shouted, record("new"))
    ann.import_files([later], split="test")
    seen = [r.may_have_seen for r in english(ann, 1, "forests").systems[:2]]
    assert seen == [("loud",), ()]
    elsewhere = file_office.start(shouted, record("new"), split="test")
    assert english(elsewhere, model).systems[0].may_have_seen == ("loud",)


def test_stale_predictions_are_counted_and_a_split_without_any_is_named(file_office):
    ann = file_office.start(*records(12), record("t", split="test"))
    ann.import_predictions("x", summaries())
    ann.cut_speech("s0", 3)
    result = english(ann, "x", split="train").systems[0]
    assert (result.stale, result.missing) == (1, 1)
    with pytest.raises(CuratorError, match="x has no prediction for the test speeches"):
        ann.evaluate(["x"])


def test_a_systems_text_that_became_the_reference_unedited_does_not_score_it(file_office):
    ann = file_office.start(record("a"), record("b", positive=0), split="test")
    ann.import_predictions("x", [{"id": id, "summary": "Its own words."} for id in "ab"])
    ann.set_references("b", "Its own words.")
    section = english(ann, "x")
    assert (section.speeches, section.systems[0].rouge["stem"]["ROUGE-1"].f.value) == (1, 0)


def taught(office):
    """A database with one speech of each kind that an export for fine-tuning must tell apart."""
    ann = office.start(
        *(record("a"), record("copy", like="a"), record("leaked", like="t")),
        record("t", split="test"),
        *(record(id, positive=0) for id in ("approved", "rewritten", "untouched", "bare")),
    )
    drafts = ("approved", "rewritten", "untouched")
    ann.import_predictions(
        "x", [{"id": id, "summary": "A draft.", "sentences": [1]} for id in drafts]
    )
    ann.accept("approved", system="x")
    ann.set_references("rewritten", "Much better.", drafted=True, draft="A draft.")
    ann.set_references("untouched", "A draft.", drafted=True, draft="A draft.")
    return ann


def lines(office, workspace, format, **options):
    path = workspace.export(office.path(".jsonl"), format, **options).path
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_chats_hold_each_approved_summary_of_train_once(file_office):
    ann = taught(file_office)
    chats = lines(file_office, ann, "chat")
    assert [(chat["id"], chat["messages"][1]) for chat in chats] == [
        (id, {"role": "assistant", "content": text})
        for id, text in (
            ("a", sentence("a", 2)),
            ("approved", "A draft."),
            ("rewritten", "Much better."),
        )
    ]
    assert sentence("a", 5) in chats[0]["messages"][0]["content"]
    assert [chat["id"] for chat in lines(file_office, ann, "chat", split="test")] == ["t"]
    assert "leaked" not in [c["id"] for c in lines(file_office, ann, "chat", for_review=True)]


def test_a_rewritten_draft_is_a_preference_pair(file_office):
    (pair,) = lines(file_office, taught(file_office), "preference")
    said = [[message["content"] for message in pair[side]] for side in ("chosen", "rejected")]
    assert said == [["Much better."], ["A draft."]]
    assert sentence("rewritten", 1) in pair["prompt"][0]["content"]
