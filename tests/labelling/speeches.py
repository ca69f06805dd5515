"""Speeches with labels in force."""

from dataclasses import replace

from curator.records import Label, Mark, Origin
from tests.samples import speech_of
from tests.shared_data import NTCIR

MODEL_LABELLED = NTCIR / "model-labelled-train.jsonl"


def labelled(speech, marks, origin=Origin.AUTO):
    sentences = tuple(
        replace(sentence, label=mark.label, of=mark.of, topics=mark.topics, origin=origin)
        for sentence, mark in zip(speech.sentences, marks, strict=True)
    )
    return replace(speech, sentences=sentences)


def with_positives(speech, *numbers, origin=Origin.AUTO):
    labels = (Label.POSITIVE if s.n in numbers else Label.NEGATIVE for s in speech.sentences)
    return labelled(speech, map(Mark, labels), origin)


def positives(labelling):
    return [n for n, mark in enumerate(labelling.marks, 1) if mark.label is Label.POSITIVE]


QUESTION = speech_of(
    "次に、図書館の開館時間について伺います。",
    "昨年の調査では、利用者の多くが会社員でした。",
    "図書館の開館時間を延長すべきです。",
    "そこで、八月から図書館の開館時間を夜間まで延長すべきと考えますが、いかがですか。",
    "公園では遊具の老朽化が進んでいます。",
    "老朽化した遊具の点検を急ぐべきです。",
    "見解を伺います。",
    references=("〔2〕8月から図書館の開館時間を夜間まで延長せよ。〔5〕遊具の点検を急げ。見解は。",),
)
