"""doccano's JSONL for sequence labelling. Its screens count offsets in UTF-16 units."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import BinaryIO

from curator.formats.annotation_tools import span_labels
from curator.formats.common import values
from curator.formats.interface import Annotation, Fields, Record, Region, WriteOptions
from curator.formats.json import jsonl
from curator.records import CuratorError, Span, Speech

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_LABEL_KEYS = ("entities", "label", "labels")
_BOOKKEEPING = (*_LABEL_KEYS, "relations", "Comments")


def recognises(fields: Fields) -> bool:
    # Other data sets have entities too, and a list of labels may be one for each sentence.
    return isinstance(fields.get("text"), str) and (
        isinstance(fields.get("label"), list)
        or (isinstance(fields.get("entities"), list) and "relations" in fields)
        or (isinstance(fields.get("labels"), list) and "annotation_approver" in fields)
    )


def convert(record: Record) -> Record:
    """An example outside the zip, where nothing says whose labels these are."""
    fields = record.fields
    marked = next(fields[key] for key in _LABEL_KEYS if isinstance(fields.get(key), list))
    data = {key: value for key, value in fields.items() if key not in _BOOKKEEPING}
    if len(marked) == 1 and isinstance(marked[0], str):  # Classification, a sentence a line.
        return Record(data | {"label": marked[0]}, record.place)
    wide = [at + i for i, at in enumerate(_wide(fields["text"]))]
    found = {}
    for n, each in enumerate(marked):
        region = _region(each)
        span = Span(*(offset - bisect_left(wide, offset) for offset in region.span))
        found[str(each.get("id", n) if isinstance(each, dict) else n)] = region._replace(span=span)
    relations = values.listed(fields.get("relations"), "relations")
    links = {
        str(link.get("from_id")): str(link.get("to_id"))
        for link in (values.keyed(each, "a relation") for each in relations)
    }
    annotations = (Annotation(span_labels.linked(found, links)),) if found else ()
    return Record(span_labels.unpacked(data), record.place, annotations)


def _region(each: object) -> Region:
    if isinstance(each, dict):
        return span_labels.region(
            each.get("start_offset"), each.get("end_offset"), each.get("label")
        )
    if isinstance(each, list) and len(each) == 3:
        return span_labels.region(*each)
    raise CuratorError(f"the label {values.shown(each)} is not [start, end, label]. Correct it.")


def _wide(text: str) -> list[int]:
    """The offsets of the characters that UTF-16 counts twice."""
    return [found.start() for found in _TWO_UNITS.finditer(text)]


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_lines(map(_example, speeches), stream)


def _example(speech: Speech) -> Fields:
    wide = _wide(speech.text)
    spans = [
        [*(offset + bisect_left(wide, offset) for offset in (each.start, each.end)), each.label]
        for each in speech.sentences
        if each.label
    ]
    return span_labels.task(speech) | {"label": spans}
