from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.pool import sharing
from curator.records import CuratorError, Language, Prediction, Source
from curator.reduction import REDUCERS, load
from curator.summarising import shorten, summarise, wanted
from curator.summarising.many import summarise_each
from curator.text import rules
from tests.reduction.sentences import keeping, parses, trained
from tests.samples import speech_of

BRIDGE = "市は、今後、古い橋の点検を着実に進めてまいります。"
ROAD = "また、通学路の整備を急ぐべきと考えますが、所見を伺います。"
ODD = [
    "「とても長い引用だけの文で、どうしても入らない」",
    "、",
    "ABC def",
    "　",
    "三千五百万円！",
    "）あ（",
]
ENGLISH = ("Bridges age quickly here.", "We inspect them.", "Nobody has ever counted them all.")


def assert_pieces_cover(summary, sentences):
    for n in summary.sentences:
        spans = [piece.span for piece in summary.pieces if piece.n == n]
        text = sentences[n - 1]
        assert "".join(text[start:end] for start, end in spans).strip() == text.strip()


@given(
    st.lists(st.tuples(st.sampled_from([BRIDGE, ROAD, *ODD]), st.floats(0, 1)), min_size=1),
    st.integers(1, 70),
    st.sampled_from(list(REDUCERS)),
    st.booleans(),
)
def test_a_summary_is_never_empty_or_over_its_limit(scored, limit, name, learnt):
    sentences, scores = zip(*scored, strict=True)
    speech, prediction = speech_of(*sentences, limit=limit), Prediction(scores, (1,))
    reducer = trained(name) if learnt else load(name, None)
    allowed = wanted(speech.source, prediction)
    asked = []
    automatic = summarise(
        speech.source, prediction, reducer, lambda texts: asked.append(texts) or parses(texts)
    )
    assert len(asked) <= 1
    assert all(text in allowed for batch in asked for text in batch)
    for summary in (automatic, shorten(speech, range(1, len(sentences) + 1), reducer, parses)):
        assert summary.length == len(summary.text) <= limit
        assert bool(summary.text.strip()) == bool("".join(sentences).strip())
        assert summary.text == "".join(summary.reductions)
        assert_pieces_cover(summary, sentences)


def test_the_learned_reducer_follows_the_scores_and_nagoy_the_picks():
    source, prediction = Source((BRIDGE, ROAD), 16), Prediction((0.02, 0.95), (1,))
    assert summarise(source, prediction, trained("learned"), parses).sentences == (2,)
    assert summarise(source, prediction, trained("nagoy"), parses).sentences == (1,)


def test_a_long_speech_needs_few_parses():
    source = Source(tuple(f"{n}番の橋です。" for n in range(2000)), 50)
    assert len(wanted(source, Prediction((0.9,) * 2000, tuple(range(1, 2001))))) <= 11


@pytest.mark.parametrize("name", REDUCERS)
def test_many_speeches_are_parsed_at_once_and_summarised_as_each_alone(name):
    sources = [Source((BRIDGE, ROAD), limit) for limit in range(5, 55)]
    sources[7] = Source(ENGLISH[:2], 5, language=Language.ENGLISH)
    predictions = [Prediction((0.9, 0.4), (1, 2))] * len(sources)
    reducer, asked = trained(name), []
    with sharing(None, 1):
        made = [
            *summarise_each(
                sources, predictions, reducer, lambda texts: asked.append(texts) or parses(texts)
            )
        ]
    assert made == [summarise(source, predictions[0], reducer, parses) for source in sources]
    assert len(asked) == 1


