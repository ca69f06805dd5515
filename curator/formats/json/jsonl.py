"""Curator's own JSONL. It needs no reader of its own: `record_to_speech` takes this shape."""

from collections.abc import Iterable
from typing import BinaryIO

import orjson

from curator.formats.interface import Fields, WriteOptions
from curator.records import Sentence, Speech

SPEECH_FIELDS = (
    *("id", "group", "split", "status", "language", "limit", "multi_topic"),
    *("title", "topic", "speaker", "text", "references"),
    *("drafted", "draft_summary", "approved_summary", "leaked", "note", "documents", "meta"),
    *("role", "sitting", "replies_to", "turns", "for_print"),
)


def document(speech: Speech, options: WriteOptions) -> Fields:
    """Everything about a speech, in the shape that the other dataset formats start from."""
    sentences = [_sentence(sentence) for sentence in speech.sentences]
    for fields, sentence in zip(sentences, speech.sentences, strict=True):
        # The label in force tells a lone reviewer's vote, but not those of several.
        if options.votes or len(sentence.votes) + sentence.adjudicated + sentence.disputed > 1:
            fields["votes"] = [
                {"reviewer": v.reviewer, "label": v.mark.label, "of": v.mark.of}
                | {"topics": list(v.mark.topics)}
                for v in sentence.votes
            ]
    if options.scores:
        scores = options.scores(speech)
        for i, fields in enumerate(sentences):
            fields["score"] = None if scores is None else round(float(scores[i]), 4)
    document = {name: getattr(speech, name) for name in SPEECH_FIELDS}
    document |= {name: list(document[name]) for name in ("references", "documents", "replies_to")}
    document["role"] = speech.role or ""
    document["turns"] = [{"start": start, "speaker": who} for start, who in speech.turns]
    return document | {"meta": dict(speech.meta), "sentences": sentences}


def _sentence(sentence: Sentence) -> Fields:
    return {
        "n": sentence.n,
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
        "label": sentence.label,
        "of": sentence.of,
        "topics": list(sentence.topics),
        "origin": sentence.origin,
        "reviewer": sentence.reviewer,
        "auto_label": sentence.auto_label,
        "disputed": sentence.disputed,
        "adjudicated": sentence.adjudicated,
        "kept": None if sentence.kept is None else [list(span) for span in sentence.kept],
    }


def write_lines(objects: Iterable[Fields], stream: BinaryIO) -> None:
    for fields in objects:
        stream.write(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))


def write_array(objects: Iterable[Fields], stream: BinaryIO) -> None:
    """One JSON array, with an element a line."""
    stream.write(b"[")
    for i, fields in enumerate(objects):
        stream.write((b",\n" if i else b"\n") + orjson.dumps(fields))
    stream.write(b"\n]\n")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    write_lines((document(speech, options) for speech in speeches), stream)
