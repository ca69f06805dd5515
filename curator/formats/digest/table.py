"""The finished summaries in speaking order, as a table for an editor."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from curator.formats.digest import markdown
from curator.formats.interface import WriteOptions
from curator.formats.tables import delimited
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
        for e in markdown.entries(speeches, options)
    )
    delimited.write_rows(chain([_HEADER], rows), stream)
