"""From a path to speeches: choose the reader, name the fields, build, and refuse clashing ids."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from curator.formats import columns, ntcir, values
from curator.formats.building import build
from curator.formats.inputs import Input, opened
from curator.formats.interface import Fields, Reading, ReadOptions, Record
from curator.records import CuratorError, Speech

_READERS = {".json": "json_files", ".jsonl": "json_files"}
_OWN = ("status", "note", "drafted")
_ANSWERS = ("source_labels", "rouge_scores")


def read(path: Path | str, options: ReadOptions) -> Reading:
    with opened(path, options) as file:
        records = import_module("curator.formats.json_files").records(file)
        speeches = [build(r, options) for r in _named(records, file)]
        return Reading(speeches, file.format, tuple(file.understood))


def _named(records, file):
    for fields, place in records:
        if ntcir.recognises(fields):
            fields = ntcir.convert(fields)
        assigned = columns.assign(fields, file.options.mapping)
        named = {f: fields[c] for f, c in assigned.items()} | {
            k: fields[k] for k in _OWN if k in fields
        }
        rest = {
            k: v
            for k, v in fields.items()
            if k not in (*assigned.values(), *_OWN, *_ANSWERS, "meta", "group")
        }
        yield Record(named | {"meta": fields.get("meta", {}) | rest}, place)
