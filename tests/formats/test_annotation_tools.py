import json
from xml.etree import ElementTree

import pytest

from curator.formats import write
from curator.records import CuratorError, Label, Mark
from tests.formats.cases import NEGATIVE, POSITIVE, SAMPLE, marks, speeches_in

TEXT = "始めます。橋を架けます。橋が要ります。"
LINKED = [NEGATIVE, POSITIVE, Mark(Label.REDUNDANT, of=2)]


def region(id, start, end, label):
    return {"id": id, "type": "labels", "value": {"start": start, "end": end, "labels": [label]}}


def test_label_studio_regions_label_the_sentences_under_them(tmp_path):
    link = {"type": "relation", "from_id": "b", "to_id": "a"}
    result = [region("a", 4, 12, "Positive"), region("b", 12, 15, "redundant"), link]
    cancelled = {"result": [region("a", 0, 5, "positive")], "was_cancelled": True}
    tasks = [
        {"id": 1, "data": {"text": TEXT}, "annotations": [{"result": result}, cancelled]},
        {"id": 2, "data": {"text": TEXT}, "annotations": []},
    ]
    done, waiting = speeches_in(tmp_path, "a.json", json.dumps(tasks))
    assert (marks(done), marks(waiting)) == (LINKED, [None] * 3)


def test_label_studios_short_export_is_read_too(tmp_path):
    task = {"text": TEXT, "annotator": 1, "annotation_id": 1}
    task["label"] = [region("a", 5, 12, "positive")["value"]]
    [speech] = speeches_in(tmp_path, "a.json", json.dumps([task]))
    assert (marks(speech), speech.meta) == ([NEGATIVE, POSITIVE, NEGATIVE], {})


def test_a_speech_keeps_its_id_where_label_studio_writes_its_own(tmp_path):
    data = json.loads(write("label-studio", SAMPLE, tmp_path / "a.json").path.read_bytes())[0][
        "data"
    ]
    task = data | {"id": 1, "annotator": None, "annotation_id": None}
    [speech] = speeches_in(tmp_path, "b.json", json.dumps([task]))
    assert (speech.id, marks(speech)) == ("007", [None] * 3)


def test_the_labelling_config_matches_the_tasks(tmp_path):
    written = write("label-studio", SAMPLE, tmp_path / "a.json")
    config = ElementTree.parse(written.companions[0]).getroot()
    task = json.loads(written.path.read_bytes())[0]
    first = task["annotations"][0]["result"][0]
    assert config.find("Labels").attrib == {"name": first["from_name"], "toName": first["to_name"]}
    assert {label.get("value") for label in config.iter("Label")} == set(Label)
    assert {text.get("value")[1:] for text in config.iter("Text")} <= task["data"].keys()


def test_doccano_spans_and_relations_are_read(tmp_path):
    entities = [
        {"id": 8, "label": "positive", "start_offset": 5, "end_offset": 12},
        {"id": 9, "label": "redundant", "start_offset": 12, "end_offset": 19},
    ]
    examples = [
        {"id": 1, "text": TEXT, "entities": entities, "relations": [{"from_id": 9, "to_id": 8}]},
        {"id": 2, "text": TEXT, "label": [[5, 19, "positive"]], "Comments": []},
        {"id": 3, "text": "雨です。", "label": ["positive"]},
    ]
    speeches = speeches_in(tmp_path, "a.jsonl", examples)
    assert list(map(marks, speeches)) == [LINKED, [NEGATIVE, POSITIVE, POSITIVE], [POSITIVE]]


def test_doccano_gets_utf16_offsets_and_its_changes_come_back(tmp_path):
    write("doccano", SAMPLE[:1], tmp_path / "a.jsonl")
    example = json.loads((tmp_path / "a.jsonl").read_bytes())
    units = example["text"].encode("utf-16-le")
    start, end, label = example["label"][1]
    assert (units[2 * start : 2 * end].decode("utf-16-le"), label) == (
        SAMPLE[0].sentences[1].text,
        "positive",
    )
    del example["label"][1]
    [speech] = speeches_in(tmp_path, "b.jsonl", [example])
    assert marks(speech) == [NEGATIVE, NEGATIVE, POSITIVE]
    with pytest.raises(CuratorError, match="the text has changed"):
        speeches_in(tmp_path, "c.jsonl", [example | {"text": "序。" + example["text"]}])


@pytest.mark.parametrize(
    ("span", "cause"), [([0, 5, "PERSON"], "unknown label"), ([50, 60, "positive"], "no sentence")]
)
def test_a_region_that_cannot_be_used_is_refused(tmp_path, span, cause):
    with pytest.raises(CuratorError, match=f"line 1: .*{cause}"):
        speeches_in(tmp_path, "a.jsonl", [{"text": TEXT, "label": [span]}])
