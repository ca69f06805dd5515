"""From a newsletter's file to its entries, and the reading of those that stand in rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from curator.formats.common import columns, markup, values
from curator.formats.common.input_file import Input, opened
from curator.formats.documents import document
from curator.formats.interface import Newsletter, ReadOptions, Record
from curator.formats.minutes import headings
from curator.formats.newsletters import marks
from curator.formats.reading import file_types
from curator.formats.tables import delimited, header
from curator.records import CuratorError, NewsletterEntry

_DITTO = ("同上", "〃", "同")


def read(path: Path | str, options: ReadOptions) -> Newsletter:
    columns.assign((), options.mapping, columns.ENTRY)  # Refuses a --map of an unknown field.
    with opened(path, replace(options, mapping={})) as file:
        kind = file_types.document_kind(file)
        file.options, file.wanted = options, columns.ENTRY
        if kind == "text" and delimited.is_table(file):
            kind = None
        if kind in (None, "xml", "subtitles"):
            entries = list(_in_rows(file_types.records(file), file))
        else:
            file.format = kind
            entries = _in_document(document.read(file, kind), file)
    if not entries:
        raise CuratorError(
            f"{file.name}: no question or answer found. Start each with a mark such as 問 or 答, "
            "or give a table with the columns 質問 and 答弁."
        )
    both = sum(bool(entry.question and entry.answer) for entry in entries)
    count = f"Entries: {len(entries):,}, of which {both:,} have a question and an answer"
    return Newsletter(entries, file.format, (*file.understood, count))


def _in_document(read: document.Document, file: Input) -> list[NewsletterEntry]:
    entries: list[NewsletterEntry] = []
    for t, table in enumerate(read.tables, 1):
        rows = [
            header.TableRow(row, f"{file.name}, table {t}, row {n}")
            for n, row in enumerate(table, 1)
        ]
        # One heading alone, such as 質問, may be a mark beside its text.
        if any(header.fit(row, file) > 1 for row in rows[:3]):
            entries += _in_rows(header.records(rows, file), file)
    if entries:
        return entries
    file.note("Read by its marks for questions and answers")
    return marks.entries(read, file.name)


def _in_rows(records: Iterable[Record], file: Input) -> Iterator[NewsletterEntry]:
    """The entries of a table's rows, or of JSON objects."""
    above, mapping = NewsletterEntry(), file.options.mapping
    taken: dict[str, str] = {}
    for record in records:
        with values.at(record.place):
            assigned = columns.assign(record.fields, mapping, columns.ENTRY)
            if not columns.has(columns.ENTRY, assigned) and not taken:
                raise columns.missing(columns.ENTRY, record.fields)
            own = {name: _cell(record.fields[column], name) for name, column in assigned.items()}
        taken |= assigned
        around = columns.assign(record.around or {}, {}, columns.ENTRY)
        own = {f: _cell((record.around or {})[c], f) for f, c in around.items()} | own
        above = _continued(own, above, file.format not in ("json", "jsonl"), record.place)
        if above.question or above.answer:
            yield marks.unmarked(above)
        else:
            file.note("Passed over: rows without a question or an answer")
    columns.check_mapped(mapping, taken, file.name)
    file.note(f"Columns: {', '.join(columns.described(taken.items()))}")


def _cell(value: object, name: str) -> str:
    if name == "date":
        return headings.cell_date(value)
    parts = (values.string(part, name) for part in values.as_list(value))
    text = markup.plain(" ".join(parts)).strip()
    if values.is_formula(text):
        raise CuratorError(f"{name} holds a formula, and not its result. Save the file again.")
    return "" if values.is_placeholder(text) else text


def _continued(
    own: Mapping[str, str], above: NewsletterEntry, is_table: bool, place: str
) -> NewsletterEntry:
    """A row's entry, with what it takes from the one above by 同上 or, in a table, by a blank."""
    cells = {name: getattr(above, name) if text in _DITTO else text for name, text in own.items()}
    entry = NewsletterEntry(**cells, place=place)
    if not is_table:
        return entry
    asker = entry.asker or above.asker
    topic = entry.topic or (above.topic if asker == above.asker else "")
    return replace(entry, date=entry.date or above.date, asker=asker, topic=topic)
