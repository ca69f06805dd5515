"""What someone changed in an exported spreadsheet: of sentences, or of a digest."""

from dataclasses import replace
from pathlib import Path

from curator.formats.common import values
from curator.formats.common.input_file import opened
from curator.formats.digest import table
from curator.formats.interface import DigestEdit, Fields, ReadOptions, SpreadsheetEdit
from curator.formats.reading import file_types
from curator.formats.tables import spreadsheet
from curator.records import CuratorError, Label, Mark, Status


def read_edits(path: Path | str, options: ReadOptions) -> list[SpreadsheetEdit | DigestEdit]:
    edits: dict[tuple[str, int], SpreadsheetEdit] = {}
    summaries: list[SpreadsheetEdit | DigestEdit] = []
    spans = {}
    with opened(path, options) as file:
        file.wanted, file.has_options = "id", False
        for fields, place, *_ in file_types.records(file):
            with values.at(place):
                if spreadsheet.is_digest(fields):
                    summaries.append(table.edit(fields, place))
                    continue
                if not spreadsheet.recognises(fields):
                    raise CuratorError(
                        "no `label` and `exported` columns. Edit a file from `curator export "
                        "--format xlsx`, `csv`, `digest-xlsx` or `digest-csv`, and keep its "
                        "columns."
                    )
                was = spreadsheet.exported(fields)
                spans[was.id, was.n] = was.span
                edit = SpreadsheetEdit(
                    *(was.id, was.n, was.span, str(fields.get("text") or "")),
                    *(was.mark, _changed(fields, was) or was.mark, place, was.check),
                    accepts=_accepts(fields, was),
                    group=was.group,
                )
                first = edits.setdefault((was.id, was.n), edit)
                if first.changed and edit.changed and first.after != edit.after:
                    raise CuratorError(f"{first.place} labels this sentence otherwise. Keep one.")
                if first is not edit:
                    kept = first if first.changed else edit
                    edits[was.id, was.n] = replace(kept, accepts=first.accepts or edit.accepts)
    return summaries + [
        replace(edit, of_span=spans.get((edit.id, edit.after.of)))
        if edit.after and edit.after.of
        else edit
        for edit in edits.values()
    ]


def _accepts(fields: Fields, was: spreadsheet.Exported) -> bool:
    """By its `accept` cell, or by a `status` that was changed to reviewed."""
    status = fields.get("status")
    changed = was.status not in ("", status, Status.REVIEWED)
    return values.flag(fields.get("accept"), "accept") or (
        changed and values.choice(Status, status) is Status.REVIEWED
    )


def _changed(fields: Fields, was: spreadsheet.Exported) -> Mark | None:
    """The row's mark, if it is no longer the exported one."""
    # A column that was deleted has changed nothing.
    untouched = {"of": was.mark.of, "topics": list(was.mark.topics)} if was.mark else {}
    mark = values.mark(untouched | fields)
    if mark == was.mark:
        return None
    if not was.n:
        raise CuratorError("this speech has no sentence to label. Empty the cell.")
    if mark is None:
        raise CuratorError(f"the label was emptied. Write one of {', '.join(Label)}.")
    if mark.label is Label.REDUNDANT and mark.of in (None, was.n):
        raise CuratorError("redundant of which sentence? Write the other one's `n` under `of`.")
    mark = Mark(mark.label) if mark.label is Label.NEGATIVE else mark
    return None if mark == was.mark else mark
