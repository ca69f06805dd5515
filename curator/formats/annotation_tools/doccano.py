"""doccano's JSONL for sequence labelling. Its screens count offsets in UTF-16 units."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import BinaryIO, cast
from zipfile import BadZipFile, ZipFile

from curator.formats import limits
from curator.formats.annotation_tools import span_labels
from curator.formats.common import values
from curator.formats.common.input_file import Input
from curator.formats.interface import Annotation, Fields, Record, Region, WriteOptions
from curator.formats.json import jsonl, parser
from curator.records import CuratorError, Span, Speech

_SHARED, _TEAM = "all", "doccano"
"""The one file of a collaborative project, and the reviewer that stands for its members."""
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


def is_export(file: Input) -> bool:
    """Whether a file is a zip laid out as doccano's: a JSON file for each member."""
    try:
        names = ZipFile(file.stream).namelist() if file.head(2) == b"PK" else []
    except (BadZipFile, NotImplementedError, ValueError):
        return False  # The reader of workbooks describes the damage.
    files = list(filter(_is_content, names))
    return bool(files) and all(name.endswith((".jsonl", ".json")) for name in files)


def _is_content(name: str) -> bool:
    """Not a folder, nor what macOS adds when it packs one."""
    return not name.endswith("/") and not PurePosixPath(name).name.startswith(("._", ".DS_Store"))


def members(file: Input) -> Iterator[Record]:
    """A record for each example of doccano's zip, with each member's labels on it."""
    examples: dict[str, dict[str, Record]] = {}
    for member, record in _examples(file):
        with values.at(record.place):
            if not recognises(record.fields):
                raise CuratorError("the zip is not an export of doccano's. Unpack it first.")
            copies = examples.setdefault(span_labels.identity(record.fields), {})
            if copies.setdefault(member, own := convert(record))[::2] != own[::2]:
                raise CuratorError(f"{member} has labelled this example twice. Remove one.")
    file.format = "doccano"
    names = sorted({member for copies in examples.values() for member in copies})
    uploader = _uploader(list(examples.values()), names)
    for copies in examples.values():
        first = next(iter(copies.values()))
        if any(each.annotations is None for each in copies.values()):
            labels = [each.fields.get("label") for each in copies.values()]
            yield span_labels.classified(first.fields, labels, first.place, file)
            continue
        found = []
        for member, record in copies.items():
            marked, name = _marked(record), _TEAM if names == [_SHARED] else member
            if member == uploader and span_labels.is_as_exported(marked, record.fields):
                found.append(Annotation(marked))
            elif marked or (member == uploader and span_labels.exported(record.fields)):
                found.append(Annotation(marked, name))
        span_labels.note_reviewers([each for each in found if each.annotator] or found, file)
        yield first._replace(annotations=tuple(found))


def _examples(file: Input) -> Iterator[tuple[str, Record]]:
    try:
        archive = ZipFile(file.stream)
        parts = [part for part in archive.infolist() if _is_content(part.filename)]
        allowed = limits.XLSX_SWELLING * sum(part.compress_size for part in parts)
        limits.check_unpacked(sum(part.file_size for part in parts), allowed, file.name)
        for part in sorted(parts, key=lambda part: part.filename):
            with archive.open(part) as stream:
                name = f"{file.name}, {part.filename}"
                own = replace(file, name=name, stream=cast(BinaryIO, stream), encoding="")
                for record in parser.records(own):
                    yield PurePosixPath(part.filename).stem, record
    except (BadZipFile, EOFError, RuntimeError, zlib.error) as error:
        raise CuratorError(
            f"{file.name}: not a readable zip ({str(error)[:100]}). Export it from doccano again."
        ) from None


def _marked(record: Record) -> tuple[Region, ...]:
    return record.annotations[0].regions if record.annotations else ()


def _uploader(examples: list[dict[str, Record]], names: list[str]) -> str | None:
    """doccano credits Curator's labels to whoever uploads them: the member who has them still."""
    found = {}
    for name in names:
        own = [c[name] for c in examples if name in c and span_labels.exported(c[name].fields)]
        kept = sum(span_labels.is_as_exported(_marked(each), each.fields) for each in own)
        labelled = sum(bool(_marked(each)) for each in own)
        if (kept or names == [_SHARED]) and 2 * labelled >= len(own):
            found[name] = kept
    return max(found, key=found.__getitem__, default=None)


def _region(each: object) -> Region:
    if isinstance(each, dict):
        return span_labels.region(
            each.get("start_offset"), each.get("end_offset"), each.get("label")
        )
    if isinstance(each, list) and len(each) == 3:
        return span_labels.region(*each)
    raise CuratorError(f"the label {values.shown(each)} is not [start, end, label]. Correct it.")


def _wide(text: str) -> list[int]:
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
