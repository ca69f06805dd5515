import csv
import json

import numpy as np
import pytest

from curator import CuratorError, ReadOptions
from curator.formats import WriteOptions, write
from curator.records import Reason
from curator.workspace import screen
from tests.workspace.office import record, records, sentence, signs

SCORES = [0.1, 0.2, 0.1, 0.9, 0.0]


def seen(workspace, id="a", system="x"):
    return screen.insight(workspace, workspace.speech(id), system).prediction


def table(office, header, rows):
    path = office.path(".csv")
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([header.split(), *rows])
    return path


def exported(office, workspace, system="x"):
    path = workspace.export(office.path(".jsonl"), "predictions", model=system).path
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_predictions_are_stored_beside_the_labels_and_change_nothing_else(office):
    ann = office.start()
    before = office.exported(ann, votes=True)
    given = {"id": "a", "summary": "Its own words.", "sentences": [1, 4], "scores": SCORES}
    assert ann.import_predictions("x", office.file(given)).speeches == 1
    assert exported(office, ann) == [given]
    assert ann.previews(ann.speech("a"), system="x").from_model.text == "Its own words."
    assert office.exported(ann, votes=True) == before
    assert (ann.agreement().pairs, ann.undo()) == ((), None)


def test_what_a_system_leaves_out_is_filled_in(file_office):
    ann = file_office.start(*map(record, "abc"))
    given = [
        {"id": "a", "scores": np.array(SCORES, "float32")},
        {"id": "b", "sentences": [np.int64(3)]},
        {"id": "c", "summary": sentence("c", 5)},
    ]
    ann.import_predictions("x", given)
    assert [seen(ann, id).picks for id in "abc"] == [(4,), (3,), (5,)]
    made = ann.summaries(ann.speeches(), model="x")
    assert [m.summary.text for m in made] == [sentence("a", 4), sentence("b", 3), sentence("c", 5)]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("id n score", [("a", n, s) for n, s in enumerate(SCORES, 1)]),
        ("id n score", [("a", n, s) for n, s in enumerate(SCORES)][::-1]),
        ("doc_id sentence prob", [("a", n, s) for n, s in enumerate(SCORES)]),
        ("id n score", [("a", n, str(s).replace(".", ",")) for n, s in enumerate(SCORES)]),
        ("ID Score", [("a", s) for s in SCORES]),
        (
            "id sentence label score",
            [("a", sentence("a", n + 1), n == 1, s) for n, s in enumerate(SCORES)],
        ),
        ("id scores", [("a", json.dumps(SCORES))]),
        ("id scores", [("a", " ".join(map(str, SCORES)))]),
    ],
)
def test_tables_give_the_same_scores_however_they_are_laid_out(file_office, header, rows):
    ann = file_office.start()
    ann.import_predictions("x", table(file_office, header, rows))
    assert (list(seen(ann).scores), seen(ann).picks) == (SCORES, (4,))


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("id n", [("a", 1), ("a", 4)]),
        ("id n label", [("a", n, "positive" if n in (0, 3) else "negative") for n in range(5)]),
        ("id prediction", [("a", flag) for flag in (1, 0, 0, 1, 0)]),
        ("id sentences", [("a", "1, 4")]),
    ],
)
def test_tables_give_picks(file_office, header, rows):
    ann = file_office.start()
    ann.import_predictions("x", table(file_office, header, rows))
    assert seen(ann).picks == (1, 4)


def test_a_frame_and_its_parquet_file_are_taken(file_office):
    ann = file_office.start()
    frame = ann.frame().assign(score=SCORES * 2)
    frame.to_parquet(path := file_office.path(".parquet"))
    for name, source in (("x", frame), ("y", path)):
        ann.import_predictions(name, source)
        assert (list(seen(ann, "b", name).scores), seen(ann, "b", name).picks) == (SCORES, (4,))


def test_sentences_given_as_text_are_the_picks_unless_they_are_the_whole_source(file_office):
    ann = file_office.start()
    given = [{"id": "a", "sentences": [sentence("a", 3)]}, record("b", summary=sentence("b", 5))]
    ann.import_predictions("x", given)
    assert (seen(ann).picks, seen(ann, "b").picks) == ((3,), (5,))


