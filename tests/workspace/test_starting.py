"""With only minutes, there are drafts at once."""

from dataclasses import replace

import pytest

from curator import CuratorError, Filter, Workspace
from curator.demo import MINUTES, SPEECHES
from curator.records import Label

TEXT = "図書館は古くなりました。新しい図書館を早急に整備すべきと考えますが、所見を伺います。"


@pytest.fixture
def ann(file_office):
    workspace = file_office.empty()
    workspace.import_files([MINUTES])
    return workspace


def lunch_answer(workspace):
    return workspace.speech(workspace.find(Filter("第3子"))[-1].id)


def test_a_text_is_summarised_without_any_database(tmp_path):
    with Workspace(tmp_path / "none.sqlite") as nowhere:
        assert "図書館" in nowhere.summarize(TEXT, limit=30) and not nowhere.exists()


def test_the_screen_the_command_and_the_digest_give_one_draft(ann, file_office):
    speech = lunch_answer(ann)
    draft = ann.previews(speech, wait=True).from_model
    assert "第３子" in draft.text and draft.length <= speech.limit
    assert ann.summaries([speech])[0].summary.text == draft.text
    digest = ann.export(file_office.path(".md"), "digest", member="浜野辺").path
    assert draft.text in digest.read_text("utf-8")
    accepted = ann.accept(speech)
    assert accepted.approved_summary == draft.text and ann.runs() == []
    assert {s.n for s in accepted.sentences if s.label is Label.POSITIVE} >= set(draft.sentences)


def test_a_colleagues_model_becomes_the_active_run_without_their_speeches(ann, file_office):
    bob, file = file_office.empty("bob"), file_office.path(".curator")
    bob.import_files([SPEECHES])
    bob.retrain()
    bob.export_model(file)
    speech, before = lunch_answer(ann), ann.status().speeches
    theirs = ann.summaries([speech], model=file)[0]

    run = ann.use_run(file)
    file.unlink()
    assert (run.number, run.model, run.file) == (1, "forests", file.name)
    assert (ann.status().speeches, ann.status().stale) == (before, False)
    assert ann.summaries([speech])[0] == theirs
    assert ann.previews(speech, wait=True).from_model.text == theirs.summary.text


@pytest.mark.parametrize("name", ["missing.curator", MINUTES])
def test_what_is_no_model_does_not_become_a_run(ann, name):
    with pytest.raises(CuratorError, match=r"neither a run's number|not a model"):
        ann.use_run(name)
    assert ann.runs() == []


def test_every_sentence_of_an_approved_draft_is_positive(ann):
    speech = lunch_answer(ann)
    draft = replace(ann.previews(speech, wait=True).from_model, sentences=(2,))
    assert ann.accept(speech, draft).sentences[1].label is Label.POSITIVE
