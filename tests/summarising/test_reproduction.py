from dataclasses import replace

import pytest

from curator.models.forests import nagoy
from curator.records import CuratorError
from curator.reduction.parsing import Parse, Segment
from curator.scoring.rouge import Measure
from curator.scoring.units import Unit
from curator.summarising.evaluation.paper_tables import FORESTS, PROPOSED, Condition, reproduce
from tests.models.assembly import english, japanese
from tests.samples import speech_of


def unparsed(sentences):
    return [Parse(text, (Segment(0, len(text), -1),)) for text in sentences]


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    monkeypatch.setattr(nagoy, "TREES", 5)


def test_the_three_tables_are_measured_over_the_seeds():
    training = [replace(speech, limit=5) for speech in japanese(30)]
    result = reproduce([*training, speech_of()], japanese(8, seed=1), unparsed, seeds=(0, 1))

    assert (result.training_speeches, result.sentences, result.positives) == (30, 180, 30)
    assert [(row.id, row.sentences) for row in result.table_1] == [
        (f"ja1-{n}", 6) for n in range(5)
    ]
    assert result.nothing_extracted["×1"] < result.nothing_extracted["all"]
    rouge = result.table_4[Unit.STEM]
    assert 0 < rouge[Measure.ROUGE_2].mean.f < rouge[Measure.ROUGE_1].mean.f < 1
    assert list(result.table_5) == [Condition.CLOSED, Condition.ALL, Condition.SINGLE]
    closed, unseen = result.table_5[Condition.CLOSED], result.table_5[Condition.ALL]
    assert list(closed) == [PROPOSED, *FORESTS]
    assert closed["all"].mean.recall == closed["all"].mean.precision > 1 / 6
    assert any(figures.deviation.f for figures in unseen.values())


def test_table_1_shows_the_papers_speeches_where_it_finds_them():
    test = [replace(s, id=f"Test-{n:05}") for n, s in enumerate(japanese(6, seed=1), 18)]
    result = reproduce(japanese(10), test, unparsed, seeds=(0,))
    assert [row.id for row in result.table_1] == ["Test-00019", "Test-00023"]


def test_picked_sentences_may_have_wrapped_lines():
    test = speech_of("古い橋を\n来年度に点検します。", references=("古い橋を点検する。",))
    result = reproduce(japanese(10), [test], unparsed, seeds=(0,))
    assert result.table_4[Unit.STEM][Measure.ROUGE_1].mean.f > 0


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (
            [speech_of("橋。", id="blank")],
            "blank: the paper needs Japanese speeches with summaries",
        ),
        (english(1), "the paper needs Japanese"),
        ([], "no test speech"),
    ],
)
def test_unusable_speeches_are_refused(test, message):
    with pytest.raises(CuratorError, match=message):
        reproduce(japanese(2), test, unparsed)
