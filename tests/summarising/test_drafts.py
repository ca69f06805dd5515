"""What an editor sees: drafts from nothing, every topic, and other drafts."""

from dataclasses import replace

import pytest

from curator import models
from curator.records import Language
from curator.reduction import load
from curator.reduction.house_style import ERAS, KANJI_NUMBERS, POLITE, RELATIVE_YEARS
from curator.summarising import alternatives, reducer_fingerprint, shorten, summarise
from tests.models.test_rules import ANSWER
from tests.reduction.sentences import corpus, parses, styled, trained
from tests.samples import speech_of

UNTRAINED = load("learned", None)


def predicted(speech):
    return models.load(models.BUILT_IN_MODEL, {}).predict([speech.source])[0]


def drafted(speech, reducer=UNTRAINED):
    return summarise(speech.source, predicted(speech), reducer, parses).text


def with_topics(speech, *topics):
    pairs = zip(speech.sentences, topics, strict=True)
    return replace(speech, sentences=tuple(replace(s, topics=(t,)) for s, t in pairs))


def test_with_nothing_trained_an_answer_keeps_its_news():
    draft = drafted(speech_of(*ANSWER, limit=30))
    assert "12校" in draft
    assert "防護柵を設置" in draft
    assert "全力" not in draft


def test_next_year_is_named_only_for_editors_who_do_and_only_with_a_date():
    undated = speech_of(ANSWER[2])
    dated = replace(undated, meta={"date": "2020-02-26"})
    naming = styled(POLITE, KANJI_NUMBERS, RELATIVE_YEARS, ERAS)
    assert drafted(dated, naming).startswith("2年度は")
    assert "2年度" not in drafted(undated, naming) + drafted(dated)


@pytest.mark.parametrize("learnt", [False, True])
def test_every_labelled_topic_gets_a_share_of_the_limit(learnt):
    things = ["図書館", "保育所", "公民館", "体育館", "消防署"]
    sentences = [f"古い{thing}の耐震化と給食室の改修を急ぐべきと考えます。" for thing in things]
    speech = with_topics(speech_of(*sentences, limit=50), 1, 2, 3, 4, 5)
    summary = shorten(speech, range(1, 6), trained("learned") if learnt else UNTRAINED, parses)
    assert all(summary.reductions)
    assert summary.length <= 50


def test_an_english_topic_gets_its_turn_before_another_s_second_sentence():
    speech = speech_of("Bridges age.", "They rust.", "Roads crack.", language=Language.ENGLISH)
    speech = replace(with_topics(speech, 1, 1, 2), limit=4)
    assert shorten(speech, [1, 2, 3], UNTRAINED, None).text == "Bridges age. Roads crack."


@pytest.mark.parametrize("numbers", [(), (3,)])
def test_other_drafts_differ_from_the_preview_and_from_each_other(numbers):
    speech = speech_of(*ANSWER, limit=40)
    others = alternatives(speech, numbers, predicted(speech), UNTRAINED, parses, 3)
    preview = shorten(speech, numbers, UNTRAINED, parses).text if numbers else drafted(speech)
    texts = [other.text for other in others]
    assert 1 <= len(texts) == len({preview, *texts}) - 1 <= 3
    assert all(0 < len(text) <= 40 and "ご質問" not in text for text in texts)
    assert alternatives(speech, numbers, predicted(speech), UNTRAINED, parses, 1) == others[:1]


def test_there_is_no_other_draft_of_nothing():
    assert alternatives(speech_of(ANSWER[2]), [], None, UNTRAINED, parses) == []
    assert alternatives(speech_of(ANSWER[2]), [1], None, UNTRAINED, parses) == []


def test_an_unedited_approved_summary_teaches_nothing_but_a_question_does():
    first, *others = corpus()
    approved = speech_of(*ANSWER, id="approved", approved_summary="防護柵を設置。")
    usual = reducer_fingerprint("learned", corpus())
    assert reducer_fingerprint("learned", [*corpus(), approved]) == usual
    assert reducer_fingerprint("learned", [replace(first, question="橋は。"), *others]) != usual


@pytest.mark.parametrize(
    ("second", "text"),
    [
        ("道を広げてまいります。", "橋を点検し、道を広げる。"),
        ("道を広げました。", "橋を点検。道を広げた。"),
        ("道を3本広げてまいります。", "橋を点検。道を3本広げる。"),
    ],
)
def test_two_short_pledges_become_one_sentence(second, text):
    speech = speech_of("橋を点検してまいります。", second)
    assert shorten(speech, [1, 2], UNTRAINED, parses).text == text


def test_a_sentence_that_only_announces_a_subject_gives_a_heading():
    speech = speech_of("次に、障害者施設の拡充支援についてです。")
    assert drafted(speech) == "障害者施設の拡充支援。"
