import io
import json
import sys

import pytest

from curator.formats import ReadOptions, limits, read, speech_from_text, write
from curator.records import CuratorError, Label, Language, Mark, Origin, Split, Status
from tests.formats.cases import POSITIVE, marks, read_summaries, said, saved, speeches_in
from tests.shared_data import DATA, MULTI_TEST, TRAINING, needs_data

NTCIR = {
    "ID": "Summarization-2018-JA-FormalTest-00001",
    "Meeting": "定例会",
    "Speaker": "山田",
    "MainTopic": "防災を<br>福祉を",
    "SubTopic": None,
    "Summary": "　〔1〕備えを。〔2〕支えを。",
    "Length": "50字以内",
    "Source": "備えます。急ぎます。\\n支えます。\\n",
}


def test_ntcir_records_are_read_with_their_quirks(tmp_path):
    content = json.dumps([NTCIR, NTCIR | {"ID": "Training-2", "Source": ""}], indent=1)
    speech, empty = speeches_in(tmp_path, "a.json", content)
    assert said(speech) == ["備えます。急ぎます。", "支えます。"]
    assert (speech.title, speech.topic, speech.limit) == ("防災を / 福祉を", "", 50)
    assert (speech.split, speech.multi_topic) == (Split.TEST, True)
    assert speech.meta == {"Meeting": "定例会"}
    assert (empty.status, empty.sentences, empty.split) == (Status.EXCLUDED, (), Split.TRAIN)
    assert empty.note
    assert empty.place.endswith("a.json, line 12")


def test_the_simplest_record_gets_its_defaults(tmp_path):
    records = [{"text": "雨です。傘を。"}, {"id": 7, "text": "It rains. We wait.", "party": "A"}]
    japanese, english = speeches_in(tmp_path, "a.jsonl", records)
    assert (said(japanese), japanese.language, japanese.limit) == (["雨です。", "傘を。"], "ja", 50)
    assert (english.id, english.language, english.meta) == ("7", "en", {"party": "A"})
    assert japanese.id == speeches_in(tmp_path, "b.jsonl", records[::-1])[1].id
    assert japanese.id == speech_from_text("雨です。傘を。").id


def test_options_override_the_record(tmp_path):
    record = {"text": "雨です。", "limit": 80, "multi_topic": False}
    options = {"limit": 9, "multi_topic": True, "language": Language.ENGLISH}
    [speech] = speeches_in(tmp_path, "a.jsonl", [record], **options)
    assert (speech.limit, speech.multi_topic, speech.language) == (9, True, "en")


@pytest.mark.parametrize("own", [{"group": "無所属"}, {"data": {"page": 3}}])
def test_a_field_that_an_export_also_uses_is_kept_in_meta(tmp_path, own):
    [speech] = speeches_in(tmp_path, "a.jsonl", [{"sentences": ["雨です。"], **own}])
    assert (speech.text, speech.meta) == ("雨です。", own)


def test_fields_that_give_the_answer_away_are_dropped(tmp_path):
    record = {"source": ["One. Two. ", "", "Three.\n"], "target": ["a", "b"], "paper_id": "p"}
    record |= {"source_labels": [1, 0], "rouge_scores": [0.5, 0.1]}
    [speech] = speeches_in(tmp_path, "a.jsonl", [record])
    assert (speech.id, said(speech), speech.meta) == ("p", ["One. Two.", "Three."], {})
    assert (speech.references, marks(speech)) == (("a", "b"), [None, None])


@pytest.mark.parametrize(
    "documents",
    [
        ["It rains. We wait", "Sun"],
        [{"text": "It rains. We wait"}, {"text": " "}, {"text": "Sun"}],
        [["It rains.", "We wait"], ["Sun"]],
    ],
)
def test_no_sentence_crosses_from_one_document_to_the_next(tmp_path, documents):
    [speech] = speeches_in(tmp_path, "a.jsonl", [{"documents": documents}])
    assert said(speech) == ["It rains.", "We wait", "Sun"]
    assert speech.source.documents == (1, 3)


@pytest.mark.parametrize(
    "content",
    [
        '[{"text": "雨。"}, {"text": "雪。"}]',
        '{\n"text": "雨。"\n}\n{\n"text": "雪。"\n}',
        '{"data": [{"text": "雨。"},\n{"text": "雪。"}]}',
        '\ufeff\r\n{"text": "雨。"}\r\n\r\n{"text": "雪。"}\r\n{"text": "雨。"}',
        "id,本文\n1,雨。\n2,雪。\n",
    ],
)
def test_standard_input_is_known_by_its_content(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [speech.text for speech in read("-").speeches] == ["雨。", "雪。"]


def test_long_records_in_an_array_are_measured_and_held_to_the_limit(tmp_path, monkeypatch):
    records = [{"text": "雨。" * n, "scores": [True] * n} for n in range(400, 800, 37)]
    content = json.dumps(records)
    assert [each.text for each in speeches_in(tmp_path, "a.json", content)] == [
        record["text"] for record in records
    ]
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 9000)
    with pytest.raises(CuratorError, match="record is over the limit of 9,000"):
        speeches_in(tmp_path, "a.json", content)


def sentence(text, label, **more):
    return {"text": text, "label": label, **more}


