"""The curation loop on the demo, through the commands."""

import csv
import json
from pathlib import Path

import pytest

from curator import Workspace
from curator.demo import SPEECHES
from tests.commands import run_apart

SPEECH = (
    "次に、図書館について伺います。市の図書館は開館から四十年がたちました。"
    "子どもが安心して学べる図書館を早急に整備すべきと考えますが、市長の所見を伺います。"
)


def exported(curator, id):
    return next(line for line in curator("export", "-o", "-").lines if line["id"] == id)


def test_the_demo_has_a_database_of_its_own(curator, monkeypatch):
    monkeypatch.setenv("CURATOR_DB", "mine.sqlite")
    curator("demo", "--no-ui")
    curator("label", "demo-01", 1, "positive", "--db", "db/demo.sqlite")
    curator("demo", "--no-ui")
    status = curator("status", "--json", "--db", "db/demo.sqlite").json
    assert (status["speeches"], status["edits"], status["run"]["number"]) == (118, 2, 1)
    assert "Undone" in curator("undo", "--db", "db/demo.sqlite").out
    assert "nothing to undo" in curator("undo", "--db", "db/demo.sqlite").out
    assert not Path("mine.sqlite").exists()


def test_a_label_survives_relabelling_and_importing_again_and_is_trained_on(demo):
    assert not demo("status", "--json").json["stale"]
    demo("label", "01", 1, "positive")
    demo("label", "01", 2, "redundant", "--of", 1, "--reviewer", "ren")
    assert demo("status", "--json").json["stale"]
    demo("relabel", "--labeller", "overlap")
    assert "40 unchanged" in demo("import", SPEECHES).out
    assert "run 1 scores F" in demo("retrain").out
    assert [run["reviewed"] for run in demo("runs", "--json").json] == [0, 1]
    first, second = exported(demo, "demo-01")["sentences"][:2]
    assert (first["label"], first["origin"], first["reviewer"]) == ("positive", "reviewer", "aoi")
    assert (second["label"], second["of"], second["reviewer"]) == ("redundant", 1, "ren")


def test_an_edit_in_bulk_is_described_by_its_count(demo):
    with Workspace(reviewer="aoi") as workspace:
        workspace.accept_all(["demo-01", "demo-02"])
    assert demo("undo").out == "Undone: accept, in bulk (2)\n"


def test_undo_redo_and_history(demo):
    before = exported(demo, "demo-01")
    demo("label", "01", 1, "positive")
    assert "nothing" in demo("undo", "--reviewer", "ren").out
    demo("undo")
    assert exported(demo, "demo-01") == before
    assert "(undone)" in demo("history", "01").out
    demo("redo")
    assert exported(demo, "demo-01")["sentences"][0]["label"] == "positive"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["label", "1", 1, "positive"], "demo-01, demo-11"),
        (["label", "nope", 1, "positive"], "nope"),
        (["label", "01", 99, "positive"], "no sentence 99"),
        (["label", "01", 1, "redundant"], "--of"),
        (["label", "01", 1, "redundant", "--of", 1], "itself"),
        (["runs", "--use", 9], "no run 9"),
        (["summarize", "--split", "dev"], "No speech is in dev"),
        (["export", "-o", "db/curator.sqlite", "--overwrite"], "database itself"),
    ],
)
def test_bad_requests_name_their_cause_and_change_nothing(demo, arguments, cause):
    before = demo("status", "--json").out
    assert cause in demo(*arguments, status=1).err
    assert demo("status", "--json").out == before


def test_the_same_seed_gives_the_same_model_and_runs_can_be_switched(demo):
    def scores():
        return demo("export", "--scores", "-o", "-").out

    first = scores()
    demo("retrain")
    assert scores() == first
    demo("retrain", "--seed", 1)
    assert scores() != first
    assert "change" in demo("runs", 1, 3).out
    demo("runs", "--use", 1)
    assert scores() == first


def test_accepting_takes_a_speech_out_of_the_queue(demo):
    first = demo("queue", "--json").json[0]
    assert first["reason"]
    demo("accept", first["id"])
    assert first["id"] not in [entry["id"] for entry in demo("queue", "--json").json]
    assert [line["id"] for line in demo("export", "--reviewed", "-o", "-").lines] == [first["id"]]


def test_excluded_and_removed_speeches_leave_the_export(demo):
    demo("exclude", "01")
    demo("remove", "02")
    assert demo("remove").out.split() == ["demo-02"]
    assert [len(demo("export", *more, "-o", "-").lines) for more in ([], ["--all"])] == [38, 39]
    demo("exclude", "01", "--undo")
    demo("remove", "02", "--undo")
    assert len(demo("export", "-o", "-").lines) == 40


def test_show_hides_the_model_on_test_speeches(demo):
    test = demo("find", "--split", "test", "--json").json[0]["id"]
    assert "From model" in demo("show", "01").out
    out = demo("show", test).out
    assert "From labels" in out and "From model" not in out


def test_summaries_fit_their_limits_in_each_format(demo):
    lines = demo("summarize", "--split", "test", "--limit", 30, "--format", "jsonl").lines
    assert len(lines) == 6 and all(0 < len(line["summary"]) <= 30 for line in lines)
    records = demo("summarize", "--split", "test", "--limit", 30, "--format", "ntcir").json
    assert [record["Summary"] for record in records] == [line["summary"] for line in lines]
    whole = demo("summarize", "--split", "test", "--max-sentences", 2, "--format", "jsonl").lines
    assert {len(line["sentences"]) for line in whole} == {2}


