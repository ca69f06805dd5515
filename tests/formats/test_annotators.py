"""Several people's work, in the shapes that Label Studio 1.23.2 and doccano 1.8.4 export."""

import csv
import io
import json
from copy import deepcopy
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from curator import Workspace
from curator.formats import ReadOptions, read, write
from curator.records import CuratorError, Label, Origin, Status

TEXT = "始めます。橋を架けます。橋が要ります。"
SPANS = [(0, 5), (5, 12), (12, 19)]
LABELS = {"p": "positive", "r": "redundant", "n": "negative"}
SHAPES = ["json", "min.json", "csv", "tsv"]
COMMENT = {"from_name": "comment", "type": "textarea", "value": {"text": ["要確認"]}}
QUALITY = {"from_name": "quality", "type": "choices", "value": {"choices": ["yes"]}}


def spans(letters):
    """`-p-` marks the second sentence positive and leaves the others unmarked."""
    return [[*SPANS[i], LABELS[each]] for i, each in enumerate(letters) if each != "-"]


def results(letters, control="label"):
    return [
        {"id": f"{control}{a}", "from_name": control, "to_name": "text", "type": "labels"}
        | {"value": {"start": a, "end": b, "text": TEXT[a:b], "labels": [label]}}
        for a, b, label in spans(letters)
    ]


def by(user, letters, *others, **more):
    work = {"completed_by": user, "updated_by": user, "lead_time": 4.2, "import_id": None}
    flags = {"was_cancelled": False, "ground_truth": False}
    return work | flags | {"result": [*results(letters), *others]} | more


UPLOADED = by(1, "npn", lead_time=None, updated_by=None, import_id=1)


def rows(task):
    for each in task["annotations"] or [{}]:
        if each.get("was_cancelled"):
            continue
        row = task["data"] | {"id": task["id"]}
        for result in each.get("result", []):
            name, value = result["from_name"], result["value"]
            if result["type"] == "labels":
                row.setdefault(name, []).append(value)
            else:
                [[row[name]]] = value.values()
        yield row | {
            "annotator": each.get("completed_by"),
            "annotation_id": each.get("id"),
            "updated_at": each.get("updated_at"),
            "lead_time": each.get("lead_time"),
        }


def label_studio(folder, shape, data, *annotations):
    made = [
        each | {"id": n, "updated_at": f"2027-01-02T10:00:{n:02}.000000Z"}
        for n, each in enumerate(deepcopy(annotations), 1)
    ]
    task = {"id": 9, "annotations": made, "drafts": [], "predictions": [1], "data": data}
    flat = list(rows(task))[::-1]
    if shape.endswith("json"):
        content = json.dumps([task] if shape == "json" else flat)
    else:
        names = sorted({name for row in flat for name in row})
        table = csv.DictWriter(out := io.StringIO(), names, delimiter=",\t"[shape == "tsv"])
        table.writeheader()
        for row in flat:
            table.writerow({k: json.dumps(v) if isinstance(v, list) else v for k, v in row.items()})
        content = out.getvalue()
    (path := folder / f"back.{shape}").write_bytes(content.encode())
    return path


def doccano(folder, **members):
    with ZipFile(path := folder / "back.zip", "w", ZIP_DEFLATED) as archive:
        for name, examples in members.items():
            archive.writestr(f"{name}.jsonl", "".join(json.dumps(e) + "\n" for e in examples))
    return path


def example(data, letters):
    return data | {"label": spans(letters), "Comments": []}


def sent(folder, id):
    """The data that Curator sends along with a speech labelled `npn`."""
    sentences = [{"text": TEXT[a:b], "label": label} for a, b, label in spans("npn")]
    record = {"id": id, "text": TEXT, "summary": "橋を架ける。", "sentences": sentences}
    (source := folder / f"{id}.jsonl").write_text(json.dumps(record))
    written = write("label-studio", read(source).speeches, folder / f"{id}.tasks.json")
    return json.loads(written.path.read_bytes())[0]["data"]


@pytest.fixture
def data(tmp_path):
    return sent(tmp_path, "a")


def only(path, **mapping):
    [speech] = read(path, ReadOptions(mapping=mapping)).speeches
    return speech


def labels(speech):
    return "".join(s.label[0] if s.label else "-" for s in speech.sentences)


def votes(speech):
    cast = {}
    for vote in (vote for s in speech.sentences for vote in s.votes):
        name = vote.reviewer.removeprefix("label-studio-")
        cast[name] = cast.get(name, "") + vote.mark.label[0]
    return cast


def stored(path):
    with Workspace(path.with_name("fresh.sqlite")) as workspace:
        workspace.import_files([path])
        return workspace.speech("a")


