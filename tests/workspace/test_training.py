"""Training on a sample of a large database, and scoring the rest afterwards."""

import json
from dataclasses import replace

import pytest

from curator import Filter, models
from curator.workspace import screen
from curator.workspace.runs import predictions, training
from curator.workspace.runs.training_set import TrainingSet
from tests.workspace.office import record, records, signs

JAPANESE = [
    {"id": f"j{i}", "sentences": [f"第{i}区の話です。", said], "summary": said}
    for i, said in enumerate(f"{word}を増やします。" for word in ("予算", "公園", "学校", "病院"))
]


@pytest.fixture
def small_slices(monkeypatch):
    monkeypatch.setattr(predictions, "_HEAD", 2)
    monkeypatch.setattr(predictions, "_SLICE", 4)


def sample(workspace, most_sentences, seed=0):
    with workspace.database.reading() as tx:
        return [speech.id for speech in TrainingSet(tx).sample(most_sentences, seed)]


def unscored(workspace):
    with workspace.database.reading() as tx:
        return [*tx.listing.unscored(tx.runs.active())]


def scores(office, workspace):
    lines = office.exported(workspace, scores=True).splitlines()
    return [[s["score"] for s in json.loads(line)["sentences"]] for line in lines]


def test_a_sample_takes_corrected_speeches_first_and_then_those_that_were_read(file_office):
    workspace = file_office.start(*records(30))
    workspace.accept("s7")
    workspace.label("s21", 5, "positive")
    assert sample(workspace, 5) == ["s21"]
    assert sample(workspace, 10) == ["s21", "s7"]
    assert len(sample(workspace, 50)) == 10
    assert sample(workspace, 50) != sample(workspace, 50, seed=1)


def test_speeches_with_the_same_text_are_sampled_together(file_office):
    sides = {"a": 1, "b": 2}
    twins = [record(f"{i}{s}", positive=sides[s], like=f"t{i}") for i in range(9) for s in sides]
    taken = sample(file_office.start(*twins), 25)
    assert len(taken) == 6
    assert {id[0] + side for id in taken for side in "ab"} == set(taken)


def test_a_small_language_is_not_crowded_out_of_the_sample(file_office):
    taken = sample(file_office.start(*records(40), *JAPANESE), 10)
    assert [id for id in taken if id.startswith("j")] == ["j0", "j1", "j2", "j3"]
    assert len(taken) == 6


def test_a_model_that_trains_on_a_sample_scores_every_speech(office, monkeypatch):
    bounded = replace(models.MODELS["forests"], most_sentences=50)
    monkeypatch.setitem(models.MODELS._loaded, "forests", bounded)
    workspace = office.start(*records(30))
    assert workspace.retrain().run.speeches == 10
    assert [len(each) for each in scores(office, workspace)] == [5] * 30


def test_the_screen_scores_the_open_speech_and_the_queue_first(office, small_slices):
    workspace = office.start(*records(30))
    last = workspace.queue()[-1].id
    screen.bookmark(workspace, last, 1)
    screen.retrain_ahead(workspace, None, Filter())
    left = unscored(workspace)
    assert left
    assert not {last, *(entry.id for entry in workspace.queue(2))} & set(left)

    while not screen.score_ahead(workspace, Filter()):
        assert len(unscored(workspace)) < len(left)
        left = unscored(workspace)
    at_once = office.start(*records(30))
    at_once.retrain()
    assert workspace.queue() == at_once.queue()
    assert not screen.is_scoring(workspace)


def test_an_export_never_mixes_the_scores_of_two_runs(file_office, small_slices):
    workspace, at_once = (file_office.start(*records(30)) for _ in range(2))
    workspace.retrain("lead")
    screen.retrain_ahead(workspace, "tail", Filter())
    assert unscored(workspace)
    at_once.retrain("tail")
    assert scores(file_office, workspace) == scores(file_office, at_once)


def test_a_run_stops_scoring_once_another_is_active(file_office):
    workspace, at_once = (file_office.start(*records(5)) for _ in range(2))
    colleague = file_office.colleague(workspace)

    def overtake(step, _done):
        if step == "Scoring" and len(colleague.runs()) == 1:
            colleague.retrain("tail")

    workspace.retrain("lead", progress=overtake)
    at_once.retrain("tail")
    assert workspace.run().model == "tail"
    assert scores(file_office, workspace) == scores(file_office, at_once)