def test_a_submission_to_ntcir_is_taken(file_office):
    ann = file_office.start()
    made = {m.speech.id: m.summary for m in ann.summaries(ann.speeches(), model="tail")}
    options = WriteOptions(summary=lambda speech: made[speech.id])
    ann.import_predictions(
        "x", write("ntcir", ann.speeches(), file_office.path(".json"), options).path
    )
    assert (seen(ann).summary, seen(ann).picks) == (sentence("a", 5), (5,))


def test_scores_on_any_scale_keep_their_order(file_office):
    ann = file_office.start()
    report = ann.import_predictions("x", [{"id": "a", "scores": [-4, -2, -4, 6, -3]}])
    assert (seen(ann).scores, seen(ann).picks) == ((0, 0.2, 0, 1, 0.1), (4,))
    assert "Scores from -4 to 6 were scaled to 0–1." in report.understood


def test_scores_that_only_rank_are_picked_up_to_the_limit(file_office):
    ann = file_office.start()
    ann.import_predictions("x", [{"id": "a", "scores": [0.6, 0.7, 0.9, 0.8, 0.6]}])
    assert seen(ann).picks == (3,)


@pytest.mark.parametrize("where", ["speech", "sentence"])
def test_an_export_with_scores_added_gives_neither_its_labels_nor_its_reference(file_office, where):
    ann = file_office.start()
    given = json.loads(file_office.exported(ann).splitlines()[0])
    given["summary"] = given["references"][0]
    if where == "speech":
        given["scores"] = SCORES
    for own, score in zip(given["sentences"], SCORES, strict=True):
        own |= {"score": score} if where == "sentence" else {}
    ann.import_predictions("x", path := file_office.file(given))
    assert (seen(ann).picks, seen(ann).summary) == ((4,), "")
    understood = ann.import_files([path], update=True).understood[str(path)]
    assert any("--system NAME" in line for line in understood)


@pytest.mark.parametrize(
    "given", [{"scores": SCORES}, {"summary": "So."}, {"sentences": [1], "model": "m"}]
)
def test_a_plain_import_of_predictions_names_the_option(file_office, given):
    ann = file_office.start()
    with pytest.raises(CuratorError, match="--system NAME"):
        ann.import_files([file_office.file({"id": "a"} | given)], update=True)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"id": "zz", "sentences": [1]}, r"1 id \(zz\)"),
        ({"id": "b", "scores": [1, 0]}, "line 2: b has 5 sentences, but 2 scores"),
        ({"id": "b", "sentences": [0]}, "count from 1"),
        ({"id": "b", "sentences": [6]}, "6 is picked"),
        ({"id": "b", "sentences": [1.5]}, "whole number"),
        ({"id": "b", "scores": [0, 1, "nan", 0, 0]}, "a score is 'nan'"),
        ({"id": "b", "scores": [0, 1, None, 0, 0]}, "a score is None"),
        ({"id": "b", "summary": ["a"]}, "not text"),
        ({"id": "a", "sentences": [2]}, "another prediction at"),
        ({"id": "b", "n": 2, "score": 1}, "no score for sentence 1"),
        ({"id": "b", "colour": "red"}, "no scores, sentences or summary among id, colour"),
    ],
)
def test_a_bad_record_is_named_and_nothing_is_stored(file_office, bad, message):
    ann = file_office.start()
    with pytest.raises(CuratorError, match=message):
        ann.import_predictions("x", file_office.file({"id": "a", "sentences": [1]}, bad))
    assert ann.systems() == []


@pytest.mark.parametrize("name", ["", "3", "run 3", "forests", "a\x1bb"])
def test_a_name_must_not_pass_for_a_run_or_a_model(file_office, name):
    with pytest.raises(CuratorError, match="name"):
        file_office.start().import_predictions(name, [{"id": "a", "sentences": [1]}])


