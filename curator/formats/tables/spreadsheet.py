"""Curator's own spreadsheet, a row a sentence, whether it is saved as CSV or as xlsx.

Spreadsheets change what looks like a number or a date. So a row's identity and its label as
exported stand in one cell of JSON, `exported`, and what has no column stands in `details`.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from curator.formats.common import values
from curator.formats.interface import Fields, Record, WriteOptions, check_of
from curator.formats.json import jsonl
from curator.records import CuratorError, Mark, Span, Speech

_SPEECH_COLUMNS = (
    *("title", "topic", "speaker"),
    *("split", "status", "language", "limit", "multi_topic"),
)
_SPEECH_DETAILS = (
    *("meta", "documents", "note", "drafted", "for_print"),
    *("draft_summary", "approved_summary", "leaked"),
    *("role", "sitting", "replies_to", "turns"),
)
_SENTENCE_DETAILS = ("disputed", "adjudicated", "kept", "votes")
_USUAL_GAP = "\n"


@dataclass(frozen=True, slots=True)
class Exported:
    """A row as it was when it left Curator. A speech without sentences has one with `n` 0."""

    id: str
    n: int
    span: Span
    check: str
    mark: Mark | None
    status: str
    group: str


def header(options: WriteOptions) -> list[str]:
    return [
        *("id", "n", "label", "of", "topics", "accept", "text", "reference"),
        *(["score"] if options.scores else []),
        *(["votes"] if options.votes else []),
        *("origin", "reviewer", "auto_label", *_SPEECH_COLUMNS, "group", "start", "end"),
        *("exported", "details", "role", "sitting", "replies_to"),
    ]


def rows(speeches: Iterable[Speech], options: WriteOptions) -> Iterator[list[Any]]:
    """The header and then every row."""
    names = header(options)
    yield names
    for speech in speeches:
        document = jsonl.document(speech, options)
        shared = document | {"reference": next(iter(speech.references), None), "text": None}
        shared["replies_to"] = " ".join(speech.replies_to)
        for sentence, details in _detailed(document):
            cells = shared | sentence
            cells["topics"] = " ".join(map(str, sentence.get("topics", ())))
            cells["votes"] = "; ".join(
                f"{vote['reviewer']}: {vote['label']}" for vote in sentence.get("votes", ())
            )
            cells["exported"] = values.embed(_exported(document, sentence))
            cells["details"] = values.embed(details) if details else None
            yield [cells.get(name) for name in names]


def _exported(document: Fields, sentence: Fields) -> Fields:
    where: Fields = {key: sentence[key] for key in ("n", "start", "end") if key in sentence}
    mark = {key: sentence[key] for key in ("label", "of", "topics") if sentence.get(key)}
    speech = {"status": document["status"], "group": document["group"][:8]}
    check = check_of(sentence.get("text", ""))
    return {"id": document["id"], **where, "check": check, **mark, **speech}


def _detailed(document: Fields) -> Iterator[tuple[Fields, Fields]]:
    """Each sentence with its `details`. The first has those of the speech too."""
    text, sentences, end = document["text"], document["sentences"] or [{}], 0
    for sentence in sentences:
        details = {
            key: sentence[key]
            for key in _SENTENCE_DETAILS
            if sentence.get(key) or (key == "kept" and sentence.get(key) is not None)
        }
        first = sentence is sentences[0]
        if (gap := text[end : sentence.get("start", 0)]) != ("" if first else _USUAL_GAP):
            details["before"] = gap
        end = sentence.get("end", 0)
        if sentence is sentences[-1] and text[end:]:
            details["after"] = text[end:]
        if first:
            details |= {key: document[key] for key in _SPEECH_DETAILS if document[key]}
            if others := document["references"][1:]:
                details["references"] = others
        yield sentence, details


def restored(names: list[str]) -> list[str]:
    """An export's header as it was written, if someone has restyled it; any other as it is."""
    plain = [name.lower().replace(" ", "_") for name in names]
    return plain if is_own(plain) else names


def recognises(fields: Container[str]) -> bool:
    return "exported" in fields and "label" in fields