def test_an_exported_model_summarises_stdin_without_the_database(demo):
    Path("speech.txt").write_text(SPEECH, "utf-8")
    expected = demo("summarize", "speech.txt", "--limit", 40).out
    assert "図書館" in expected
    demo("export-model", "city.curator")
    demo("export-model", "city.curator", status=1)
    arguments = ["summarize", "--model", "city.curator", "--limit", 40, "--db", "none.sqlite"]
    assert run_apart(*arguments, input=SPEECH).out == expected
    assert not Path("none.sqlite").exists()
    assert "not a model" in demo("summarize", "speech.txt", "--model", "speech.txt", status=1).err


def test_evaluate_uses_the_test_split_or_else_cross_validates(demo):
    report = demo("evaluate", "--json").json
    assert (report["split"], report["cross_validated"]) == ("test", False)
    theirs = Path("theirs.jsonl")
    theirs.write_text(demo("summarize", "--split", "test", "--format", "jsonl").out, "utf-8")
    out = demo("evaluate", "--summaries", theirs).out
    assert all(name in out for name in ("theirs.jsonl", "lead", "tail", "oracle"))
    assert demo("split", "--dev", 0, "--test", 0, "--afresh").out == "train 40, dev 0, test 0\n"
    assert demo("evaluate", "--json").json["cross_validated"]


def test_priors_are_listed_from_both_ends(demo):
    demo("retrain", "--model", "priorsum")
    assert "prior" in demo("show", "01", "--no-previews").out
    ends = demo("priors", "--top", 3, "--json").json
    assert min(p["score"] for p in ends["highest"]) > max(p["score"] for p in ends["lowest"])


def test_exports_never_overwrite_and_can_be_compared(demo):
    old = demo("export").out.strip()
    demo("label", "01", 1, "positive")
    new = demo("export").out.strip()
    assert old != new and Path(old).parent.name == "exports"
    assert json.loads(Path(f"{new}.manifest.json").read_text())["run"]["number"] == 1
    assert "--overwrite" in demo("export", "-o", old, status=1).err
    (change,) = demo("diff", old, new, "--json").json
    assert (change["id"], change["n"], change["after"]["label"]) == ("demo-01", 1, "positive")


def test_labels_changed_in_a_sheet_become_edits(demo):
    demo("export", "-o", "sheet.csv")
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0]["label"] = "positive"
    with Path("sheet.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert "Would apply 1 edit" in demo("import", "sheet.csv", "--as-edits", "--dry-run").out
    assert "Applied 1 edit" in demo("import", "sheet.csv", "--as-edits").out
    assert exported(demo, "demo-01")["sentences"][0]["reviewer"] == "aoi"


def test_a_dry_run_explains_and_stores_nothing(curator, tmp_path):
    Path("a.csv").write_text(f"番号;内容\n007;{SPEECH}\n", "cp932")
    out = curator("import", "a.csv", "--map", "text=内容", "--dry-run").out
    assert "007" in out and "Would import 1 speech: 3 sentences" in out
    assert not Path("db").exists()


def test_two_copies_are_merged_measured_and_adjudicated(demo):
    demo("backup", "ren.sqlite")
    demo("label", "01", 1, "positive")
    demo("label", "01", 1, "negative", "--db", "ren.sqlite", "--reviewer", "ren")
    assert "1 disputed sentence" in demo("merge", "ren.sqlite").out
    assert [entry["id"] for entry in demo("find", "--disputed", "--json").json] == ["demo-01"]
    assert "ren" in demo("agreement").out
    demo("label", "01", 1, "positive", "--adjudicate")
    assert demo("status", "--json").json["disputed"] == 0
    assert "sound" in demo("check").out
    assert "replaced" in demo("restore", "ren.sqlite").out
    assert exported(demo, "demo-01")["sentences"][0]["reviewer"] == "ren"


def test_any_model_can_pick_by_priorsums_selection(curator):
    repeated = "The battery of this reader lasts for many long days."
    sentences = [
        "Great.",
        repeated,
        repeated,
        "Its screen stays sharp in the brightest summer sun.",
    ]
    record = {"id": "a", "sentences": sentences, "limit": 25}
    Path("a.jsonl").write_text(json.dumps(record))
    arguments = ["summarize", "a.jsonl", "--model", "lead", "--format", "jsonl"]
    assert curator(*arguments).json["sentences"] == [1, 2, 3]
    assert curator(*arguments, "--priorsum-selection").json["sentences"] == [2, 4]


def test_exclude_names_the_copies_that_go_too(curator, tmp_path):
    same = '"text": "One sentence here.", "summary": "One."}\n'
    (tmp_path / "two.jsonl").write_text(f'{{"id": "a", {same}{{"id": "b", {same}')
    curator("import", "two.jsonl")
    assert curator("exclude", "b").out == "b is excluded.\nSo is its copy a.\n"
    curator("undo")
    assert curator("exclude", "b", "--alone").out == "b is excluded.\n"
    assert [each["id"] for each in curator("export", "-o", "-").lines] == ["a"]