def test_columns_can_be_named_and_ids_can_be_endings(file_office):
    ann = file_office.start(record("talk-01"), record("talk-11"))
    options = ReadOptions(mapping={"id": "key", "summary": "said"})
    ann.import_predictions("x", table(file_office, "key said", [("01", "So.")]), options)
    assert seen(ann, "talk-01").summary == "So."
    with pytest.raises(CuratorError, match="1 ends 2 ids"):
        ann.import_predictions("x", [{"id": 1, "sentences": [1]}])


def test_a_changed_text_makes_a_prediction_stale_and_undoing_the_change_revives_it(office):
    ann = office.start()
    ann.import_predictions("x", [{"id": id, "scores": SCORES} for id in "ab"])
    ann.cut_speech("a", 3)
    insight = screen.insight(ann, ann.speech("a"), "x")
    assert (insight.prediction, insight.stale) == (None, True)
    assert [(s.speeches, s.stale) for s in ann.systems()] == [(1, 1)]
    assert [each["id"] for each in exported(office, ann)] == ["b"]
    ann.undo()
    ann.remove(["a"])
    ann.bring_back(["a"])
    assert list(seen(ann).scores) == SCORES


def test_a_file_that_shows_another_text_is_stale_from_the_start(file_office):
    ann = file_office.start()
    given = [record("a", like="other", scores=SCORES), record("b", scores=SCORES)]
    assert ann.import_predictions("x", given).stale == ("a",)
    assert (seen(ann), seen(ann, "b").picks) == (None, (4,))


def test_scores_follow_joined_sentences_whether_they_come_before_or_after(file_office):
    ann = file_office.start()
    ann.import_predictions("x", [{"id": "a", "scores": SCORES}])
    ann.join_sentences("a", 1)
    ann.import_predictions("y", [record("a", scores=SCORES)])
    assert seen(ann) == seen(ann, system="y")
    assert (seen(ann).scores, seen(ann).picks) == ((0.2, 0.1, 0.9, 0.0), (3,))


def test_a_second_import_adds_to_a_system_unless_it_replaces_it(office):
    ann = office.start()
    ann.import_predictions("x", [{"id": id, "sentences": [1]} for id in "ab"])
    report = ann.import_predictions("x", [{"id": "a", "sentences": [3]}])
    assert (report.replaced, report.kept, seen(ann).picks, seen(ann, "b").picks) == (
        1,
        1,
        (3,),
        (1,),
    )
    ann.import_predictions("x", [{"id": "a", "sentences": [4]}], replace=True)
    assert (seen(ann).picks, seen(ann, "b")) == ((4,), None)


def test_merging_joins_predictions_alike_in_both_copies_and_keeps_a_removal(office):
    ann = office.start(*map(record, "abc"))
    ann.import_predictions("old", [{"id": "a", "sentences": [1]}])
    bob = office.copy(ann)
    assert [s.name for s in bob.systems()] == ["old"]
    bob.remove_system("old")
    ann.import_predictions("x", [{"id": id, "sentences": [1]} for id in "ab"])
    bob.import_predictions("x", [{"id": id, "sentences": [3]} for id in "bc"])
    (conflict,) = bob.merge(ann.database.location).conflicts
    assert "its own predictions for 1 speech" in conflict
    assert ann.merge(bob.database.location).conflicts == ()
    assert exported(office, ann) == exported(office, bob)
    assert [(s.name, s.speeches) for each in (ann, bob) for s in each.systems()] == [("x", 3)] * 2


def like_labels(workspace, but, form="scores"):
    for speech in workspace.speeches():
        picks = [s.n for s in speech.sentences if s.label == "positive"]
        picks = [picks[0] % 5 + 1] if speech.id in but else picks
        scores = [0.9 if s.n in picks else 0.1 for s in speech.sentences]
        yield {"id": speech.id, form: scores if form == "scores" else picks}


