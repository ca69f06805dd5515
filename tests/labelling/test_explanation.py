from dataclasses import replace

from curator.labelling import label
from curator.labelling.doubt import assess, candidates
from curator.labelling.explanation import (
    added_words,
    findings,
    repeated_by,
    shared_spans,
    statements,
    topics_of,
    uncovered_spans,
)
from curator.records import FindingKind, Language, Origin, Reason
from tests.labelling.speeches import QUESTION, with_positives
from tests.samples import speech_of


def shared(speech, n):
    return [speech.sentences[n - 1].text[start:end] for start, end in shared_spans(speech, n)]


def uncovered(speech):
    return [
        [reference[start:end] for start, end in spans]
        for reference, spans in zip(speech.references, uncovered_spans(speech), strict=True)
    ]


def test_shared_words_are_found_across_spellings():
    assert shared(QUESTION, 4) == ["八月", "図書館", "開館時間", "夜間", "延長"]
    assert shared(QUESTION, 2) == []
    speech = speech_of("ＢＣＰを二〇二〇年にふやす。", references=("2020年にBCPを増やす。",))
    assert shared(speech, 1) == ["ＢＣＰ", "二〇二〇年", "ふやす"]


def test_english_words_match_by_stem_and_never_inside_another_word():
    speech = speech_of(
        "The parts were Pruned.", references=("Pruning the art.",), language=Language.ENGLISH
    )
    assert shared(speech, 1) == ["Pruned"]


def test_uncovered_words_follow_the_labels_in_force():
    assert uncovered(with_positives(QUESTION, 3, 6)) == [["8月", "夜間"]]
    assert uncovered(with_positives(QUESTION, 4, 6)) == [[]]


def test_each_reference_has_its_own_uncovered_words():
    speech = with_positives(replace(QUESTION, references=("遊具の点検。", "遊具の撤去。")), 6)
    assert uncovered(speech) == [[], ["撤去"]]


def test_a_positive_that_repeats_another_adds_nothing():
    added = added_words(with_positives(QUESTION, 3, 4, 6))
    assert added == {3: (), 4: ("8月", "夜間"), 6: ("遊具", "点検", "急げ")}


def test_a_sentence_is_offered_the_topic_that_it_serves():
    assert [topics_of(QUESTION, n) for n in (3, 5, 2)] == [(2,), (5,), ()]
    assert topics_of(replace(QUESTION, references=("遊具の点検。",)), 6) == ()


def test_a_repeat_is_linked_by_wording_before_nearness():
    speech = with_positives(QUESTION, 4, 6)
    assert [repeated_by(speech, n) for n in (3, 5, 7)] == [4, 6, 6]
    assert repeated_by(with_positives(QUESTION, 4), 4) is None


def test_a_speech_without_a_reference_has_nothing_to_explain():
    speech = with_positives(replace(QUESTION, references=()), 4)
    assert (shared_spans(speech, 4), uncovered_spans(speech), topics_of(speech, 4)) == ((), (), ())
    assert added_words(speech) == {4: ()}
    assert repeated_by(speech, 3) == 4


def test_shared_words_are_found_in_the_text_as_it_is_stored():
    sentence = "○（乙川太郎市長）　ﾊﾞｽと図\r\n書館です。"
    speech = with_positives(speech_of(sentence, references=("バ\nスや図書館。",)), 1)
    assert [sentence[a:b] for a, b in shared_spans(speech, 1)] == ["ﾊﾞｽ", "図\r\n書館"]
    assert added_words(speech) == {1: ("バス", "図書館")}


def test_each_topic_has_its_positives_and_then_its_best_candidates():
    first, second = statements(with_positives(QUESTION, 4, 6), label(QUESTION))
    assert (first.topic, first.positives, first.candidates[:2]) == (2, (4,), (3, 1))
    assert (second.topic, second.positives, second.candidates[0]) == (5, (6,), 5)
    assert QUESTION.references[0][slice(*second.span)] == "遊具の点検を急げ。見解は。"


def test_without_topics_a_statement_is_a_sentence_that_says_something():
    reference = "開館時間を夜間まで延長せよ。見解は。遊具の点検を急げ。"
    speech = with_positives(replace(QUESTION, references=(reference,)), 4, 6)
    assert [(reference[slice(*s.span)], s.positives) for s in statements(speech, None)] == [
        ("開館時間を夜間まで延長せよ。見解は。", (4,)),
        ("遊具の点検を急げ。", (6,)),
    ]


FIRE = speech_of(
    "A bakery caught fire on Monday.",
    "The road was closed.",
    "Nobody was hurt.",
    references=("A bakery caught fire. Medics reported zero injuries, burns or casualties.",),
    language=Language.ENGLISH,
)


def test_a_likely_paraphrase_is_offered_for_the_statement_that_words_leave_unexplained():
    labelling = replace(label(FIRE), chances=(1.0, 0.0, 0.2))
    assert [s.candidates for s in statements(with_positives(FIRE, 1), labelling)] == [(), (3,)]


def test_no_hint_questions_a_paraphrase_that_a_reviewer_made_positive():
    labelling = label(FIRE)
    before, after = with_positives(FIRE, 1), with_positives(FIRE, 1, 3, origin=Origin.REVIEWER)
    assert FindingKind.ADDED in [found.kind for found in findings(before, labelling)]
    assert uncovered(before) != [[]]
    assert assess(before, labelling, None).reason is Reason.UNSUPPORTED
    assert [s.positives for s in statements(after, labelling)] == [(1,), (3,)]
    assert (uncovered(after), 3 in added_words(after)) == ([[]], False)
    assert FindingKind.ADDED not in [found.kind for found in findings(after, labelling)]


def test_a_wrong_number_stays_marked_under_a_reviewers_positive():
    speech = replace(QUESTION, references=("9月から図書館の開館時間を延長せよ。",))
    labelling, speech = label(speech), with_positives(speech, 4, origin=Origin.REVIEWER)
    assert [found.instead for found in findings(speech, labelling)] == ["八月"]
    doubt = assess(speech, labelling, None)
    assert (doubt.reason, doubt.n) == (Reason.UNSUPPORTED, 4)


def test_a_sentence_that_a_reviewer_made_negative_is_offered_no_more():
    speech, labelling = with_positives(QUESTION, 3, origin=Origin.REVIEWER), label(QUESTION)
    assert candidates(speech, labelling, None) == candidates(speech, None, None) == (3,)
    assert [s.candidates for s in statements(speech, labelling)] == [(), ()]
