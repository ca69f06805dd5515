"""Exports that people change, reorder or convert before they import them again."""

import json
from pathlib import Path

import pytest

from curator.demo import SPEECHES


def saved(records):
    Path("edited.jsonl").write_text("\n".join(map(json.dumps, records)))
    return "edited.jsonl"


def labels(curator, *options):
    return [s["label"] for s in curator("export", "-o", "-", *options).lines[0]["sentences"]]


def test_an_auto_label_changed_in_the_file_is_kept_as_imported(demo):
    record = demo("export", "-o", "-").lines[0]
    record["sentences"][0]["label"] = "positive"
    assert "--update" in demo("import", saved([record]), status=1).err
    demo("import", "edited.jsonl", "--db", "new.sqlite")
    demo("relabel", "--db", "new.sqlite")
    first = demo("export", "-o", "-", "--db", "new.sqlite").json["sentences"][0]
    assert (first["label"], first["origin"]) == ("positive", "imported")


def test_a_reference_changed_in_the_file_gets_new_auto_labels(demo):
    record = demo("export", "-o", "-").lines[0]
    record["references"] = [record["sentences"][1]["text"]]
    demo("import", saved([record]), "--update")
    assert [n for n, label in enumerate(labels(demo), 1) if label == "positive"] == [2]


def test_a_split_or_exclusion_in_the_file_is_applied_or_reported(demo):
    record = json.loads(SPEECHES.read_text("utf-8").splitlines()[0])
    out = demo("import", saved([record | {"split": "test", "status": "excluded"}])).out
    assert "another split for demo-01" in out and "excludes demo-01" in out
    assert "1 moved" in demo("import", "edited.jsonl", "--update").out
    del record["split"]
    demo("import", saved([record]), "--update")
    assert demo("export", "-o", "-").lines[0]["split"] == "test"


@pytest.mark.parametrize("name", ["all.jsonl", "all.parquet"])
def test_disputes_and_agreement_survive_a_round_trip(demo, name):
    demo("accept", "01")
    demo("label", "01", 1, "positive", "--reviewer", "ren")
    demo("accept", "01", "--reviewer", "ren")
    demo("export", "--all", "-o", name)
    demo("import", name, "--db", "new.sqlite")
    assert demo("status", "--json", "--db", "new.sqlite").json["disputed"] == 1
    assert demo("agreement", "--db", "new.sqlite").out == demo("agreement").out


def test_the_labeller_that_made_the_labels_is_the_one_named(demo):
    demo("relabel", "--labeller", "overlap")
    demo("export", "-o", "all.jsonl")
    demo("import", "all.jsonl", "--db", "new.sqlite")
    assert demo("status", "--json", "--db", "new.sqlite").json["labeller"] == "overlap"
    other = {"id": "x", "text": "橋を直す。", "summary": "橋を直す。"}
    demo("import", saved([other]), "--labeller", "coverage")
    assert demo("evaluate", "--model", "lead", "--json").json["labeller"] == "overlap"
    manifest = Path(demo("export").out.strip() + ".manifest.json")
    assert json.loads(manifest.read_text())["labeller"] == "coverage and overlap"


def test_the_order_of_importing_does_not_change_the_model(demo):
    records = map(json.loads, SPEECHES.read_text("utf-8").splitlines()[::-1])
    demo("import", saved(records), "--db", "new.sqlite")
    demo("retrain", "--db", "new.sqlite")
    first, second = (demo("runs", "--json", *db).json[0] for db in ([], ["--db", "new.sqlite"]))
    assert (first["data"], first["f"]) == (second["data"], second["f"])


def test_a_speakers_name_in_front_does_not_hide_a_leak(demo):
    text = demo("export", "-o", "-").lines[1]["text"]
    demo("import", saved([{"id": "x", "text": f"危機管理監：{text}", "split": "test"}]))
    assert "demo-02" in demo("retrain").err


def test_a_speech_without_labels_or_suggestions_cannot_be_accepted(curator):
    curator("import", saved([{"id": "x", "text": "橋を直す。道を広げる。", "split": "test"}]))
    assert "no labels" in curator("accept", "x", status=1).err
    curator("label", "x", 1, "positive")
    assert "Positive: 1." in curator("accept", "x").out
    assert labels(curator) == ["positive", "negative"]


def test_every_import_says_briefly_how_it_read_its_files(curator):
    names = [f"part{i}.csv" for i in range(30)]
    for name in names:
        Path(name).write_text(f"id,本文,要約,year\n{name},橋を直す。,橋を直す,2020\n", "utf-8")
    (line,) = curator("import", *names).err.splitlines()
    assert "part0.csv" in line and "25 more" in line and "要約 → summary" in line


def test_an_update_names_what_changed_and_what_stayed_held_out(curator):
    record = {"id": "x", "text": "橋を直す。", "summary": "橋を直す"}
    assert "Split: test" in curator("import", saved([record]), "--split", "test").err
    changed = {"id": "x", "text": "橋を直す。", "title": "橋", "split": "train"}
    out = curator("import", saved([changed]), "--update").out
    assert "Changed in x: title." in out and "Kept in dev or test: x. Only --split train" in out


def test_a_corrected_label_studio_task_is_applied_or_named_after_an_acceptance(demo):
    demo("accept", "01")
    demo("export", "--format", "label-studio", "-o", "tasks.json")
    task = json.loads(Path("tasks.json").read_text("utf-8"))[0]
    annotation = task["annotations"][0]
    annotation["result"][0]["value"]["labels"] = ["positive"]
    annotation["completed_by"] = {"id": 1, "email": "ren@example.org"}
    Path("tasks.json").write_text(json.dumps([task]))
    out = demo("import", "tasks.json", "--update").out
    assert "Overruled: demo-01, sentence 1, positive by ren@example.org: reviewers tie" in out
    demo("undo")
    assert demo("status", "--json").json["disputed"] == 0
