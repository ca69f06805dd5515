import csv
import errno
import hashlib
import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from curator.formats import FORMATS, WriteOptions, write
from curator.records import CuratorError, Span, Summary
from tests.formats.cases import SAMPLE, read_summaries
from tests.samples import speech_of

SUMMARISING = WriteOptions(summary=lambda speech: Summary("要点。", (1,), 3, 9, (), ("要点。",)))
OVERWRITING = WriteOptions(overwrite=True)


def test_the_manifest_says_what_was_written(tmp_path):
    options = WriteOptions(provenance={"labeller": "coverage", "filters": {"split": None}})
    written = write("jsonl", iter(SAMPLE), tmp_path / "new" / "a.jsonl", options)
    manifest = json.loads(written.manifest.read_bytes())
    assert manifest["sha256"] == hashlib.sha256(written.path.read_bytes()).hexdigest()
    assert (manifest["speeches"], manifest["sentences"], manifest["labeller"]) == (2, 5, "coverage")
    assert manifest["labels"] == {"positive": 2, "negative": 2, "redundant": 1}
    assert "避難所" in written.path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", list(FORMATS))
def test_the_same_data_gives_the_same_bytes_on_another_day(tmp_path, monkeypatch, name):
    first = write(name, SAMPLE, tmp_path / "a", SUMMARISING)
    monkeypatch.setattr(time, "time", lambda: 4e9)
    assert write(name, SAMPLE, tmp_path / "b", SUMMARISING).sha256 == first.sha256


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].suffix])
def test_standard_output_gets_what_a_file_would(tmp_path, capfdbinary, name):
    write(name, SAMPLE, None, SUMMARISING)
    written = write(name, SAMPLE, tmp_path / "a", SUMMARISING)
    assert capfdbinary.readouterr().out == written.path.read_bytes()


@pytest.mark.parametrize("name", ["jsonl", "hf"])
def test_nothing_is_overwritten_unasked(tmp_path, name):
    write(name, SAMPLE, tmp_path / "a")
    with pytest.raises(CuratorError, match="already exists"):
        write(name, SAMPLE[:1], tmp_path / "a")
    assert write(name, SAMPLE[:1], tmp_path / "a", OVERWRITING).speeches == 1
    assert not (tmp_path / "a" / "data" / "test.parquet").exists()


def test_a_folder_with_other_files_is_never_replaced(tmp_path):
    write("hf", SAMPLE, tmp_path / "a")
    (tmp_path / "a" / "notes.txt").write_text("mine")
    with pytest.raises(CuratorError, match="never replaced"):
        write("hf", SAMPLE, tmp_path / "a", OVERWRITING)
    assert (tmp_path / "a" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["jsonl", "xlsx", "parquet", "hf", "label-studio"])
def test_a_full_disk_leaves_the_earlier_export_and_nothing_else(tmp_path, name):
    def failing():
        yield SAMPLE[0]
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    write(name, SAMPLE, tmp_path / "a")
    before = files()
    with pytest.raises(CuratorError, match="No space left"):
        write(name, failing(), tmp_path / "a", OVERWRITING)
    assert files() == before


def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path / "file" / "a.jsonl", tmp_path):
        with pytest.raises(CuratorError, match="-o"):
            write("jsonl", SAMPLE, path, OVERWRITING)


