import json
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from curator.records import Language
from curator.scoring.rouge import Measure, rouge
from curator.scoring.score import Score
from curator.scoring.summaries import Pooling, score_summary, score_text, score_words
from curator.scoring.units import Unit, unit_words
from curator.text.japanese.compounds import content_words
from tests.samples import speech_of
from tests.shared_data import DATA, NTCIR, needs_data

JA, EN = Language.JAPANESE, Language.ENGLISH
PACKAGE_NAMES = {Measure.ROUGE_1: "rouge1", Measure.ROUGE_2: "rouge2", Measure.ROUGE_L: "rougeL"}

word_lists = st.lists(st.sampled_from("abcde"), max_size=15)
english_texts = st.lists(
    st.sampled_from(
        ["Cats", "cat", "the", "running", "runs", "it's", "3.5%", "naïve", "—", "e-mail"]
    ),
    max_size=80,
).map(" ".join)


def lines(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


@cache
def official():
    return lines(NTCIR / "rouge-expected.jsonl")


def english(*references, **fields):
    return speech_of("A source.", references=references, language=EN, **fields)


def assert_agrees_with_rouge_score(candidate, reference, unit):
    scorer = RougeScorer(list(PACKAGE_NAMES.values()), use_stemmer=unit is Unit.STEM)
    expected = scorer.score(reference, candidate)
    for measure, name in PACKAGE_NAMES.items():
        score = score_text(candidate, english(reference), measure, unit)
        assert (score.precision, score.recall, score.f) == pytest.approx(tuple(expected[name]))


@needs_data
@pytest.mark.parametrize("unit", Unit)
def test_the_official_word_lists_get_the_official_scores(unit):
    for pair in (pair[unit] for pair in official()):
        for measure in Measure:
            score = score_words(pair["candidate_words"], [pair["reference_words"]], JA, measure)
            expected = pair["scores"][f"{measure}-R"], pair["scores"][f"{measure}-F"]
            assert (score.recall, score.f) == pytest.approx(expected, abs=2e-5)


@needs_data
@pytest.mark.parametrize("unit", Unit)
def test_raw_text_gets_the_official_mean(unit):
    mean = Score.mean(
        [
            score_text(pair["candidate"], speech_of(references=(pair["reference"],)), unit=unit)
            for pair in official()
        ]
    )
    expected = [fmean(pair[unit]["scores"][f"ROUGE-1-{k}"] for pair in official()) for k in "RF"]
    assert [mean.recall, mean.f] == pytest.approx(expected, abs=0.001)


@given(english_texts, english_texts, st.sampled_from([Unit.STEM, Unit.SURFACE]))
def test_english_agrees_with_rouge_score(candidate, reference, unit):
    assert_agrees_with_rouge_score(candidate, reference, unit)


@needs_data
def test_whole_abstracts_agree_with_rouge_score():
    for paper in lines(DATA / "scitldr" / "dev.jsonl")[:60]:
        assert_agrees_with_rouge_score(" ".join(paper["source"]), paper["target"][0], Unit.STEM)


@given(word_lists, word_lists, st.sampled_from(Measure))
def test_f_is_the_harmonic_mean_of_figures_between_0_and_1(candidate, reference, measure):
    score = rouge(candidate, reference, measure)
    assert 0 <= score.recall <= 1
    assert 0 <= score.precision <= 1 + 1e-9
    total = score.recall + score.precision
    assert score.f * total == pytest.approx(2 * score.recall * score.precision)


@given(word_lists, word_lists, st.sampled_from([m for m in Measure if m is not Measure.ROUGE_W]))
def test_swapping_the_texts_swaps_recall_and_precision(first, second, measure):
    assert rouge(first, second, measure).recall == rouge(second, first, measure).precision


def test_a_repeated_word_counts_only_as_often_as_the_reference_has_it():
    assert rouge("aaaa", "ab") == Score(recall=0.5, precision=0.25, f=1 / 3)


def test_skip_pairs_reach_over_four_words_and_no_more():
    # The reference "ab" holds the unigram a and the pair a-b.
    assert rouge("axxxxb", "ab", Measure.ROUGE_SU4).recall == 1
    assert rouge("axxxxxb", "ab", Measure.ROUGE_SU4).recall == 0.5


def test_the_weighted_subsequence_favours_an_unbroken_run():
    run, scattered = (rouge(text, "abcdefg", Measure.ROUGE_W).f for text in ("abcdx", "acegx"))
    assert run > scattered > 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("新庁舎の耐震化を検討している。", "新庁舎 耐震化 検討"),
        ("えー、保健所を増やす。", "保健 所 増やす"),
        ("〔2〕予算は。", "2 予算"),
        ("十年で一万四百人", "10年 10400人"),
        ("一層の支援", "一層 支援"),
        ("", ""),
    ],
)
def test_content_words(text, expected):
    assert content_words(text) == tuple(expected.split())


@pytest.mark.parametrize(
    ("kanji", "digits"),
    [
        ("八月", "８月"),
        ("一万七千人", "1万7千人"),
        ("一・五倍", "1.5倍"),
        ("千二百円", "１，２００円"),
    ],
)
def test_a_number_is_one_content_word_however_it_is_written(kanji, digits):
    assert content_words(kanji) == content_words(digits)
    assert len(content_words(kanji)) == 1


def test_english_content_words_are_stems_without_stop_words():
    assert unit_words("The cats were running", EN, Unit.CONTENT) == ("cat", "run")


def test_only_japanese_stops_at_the_hundredth_word():
    candidate = [*range(100), "late"]
    assert score_words(candidate, [["late"]], JA).recall == 0
    assert score_words(candidate, [["late"]], EN).recall == 1


def test_an_over_long_summary_scores_zero():
    assert score_summary(
        "予算を増やす。", speech_of(references=("予算増。",), limit=7), unit=Unit.STEM
    ).f
    assert (
        score_summary("予算を増やす。", speech_of(references=("予算を増やす。",), limit=6))
        == Score()
    )


def test_a_document_takes_its_best_reference_and_a_cluster_the_mean():
    references = "red apples", "green pears"
    cluster = english(*references, documents=(0, 2))
    assert score_text("red apples", english(*references)).f == 1
    assert score_text("red apples", cluster).f == 0.5
    assert score_text("red apples", cluster, pooling=Pooling.BEST).f == 1


def test_rouge_1_picks_the_best_reference_for_every_measure():
    speech = english("one two five six", "three two one")
    assert score_text("one two three", speech, Measure.ROUGE_2).f == 0


def test_a_speech_without_references_scores_zero():
    assert score_text("anything", english()) == Score()