@pytest.mark.parametrize("form", ["scores", "sentences"])
def test_a_rare_disagreement_leads_the_queue_and_a_poor_system_does_not(file_office, form):
    ann = file_office.start(*records(60))
    plain, odd = ann.queue(), {"s17", "s33", "s58"}
    ann.import_predictions("poor", like_labels(ann, {f"s{i}" for i in range(55)}, form))
    assert ann.queue() == plain
    ann.import_predictions("good", like_labels(ann, odd, form))
    ann.retrain("lead")
    ann.set_limit("s17", 9)
    first = {(e.id, e.doubt.reason, e.doubt.system) for e in ann.queue(3)}
    assert first == {(id, Reason.MODEL_DISAGREES, "good") for id in odd}
    assert {e.id for e in file_office.copy(ann).queue(3)} == odd
    ann.remove_system("good")
    assert not any(e.doubt.system for e in ann.queue())


def test_dev_and_test_stay_blind(file_office):
    ann = file_office.start(
        *records(9), record("t", split="test"), record("u", positive=0, split="dev")
    )
    given = [*like_labels(file_office.start(*records(9)), ())]
    ann.import_predictions(
        "x", given + [{"id": id, "summary": "So.", "sentences": [5]} for id in "tu"]
    )
    speech = ann.speech("t")
    assert seen(ann, "t") is ann.previews(speech, system="x").from_model is None
    assert screen.system_summaries(ann, speech) == []
    assert {e.doubt.reason for e in ann.queue() if e.id in "tu"} == {Reason.HELD_OUT}
    with pytest.raises(CuratorError, match="no labels or suggestions"):
        ann.accept("u", system="x")


def test_a_label_edit_reads_no_system(file_office):
    from sqlalchemy import event

    ann, statements = file_office.start(*records(9)), []
    ann.import_predictions("x", like_labels(ann, {"s1"}))
    event.listen(ann.database._engine, "before_cursor_execute", lambda *a: statements.append(a[2]))
    ann.label("s1", 4, "positive")
    assert statements and not [
        s for s in statements if "FROM prediction" in s or "FROM system" in s
    ]


def test_accepting_takes_the_suggestions_and_summary_of_the_system_that_was_shown(file_office):
    ann = file_office.start(record("a"), record("b", positive=0))
    ann.retrain("lead")
    ann.import_predictions("x", [{"id": "b", "summary": "Its own words.", "sentences": [4]}])
    shown = screen.system_summaries(ann, ann.speech("b"))
    assert [(s.system, s.summary.text) for s in shown] == [
        ("", sentence("b", 1)),
        ("x", "Its own words."),
    ]
    speech = ann.accept("b", system="x")
    assert (signs(speech), speech.approved_summary) == ("n n n P n", "Its own words.")


def test_a_systems_summary_is_shown_with_what_the_speech_does_not_support(file_office):
    ann, text = file_office.start(), sentence("a", 2).replace(" ", " 900 ", 1)
    ann.import_predictions("x", [{"id": "a", "summary": text}])
    shown = screen.system_summaries(ann, ann.speech("a"))[-1]
    assert [text[slice(*finding.span)] for finding in shown.findings] == ["900"]


def test_runs_models_and_files_are_systems_too(file_office):
    ann = file_office.start()
    ann.retrain("lead")
    ann.export_model(model := file_office.path(".curator"))
    ann.retrain("tail")
    file = file_office.file({"id": "a", "sentences": [3]})
    names = [screen.use_system(ann, each) for each in (1, "2", "lead", model, str(file))]
    assert names == ["run 1", "", "lead", model.name, file.name]
    assert [seen(ann, "a", name).picks for name in names] == [(1,), (5,), (1,), (1,), (3,)]
    assert sorted(screen.system_names(ann)) == sorted(names)
    with pytest.raises(CuratorError, match=r"neither a file, a run's number nor one of .*forests"):
        screen.use_system(ann, "nothing")


def test_an_outside_system_cannot_summarise_a_new_text(file_office):
    ann = file_office.start()
    ann.import_predictions("x", [{"id": "a", "sentences": [1]}])
    with pytest.raises(CuratorError, match="stored speeches only"):
        ann.summarize("It rained all day.", model="x")
