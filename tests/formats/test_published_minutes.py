import json
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest
from reportlab.pdfgen.canvas import Canvas

from curator import Workspace, formats
from curator.formats import ReadOptions
from curator.records import CuratorError, Role, Status
from curator.store.codec import decode_speech, encode_speech
from curator.store.stored import digest_of
from curator.text.japanese.speakers import Speaker, parse_speaker
from tests.formats.documents import ANSWER, BODY, QUESTION, minutes, save_docx, save_pdf
from tests.shared_data import DATA, needs_data

CHAIR, MEMBER, OFFICIAL = Role
ROWS = [
    ("議長", "佐藤一郎", "会議を開きます。"),
    ("議員", "山田　太郎", QUESTION),
    ("町長", "鈴木花子", ANSWER),
]


@pytest.fixture
def read(tmp_path):
    def read(text, name="a.txt", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return formats.read(tmp_path / name, ReadOptions(**options)).speeches

    return read


def spoken(speeches):
    return [s for s in speeches if s.status is not Status.EXCLUDED]


def gist(speeches):
    return [(s.id, s.speaker, s.role, s.topic, s.text) for s in spoken(speeches)]


def assert_exchange(speeches):
    assert [(s.speaker, s.role, s.topic) for s in spoken(speeches)] == [
        ("山田太郎", MEMBER, "防災"),
        ("山田太郎", MEMBER, "教育"),
        ("鈴木花子", OFFICIAL, "防災"),
    ]
    said = "".join(s.text for s in spoken(speeches))
    assert "".join(said.split()) == "".join((QUESTION + ANSWER).split())


@pytest.mark.parametrize(
    "labels",
    [
        "○議長（佐藤一郎君）　|○１番（山田太郎君）　|○町長（鈴木花子君）　",
        "○議長（佐藤一郎議員）　|◆１番（山田太郎議員）　|◎町長（鈴木花子）　",
        "○（佐藤一郎議長）　|◆（山田太郎君）　|◎（鈴木花子町長）　",
        "◯佐藤委員長　　|◯山田太郎委員　　|◯鈴木花子総務部長　　",
        "〇議長(佐藤一郎君) |〇1番(山田 太郎君) |〇町長(鈴木 花子君) ",
        "議長（佐藤一郎君）　|１番（山田太郎君）　|町長（鈴木花子君）　",
        "議長（佐藤一郎君）\n|１番（山田太郎君）\n|町長（鈴木花子君）\n",
        "【佐藤委員長】|【山田太郎委員】　|【鈴木花子町長】\n",
        "佐藤委員長　|山田太郎委員　|鈴木花子町長：",
        "（佐藤会長）\n|（山田太郎委員）\n|（鈴木花子町長）\n",
        "○議　　長（佐　藤　一　郎　君）　|"
        "○１　番（山　田　太　郎　君）　|○町　　長（鈴　木　花　子　君）　",
        "12 ◯議長（佐藤一郎君）|13: ◯１番（山田太郎君）（登壇）|14 ◯町長（鈴木花子君）登壇　",
        "○議長　佐藤一郎君　|○１番　山田太郎議員　|○町長　鈴木花子\n",
        "○佐藤　一郎議長　|○山田　太郎議員（みどりの会）　|○鈴木　花子　町長　",
        "○議長【佐藤一郎君】　|○議員（１番　山田太郎君）　|○総務課長（兼）防災室長（鈴木花子君）　",
        "○議長〔佐藤一郎君〕|◆１番（山田太郎）議員　|○健康の森課長（鈴木花子君登壇）",
        "P.3 ○議長（佐藤一郎）　|○山田太郎君　|○鈴木花子（町長）　",
    ],
)
def test_speaker_lines_are_read_in_every_spelling(read, labels):
    speeches = read(minutes(*labels.split("|")))
    assert_exchange(speeches)
    assert [s.role for s in speeches if s.status is Status.EXCLUDED] == [None, *[CHAIR] * 3]
    assert {(s.meta["date"], s.sitting) for s in speeches} == {("2024-03-05", speeches[0].id[:15])}


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("知事（小池百合子君）", ("小池百合子", "知事", OFFICIAL)),
        ("百十五番（小山くにひこ君）", ("小山くにひこ", "百十五番", MEMBER)),
        ("議長 (石川良一君）", ("石川良一", "議長", CHAIR)),
        ("山田（花）委員", ("山田（花）", "委員", MEMBER)),
        ("山田教育委員長", ("山田", "教育委員長", OFFICIAL)),
        ("総務常任委員長（島昌之）", ("島昌之", "総務常任委員長", MEMBER)),
        ("まちづくり推進課長", ("", "まちづくり推進課長", OFFICIAL)),
        ("東京都技監", ("", "東京都技監", OFFICIAL)),
        ("山田花子", ("山田花子", "", None)),
    ],
)
def test_a_speaker_has_a_name_a_position_and_a_role(label, parts):
    assert parse_speaker(label) == Speaker(*parts)


