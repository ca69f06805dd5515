import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from curator.cli.evaluation_tables import report_tables
from curator.formats import read
from curator.records import CuratorError, Label, Language, Origin
from curator.scoring.rouge import Measure
from curator.scoring.summaries import is_over_long
from curator.scoring.units import Unit
from curator.summarising.evaluation.baselines import Extract, oracle, positional
from curator.summarising.evaluation.report import Topics
from curator.summarising.evaluation.systems import Contender, evaluate
from tests.samples import speech_of
from tests.shared_data import DATA, MULTI_TEST, SINGLE_TEST, needs_data

pytestmark = pytest.mark.filterwarnings("error")

JA, EN = Language.JAPANESE, Language.ENGLISH


def labelled(speech, positive, origin):
    sentences = (
        replace(s, label=Label.POSITIVE if s.n in positive else Label.NEGATIVE, origin=origin)
        for s in speech.sentences
    )
    return replace(speech, sentences=tuple(sentences))


PARK = speech_of(
    "次に伺います。",
    "古い公園を早く改修すべきです。",
    "見解を求めます。",
    id="park",
    limit=12,
    references=("公園を改修せよ。",),
)
BUS = speech_of(
    "バスを増やします。",
    "運賃も下げます。",
    id="bus",
    limit=20,
    references=("〔1〕バスを増やす。〔2〕運賃を下げる。",),
    multi_topic=True,
)
PAPER = speech_of(
    "Parsing is hard.",
    "We give a fast parser for long texts.",
    "It works.",
    id="paper",
    limit=6,
    references=("A fast parser.", "Long texts, parsed."),
    language=EN,
)
SPEECHES = [labelled(PARK, {2}, Origin.REVIEWER), labelled(BUS, {1, 2}, Origin.AUTO)]
COPY = Contender("copy", {s.id: s.references[0] for s in SPEECHES}, {"park": (2, 3), "bus": (1,)})


def rows(report, language=JA):
    return {result.name: result for result in report.languages[language].systems}


def rouge_1(result, unit=Unit.CONTENT):
    return result.rouge[unit][Measure.ROUGE_1]


def shown(report):
    console = Console(width=80)
    with console.capture() as capture:
        console.print(report_tables(report))
    return capture.get()


def test_systems_stand_beside_the_baselines():
    results = rows(evaluate(SPEECHES, [COPY, Contender("empty", {"park": "", "bus": ""})]))
    assert [(name, result.baseline) for name, result in results.items()] == [
        ("copy", False),
        ("empty", False),
        ("lead", True),
        ("tail", True),
        ("oracle", True),
    ]
    assert [rouge_1(results["copy"], unit).f.value for unit in Unit] == [1, 1, 1]
    assert rouge_1(results["empty"]).f.value == 0
    assert results["empty"].extraction == {}


def test_extraction_is_measured_for_all_single_and_multi_topic_speeches():
    report = evaluate(SPEECHES, [COPY], labeller="coverage")
    found = {
        t: (f.precision.value, f.recall.value) for t, f in rows(report)["copy"].extraction.items()
    }
    assert found == {Topics.ALL: (2 / 3, 2 / 3), Topics.SINGLE: (0.5, 1), Topics.MULTI: (1, 0.5)}
    assert "Against 5 labels: 3 by reviewers, 2 by the coverage labeller." in shown(report)


def test_missing_and_over_long_summaries_score_zero_and_are_counted():
    report = evaluate(SPEECHES, [Contender("theirs", {"park": PARK.sentences[1].text})])
    result = rows(report)["theirs"]
    assert (result.missing, result.over_long, rouge_1(result).f.value) == (1, 1, 0)
    assert "theirs scored 0 for 1 missing and 1 over-long" in shown(report)


def test_limits_do_not_apply_when_sentences_are_counted():
    system = Contender("m", {"paper": PAPER.sentences[1].text})
    results = rows(evaluate([PAPER], [system], max_sentences=1), EN)
    assert results["m"].over_long == 0
    assert rouge_1(results["m"]) == rouge_1(results["oracle"]) != rouge_1(results["lead"])


def test_the_gain_is_over_the_better_positional_baseline():
    speech = replace(PARK, references=("見解を求める。",))
    report = evaluate([speech], [Contender("copy", {"park": speech.references[0]})])
    results = rows(report)
    assert report.languages[JA].rival == "tail"
    assert results["copy"].gain.value == pytest.approx(1 - rouge_1(results["tail"]).f.value)


def test_languages_are_reported_apart():
    steps = []
    report = evaluate([PAPER, *SPEECHES], [COPY], progress=lambda step, done: steps.append(done))
    assert {language: s.speeches for language, s in report.languages.items()} == {JA: 2, EN: 1}
    assert steps == sorted(steps)
    assert 0.5 < steps[-1] <= 1


