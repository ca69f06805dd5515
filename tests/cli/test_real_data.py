"""The loop on NTCIR-14 and on raw minutes."""

import json
from pathlib import Path

from tests.shared_data import DATA, NTCIR, TRAINING, needs_data

pytestmark = needs_data


def test_the_training_file_imports_as_the_paper_counts_it(curator):
    out = curator("import", TRAINING, "--labeller", "overlap").out
    assert "67 copies" in out and "00152 contains 86" in out and "00159" in out
    status = curator("status", "--json").json
    assert (status["speeches"], status["sentences"], status["reviewed"]) == (596, 9978, 0)
    assert status["labels"] == {"positive": 825, "negative": 9153, "redundant": 0}
    assert len(curator("queue", "--json").json) == 527


def test_a_trained_model_summarises_the_blank_files_and_raw_minutes(curator):
    curator("import", TRAINING)
    assert "00152" in curator("retrain").err
    for kind, options in (("Single", []), ("Multi", ["--multi-topic"])):
        file = NTCIR / f"{kind}-FormalTest-Summarization-FormalRun.json"
        limits = [int(r["Length"].removesuffix("字以内")) for r in json.loads(file.read_bytes())]
        lines = curator("summarize", file, *options, "--format", "jsonl").lines
        assert all(0 < len(s["summary"]) <= most for s, most in zip(lines, limits, strict=True))

    curator("import", DATA / "minutes" / "tokyo-assembly-2020.json")
    passage = curator("find", "--json").json[900]
    assert "From model" in curator("show", passage["id"]).out
    assert passage["kind"] == "uncertain"
    curator("export", "--speaker", passage["speaker"], "-o", "digest.md")
    page = Path("digest.md").read_text("utf-8")
    assert "議員\n" in page and "【未承認】" in page and passage["speaker"] not in page