@pytest.mark.parametrize(
    "layout",
    [{}, {"width": 22, "columns": 2, "rows": 5}, {"vertical": True, "columns": 2, "rows": 6}],
)
def test_a_pdf_gives_the_passages_of_the_text(read, tmp_path, layout):
    path = save_pdf(tmp_path / "b.pdf", minutes(), **layout)
    assert gist(formats.read(path).speeches) == gist(read(minutes()))


def test_word_html_and_wrapped_text_give_the_passages_of_the_text(read, tmp_path):
    plain = read(minutes())
    assert formats.read(save_docx(tmp_path / "b.docx", minutes())).speeches == plain
    page = "<html><nav>町長</nav>" + minutes().replace("\n", "<br><font>\n" + "<b>" * 30)
    assert read(page, "c.html") == plain
    wrapped = [p[at : at + 35] for p in minutes().split("\n") for at in range(0, len(p), 35)]
    assert gist(read("\r\n".join(wrapped))) == gist(plain)


def test_a_scan_is_refused(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.rect(10, 10, 100, 100)
    canvas.save()
    with pytest.raises(CuratorError, match=r"no text layer.*OCR"):
        formats.read(tmp_path / "a.pdf")


@pytest.mark.parametrize(("name", "text"), [("a.pdf", "%PDF-1.4"), ("a.docx", "PK\x03\x04")])
def test_a_damaged_document_is_refused(read, name, text):
    with pytest.raises(CuratorError, match="not a readable"):
        read(text, name)


def test_each_day_of_a_session_is_a_sitting(read):
    speeches = read(f"{minutes()}\n{minutes().replace('３月５日', '３月６日')}")
    assert sorted({s.sitting[:8] for s in speeches}) == ["20240305", "20240306"]


def test_the_file_name_gives_what_the_text_does_not_but_never_the_id(read):
    text = minutes()[minutes().index("○議長") :]
    first, other = read(text, "R6.3.5 総務.txt")[0], read(text, "b.txt")[0]
    assert (first.meta["date"], first.title, first.id) == ("2024-03-05", "R6.3.5 総務", other.id)


def test_a_speech_with_bullets_stays_whole_unless_forced(read):
    text = f"{BODY}\n○防災対策（継続）　進めます。\n○民生委員　増やします。\n"
    text += f"○相談員　置きます。\n{BODY}"
    assert [s.id for s in read(text)] == ["a"]
    assert len(read(text, minutes=True)) == 3
    assert [s.id for s in read(minutes(), minutes=False)] == ["a"]


def test_a_table_is_minutes_if_a_chair_runs_it(read):
    def table(rows):
        return "役職,発言者,発言内容\n" + "\n".join(f'{a},{b},"{c}"' for a, b, c in rows)

    assert_exchange(cut := read(table(ROWS), "a.csv"))
    whole = read(table(ROWS), "a.csv", minutes=False)
    assert list(dict.fromkeys(s.whole_id for s in cut)) == [s.id for s in whole]
    assert [s.text for s in read(table(ROWS[1:]), "a.csv")] == [QUESTION, ANSWER]


@pytest.mark.parametrize("key", ["speeches", "voices"])
def test_utterances_are_found_wherever_json_nests_them(read, key):
    said = [{"speaker": f"{a}（{b}君）", "text": c} for a, b, c in ROWS]
    speeches = read(json.dumps({"date": "2024/3/5", key: said}), "a.json")
    assert_exchange(speeches)
    assert speeches[0].meta["date"] == "2024-03-05"
    titled = [{"title": each["speaker"], "body": each["text"]} for each in said]
    assert_exchange(read(json.dumps({key: titled}), "a.json"))
    assert_exchange(read(json.dumps({"body": "出席議員\n" * 80 + minutes()}), "a.json"))
    assert_exchange(read(json.dumps({"a": {key: [{"html": minutes()}]}}), "a.json"))
    assert_exchange(read(json.dumps({key: [{"body": x} for x in minutes().split("\n")]}), "a.json"))


def test_a_folder_of_minutes_is_cut_file_by_file(tmp_path):
    (tmp_path / "2024").mkdir()
    (tmp_path / "2024" / "a.txt").write_text(minutes(), encoding="utf-8")
    save_docx(tmp_path / "b.docx", minutes().replace("３月５日", "３月６日"))
    (tmp_path / "index.html").write_text("<html><p>目次</p></html>", encoding="utf-8")
    assert len(spoken(formats.read(tmp_path).speeches)) == 6


@pytest.mark.parametrize(
    "name", ["jsonl", "csv", "xlsx", "parquet", "ntcir", "label-studio", "doccano"]
)
def test_what_minutes_add_survives_storing_and_exporting(read, tmp_path, name):
    speech = replace(spoken(read(minutes()))[-1], replies_to=("q 1", "q2"), turns=((0, "甲"),))
    assert decode_speech(speech.id, speech.text, encode_speech(speech)) == speech
    formats.write(name, [speech], path := tmp_path / f"e{formats.FORMATS[name].suffix}")
    assert formats.read(path).speeches == [speech]


def test_a_passage_stored_without_its_role_and_name_does_not_differ(read):
    new = spoken(read(minutes()))[0]
    meta = {key: value for key, value in new.meta.items() if key not in ("name", "position")}
    assert digest_of(replace(new, role=None, sitting="", meta=meta)) == digest_of(new)


@pytest.mark.parametrize("update", [False, True])
def test_minutes_that_are_stored_uncut_are_not_doubled(tmp_path, update):
    (path := tmp_path / "a.txt").write_text(minutes(), encoding="utf-8")
    with Workspace(tmp_path / "a.db") as workspace:
        workspace.import_files([path], ReadOptions(minutes=False))
        report = workspace.import_files([path], update=update)
        assert (report.added, report.updated) == (0, 0)
        assert "stored uncut: a." in report.understood[str(path)][1]


def test_a_role_column_is_taken_only_if_it_fits(read):
    a, b = read("id,text,role,replies_to\na,Hi.,member,q1 q2\nb,Yes.,user,the mayor", "a.csv")
    assert (a.role, a.replies_to, a.meta) == (MEMBER, ("q1", "q2"), {})
    assert (b.role, b.meta) == (None, {"role": "user", "replies_to": "the mayor"})


TRANSCRIPTS = {
    "a.txt": "Ann Poe: We need more buses. Will you\nbuy them?\n[00:05] Bo: Yes. [Applause]",
    "b.txt": "Ann Poe  0:01\nWe need more buses. Will you buy them?\n\nBo (00:05):\nYes.\nBo: ",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann Poe>We need more buses. Will</v>\n\n"
    "00:02.000 --> 00:03.000\n<v Ann Poe>you <i>buy</i> them?</v> <v Bo>Yes.",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nAnn Poe: We need more\nbuses. Will\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\nyou buy them?\n- Bo: Yes.\n",
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_loses_its_times_and_keeps_its_speakers(read, tmp_path, name):
    said = [("Ann Poe", "We need more buses."), ("Ann Poe", "Will you buy them?"), ("Bo", "Yes.")]
    speeches = read(TRANSCRIPTS[name], name)
    assert [(s.speaker, x.text) for s in speeches for x in s.sentences] == said
    (tmp_path / f"{name[0]}.summary.txt").write_text("Buses will be bought.")
    [meeting] = formats.read(tmp_path).speeches
    assert [(meeting.speaker_at(x.start), x.text) for x in meeting.sentences] == said


def test_a_long_turn_is_cut_and_an_abstract_is_no_transcript(read):
    speeches = read(f"Ann: {'We need many more buses. ' * 120}\nBo: Yes.\nAnn: Good.")
    assert [len(s.sentences) for s in speeches] == [40, 40, 40, 1, 1]
    assert len(read("Background: It rains.\nMethods: We looked.\nResults: It is wet.")) == 1


@needs_data
@pytest.mark.parametrize(
    ("name", "utterances", "date"),
    [
        ("aomori.html", 122, None),
        ("sendai.html", 50, "2024-12-26"),
        ("hakodate.json", 20, "2024-02-22"),
        ("hirosaki.txt", 12, "2023-02-17"),
        ("katsushika.txt", 33, "2025-02-14"),
        ("fukuoka-otaru.csv", 172, "2019-02-26"),
    ],
)
def test_published_minutes_give_every_utterance_a_speaker_and_a_role(name, utterances, date):
    speeches = [s for s in formats.read(DATA / "minutes" / name).speeches if s.speaker]
    assert len({s.meta["utterance"] for s in speeches}) == utterances
    assert all(s.role and s.meta.get("date") == date for s in speeches)
    assert max(len(s.text) for s in spoken(speeches)) < 1500


@needs_data
@pytest.mark.parametrize("name", ["hirosaki.txt", "katsushika.txt"])
def test_real_minutes_read_alike_as_a_pdf(read, tmp_path, name):
    # The font has one glyph for both dashes.
    text = (DATA / "minutes" / name).read_text(encoding="utf-8").replace("－", "−")
    pdf = save_pdf(tmp_path / "a.pdf", text, 42, 40)
    assert gist(formats.read(pdf).speeches) == gist(read(text))


@needs_data
def test_the_diets_xml_gives_what_its_json_does(read):
    path = DATA / "minutes" / "diet-api-speech.json"
    records = "".join(
        "<record><recordData><speechRecord>"
        + "".join(f"<{key}>{escape(str(value or ''))}</{key}>" for key, value in speech.items())
        + "</speechRecord></recordData></record>"
        for speech in json.loads(path.read_bytes())["speechRecord"]
    )
    reply = f'<?xml version="1.0" encoding="UTF-8"?><data><records>{records}</records></data>'
    assert read(reply, "a.xml") == formats.read(path).speeches


def test_whoever_calls_on_the_speakers_is_the_chair_even_without_an_office(read):
    deputy = ("鈴木町長。", "この際、休憩いたします。")
    rows = [*ROWS[:2], ("その他", "高橋次郎", deputy[0]), ("その他", "鈴木花子", ANSWER)]
    rows.append(("その他", "高橋次郎", deputy[1]))
    table = "役職,発言者,発言内容\n" + "".join(f'{a},{b},"{c}"\n' for a, b, c in rows)
    speeches = read(table, "a.csv")
    assert_exchange(speeches)
    assert {s.role for s in speeches if s.speaker == "高橋次郎"} == {CHAIR}
