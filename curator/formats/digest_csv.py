"""The finished summaries in speaking order, as a table for an editor."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from curator.formats import delimited, digest
from curator.formats.interface import WriteOptions
from curator.records import Speech
from curator.text import rules

_HEADER = ("id", "title", "speaker", "topic", "summary", "length", "limit", "from", "status")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    rows = (
        (
            *(speech.id, speech.title, speech.speaker, speech.topic, summary),
            *(rules(speech.language).length(summary), speech.limit, source, speech.status),
        )
        for speech, summary, source in digest.entries(speeches, options)
    )
    delimited.write_rows(chain([_HEADER], rows), stream)
