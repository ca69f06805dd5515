"""Sentences beside their reductions, for training a compression model."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from curator.formats.interface import Fields, WriteOptions
from curator.formats.json import jsonl
from curator.records import Origin, Speech


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_lines((pair for speech in speeches for pair in _pairs(speech, options)), stream)


def _pairs(speech: Speech, options: WriteOptions) -> Iterator[Fields]:
    summary = options.summary(speech) if options.summary and speech.sentences else None
    reduced = dict(zip(summary.sentences, summary.reductions, strict=False)) if summary else {}
    for sentence in speech.sentences:
        if sentence.kept is None:
            reduction, origin = reduced.get(sentence.n), Origin.AUTO
        else:
            reduction = "".join(sentence.text[start:end] for start, end in sentence.kept)
            origin = Origin.REVIEWER
        if reduction:
            yield {
                "id": speech.id,
                "n": sentence.n,
                "split": speech.split,
                "sentence": sentence.text,
                "reduction": reduction,
                "origin": origin,
            }
