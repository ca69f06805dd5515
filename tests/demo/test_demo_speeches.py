import re

import pytest

from curator.demo import SPEECHES
from curator.formats import read
from curator.labelling import label
from curator.records import Label, Language, Split
from curator.text.topics import has_topics, strip_topics


@pytest.fixture(scope="module")
def speeches():
    return {speech.id: speech for speech in read(SPEECHES).speeches}


def labelled(speech, wanted=Label.POSITIVE):
    return {n for n, mark in enumerate(label(speech).marks, 1) if mark.label is wanted}


def test_every_speech_says_that_it_is_fictional(speeches):
    assert len({speech.text for speech in speeches.values()}) == 40
    for speech in speeches.values():
        assert speech.meta["fictional"] is True
        assert "架空" in speech.title


def test_questions_alternate_with_their_answers(speeches):
    ordered = list(speeches.values())
    for question, answer in zip(ordered[::2], ordered[1::2], strict=True):
        assert (question.meta["role"], answer.meta["role"]) == ("question", "answer")
        assert (question.topic, question.split) == (answer.topic, answer.split)


def test_speeches_read_like_minutes_and_references_like_a_newsletter(speeches):
    for speech in speeches.values():
        assert speech.language is Language.JAPANESE
        assert [sentence.text for sentence in speech.sentences] == speech.text.split("\n")
        assert 6 <= len(speech.sentences) <= 16
        assert not re.search(r"\d", speech.text)
        assert all(len(reference) <= speech.limit for reference in speech.references)
    references = [strip_topics(text) for speech in speeches.values() for text in speech.references]
    assert sum(bool(re.search(r"\d", text)) for text in references) >= 10


def test_there_is_something_of_each_kind(speeches):
    multi = [speech for speech in speeches.values() if speech.multi_topic]
    assert len(multi) == 10
    assert all(has_topics(speech.references[0]) for speech in multi)
    assert sum(not speech.references for speech in speeches.values()) == 2
    assert sum(speech.split is Split.TEST for speech in speeches.values()) == 6
    assert {speech.limit for speech in speeches.values()} == {50, 100, 150}


def test_most_speeches_get_positives_and_the_unsupported_one_gets_none(speeches):
    found = {id: labelled(speech) for id, speech in speeches.items() if speech.references}
    assert found["demo-20"] == set()
    assert sum(map(bool, found.values())) >= 35


@pytest.mark.parametrize(("id", "paraphrased"), [("demo-07", 6), ("demo-14", 4), ("demo-28", 7)])
def test_paraphrases_leave_the_reviewer_something_to_fix(speeches, id, paraphrased):
    assert paraphrased not in labelled(speeches[id])


@pytest.mark.parametrize("id", ["demo-05", "demo-23"])
def test_a_repeated_demand_is_redundant(speeches, id):
    assert labelled(speeches[id]) | labelled(speeches[id], Label.REDUNDANT) == {4, 7}
    assert len(labelled(speeches[id])) == 1
