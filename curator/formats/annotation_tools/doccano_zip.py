"""doccano's own export: a zip with a file of examples for each member of the project."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import BinaryIO, cast
from zipfile import BadZipFile

from curator.formats.annotation_tools import doccano, span_labels
from curator.formats.common import values
from curator.formats.common.input_file import Input, is_content
from curator.formats.interface import Annotation, Record, Region
from curator.formats.json import parser
from curator.records import CuratorError

_SHARED, _TEAM = "all", "doccano"
"""The one file of a collaborative project, and the reviewer that stands for its members."""


def records(file: Input) -> Iterator[Record]:
    """A record for each example of doccano's zip, with each member's labels on it."""
    examples: dict[str, dict[str, Record]] = {}
    for member, record in _examples(file):
        with values.at(record.place):
            if not doccano.recognises(record.fields):
                raise CuratorError("the zip is not an export of doccano's. Unpack it first.")
            copies = examples.setdefault(span_labels.identity(record.fields), {})
            first = copies.setdefault(member, own := doccano.convert(record))
            if (first.fields, first.annotations) != (own.fields, own.annotations):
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
        archive = file.archive()
        for part in sorted(filter(is_content, archive.namelist())):
            with archive.open(part) as stream:
                name = f"{file.name}, {part}"
                own = replace(file, name=name, stream=cast(BinaryIO, stream), encoding="")
                for record in parser.records(own):
                    yield PurePosixPath(part).stem, record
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
