import html
import io
import json

import pytest

from curator.formats.common.input_file import Input
from curator.formats.interface import ReadOptions, Record
from curator.formats.reading.minutes_first import structured_passages
from curator.records import CuratorError
from tests.shared_data import DATA, needs_data

BODY = "市内では古い施設が増えており、住民から不安の声が寄せられています。" * 4
SPEECH = f"まず、防災について伺います。\n　{BODY}\n　次に、教育について伺います。\n　{BODY}"
MEETING = {"issueID": "1X1", "date": "2024-03-01", "nameOfHouse": "衆議院", "issue": "第1号"}


def sitting(*utterances, **fields):
    spoken = [{"Speaker": speaker, "Utterance": text} for speaker, text in utterances]
    return {"Date": "2024/3/1", "ProceedingTitle": "第一号", "Proceeding": spoken} | fields


def diet(text, order=1):
    return {"speechOrder": order, "speaker": "山田花子", "speech": text}


def passages(*sittings):
    file = Input("a.json", io.BytesIO(), ReadOptions())
    records = [Record(each, "a.json, line 1") for each in sittings]
    return [record.fields for record in structured_passages(records, file)]


def test_an_utterance_becomes_passages_with_topics_and_ordered_ids():
    first, second = passages(sitting(("一番（山田花子君）", SPEECH)))
    assert (first["topic"], second["topic"]) == ("防災", "教育")
    assert first["id"].startswith("20240301-")
    assert (first["id"][-7:], second["id"][-7:]) == ("-001-01", "-001-02")


def test_ids_follow_the_sitting_and_not_the_file():
    one, other = sitting(("市長", BODY)), sitting(("市長", BODY), ProceedingTitle="第二号")
    alone = [record["id"] for each in (one, other) for record in passages(each)]
    assert len(set(alone)) == 2
    assert {record["id"] for record in passages(other, one)} == set(alone)
    [early] = passages(one | {"ProceedingTitle": "第一号〔速報版〕"})
    assert early["id"] == alone[0]


@pytest.mark.parametrize(
    ("speaker", "text", "excluded"),
    [
        ("null", "出席議員　二名", True),
        ("副議長 (山田花子君）", "休憩します。", True),
        ("山田委員長", "次に、鈴木君。", True),
        ("議会事務局長（山田花子君）", "報告します。", True),
        ("一番（山田花子君）", "散会の動議を提出します。", True),
        ("総務委員長（山田花子君）", BODY, False),
        ("総務委員長", f"審査の経過と結果をご報告します。{BODY}", False),
        ("山田教育委員長", BODY, False),
        ("選挙管理委員会事務局長（山田花子君）", BODY, False),
        ("市長（山田花子君）", "そのとおりです。", False),
    ],
)
def test_procedure_is_excluded_with_a_reason_and_keeps_its_text(speaker, text, excluded):
    [record] = passages(sitting((speaker, text)))
    assert (record["status"] == "excluded") == bool(record["note"]) == excluded
    assert record["text"] == text


def test_the_prefix_and_closing_directions_move_out_of_the_text():
    closing = "（拍手）\r\n　　〔鈴木君登壇〕\r\n　　─────"
    [record] = passages({"speechRecord": [MEETING | diet(f"○山田委員　{BODY}{closing}")]})
    assert (record["text"], record["speaker"]) == (BODY, "山田花子")
    assert record["meta"]["speaker_prefix"] == "○山田委員"
    assert record["meta"]["stage_directions"] == closing


@pytest.mark.parametrize(
    "prefix", ["○山田（花）委員", "○山田政府参考人", "○山田花子君", "○国務大臣（山田花子君）"]
)
def test_a_prefix_of_either_house_is_left_out(prefix):
    [record] = passages({"speechRecord": [MEETING | diet(f"{prefix}　{BODY}")]})
    assert record["text"] == BODY


def test_both_forms_of_the_diet_api_give_the_same_records_in_speaking_order():
    speeches = [diet(f"○山田委員　{BODY}", "2"), diet("○委員長（山田花子君）　開会します。")]
    records = list(passages({"speechRecord": [MEETING | speech for speech in speeches]}))
    assert records == list(passages({"meetingRecord": [MEETING | {"speechRecord": speeches}]}))
    assert [record["status"] for record in records] == ["excluded", "unreviewed"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (sitting(Proceeding=None), "Proceeding is not a list"),
        (sitting(Proceeding=["text"]), "Proceeding 1: not an object"),
        (sitting(("市長", None)), "Proceeding 1: Utterance is missing"),
        (sitting(Date="春"), "Date is not a date"),
        (sitting(Date="2024/13/45"), "Date is not a date"),
        ({"speechRecord": [MEETING | diet(BODY, None)]}, "speechOrder"),
        ({"meetingRecord": [MEETING | {"speechRecord": [{"speechOrder": 1}]}]}, "meeting_list"),
    ],
)
def test_malformed_minutes_are_refused_with_their_place(data, message):
    with pytest.raises(CuratorError, match=f"a.json, line 1.*{message}"):
        list(passages(data))


@needs_data
def test_the_tokyo_minutes_become_short_passages_and_lose_nothing():
    data = json.loads((DATA / "minutes" / "tokyo-assembly-2020.json").read_bytes())
    records = list(passages(*data))
    assert len({record["id"] for record in records}) == len(records)
    lengths = [len(record["text"]) for record in records if record["status"] != "excluded"]
    assert sum(length < 1500 for length in lengths) >= 0.9 * len(lengths)
    read = "".join(each["text"] + each["meta"].get("stage_directions", "") for each in records)
    spoken = "".join(each["Utterance"] for sitting in data for each in sitting["Proceeding"])
    assert "".join(read.split()) == "".join(html.unescape(spoken).split())
