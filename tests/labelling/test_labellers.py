import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.formats import read
from curator.labelling import LABELLERS, label
from curator.labelling.terms import Wording
from curator.records import CuratorError, Label, Language, Mark
from tests.labelling.speeches import MODEL_LABELLED, QUESTION, positives, with_positives
from tests.samples import speech_of
from tests.shared_data import TRAINING, needs_data

ABSTRACT = (
    "Deep networks are hard to train on small devices.",
    "We propose pruning filters by their gradient norm.",
    "Related work has studied distillation.",
    "Experiments show that memory falls by half.",
)


def test_each_topic_gets_its_sentence_and_a_bare_request_does_not():
    labelling = label(QUESTION)
    assert positives(labelling) == [4, 6]
    assert [labelling.marks[n - 1].topics for n in (4, 6)] == [(2,), (5,)]
    assert labelling.uncovered == 0


def test_a_repeat_is_linked_to_its_positive_but_a_heading_is_negative():
    marks = label(QUESTION).marks
    assert marks[2] == Mark(Label.REDUNDANT, of=4)
    assert marks[0] == Mark(Label.NEGATIVE)


def test_of_two_equal_sentences_one_is_redundant():
    speech = speech_of("橋を直します。", "駅は遠い。", "橋を直します。", references=("橋を直す。",))
    assert label(speech).marks[0] == Mark(Label.REDUNDANT, of=3)


def test_one_sentence_may_serve_two_topics():
    speech = speech_of(
        "駅は遠い。", "橋の補修と公園の清掃を。", references=("〔1〕橋の補修。〔2〕公園の清掃。",)
    )
    assert label(speech).marks[1].topics == (1, 2)


def test_a_topic_takes_as_many_sentences_as_it_was_written_from():
    speech = speech_of(
        "堤防の点検を終えました。",
        "天候に恵まれました。",
        "来年は水門の改修に着手します。",
        references=("堤防を点検。水門の改修に着手。",),
    )
    assert positives(label(speech)) == [1, 3]


@pytest.mark.parametrize(
    ("reference", "wanted", "other"),
    [
        ("8月に開園。", "八月に開園します。", "九月に開園します。"),
        ("3500万円を計上。", "三千五百万円を計上します。", "三千万円を計上します。"),
        ("1,200人を採用。", "千二百人を採用します。", "二百人を採用します。"),
        ("BCPを作成。", "ＢＣＰを作成します。", "資料を作成します。"),
        ("職員を増やす。", "職員をふやします。", "職員を集めます。"),
    ],
)
def test_spelling_does_not_hide_a_word(reference, wanted, other):
    assert positives(label(speech_of(wanted, other, references=(reference,)))) == [1]


def test_an_unsupported_topic_gets_no_positive():
    reference = "〔1〕遊具の点検を急げ。〔2〕空港の騒音と漁業補償の調査は。"
    labelling = label(replace(QUESTION, references=(reference,)))
    assert positives(labelling) == [6]
    assert labelling.uncovered > 0.5


def test_a_reference_of_many_stretches_is_covered_to_its_end():
    sentences = [f"Team{i} built bridge{i} near town{i}." for i in range(60)]
    speech = speech_of(
        *sentences, references=(" ".join(sentences[::2]),), language=Language.ENGLISH
    )
    assert positives(label(speech)) == list(range(1, 61, 2))


def test_english_is_stemmed_and_every_reference_is_covered():
    references = ("Filters are pruned by gradient norms.", "An experiment shows falling memory.")
    speech = speech_of(*ABSTRACT, references=references, language=Language.ENGLISH, limit=10)
    assert positives(label(speech)) == positives(label(speech, "overlap")) == [2, 4]


def test_overlap_adds_the_best_sentences_until_they_reach_the_limit():
    length = len(QUESTION.sentences[3].text)
    assert positives(label(replace(QUESTION, limit=length), "overlap")) == [4]
    assert positives(label(replace(QUESTION, limit=length + 1), "overlap")) == [3, 4]