def is_digest(fields: Container[str]) -> bool:
    return "exported" in fields and "summary" in fields and "text" not in fields


def is_own(fields: Container[str]) -> bool:
    return recognises(fields) or is_digest(fields)


def exported_cell(fields: Fields) -> Fields:
    """The JSON in a row's `exported` cell, checked against the row's `n`."""
    if values.blank(fields["exported"]):
        raise CuratorError("the `exported` cell is empty. Remove rows that were added by hand.")
    cell = values.keyed(values.embedded(fields["exported"], "`exported`"), "`exported`")
    n = values.count(cell.get("n", 0), "n")
    if not values.blank(shown := fields.get("n")) and values.count(shown, "n") != n:
        raise CuratorError(
            "the row does not match its `exported` cell, as when only some columns are sorted. "
            "Undo the sorting, or export again."
        )
    return cell


def exported(fields: Fields) -> Exported:
    cell = exported_cell(fields)
    n, start, end = (values.count(cell.get(key, 0), key) for key in ("n", "start", "end"))
    id, check, status, group = (
        values.string(cell.get(key), key) for key in ("id", "check", "status", "group")
    )
    return Exported(id, n, Span(start, end), check, values.mark(cell), status, group)


def speech_id(fields: Fields) -> str:
    return values.string(exported_cell(fields).get("id"), "id")


def speech_of(rows: Iterable[Record]) -> Record:
    """The record of a speech from its rows, in whatever order they stand."""
    numbered: dict[int, tuple[Exported, Record]] = {}
    for row in rows:
        with values.at(row.place):
            was = exported(row.fields)
            first = numbered.setdefault(was.n, (was, row))[1]
            if first.fields != row.fields:
                raise CuratorError(f"the same sentence differs at {first.place}. Keep one row.")
    return _joined([numbered[n] for n in sorted(numbered)])


def _joined(group: Sequence[tuple[Exported, Record]]) -> Record:
    """Puts the text together again, so offsets follow any sentence that was edited or deleted."""
    parts: list[str] = []
    sentences, documents, length = [], [], 0
    numbers = {was.n: n for n, (was, _) in enumerate(group, 1)}
    id, first = group[0][0].id, group[0][1]
    with values.at(first.place):
        own = _details(first.fields)
        starts = list(values.counts(own.get("documents"), "documents"))[::-1]
        references = [
            first.fields.get("reference"),
            *values.listed(own.get("references"), "details"),
        ]
    for was, (fields, place, *_) in group:
        with values.at(place):
            details, text = _details(fields), values.string(fields.get("text"), "the text")
            before = values.string(details.get("before", _USUAL_GAP if parts else ""), "before")
            after = values.string(details.get("after"), "after")
            start = length + len(before)
            while starts and (starts[-1] < was.span.end or was is group[-1][0]):
                documents.append(max(starts.pop() + start - was.span.start, 0))
            if was.n:
                if not text:
                    raise CuratorError("the text is empty. Restore it, or delete the whole row.")
                span = {"start": start, "end": start + len(text)}
                sentences.append(details | span | _labels(fields, was, numbers))
        parts += [before, text, after]
        length = start + len(text) + len(after)
    speech = {key: first.fields.get(key) for key in _SPEECH_COLUMNS}
    speech |= {key: own[key] for key in _SPEECH_DETAILS if key in own}
    speech |= {"id": id, "text": "".join(parts), "sentences": sentences, "summary": references}
    return Record(
        speech | {"documents": sorted({at for at in documents if at <= length})}, first.place
    )


def _details(fields: Fields) -> Fields:
    cell = fields.get("details")
    return {} if values.blank(cell) else values.keyed(values.embedded(cell, "details"), "details")


def _labels(fields: Fields, was: Exported, numbers: dict[int, int]) -> Fields:
    mark = values.mark(fields)
    # A label that was changed in the file is no longer the labeller's or the reviewer's.
    credit = ("auto_label", "origin", "reviewer") if mark == was.mark else ("auto_label",)
    labels = {key: fields.get(key) for key in credit}
    if mark:
        labels |= {"label": mark.label, "of": numbers.get(mark.of or 0), "topics": [*mark.topics]}
    return labels