def test_max_sentences_takes_whole_sentences_whatever_the_limit():
    source, prediction = Source((BRIDGE, "はい。", ROAD), 5), Prediction((0.5, 0.1, 0.9), (3,))
    assert summarise(source, prediction, load("learned", None), None, 2).text == BRIDGE + ROAD
    with pytest.raises(CuratorError, match="1 or more"):
        summarise(source, prediction, load("learned", None), None, 0)


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (9, "Nobody has ever counted them all."),
        (7, "Nobody has ever counted them all."),
        (5, "We inspect them."),
        (2, "Nobody has…"),
    ],
)
def test_english_is_whole_sentences_while_any_fits(limit, text):
    source = Source(ENGLISH, limit, Language.ENGLISH)
    summary = summarise(source, Prediction((0.1, 0.6, 0.5), (3,)), load("learned", None), None)
    assert summary.text == text
    assert summary.length == rules(Language.ENGLISH).length(text)
    assert_pieces_cover(summary, ENGLISH)


def test_an_english_preview_leaves_out_what_a_reviewer_dropped():
    speech = keeping(speech_of(*ENGLISH, language=Language.ENGLISH), 1)
    assert shorten(speech, [1, 2], load("learned", None), None).reductions == ("", ENGLISH[1])


@pytest.mark.parametrize(
    ("sentence", "limit", "text"),
    [("費用は三千五百万円を超えません", 7, "費用は…"), (ODD[0], 6, "とても長い…")],
)
def test_a_cut_shows_and_splits_no_number_or_quotation(sentence, limit, text):
    speech = speech_of(sentence, limit=limit)
    assert shorten(speech, [1], load("learned", None), parses).text == text


@pytest.mark.parametrize(
    "sentence",
    ["国は検査を実施しており、都においても、", "雨が降れば、川の水位を調べまして"],
)
def test_a_sentence_that_breaks_off_is_still_reduced(sentence):
    assert 0 < shorten(speech_of(sentence, limit=12), [1], trained("learned"), parses).length <= 12


def test_no_sentences_give_an_empty_preview():
    assert shorten(speech_of(BRIDGE), [], load("learned", None), None).text == ""


@pytest.mark.parametrize("name", REDUCERS)
class TestKeptSegments:
    def kept(self, summary, n=1):
        return "".join(BRIDGE[slice(*p.span)] for p in summary.pieces if p.kept and p.n == n)

    def test_they_are_honoured_even_against_the_grammar(self, name):
        speech = keeping(speech_of(BRIDGE, ROAD, limit=30), 1, "今後、", "古い", "点検を")
        summary = shorten(speech, [1, 2], trained(name), parses)
        assert self.kept(summary) == "今後、古い点検を"
        assert summary.reductions[0].startswith("今後、古い点検")
        assert summary.reductions[1]
        assert not summary.crowded

    def test_keeping_what_the_preview_shows_changes_nothing(self, name):
        speech = speech_of(BRIDGE, limit=16)
        before = shorten(speech, [1], trained(name), parses)
        shown = [BRIDGE[slice(*piece.span)] for piece in before.pieces if piece.kept]
        assert shorten(keeping(speech, 1, *shown), [1], trained(name), parses) == before

    def test_too_many_are_reduced_among_themselves(self, name):
        kept = ("今後、", "橋の点検を着実に進めてまいります。")
        speech = keeping(speech_of(BRIDGE, ROAD, limit=12), 1, *kept)
        summary = shorten(speech, [1, 2], trained(name), parses)
        assert summary.crowded
        assert 0 < summary.length <= 12
        assert "点検を" in summary.text
        assert "古い" not in summary.text

    def test_keeping_nothing_drops_the_sentence(self, name):
        summary = shorten(keeping(speech_of(BRIDGE), 1), [1], trained(name), parses)
        assert (summary.text, summary.crowded, self.kept(summary)) == ("", False, "")

    def test_the_reference_is_not_read(self, name):
        speech = speech_of(BRIDGE, limit=16)
        told = replace(speech, references=("市は古い橋を。",))
        assert shorten(told, [1], trained(name), parses) == shorten(
            speech, [1], trained(name), parses
        )


def test_a_bare_heading_is_not_reduced_to_a_stub():
    heading = "次に、新型コロナウイルスに関する情報発信についてでございます。"
    source = speech_of(heading, limit=50).source
    made = summarise(source, Prediction((0.5,), (1,)), load("learned", None), parses)
    assert "情報発信" in made.text
