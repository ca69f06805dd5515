"""An export's name, its digest, and what reaches a terminal."""

import hashlib
import json
import re
import sys
from dataclasses import replace
from pathlib import Path, PurePath

import pytest

from curator.cli.output import print_json
from curator.formats import FORMATS, WriteOptions, export_formats, format_of, read, write
from curator.records import CuratorError, Prediction, Summary
from tests.formats.cases import SAMPLE

CODES = "\x1b]0;title\x07\x9b2J\r\x7f\u202e"
OBEYED = re.compile("[\x1b\x07\x9b\x7f\u202e]|\r(?!\n)")
CODED = [
    replace(s, speaker=f"a{CODES}z", references=(f"a{CODES}z",), draft_summary=CODES)
    for s in SAMPLE
]
SUMMARISING = WriteOptions(
    summary=lambda _: Summary(f"a{CODES}z", (1,), 3, 9, (), (CODES,)),
    prediction=lambda _: Prediction((), (), (), CODES),
)
TEXT_FORMATS = [name for name, each in export_formats().items() if each.suffix and not each.binary]


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_a_terminal_gets_only_text_and_json_keeps_its_value(name, capsys, monkeypatch):
    write(name, CODED, None, SUMMARISING)
    piped = capsys.readouterr().out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    write(name, CODED, None, SUMMARISING)
    shown = capsys.readouterr().out
    assert "title" in shown and not OBEYED.search(shown)
    if FORMATS[name].suffix.endswith(".json"):
        assert json.loads(shown) == json.loads(piped)
    elif FORMATS[name].suffix.endswith(".jsonl"):
        assert json.loads(shown.split("\n")[0]) == json.loads(piped.split("\n")[0])


@pytest.mark.parametrize("name", ["digest", "digest-csv"])
def test_a_digest_is_text_in_a_file_and_a_pipe_too(name, tmp_path, capsys):
    saved = write(name, CODED, tmp_path / "d", SUMMARISING).path.read_bytes().decode()
    write(name, CODED, None, SUMMARISING)
    assert saved == capsys.readouterr().out
    assert "␛" in saved and not OBEYED.search(saved)


@pytest.mark.parametrize("name", ["jsonl", "csv"])
def test_a_dataset_keeps_control_characters_in_a_file_and_a_pipe(name, tmp_path, capsysbinary):
    path = write(name, CODED, tmp_path / f"d.{name}").path
    write(name, CODED, None)
    assert capsysbinary.readouterr().out == path.read_bytes()
    assert read(path).speeches[0].references == CODED[0].references


def test_json_output_escapes_every_control(capsys):
    print_json({"text": CODES})
    shown = capsys.readouterr().out
    assert json.loads(shown) == {"text": CODES} and not OBEYED.search(shown)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *((f"e.{end}", None) for end in ("doc", "PDF", "jsonl.gz", "zip", "7z", "tsv", "txt")),
        ("e.docx", "jsonl"),
        ("e.xlsx", "csv"),
        ("e.csv", "digest"),
        ("e.txt", "parquet"),
        ("e.zip", "hf"),
        ("e.parquet", "hf"),
    ],
)
def test_an_ending_that_the_format_does_not_write_is_refused(tmp_path, file, name):
    with pytest.raises(CuratorError, match=r"jsonl \(\.jsonl\), csv \(\.csv\)"):
        write(name or format_of(Path(file)), SAMPLE, tmp_path / file, SUMMARISING)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("file", ["e", "e.json", "e.JSONL", "e.ndjson", "e.2024.05", "e.v2"])
def test_a_name_that_says_little_gets_jsonl(tmp_path, file):
    path = write(format_of(Path(file)), SAMPLE, tmp_path / file).path
    assert [json.loads(line)["id"] for line in path.read_bytes().splitlines()] == [
        speech.id for speech in SAMPLE
    ]


@pytest.mark.parametrize(
    ("file", "name"),
    [("e.txt", "digest"), ("e.csv", "digest-csv"), ("e.json", "label-studio"), ("e.city", "hf")],
)
def test_a_named_format_takes_any_truthful_name(tmp_path, file, name):
    assert write(name, SAMPLE, tmp_path / file, SUMMARISING).path.exists()


def test_a_folders_digest_is_the_same_where_paths_ignore_case(tmp_path, monkeypatch):
    monkeypatch.setattr(PurePath, "__lt__", lambda a, b: str(a).lower() < str(b).lower())
    written = write("hf", SAMPLE, tmp_path / "set")
    files = [written.path / "README.md", *sorted(written.path.glob("data/*"))]
    assert written.sha256 == hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