def test_a_redundant_sentence_without_a_target_does_not_dangle(tmp_path):
    linked = [
        sentence("道を直す。", 1),
        sentence("橋を架ける。", 1),
        sentence("橋を架けよ。", "冗長"),
    ]
    alone = [sentence("橋を架けよ。", "redundant")]
    one, other = speeches_in(tmp_path, "a.jsonl", [{"sentences": linked}, {"sentences": alone}])
    assert marks(one) == [POSITIVE, POSITIVE, Mark(Label.REDUNDANT, of=2)]
    assert marks(other) == [POSITIVE]
    assert "linked to 2" in one.note
    assert one.sentences[0].origin is Origin.IMPORTED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "broken JSON"),
        ('{"text": "a\\ud800"}', "surrogate"),
        ('{"text": "a\\u0000"}', "NUL"),
        ('{"text": "a", "x": {"y": ["\\u0000"]}}', "NUL"),
        ('{"text": "a", "x": NaN}', "broken JSON"),
        ('{"text": "a", "x": 1e999}', "broken JSON"),
        ('{"text": "a", "x": ' + "[" * 60 + "]" * 60 + "}", "nesting"),
        ('{"text": "a", "x": ' + "[" * 9999 + "]" * 9999 + "}", "nesting"),
        ('{"text": "' + "あ" * (limits.SENTENCE_CHARACTERS + 1) + '"}', "sentence 1 is over"),
        ('{"text": "' + "a" * (limits.SPEECH_CHARACTERS + 1) + '"}', "speech is over"),
        ('{"id": "1", "text": "b"}', "taken by a different speech at .*line"),
        ('{"text": "a", "limit": "50〜100字"}', "one whole number"),
        ('{"text": "a", "limit": "1.000"}', "one whole number"),
        ('{"text": "a", "limit": "2千字"}', "one whole number"),
        ('{"text": "a", "limit": -5}', "one whole number"),
        ('{"text": "a", "limit": 0}', "from 1 to"),
        ('{"text": "a", "split": "later"}', "unknown split"),
        ('{"text": {"ja": "a"}}', "not text"),
        ('{"内容": "a"}', "no text, which the records before it have"),
        ("3", "JSON object"),
        ('{"sentences": [3, 9]}', "no text"),
        ('{"sentences": [{"text": "a", "label": "maybe"}]}', "unknown label 'maybe'"),
        ('{"sentences": [{"text": "a", "label": "redundant", "of": 1}]}', "not a positive"),
        ('{"text": "ab", "sentences": [{"start": 0, "end": 3}]}', "outside the text"),
        ('{"text": "ab", "sentences": [{"start": 0, "end": 1, "text": "b"}]}', "not what stands"),
    ],
    ids=lambda value: value[:40],
)
@pytest.mark.parametrize("layout", ["{}\n{}\n", "[{},\n{}]"])
def test_a_bad_record_is_refused_with_its_line(tmp_path, layout, line, cause):
    with pytest.raises(CuratorError, match=f"a.json, line 2: .*{cause}"):
        speeches_in(tmp_path, "a.json", layout.format('{"id": "1", "text": "a"}', line))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b"", "no speech found"),
        ("a.json", b'[{"text": "a"},\n{"text": "b"}', "line 2: broken JSON"),
        ("a.json", b'[{"text": "a"},\n', "line 2: broken JSON"),
        ("a.csv", b"id,text\n", "no speech found"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "\xed\xa0\x80\x81"}', "Save the file as UTF-8"),
        ("a.csv", b"text\na\0b\n", "line 2: a NUL"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        ("a.xlsx", b"PK\x03\x04", "not a readable xlsx"),
        ("a.parquet", b"PAR1", "not a readable Parquet"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, content, cause):
    with pytest.raises(CuratorError, match=f"{name}.*{cause}"):
        speeches_in(tmp_path, name, content)


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(CuratorError, match="No such file"):
        read(tmp_path / "absent.csv")
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    with pytest.raises(CuratorError, match="over the limit of 5 bytes"):
        speeches_in(tmp_path, "a.txt", "Too long.")


def test_raw_minutes_become_passages(tmp_path):
    spoken = [{"Speaker": "山田", "Utterance": "防災について伺います。"}]
    sitting = {"Date": "2024/9/1", "ProceedingTitle": "定例会", "Proceeding": spoken}
    reading = read(saved(tmp_path, "a.json", json.dumps([sitting])))
    assert reading.format == "minutes"
    assert [(each.speaker, each.title) for each in reading.speeches] == [("山田", "定例会")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [{"id": "01", "summary": "備えを。", "sentences": [3, 9]}]),
        ("a.json", json.dumps([NTCIR | {"ID": "01", "Summary": "備えを。"}])),
        ("a.csv", "結果\nID,要約\n01,備えを。\n"),
    ],
)
def test_another_systems_summaries_are_read_by_id(tmp_path, name, content):
    assert read_summaries(saved(tmp_path, name, content)) == {"01": "備えを。"}


def test_two_summaries_of_one_speech_are_refused(tmp_path):
    with pytest.raises(CuratorError, match="line 3: 1 has another prediction"):
        read_summaries(saved(tmp_path, "a.csv", "id,summary\n1,a\n1,b\n"))


@needs_data
def test_the_real_files_are_read_as_they_are():
    training = read(TRAINING).speeches
    assert (len(training), sum(len(speech.sentences) for speech in training)) == (596, 9978)
    assert [s.id[-5:] for s in training if s.status is Status.EXCLUDED] == ["00159", "00172"]
    assert len(read(DATA / "scitldr" / "test.jsonl", ReadOptions()).speeches) == 618
    clusters = read(DATA / "opinosis" / "topics.jsonl").speeches
    assert len(clusters) == 51
    assert all(speech.documents and len(speech.references) > 1 for speech in clusters)


@needs_data
def test_an_ntcir_file_is_written_back_as_it_came(tmp_path):
    write("ntcir", read(MULTI_TEST).speeches, tmp_path / "a.json")
    written = json.loads((tmp_path / "a.json").read_bytes())
    for record in written:
        del record["Curator"]
    assert written == json.loads(MULTI_TEST.read_bytes())