def test_the_report_says_how_several_references_were_scored():
    system = Contender("m", {"paper": PAPER.references[0]})
    best, mean = (evaluate([each], [system]) for each in (PAPER, replace(PAPER, documents=(0,))))
    assert [rouge_1(rows(report, EN)["m"]).f.value for report in (best, mean)] == [1, 0.5]
    assert "the best of them" in shown(best)
    assert "their mean" in shown(mean)


def test_a_speech_without_a_reference_counts_only_for_extraction():
    bare = replace(SPEECHES[0], references=())
    assert rouge_1(rows(evaluate([bare, SPEECHES[1]], [COPY]))["copy"]).f.value == 1
    report = evaluate([bare], [COPY])
    assert rows(report)["copy"].rouge == {}
    assert "Extraction" in shown(report)


@pytest.mark.parametrize(
    ("speeches", "systems", "options", "message"),
    [
        ([], [], {}, "No speech has a reference"),
        ([replace(PARK, references=())], [COPY], {}, "No speech has a reference"),
        (SPEECHES, [Contender("x.jsonl", {"other": "。"})], {}, "first is for other.*such as park"),
        (SPEECHES, [], {"max_sentences": 0}, "1 or more"),
    ],
)
def test_what_cannot_be_measured_is_refused(speeches, systems, options, message):
    with pytest.raises(CuratorError, match=message):
        evaluate(speeches, systems, **options)


def test_the_json_form_is_plain_and_repeatable():
    plain = evaluate(SPEECHES, [COPY]).to_json()
    assert json.loads(json.dumps(plain, allow_nan=False)) == evaluate(SPEECHES, [COPY]).to_json()
    rouge = plain["languages"]["ja"]["systems"][0]["rouge"]
    assert rouge["content"]["ROUGE-L"]["f"] == {"value": 1, "low": 1, "high": 1}


def test_tables_fit_80_columns_and_show_names_as_they_are():
    systems = [replace(COPY, name="[/b]"), replace(COPY, name="よその要約" * 9)]
    text = shown(evaluate([*SPEECHES, PAPER], systems))
    assert "[/b]" in text
    assert "…" not in text
    assert max(map(cell_len, text.splitlines())) <= 80


def test_japanese_lead_and_tail_are_characters_up_to_the_limit():
    assert positional(PARK, from_end=False) == Extract("次に伺います。古い公園を", (1, 2))
    assert positional(PARK, from_end=True) == Extract("きです。見解を求めます。", (2, 3))


def test_english_lead_is_the_sentences_that_fit_or_else_the_first_words():
    assert positional(PAPER, from_end=False) == Extract("Parsing is hard. It works.", (1, 3))
    assert positional(replace(PAPER, limit=1), from_end=False) == Extract("Parsing", (1,))


def test_the_japanese_oracle_takes_phrases_unless_sentences_are_counted():
    assert oracle(PARK) == "公園を改修すべきです。"
    assert oracle(PARK, max_sentences=2) == PARK.sentences[1].text


@given(st.data(), st.sampled_from([PARK, BUS, PAPER]), st.integers(1, 30))
def test_no_baseline_is_over_the_limit(data, model, limit):
    texts = data.draw(st.lists(st.sampled_from([s.text for s in model.sentences]), max_size=6))
    speech = speech_of(*texts, limit=limit, references=model.references, language=model.language)
    lead, tail = (positional(speech, from_end).text for from_end in (False, True))
    assert not any(is_over_long(text, speech) for text in (lead, tail, oracle(speech)))
    assert bool(lead) == bool(tail) == bool(texts)


@needs_data
def test_the_ntcir_baselines_have_their_known_scores():
    results = rows(evaluate([*read(SINGLE_TEST).speeches, *read(MULTI_TEST).speeches], []))
    for name, expected in {"lead": (0.065, 0.052), "tail": (0.379, 0.280)}.items():
        figures = rouge_1(results[name])
        assert (figures.recall.value, figures.f.value) == pytest.approx(expected, abs=0.001)


@needs_data
def test_the_scitldr_baselines_have_their_known_scores():
    speeches = read(DATA / "scitldr" / "test.jsonl").speeches
    results = rows(evaluate(speeches, [], max_sentences=1), EN)
    for name, expected in {"lead": [0.313, 0.114], "oracle": [0.493, 0.261]}.items():
        rouge = results[name].rouge[Unit.STEM]
        found = [rouge[measure].f.value for measure in (Measure.ROUGE_1, Measure.ROUGE_2)]
        assert found == pytest.approx(expected, abs=0.001)
