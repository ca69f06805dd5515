"""However its source is wrapped or spelt, a summary has the same words, names and numbers."""

from dataclasses import replace

import pytest

from curator import models
from curator.records import Language, Prediction
from curator.reduction import REDUCERS, load
from curator.reduction.house_style import KANJI_NUMBERS, POLITE
from curator.summarising import shorten, summarise, wanted
from tests.reduction.sentences import keeping, parses, reduce, styled, trained
from tests.samples import speech_of
from tests.summarising.test_summaries import assert_pieces_cover
from tests.text.wrapped import BREAKS, wrap

CLEAN = "全てのコミュニティバスを、今後、着実に増やしてまいります。"
SPELLINGS = [
    *(
        wrap(CLEAN, n, Language.JAPANESE, b)
        for n in range(1, 30)
        for b in BREAKS[Language.JAPANESE]
    ),
    "○（乙川太郎市長）　" + CLEAN,
    "全てのｺﾐｭﾆﾃｨﾊﾞｽを､今後､着実に増やしてまいります｡",
    CLEAN.replace("バ", "ハ\u3099"),
]


@pytest.mark.parametrize("name", REDUCERS)
@pytest.mark.parametrize("limit", [4, 22, 50])
def test_every_spelling_gives_the_same_summary(name, limit):
    def summaries(sentence):
        speech, prediction = speech_of(sentence, limit=limit), Prediction((0.9,), (1,))
        assert wanted(speech.source, prediction) == [CLEAN]
        made = [shorten(speech, [1], trained(name), parses)]
        made += (summarise(speech.source, prediction, trained(name), parses, n) for n in (None, 1))
        for summary in made:
            assert_pieces_cover(summary, [sentence])
        return [replace(summary, pieces=()) for summary in made]

    expected = summaries(CLEAN)
    for sentence in SPELLINGS:
        assert summaries(sentence) == expected


def test_kept_segments_are_offsets_into_the_stored_sentence():
    sentence = "○（乙川太郎市長）　全\r\nてのｺﾐｭﾆﾃｨﾊﾞｽを、今後、着実に増やしてまいりま\nす。"
    speech = keeping(speech_of(sentence), 1, "今後、", "増やして")
    summary = shorten(speech, [1], trained("learned"), parses)
    kept = [sentence[slice(*piece.span)] for piece in summary.pieces if piece.kept]
    assert kept == ["今後、", "増やしてまいりま\nす。"]
    assert summary.text == "今後、増やす。"


def test_a_prefix_that_is_a_sentence_is_in_no_summary():
    source, prediction = speech_of("○（乙川太郎市長）", CLEAN).source, Prediction((0.9, 0.1), (1,))
    assert summarise(source, prediction, load("learned", None), parses, 1).text == CLEAN
    for name in REDUCERS:
        assert "バス" in summarise(source, prediction, load(name, None), parses).text


def test_models_score_every_spelling_alike():
    others = ("バスを増やします。", "橋は全て古い。")
    sources = [speech_of(sentence, *others).source for sentence in (CLEAN, *SPELLINGS)]
    assert len(set(models.load("lexrank", {}).predict(sources))) == 1


@pytest.mark.parametrize(
    ("limit", "text"), [(9, "The long-term plan passed."), (2, "The long-term…")]
)
def test_wrapped_english_is_summarised_on_one_line(limit, text):
    speech = speech_of("The long-\nterm plan\r\n  passed.", language=Language.ENGLISH, limit=limit)
    assert shorten(speech, [1], load("learned", None), None).text == text


@pytest.mark.parametrize("name", REDUCERS)
@pytest.mark.parametrize("stop", "。｡．.！!？?")
def test_a_summary_ends_in_one_stop(name, stop):
    text = reduce("バスが足りません" + stop, 50, trained(name))
    assert text[:-1] in ("バスが足りません", "バスが足りない")


@pytest.mark.parametrize(
    ("figure", "rewritten"),
    [("一、五〇〇万", "1500万"), ("五、六十万", ""), ("二、三億", ""), ("三分の一億", "3分の1億")],
)
def test_a_number_stays_whole_or_goes_whole_at_any_limit(figure, rewritten):
    for reducer in (styled(POLITE, KANJI_NUMBERS), load("nagoy", None)):
        for limit in range(1, 30):
            text = reduce(f"十日町市は、{figure}円を橋に充てます。", limit, reducer)
            rest = text.replace(figure, "").replace(rewritten or figure, "").replace("十日町", "")
            assert not set(rest) & set("0123456789〇一二三五六十万億"), text
