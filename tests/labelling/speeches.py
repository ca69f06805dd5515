"""Speeches with labels in force."""

from dataclasses import replace

from curator.records import Label, Mark, Origin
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
