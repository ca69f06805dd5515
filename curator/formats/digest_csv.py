"""The finished summaries in speaking order, as a table for an editor."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from curator.formats import delimited, digest
from curator.formats.interface import WriteOptions
from curator.records import Speech

_HEADER = (
    *("id", "title", "speaker", "topic", "summary"),
    *("length", "limit", "from", "status", "too_long"),
)


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    rows = (
        (
            *(e.speech.id, e.speech.title, e.speech.speaker, e.speech.topic, e.summary),
            *(e.length, e.speech.limit, e.source, e.speech.status, e.too_long),
        )
        for e in digest.entries(speeches, options)
    )
    delimited.write_rows(chain([_HEADER], rows), stream)
