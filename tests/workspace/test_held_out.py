"""Held-out text stays held out, and a model never meets its own output as the truth."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.records import CuratorError, Split, Summary, comparable
from curator.workspace.review import approve, system_summaries
from tests.shared_data import MULTI_TEST, SINGLE_TEST, TRAINING, needs_data
from tests.workspace.office import record, records, sentence

TESTED = "避難所は８か所しかなく、足りません。来年度までに増設すべきと考えますが、所見を伺います。"


def splits(workspace):
    return {speech.id: speech.split for speech in workspace.speeches()}


def lines(written):
    return [json.loads(line) for line in written.path.read_text("utf-8").splitlines()]


@given(st.text(st.sampled_from("8a、。 \n都バ"), max_size=12), st.randoms())
def test_width_punctuation_and_spacing_make_no_other_text(text, random):
    other = {"8": "８", "a": "Ａ", "、": "，", "。": "", " ": "\u3000", "\n": "\r\n", "バ": "ﾊﾞ"}
    retyped = "".join(random.choice([c, other.get(c, c)]) for c in text)
    assert comparable(retyped) == comparable(text) != comparable(text + "9")


@pytest.mark.parametrize(
    "text",
    [
        TESTED,
        TESTED.replace("８", "8"),
        TESTED.replace("、", "，").replace("。", "．"),
        TESTED.removesuffix("。"),
        f"まず防災です。{TESTED.replace('８', '8').replace('、', ', ')}以上です。",
    ],
)
def test_the_same_text_as_a_test_speech_neither_trains_nor_is_exported(office, text):
    tested = {"id": "t", "text": TESTED, "summary": "増設を。", "split": "test"}
    ann = office.start(tested, record("a"))
    ann.import_files([office.file({"id": "leak", "text": text, "summary": "避難所の増設を。"})])
    assert ann.retrain("lead").leaked == ("leak",)
    written = ann.export(office.path(".jsonl"))
    assert [each["id"] for each in lines(written)] == ["t", "a"]
    assert written.notes == ("Left out for sharing text with dev or test: 1 speech (leak).",)
    assert set(ann.frame().id) == {"t", "a"}
    everything = lines(ann.export(office.path(".jsonl"), excluded=True))
    assert [each["leaked"] for each in everything] == [False, False, True]


def test_splitting_fills_dev_and_test_without_taking_from_them(office):
    ann = office.start(*records(10), *(each | {"split": "test"} for each in records(10, "t")))
    assert ann.split(0.1, 0.1) == {Split.TRAIN: 8, Split.DEV: 2, Split.TEST: 10}
    first = splits(ann)
    ann.split(0.1, 0.1, seed=5)
    assert splits(ann) == first
    ann.import_files([office.file(*records(100, "more"))])
    assert ann.split(0.1, 0.1) == {Split.TRAIN: 96, Split.DEV: 12, Split.TEST: 12}
    assert all(splits(ann)[id] is was for id, was in first.items() if was is not Split.TRAIN)
    assert ann.split(0.1, 0, afresh=True)[Split.TEST] == 0


@needs_data
def test_the_published_test_split_stays_and_nothing_of_dev_is_exported_as_train(file_office):
    ann = file_office.empty()
    ann.import_files([TRAINING, SINGLE_TEST, MULTI_TEST], labeller="overlap")
    published = {id for id, split in splits(ann).items() if split is Split.TEST}
    ann.split()
    assert {id for id, split in splits(ann).items() if split is Split.TEST} == published
    found = lines(ann.export(file_office.path(".jsonl")))
    trained = "|".join(comparable(each["text"]) for each in found if each["split"] == "train")
    held = [comparable(each["text"]) for each in found if each["split"] != "train"]
    assert len(held) > 200 and [text for text in held if text in trained] == []


@pytest.fixture
def drafting(office):
    """Six speeches with references, and three with the model's preview for one."""
    ann = office.start(*records(6), *(record(id, positive=None) for id in "xyz"))
    ann.retrain("lead")
    return ann


@pytest.mark.parametrize("said_so", [True, False])
def test_an_unedited_draft_neither_teaches_nor_scores(drafting, said_so):
    for id in "xyz":
        preview = drafting.previews(drafting.speech(id)).from_model.text
        assert drafting.set_references(id, preview, drafted=said_so).drafted
    assert drafting.retrain("lead").run.speeches == 6
    assert drafting.evaluate().report.languages["en"].speeches == 6
    drafting.set_references("x", sentence("x", 3))
    assert drafting.retrain("lead").run.speeches == 7
    drafting.remove([f"s{i}" for i in range(6)] + ["x"])
    with pytest.raises(CuratorError, match="own unedited drafts"):
        drafting.evaluate()


def test_a_copied_draft_of_a_reply_is_known_where_its_question_shaped_it(file_office, monkeypatch):
    def heeding_the_question(source, *_):
        return Summary("Yes." if source.question else "No.", (1,), 1, 1)

    for module in (approve, system_summaries):
        monkeypatch.setattr(module, "summarise", heeding_the_question)
    ann = file_office.start(record("question"), record("reply", positive=None))
    reply = ann.set_replies_to("reply", "question")
    ann.import_predictions("other", [{"id": "reply", "sentences": [1]}])
    (shown,) = system_summaries.system_summaries(ann, reply)
    assert ann.set_references("reply", shown.summary.text).drafted


def test_a_draft_is_still_known_for_one_after_an_export(drafting, office):
    drafting.set_references("x", sentence("x", 1).upper(), draft=sentence("x", 1))
    drafting.set_references("y", sentence("y", 2), draft=sentence("y", 1))
    for ending in (".jsonl", ".csv", ".parquet"):
        other = office.empty()
        other.import_files([drafting.export(office.path(ending)).path])
        assert other.retrain("lead").run.speeches == 7


def test_suggestions_teach_once_read_but_not_when_accepted_in_bulk(drafting):
    drafting.accept_all(["x", "y"])
    drafting.accept("z")
    assert drafting.retrain("lead").run.speeches == 7


def test_the_answer_to_a_question_that_equals_a_test_speech_is_leaked(office):
    answer = record("answer", replies_to=["question"])
    ann = office.start(record("held", like="question", split="test"), record("question"), answer)
    assert {speech.id for speech in ann.speeches() if speech.leaked} == {"question", "answer"}