@pytest.mark.parametrize("labeller", LABELLERS.built_in)
def test_labels_in_force_are_ignored(labeller):
    assert label(with_positives(QUESTION, 1, 2), labeller) == label(QUESTION, labeller)


def test_an_unknown_labeller_and_a_missing_reference_are_explained():
    with pytest.raises(CuratorError, match="coverage, learned, overlap"):
        label(QUESTION, "best")
    with pytest.raises(CuratorError, match="s1 has no reference"):
        label(speech_of("橋です。"))


PHRASES = [
    "橋の",
    "補修を",
    "八月",
    "8月",
    "見解を伺います",
    "。",
    "〔1〕",
    "〔3〕",
    "等",
    "ＡＩ",
    " ",
    "the",
    "trees",
]
TEXTS = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize("labeller", LABELLERS.built_in)
@given(
    st.lists(TEXTS, max_size=8), st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(Language)
)
def test_any_speech_gets_sound_marks(labeller, sentences, references, language):
    speech = speech_of(*sentences, references=tuple(references), language=language)
    labelling = label(speech, labeller)
    assert len(labelling.marks) == len(labelling.chances) == len(sentences)
    assert all(0 <= share <= 1 for share in (*labelling.chances, labelling.uncovered))
    for mark in labelling.marks:
        assert mark.of in (positives(labelling) if mark.label is Label.REDUNDANT else [None])


def test_labelling_loads_no_numerical_library():
    script = """
import sys
from curator.labelling import doubt, explanation, label
from tests.samples import speech_of
label(speech_of("八月に開園します。", references=("8月に開園。",)))
sys.exit("numpy" in sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture(scope="module")
def speeches():
    return {speech.id[-5:]: speech for speech in read(TRAINING).speeches}


@needs_data
def test_overlap_finds_the_papers_825_positives(speeches):
    assert sum(len(positives(label(s, "overlap"))) for s in speeches.values()) == 825


@needs_data
def test_coverage_leaves_only_the_unsupported_summary_without_a_positive(speeches):
    empty = [id for id, s in speeches.items() if s.sentences and not positives(label(s))]
    assert empty == ["00193"]


@needs_data
def test_coverage_agrees_with_the_model_labelled_speeches(speeches):
    hits = both = 0
    for truth in map(json.loads, MODEL_LABELLED.read_text(encoding="utf-8").splitlines()):
        found = set(positives(label(speeches[truth["id"][-5:]])))
        hits += len(found.intersection(truth["positive"]))
        both += len(found) + len(truth["positive"])
    assert 2 * hits / both >= 0.88


@needs_data
def test_the_sentence_with_the_references_turn_of_phrase_is_the_positive(speeches):
    assert positives(label(speeches["00361"])) == [7, 8]


@pytest.mark.parametrize("labeller", ["coverage", "overlap"])
@pytest.mark.parametrize(
    "spelling", ["ｺﾐｭﾆﾃｨﾊﾞｽ", "コミュニティハ\u3099ス", "コミュニ\r\n　ティバ\nス"]
)
def test_labels_do_not_depend_on_spelling_or_wrapping(labeller, spelling):
    def labels(said, printed):
        sentences = "駅は遠い。", f"{said}を走らせます。"
        return label(speech_of(*sentences, references=(f"{printed}を。",), limit=14), labeller)

    usual = "コミュニティバス"
    assert positives(labels(usual, usual)) == [2]
    assert labels(spelling, usual) == labels(usual, spelling) == labels(usual, usual)


def test_comparisons_grow_in_step_with_a_long_reference(monkeypatch):
    calls = []
    for name in ("holds", "share_in"):
        own = getattr(Wording, name)
        monkeypatch.setattr(Wording, name, lambda *args, own=own: calls.append(1) or own(*args))

    def comparisons(count):
        sentences = [f"第{n}地区の橋を{n + 5000}年に点検します。" for n in range(count)]
        calls.clear()
        label(speech_of(*sentences, references=("".join(sentences[::2]),)))
        return len(calls)

    assert comparisons(900) < 4 * comparisons(300)
