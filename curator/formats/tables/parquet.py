"""Parquet, a row a speech. It has the shape of the JSONL, with `meta` as a string of JSON."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from io import SEEK_END
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from curator.formats import limits
from curator.formats.common import values
from curator.formats.common.input_file import Input
from curator.formats.interface import Fields, Record, WriteOptions
from curator.formats.json import jsonl, nested_records
from curator.records import CuratorError, Speech

_GROUP_SPEECHES = 1000
_BATCH_ROWS = 32


def records(file: Input) -> Iterator[Record]:
    file.format = "parquet"
    try:
        table = pq.ParquetFile(file.stream)
        groups = [table.metadata.row_group(i) for i in range(table.num_row_groups)]
        allowed, unpacked, n = limits.PARQUET_SWELLING * file.stream.seek(0, SEEK_END), 0, 0
        limits.check_unpacked(sum(group.total_byte_size for group in groups), allowed, file.name)
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            unpacked += batch.nbytes  # A value stored once may stand in any number of rows.
            limits.check_unpacked(unpacked, allowed, file.name)
            for row in values.as_json(batch.to_pylist()):
                n += 1
                place = f"{file.name}, row {n}"
                with values.at(place):
                    if isinstance(row.get("meta"), str) and row["meta"].startswith("{"):
                        row["meta"] = values.embedded(row["meta"], "meta")
                yield from nested_records.unwrapped(row, place, file)
    except (pa.ArrowException, OSError, ValueError, TypeError) as error:
        raise CuratorError(
            f"{file.name}: not a readable Parquet file ({str(error)[:100]}). Write it again."
        ) from None


def _schema(options: WriteOptions) -> Any:
    text, number, flag = pa.string(), pa.int64(), pa.bool_()
    mark = {"label": text, "of": number, "topics": pa.list_(number)}
    sentence = {"n": number, "start": number, "end": number, "text": text, **mark}
    sentence |= dict.fromkeys(("origin", "reviewer", "auto_label"), text)
    sentence |= {"disputed": flag, "adjudicated": flag, "kept": pa.list_(pa.list_(number))}
    sentence["votes"] = pa.list_(pa.struct({"reviewer": text, **mark}))
    if options.scores:
        sentence["score"] = pa.float64()
    speech = dict.fromkeys(jsonl.SPEECH_FIELDS, text)
    speech |= dict.fromkeys(("multi_topic", "drafted", "leaked", "for_print"), flag)
    speech |= {"limit": number, "references": pa.list_(text), "documents": pa.list_(number)}
    turn = pa.struct({"start": number, "speaker": text})
    speech |= {"replies_to": pa.list_(text), "turns": pa.list_(turn)}
    return pa.schema(speech | {"sentences": pa.list_(pa.struct(sentence))})


class Writer:
    """Takes speeches one by one, and writes them in row groups."""

    def __init__(self, stream: BinaryIO, options: WriteOptions) -> None:
        self._options = options
        self._writer = pq.ParquetWriter(stream, _schema(options), compression="zstd")
        self._rows: list[Fields] = []

    def add(self, speech: Speech) -> None:
        document = jsonl.document(speech, self._options)
        self._rows.append(document | {"meta": values.embed(document["meta"])})
        if len(self._rows) == _GROUP_SPEECHES:
            self._flush()

    def close(self) -> None:
        with self._writer:
            self._flush()

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._writer.write_table(pa.Table.from_pylist(rows, self._writer.schema))


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    with closing(Writer(stream, options)) as writer:
        for speech in speeches:
            writer.add(speech)
