"""Speeches and files for the tests of readers and writers."""

import json
from dataclasses import replace

from hypothesis import strategies as st

from curator.formats import ReadOptions, read, read_predictions
from curator.records import (
    Label,
    Language,
    Mark,
    Origin,
    Sentence,
    Span,
    Speech,
    Split,
    Status,
    Vote,
)
from tests.samples import speech_of

POSITIVE, NEGATIVE = Mark(Label.POSITIVE), Mark(Label.NEGATIVE)
_AWKWARD = (
    *("=1+1", "+", "-", "@", "'", "'=", "＝", '"', ",", ";", "\t", "\r", "\n", "\r\n", "\x0b", " "),
    *("　", "\\n", "_x000D_", "_x005F_", "<b>&amp;", "\u2028", "\ufeff", "\uffff", "#N/A", "007"),
    *("𠮷", "髙①", "予算。", "〔1〕", "word"),
)
texts = st.lists(
    st.sampled_from(_AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=4
).map("".join)
words = texts.filter(str.strip)
_json = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(-1e300, 1e300) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def _speeches(draw):
    text, sentences = "", []
    labels = draw(st.lists(st.sampled_from([None, *Label]), max_size=4))
    positives = [n for n, label in enumerate(labels, 1) if label is Label.POSITIVE]
    for n, label in enumerate(labels, 1):
        text += draw(st.sampled_from(["", "\n", "\r\n　", " "]))
        said = draw(words)
        label = None if label is Label.REDUNDANT and not positives else label
        sentence = Sentence(
            *(n, len(text), len(text) + len(said), said, label),
            of=draw(st.sampled_from(positives)) if label is Label.REDUNDANT else None,
            topics=draw(st.sampled_from([(), (2,), (1, 3)])) if label else (),
            origin=draw(st.sampled_from(Origin)) if label else None,
            reviewer=draw(st.sampled_from([None, "佐藤"])),
            auto_label=draw(st.sampled_from([None, *Label])),
            disputed=draw(st.booleans()),
            adjudicated=draw(st.booleans()),
            votes=draw(st.sampled_from([(), (Vote("a", POSITIVE), Vote("b", NEGATIVE))])),
            kept=draw(st.sampled_from([None, (), (Span(0, 1),)])),
        )
        sentences.append(sentence)
        text += said
    starts = [sentence.start for sentence in sentences]
    return Speech(
        draw(words).strip(),
        text + draw(st.sampled_from(["", "\n"])),
        tuple(sentences),
        draw(st.integers(1, 500)),
        tuple(draw(st.lists(words, max_size=2))),
        draw(st.sampled_from(Language)),
        draw(st.booleans()),
        *(draw(texts) for _ in ("title", "topic", "speaker")),
        draw(st.dictionaries(texts | st.sampled_from(["text", "label"]), _json, max_size=2)),
        draw(st.sampled_from([(), tuple(starts[::2])])),
        draw(st.sampled_from(Split)),
        draw(st.sampled_from(Status)),
        draw(texts),
        draw(st.booleans()),
    )


datasets = st.lists(_speeches(), min_size=1, max_size=2, unique_by=lambda speech: speech.id)


def labelled(speech, *marks):
    sentences = (
        replace(sentence, label=mark.label, of=mark.of, topics=mark.topics, origin=Origin.AUTO)
        for sentence, mark in zip(speech.sentences, marks, strict=True)
    )
    return replace(speech, sentences=tuple(sentences))


SAMPLE = (
    labelled(
        speech_of(
            *("𠮷田町の防災について伺います。", "避難所を増やすべきです。", "避難所が足りません。"),
            id="007",
            references=("〔1〕避難所の増設を。",),
            speaker="髙橋",
            title="九月定例会",
            topic="防災",
            meta={"date": "2024-09-01"},
        ),
        *(NEGATIVE, Mark(Label.POSITIVE, topics=(1,)), Mark(Label.REDUNDANT, of=2)),
    ),
    labelled(
        speech_of("=SUM(A1)を使います。", "-5%の減です。", id="008", split=Split.TEST),
        *(POSITIVE, NEGATIVE),
    ),
)


def marks(speech):
    return [sentence.mark for sentence in speech.sentences]


def said(speech):
    return [sentence.text for sentence in speech.sentences]


def saved(folder, name, content, encoding="utf-8"):
    """A file of text, of bytes, or of records as JSON lines."""
    if isinstance(content, list):
        content = "".join(json.dumps(record) + "\n" for record in content)
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def speeches_in(folder, name, content, **options):
    return read(saved(folder, name, content), ReadOptions(**options)).speeches


def read_summaries(path):
    return {each.id: each.summary for each in read_predictions(path)[0]}