def test_suggestions_accepted_in_bulk_do_not_crowd_references_out_of_a_sample(file_office):
    minutes = [record(f"m{i}", positive=None) for i in range(90)]
    ann = file_office.start(*records(10), *minutes)
    ann.retrain("lead")
    ann.accept_all([each["id"] for each in minutes])
    with ann.database.reading() as tx:
        assert len(TrainingSet(tx).sample(50, 0)) == 10


def test_a_merge_that_brings_the_runs_finishes_scoring(file_office):
    ann = file_office.start(*records(10))
    ann.retrain("lead")
    with file_office.copy(ann).database.reading() as tx:
        assert tx.runs.scoring() is None


def bare(count):
    return [record(f"m{i}", positive=None) for i in range(count)]


def test_a_speech_that_is_not_scored_yet_never_shows_an_earlier_runs_picks(office, small_slices):
    ann = office.start(*records(30))
    ann.retrain("lead")
    screen.retrain_ahead(ann, "tail", Filter())
    assert screen.insight(ann, ann.speech(unscored(ann)[-1])).prediction.picks == (5,)
    report = screen.retrain_ahead(ann, "tail", Filter())
    assert report.like_for_like[0] == report.like_for_like[1]


def test_accepting_in_bulk_takes_the_suggestions_of_the_active_run(file_office, small_slices):
    ann, ids = file_office.start(*records(5), *bare(30)), [f"m{i}" for i in range(30)]
    ann.retrain("lead")
    screen.retrain_ahead(ann, "tail", Filter())
    assert set(unscored(ann)) & set(ids)
    assert ann.accept_all(ids) == 30
    assert {signs(ann.speech(id)) for id in ids} == {"n n n n P"}


def test_a_language_that_the_active_run_lacks_has_no_scores(file_office):
    ann = file_office.start(*records(12), {"id": "j", "sentences": JAPANESE[0]["sentences"]})
    ann.retrain("lead")
    ann.retrain("forests")
    assert screen.insight(ann, ann.speech("j")).prediction is None


def test_an_export_has_scores_for_speeches_that_were_cut_or_brought_back(file_office):
    ann = file_office.start(*records(5))
    ann.retrain("lead")
    ann.remove("s1")
    ann.bring_back("s1")
    ann.cut_speech("s2", 3)
    assert len(found := scores(file_office, ann)) == 6
    assert all(score is not None for each in found for score in each)


def test_a_training_speech_is_still_scored_out_of_fold_after_a_join(file_office):
    ann = file_office.start(*records(30))
    run = ann.retrain().run
    first, second, *rest = screen.insight(ann, ann.speech("s3")).prediction.scores
    ann.join_sentences("s3", 1)
    ann.retrain("lead")
    ann.use_run(run.number)
    assert screen.insight(ann, ann.speech("s3")).prediction.scores == (max(first, second), *rest)


def test_the_sample_for_comparison_does_not_favour_corrected_speeches(file_office):
    ann = file_office.start(*records(30))
    drawn = sample(ann, 25)
    ann.label(next(f"s{i}" for i in range(0, 30, 5) if f"s{i}" not in drawn), 5, "positive")
    assert sample(ann, 25) != drawn
    with ann.database.reading() as tx:
        assert [s.id for s in TrainingSet(tx).sample(25, 0, reviews_first=False)] == drawn


def test_a_slice_of_long_speeches_has_fewer_of_them(file_office, monkeypatch):
    monkeypatch.setattr(predictions, "_HEAD", 1)
    monkeypatch.setattr(predictions, "_SLICE_SENTENCES", 10)
    ann = file_office.start(*records(30, sentences=20))
    screen.retrain_ahead(ann, "lead", Filter())
    left = len(unscored(ann))
    predictions.finish_scoring(ann, whole=False)
    assert len(unscored(ann)) == left - 1


def test_the_screen_trains_the_same_model_on_two_cores(file_office, monkeypatch):
    ann, alone = (file_office.start(*records(30)) for _ in range(2))
    alone.retrain()
    monkeypatch.setattr(training, "_FOR_TWO_CORES", 0)
    screen.retrain_ahead(ann, None, Filter())
    assert scores(file_office, ann) == scores(file_office, alone)