@pytest.mark.parametrize("shape", SHAPES)
def test_three_annotators_are_three_reviewers_and_the_majority_wins(tmp_path, data, shape):
    path = label_studio(tmp_path, shape, data, UPLOADED, by(2, "npn"), by(3, "-p-"), by(4, "p--"))
    for speech in only(path), stored(path):
        assert votes(speech) == {"2": "npn", "3": "npn", "4": "pnn"}
        assert (labels(speech), speech.status) == ("npn", Status.REVIEWED)
        assert {s.origin for s in speech.sentences} == {Origin.REVIEWER}


@pytest.mark.parametrize("shape", SHAPES)
def test_curators_own_labels_are_not_the_uploaders_review(tmp_path, data, shape):
    skipped = by(2, "", was_cancelled=True)
    speech = only(label_studio(tmp_path, shape, data, UPLOADED, skipped))
    assert (labels(speech), votes(speech), speech.status) == ("npn", {}, Status.UNREVIEWED)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_task_with_predictions_alone_has_no_reviewer(tmp_path, data, shape):
    speech = only(label_studio(tmp_path, shape, data))
    assert (labels(speech), speech.status) == ("---", Status.UNREVIEWED)


@pytest.mark.parametrize("shape", SHAPES)
def test_deleting_every_region_makes_all_negative(tmp_path, data, shape):
    speech = stored(label_studio(tmp_path, shape, data, by(2, "", COMMENT)))
    assert (labels(speech), votes(speech)) == ("nnn", {"2": "nnn"})


@pytest.mark.parametrize("shape", SHAPES)
def test_an_annotators_latest_annotation_counts(tmp_path, data, shape):
    assert votes(only(label_studio(tmp_path, shape, data, by(2, "p"), by(2, "--p")))) == {
        "2": "nnp"
    }


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("by_hand", [False, True])
def test_other_controls_are_ignored(tmp_path, data, shape, by_hand):
    data = {"text": TEXT, "reference": "橋を架ける。"} if by_hand else data
    annotation = by(2, "--p", COMMENT, QUALITY, *results("pp", "tone"))
    speech = only(label_studio(tmp_path, shape, data, annotation))
    assert (labels(speech), speech.references) == ("nnp", ("橋を架ける。",))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_project_made_by_hand_may_name_its_control_freely(tmp_path, shape):
    one = by(2, "", *results("p", "mine"), QUALITY)
    assert labels(only(label_studio(tmp_path, shape, {"text": TEXT}, one))) == "pnn"
    two = by(2, "", *results("p", "mine"), *results("--p", "tone"))
    path = label_studio(tmp_path, shape, {"text": TEXT}, two)
    with pytest.raises(CuratorError, match=r"among mine, tone. Name it with --map label="):
        only(path)
    assert labels(only(path, label="tone")) == "nnp"


@pytest.mark.parametrize("shape", SHAPES)
def test_summaries_written_in_a_text_area_label_nothing(tmp_path, shape):
    typed = by(2, "", COMMENT | {"from_name": "answer"})
    path = label_studio(tmp_path, shape, {"text": TEXT}, typed)
    assert only(path).references == ()
    speech = only(path, summary="answer")
    assert (labels(speech), speech.references) == ("---", ("要確認",))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("chosen", "label"), [("ppn", "p"), ("pn", "-")])
def test_a_classified_sentence_takes_the_majoritys_label(tmp_path, shape, chosen, label):
    choice = QUALITY | {"from_name": "label"}
    made = [by(n, "", choice | {"value": {"choices": [LABELS[c]]}}) for n, c in enumerate(chosen)]
    assert labels(only(label_studio(tmp_path, shape, {"text": "雨です。"}, *made))) == label


def test_the_ground_truth_adjudicates(tmp_path, data):
    ann = {"id": 1, "email": "ann@example.org"}
    made = by(ann, "p", ground_truth=True), by(2, "-p"), by(3, "-p")
    speech = stored(label_studio(tmp_path, "json", data, *made))
    assert votes(speech) == {"ann@example.org": "pnn", "2": "npn", "3": "npn"}
    assert labels(speech) == "pnn"
    assert {(s.adjudicated, s.reviewer) for s in speech.sentences} == {(True, "ann@example.org")}


def test_curators_labels_do_not_go_up_as_ground_truth(tmp_path, data):
    [task] = json.loads((tmp_path / "a.tasks.json").read_bytes())
    assert task["annotations"][0]["ground_truth"] is False


def test_the_uploaded_annotation_belongs_to_whoever_corrects_it(tmp_path, data):
    corrected = UPLOADED | {"result": results("ppn"), "updated_by": 2, "lead_time": 3.0}
    assert votes(only(label_studio(tmp_path, "json", data, corrected))) == {"2": "ppn"}


