import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

from curator.formats import FORMATS, WriteOptions, read, write
from curator.records import Origin
from tests.formats.cases import SAMPLE, datasets, marks, said

EVERYTHING = WriteOptions(votes=True)


def through(name, speeches):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out" + FORMATS[name].suffix)
        write(name, speeches, path, EVERYTHING)
        return sorted(read(path).speeches, key=lambda speech: speech.id)


@given(datasets)
def test_jsonl_comes_back_as_the_same_bytes(speeches):
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "1.jsonl"), Path(folder, "2.jsonl")
        write("jsonl", speeches, first, EVERYTHING)
        assert read(first).speeches == speeches
        write("jsonl", read(first).speeches, second, EVERYTHING)
        assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("name", ["csv", "xlsx", "parquet", "hf", "ntcir"])
@settings(max_examples=15)
@given(datasets)
def test_nothing_is_lost_on_the_way_through(name, speeches):
    assert through(name, speeches) == sorted(speeches, key=lambda speech: speech.id)


@pytest.mark.parametrize("name", ["label-studio", "doccano"])
@settings(max_examples=15)
@given(datasets)
def test_annotation_tools_keep_the_speech_and_its_labels(name, speeches):
    speeches = sorted(speeches, key=lambda speech: speech.id)
    for back, speech in zip(through(name, speeches), speeches, strict=True):
        assert replace(back, sentences=()) == replace(speech, sentences=())
        assert (said(back), marks(back)) == (said(speech), marks(speech))
        assert {each.origin for each in back.sentences if each.label} <= {Origin.IMPORTED}


def test_scores_are_written_on_request_and_passed_over_on_reading(tmp_path):
    options = WriteOptions(scores=lambda speech: [0.25] * len(speech.sentences))
    for name in ("jsonl", "csv"):
        write(name, SAMPLE, tmp_path / f"with.{name}", options)
        write(name, SAMPLE, tmp_path / f"without.{name}")
        assert b"0.25" in (tmp_path / f"with.{name}").read_bytes()
        assert b"score" not in (tmp_path / f"without.{name}").read_bytes()
        assert read(tmp_path / f"with.{name}").speeches == list(SAMPLE)
