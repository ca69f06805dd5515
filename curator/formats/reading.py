"""From a path to speeches: recognise each record, name its fields, build, and check the ids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from curator.formats import (
    columns,
    containers,
    doccano,
    label_studio,
    minutes,
    ntcir,
    sentence_rows,
    sheets,
    values,
)
from curator.formats.building import build
from curator.formats.ids import distinct
from curator.formats.inputs import Input, opened
from curator.formats.interface import Fields, Reading, ReadOptions, Record
from curator.records import CuratorError

_DIALECTS = {"ntcir": ntcir, "doccano": doccano}
_GROUP = re.compile("[0-9a-f]{20}")
_ANSWERS = ("source_labels", "rouge_scores")
"""SciTLDR's fields that give the summary away."""


def read(path: Path | str, options: ReadOptions) -> Reading:
    is_folder = str(path) != "-" and Path(path).is_dir()
    reading = _folder(Path(path), options) if is_folder else _file(path, options)
    if not reading.speeches:
        name = "stdin" if str(path) == "-" else path
        raise CuratorError(
            f"{name}: no speech found. Check that this is the right {reading.format}."
        )
    return replace(reading, speeches=distinct(reading.speeches))


def _file(path: Path | str, options: ReadOptions) -> Reading:
    with opened(path, options) as file:
        speeches = [build(record, options) for record in _speeches(file)]
        return Reading(speeches, file.format if speeches else "file", tuple(file.understood))


def _folder(root: Path, options: ReadOptions) -> Reading:
    from curator.formats import folders

    found = folders.contents(root, tuple(containers.BY_SUFFIX))
    texts = [build(record, options) for record in folders.records(found, options)]
    readings = [_file(path, options) for path in found.data]
    clusters = sum(bool(speech.documents) for speech in texts)
    counts = {
        "Text files, a speech each": len(texts) - clusters,
        "Folders, a cluster each": clusters,
        "Reference files": len(found.references),
        "Data files": len(found.data),
    }
    understood = [f"{what}: {count}" for what, count in counts.items() if count]
    understood += [f"Passed over: {path.relative_to(root)}" for path in found.others]
    understood += [line for reading in readings for line in reading.understood]
    speeches = [*texts, *(speech for reading in readings for speech in reading.speeches)]
    return Reading(speeches, "folder", tuple(dict.fromkeys(understood)))


def _speeches(file: Input) -> Iterator[Record]:
    """A record for each speech, with Curator's names for its fields."""
    sittings, sheet, rows = [], [], []
    unseen = {field: column for field, column in file.options.mapping.items() if column}
    for record in label_studio.gathered(containers.records(file), file):
        if minutes.recognises(record.fields):
            sittings.append(record)
        elif sheets.recognises(record.fields):
            sheet.append(record)
        else:
            with values.at(record.place):
                record = _converted(record, file)
                assigned = columns.assign(record.fields, file.options.mapping)
                is_row = columns.per_sentence(assigned) and not record.annotations
                record = record._replace(fields=_named(record.fields, assigned, is_row, file))
            unseen = {field: column for field, column in unseen.items() if field not in assigned}
            if record.annotations is not None:
                unseen.pop("label", None)  # It names a control, not a column.
            if is_row:
                rows.append(record)
            else:
                yield record
    if unseen:
        field, column = unseen.popitem()
        raise CuratorError(f"{file.name}: no column is called {column}. Correct --map {field}=.")
    if sheet or rows:
        file.note("Rows: a sentence each" + (", as Curator exports them" if sheet else ""))
    yield from sheets.speeches(sheet)
    yield from sentence_rows.speeches(rows)
    if sittings:
        file.format = "minutes"
        for fields in minutes.passages(sittings):
            yield Record(fields, f"{file.name}, passage {fields['id']}")


def _converted(record: Record, file: Input) -> Record:
    for name, dialect in _DIALECTS.items():
        if dialect.recognises(record.fields):
            file.format = name
            converted: Record = dialect.convert(record)
            return converted
    return record


def _named(fields: Fields, assigned: dict[str, str], is_row: bool, file: Input) -> Fields:
    if not columns.has("text", assigned) or (
        file.options.mapping.get("text") and "text" not in assigned
    ):
        raise columns.missing("text", fields)
    rest, named = dict(fields), {}
    for field, column in assigned.items():
        if is_row or field not in columns.SENTENCE_FIELDS:
            named[field] = rest.pop(column, fields[column])
            if column != field or field == "text":
                file.note(f"{column} → {field}")
    meta = rest.pop("meta") if isinstance(rest.get("meta"), dict) else {}
    # An export's group tells whether the record was edited since. Any other is the user's own.
    if "sentences" in named and _GROUP.fullmatch(str(rest.get("group"))):
        named["group"] = rest.pop("group")
        rest.pop("leaked", None)  # It is worked out afresh for each export.
    for name in _ANSWERS:
        rest.pop(name, None)
    for name in rest:
        file.note(f"{name} → meta")
    return named | {"meta": meta | rest}
