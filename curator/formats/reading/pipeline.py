"""From a path to speeches: recognise each record, name its fields, build, and check the ids."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from curator.formats.annotation_tools import doccano, label_studio
from curator.formats.common import split_names, values
from curator.formats.common.input_file import Input, opened
from curator.formats.common.record_groups import RecordGroups
from curator.formats.interface import Reading, ReadOptions, Record
from curator.formats.json import ntcir
from curator.formats.minutes import structured
from curator.formats.reading import file_types, minutes_first, predictions
from curator.formats.reading.column_mapping import MOST_LISTED, ColumnMapper
from curator.formats.reading.duplicates import distinct, sharing_copies
from curator.formats.reading.record_to_speech import build
from curator.formats.tables import spreadsheet
from curator.formats.tables.sentence_rows import SentenceRows
from curator.records import CuratorError, Speech, Split
from curator.text.phrasing import listed


def read(path: Path | str, options: ReadOptions) -> Reading:
    if str(path) != "-" and Path(path).is_dir():
        reading, skipped = _folder(Path(path), options)
    else:
        reading, skipped = _file(path, Path(path).parent, options)
    if not reading.speeches and not skipped:
        name = "stdin" if str(path) == "-" else path
        passed = "".join(f" {line}." for line in reading.understood if line.startswith("Passed"))
        raise CuratorError(
            f"{name}: no speech found.{passed} Check that this is the right {reading.format}."
        )
    speeches = distinct(reading.speeches)
    understood = [*reading.understood, *_tallies(speeches)]
    if repeated := len(reading.speeches) - len(speeches):
        understood.append(f"Passed over, as they repeat a record: {repeated:,}")
    return Reading(speeches, reading.format, tuple(understood))


def _tallies(speeches: list[Speech]) -> Iterator[str]:
    for name in ("language", "split") if speeches else ():
        counts = Counter(getattr(speech, name) for speech in speeches)
        parts = [f"{value} {n:,}" if len(counts) > 1 else value for value, n in counts.items()]
        yield f"{name.title()}: {', '.join(parts)}"


def _file(given: Path | str, root: Path, options: ReadOptions) -> tuple[Reading, bool]:
    """What a file holds, and whether it may rightly be nothing."""
    path, names = Path(given), dict[str, None]()

    def speech(record: Record) -> Speech:
        # A text's name is its id, and `blood test.txt` says nothing of a split.
        by_own_name = file.format not in ("text", "docx", "pdf", "html")
        return _in_named_split(record, path, root, by_own_name, options, names.setdefault)

    with opened(given, options) as file:
        speeches = list(sharing_copies(map(speech, _speeches(file))))
    kind = file.format if speeches or file.skipped else "file"
    return Reading(speeches, kind, (*file.understood, *names)), file.skipped


def _in_named_split(
    record: Record,
    path: Path,
    root: Path,
    by_own_name: bool,
    options: ReadOptions,
    note: Callable[[str], object],
) -> Speech:
    """The speech of a record. If that states no split, it gets the one that its path names."""
    wanted = options.mapping.get("split") != "" and values.blank(record.fields.get("split"))
    named = split_names.of_path(path, root, by_own_name) if wanted else None
    # Train stays unstated, so that an update from train.csv takes nothing out of dev or test.
    if named and named[0] is not Split.TRAIN:
        split, name = named
        note(f"The name {name} gives the split {split}")
        record = record._replace(fields=record.fields | {"split": split})
    return build(record, options)


def _folder(root: Path, options: ReadOptions) -> tuple[Reading, bool]:
    from curator.formats.plain_text import folders

    found = folders.contents(root, file_types.holds_records)
    lines: list[str] = []
    texts = [
        _in_named_split(record, Path(record.place), root, False, options, lines.append)
        for record in folders.records(found, options, lines.append)
    ]
    try:
        files = [_file(path, root, options) for path in found.data]
    except CuratorError as error:
        if len(found.data) > 1 and "--map" in str(error):
            alone = "As --map holds for every file, import those with other columns separately."
            raise CuratorError(f"{error}\n{alone}") from None
        raise
    documents = [p for p in found.others if p.suffix.lower() in file_types.DOCUMENT_SUFFIXES]
    for path in documents if options.minutes is not False else ():
        try:
            files.append(_file(path, root, replace(options, minutes=True)))
            found.data.append(path)
            found.others.remove(path)
        except CuratorError as error:  # Folders of texts hold papers and saved pages too.
            lines.append(f"Passed over: {error}")
    clusters = sum(bool(speech.documents) for speech in texts)
    counts = {
        "Text files, a speech each": sum(not speech.sitting for speech in texts) - clusters,
        "Folders, a cluster each": clusters,
        "Reference files": len(found.references),
        "Data files": len(found.data),
    }
    understood = [f"{what}: {count}" for what, count in counts.items() if count]
    if found.others:
        others = [path.relative_to(root).as_posix() for path in found.others]
        understood.append(f"Passed over: {listed(others, MOST_LISTED)}")
    understood += [*lines, *(line for reading, _ in files for line in reading.understood)]
    speeches = [*texts, *(speech for reading, _ in files for speech in reading.speeches)]
    skipped = any(skipped for _, skipped in files)
    return Reading(speeches, "folder", tuple(dict.fromkeys(understood))), skipped


def _speeches(file: Input) -> Iterator[Record]:
    """A record for each speech, with Curator's names for its fields."""
    sittings, exported, rows = [], RecordGroups(), SentenceRows()
    mapper = ColumnMapper(file)
    spoken, records = minutes_first.contents(file)
    is_minutes = bool(spoken)
    yield from minutes_first.passages(spoken, file)
    for record in label_studio.gathered(predictions.noticed(records, file), file):
        if structured.recognises(record.fields):
            sittings.append(record)
        elif spreadsheet.recognises(record.fields):
            with values.at(record.place):
                id = spreadsheet.speech_id(record.fields)
            exported.add(id, record)
        else:
            with values.at(record.place):
                record, is_row = mapper.named(_converted(record, file))
            if is_row:
                rows.add(record)
            else:
                yield record
    # Minutes have no columns to name, so a --map is meant for another file.
    mapper.finish(check_mapping=not sittings and not is_minutes)
    if exported or rows.groups:
        file.note("Rows: a sentence each" + (", as Curator exports them" if exported else ""))
    # An export's columns have their names already, but --map can still pass over one.
    for fields, place, *_ in map(spreadsheet.speech_of, exported.drain()):
        yield Record({k: v for k, v in fields.items() if file.options.mapping.get(k) != ""}, place)
    yield from rows.speeches(mapper.by_sentence)
    if sittings:
        yield from minutes_first.structured_passages(sittings, file)


def _converted(record: Record, file: Input) -> Record:
    """A record of NTCIR's or doccano's in the shape that any other has."""
    if ntcir.recognises(record.fields):
        file.format = "ntcir"
        return Record(ntcir.converted(record.fields), record.place)
    if doccano.recognises(record.fields):
        file.format = "doccano"
        return doccano.convert(record)
    return record
