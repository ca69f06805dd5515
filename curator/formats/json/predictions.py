"""A system's predictions, in the shape that `import --system` takes."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from curator.formats.interface import Fields, WriteOptions
from curator.formats.json import jsonl
from curator.records import Speech


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_lines(_records(speeches, options), stream)


def _records(speeches: Iterable[Speech], options: WriteOptions) -> Iterator[Fields]:
    for speech in speeches:
        if made := options.prediction(speech) if options.prediction else None:
            summary = {"summary": made.summary} if made.summary else {}
            yield {"id": speech.id, **summary, "sentences": made.picks, "scores": made.scores}