def test_no_cell_is_a_formula(tmp_path):
    speeches = [*SAMPLE, speech_of("+1", "@a", id="-1", speaker="=A1", references=("=2",))]
    write("xlsx", speeches, tmp_path / "a.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value)[0] in "=+-@"} == {"s"}
    for name in ("csv", "digest-csv"):
        write(name, speeches, tmp_path / name, SUMMARISING)
        with (tmp_path / name).open(encoding="utf-8", newline="") as file:
            assert not [c for row in csv.reader(file) for c in row if c.startswith(tuple("=+-@"))]


def test_a_cell_too_long_for_excel_is_refused_and_not_cut(tmp_path):
    with pytest.raises(CuratorError, match="speech s1 is over the limit of 32,767"):
        write("xlsx", [speech_of("雨。", references=("あ" * 40_000,))], tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_the_digest_prefers_the_reference_and_shows_markup_as_text(tmp_path):
    risky = "<b>*a*</b> [b](c) &amp; `d`"
    speeches = [*SAMPLE, speech_of("雨。", references=(f"1. {risky}\n# e",), speaker="_f_")]
    page = write("digest", speeches, tmp_path / "a.md", SUMMARISING).path.read_text("utf-8")
    assert page.startswith("# 九月定例会\n\n## 髙橋\n\n- 防災: 〔1〕避難所の増設を。\n")
    assert "- 要点。 **【未承認】**\n" in page
    shown = "1. &lt;b&gt;*a*&lt;/b&gt; [b](c) &amp;amp; `d` # e"
    assert f"<h2>_f_</h2>\n<ul>\n<li>{shown}</li>" in MarkdownIt().render(page)
    write("digest-csv", SAMPLE, tmp_path / "a.csv", SUMMARISING)
    assert read_summaries(tmp_path / "a.csv") == {"007": "〔1〕避難所の増設を。", "008": "要点。"}


def test_pairs_take_a_reviewers_segments_before_the_reducers(tmp_path):
    speech = speech_of("まず要点。", "次に橋を架けます。", "以上。")
    first, second, third = speech.sentences
    speech = replace(speech, sentences=(first, replace(second, kept=(Span(2, 9),)), third))
    write("pairs", [speech], tmp_path / "a.jsonl", SUMMARISING)
    pairs = pd.read_json(tmp_path / "a.jsonl", lines=True)
    assert pairs[["sentence", "reduction", "origin"]].to_numpy().tolist() == [
        ["まず要点。", "要点。", "auto"],
        ["次に橋を架けます。", "橋を架けます。", "reviewer"],
    ]


def test_a_systems_ntcir_file_holds_its_summaries_and_no_reference(tmp_path):
    path = write("ntcir", SAMPLE, tmp_path / "a.json", SUMMARISING).path
    assert read_summaries(path) == {"007": "要点。", "008": "要点。"}
    assert SAMPLE[0].references[0] not in path.read_text(encoding="utf-8")


def test_pandas_loads_the_exports(tmp_path):
    paths = {name: tmp_path / f"a.{name}" for name in ("jsonl", "csv", "xlsx", "parquet")}
    for name, path in paths.items():
        write(name, SAMPLE, path)
    for frame in (pd.read_json(paths["jsonl"], lines=True), pd.read_parquet(paths["parquet"])):
        assert frame.sentences[0][2]["of"] == 2
    for frame in (pd.read_csv(paths["csv"]), pd.read_excel(paths["xlsx"])):
        assert list(frame.label[:3]) == ["negative", "positive", "redundant"]
        assert frame.text[0] == SAMPLE[0].sentences[0].text


def test_datasets_loads_the_exports(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    from datasets import load_dataset

    loaded = load_dataset(str(write("hf", SAMPLE, tmp_path / "folder").path))
    assert {split: list(rows["id"]) for split, rows in loaded.items()} == {
        "train": ["007"],
        "test": ["008"],
    }
    for name, builder, size in (("jsonl", "json", 2), ("parquet", "parquet", 2), ("csv", "csv", 5)):
        path = write(name, SAMPLE, tmp_path / f"a.{name}").path
        rows = load_dataset(builder, data_files=str(path), split="train")
        assert len(rows) == size
        assert rows[0]["text"].startswith("𠮷田町")
    path = write("jsonl", [*SAMPLE, speech_of(*["あ" * 100] * 2018)], tmp_path / "long.jsonl").path
    assert len(load_dataset("json", data_files=str(path), split="train")) == 3


def test_writing_jsonl_imports_nothing_heavy():
    script = (
        "import sys; from curator.formats import write; write('jsonl', [], None); "
        "print(*{'numpy', 'pyarrow', 'openpyxl', 'chardet', 'fugashi'} & {*sys.modules})"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert result.stdout.split() == []