def test_a_tie_is_disputed(tmp_path, data):
    path = label_studio(tmp_path, "json", data, by(2, "pp"), by(3, "-p"))
    for speech in only(path), stored(path):
        assert [s.disputed for s in speech.sentences] == [True, False, False]


def test_a_link_may_lose_its_target_to_the_majority(tmp_path, data):
    path = label_studio(tmp_path, "json", data, by(2, "p-r"), by(3, "-pr"), by(4, ""))
    third = stored(path).sentences[2]
    assert [vote.mark.of for vote in third.votes] == [1, 2, None]


def test_each_doccano_member_who_worked_is_a_reviewer(tmp_path, data):
    work = {"admin": "npn", "ann": "-p-", "bob": "pp-", "idle": ""}
    path = doccano(tmp_path, **{name: [example(data, done)] for name, done in work.items()})
    for speech in only(path), stored(path):
        assert (votes(speech), speech.status) == ({"ann": "npn", "bob": "ppn"}, Status.REVIEWED)
    assert "Reviewer: ann" in read(path).understood


@pytest.mark.parametrize(("member", "reviewer"), [("admin", "admin"), ("all", "doccano")])
def test_only_changes_to_the_uploaded_labels_are_a_review(tmp_path, member, reviewer):
    work = {"a": "npn", "b": "ppn", "c": ""}
    examples = [example(sent(tmp_path, id), done) for id, done in work.items()]
    kept, changed, emptied = read(doccano(tmp_path, **{member: examples})).speeches
    assert (labels(kept), votes(kept), kept.status) == ("npn", {}, Status.UNREVIEWED)
    assert (votes(changed), votes(emptied)) == ({reviewer: "ppn"}, {reviewer: "nnn"})


def test_a_members_relations_are_their_links(tmp_path):
    entities = [
        {"id": a, "label": label, "start_offset": a, "end_offset": b}
        for a, b, label in spans("ppr")
    ]
    link = {"id": 1, "from_id": 12, "to_id": 0, "type": "repeats"}
    own = {"id": 1, "text": TEXT, "entities": entities, "relations": [link], "Comments": []}
    idle = own | {"entities": [], "relations": []}
    speech = only(doccano(tmp_path, ann=[own], bob=[idle], unconfirmed=[]))
    third = speech.sentences[2]
    assert (votes(speech), third.label, third.of) == ({"ann": "ppr"}, Label.REDUNDANT, 1)


def test_a_zip_that_cannot_be_read_is_refused(tmp_path, data):
    with pytest.raises(CuratorError, match=r"train.jsonl, line 1: .*Unpack it"):
        read(doccano(tmp_path, train=[{"text": TEXT}]))
    with pytest.raises(CuratorError, match="unpacked, the file is over the limit"):
        read(doccano(tmp_path, ann=[example({"text": "a" * 51_000_000}, "")]))
    path = doccano(tmp_path, ann=[example(data, "p")])
    path.write_bytes((packed := path.read_bytes())[:60] + bytes(20) + packed[80:])
    with pytest.raises(CuratorError, match=r"back\.zip"):
        read(path)


def test_labels_that_come_back_untouched_state_nothing(tmp_path, data):
    assert "labels" in only(label_studio(tmp_path, "json", data, UPLOADED)).unstated
    assert "labels" in only(doccano(tmp_path, admin=[example(data, "npn")])).unstated
    assert "labels" not in only(doccano(tmp_path, admin=[example(data, "ppn")])).unstated


def test_an_annotator_keeps_their_name_in_a_table_that_pandas_saved(tmp_path, data):
    assert votes(only(label_studio(tmp_path, "csv", data, by(2.0, "p")))) == {"2": "pnn"}


@pytest.mark.parametrize("tool", ["label-studio", "doccano"])
def test_both_annotators_reach_the_database_that_was_exported(tmp_path, tool):
    source = {"id": "a", "text": TEXT, "summary": "橋を架けます。"}
    (tmp_path / "a.jsonl").write_text(json.dumps(source))
    with Workspace(tmp_path / "original.sqlite") as workspace:
        workspace.import_files([tmp_path / "a.jsonl"])
        before = workspace.speech("a")
        written = write("label-studio", [before], tmp_path / "tasks.json")
        data = json.loads(written.path.read_bytes())[0]["data"]

        def bring_back(**work):
            if tool == "doccano":
                work["admin"] = labels(before)
                path = doccano(tmp_path, **{k: [example(data, v)] for k, v in work.items()})
            else:
                uploaded = UPLOADED | {"result": results(labels(before))}
                path = label_studio(tmp_path, "json", data, uploaded, *map(by, work, work.values()))
            workspace.import_files([path], update=True)
            return workspace.speech("a")

        assert bring_back() == before
        after = bring_back(ann="pp-", bob="p--")
    assert (votes(after), after.status) == ({"ann": "ppn", "bob": "pnn"}, Status.REVIEWED)
