"""The labels that someone changed in an exported spreadsheet."""

from dataclasses import replace
from pathlib import Path

from curator.formats import containers, sheets, values
from curator.formats.inputs import opened
from curator.formats.interface import Fields, ReadOptions, SheetEdit
from curator.records import CuratorError, Label, Mark


def read_edits(path: Path | str, options: ReadOptions) -> list[SheetEdit]:
    edits: dict[tuple[str, int], SheetEdit] = {}
    spans = {}
    with opened(path, options) as file:
        for fields, place, _ in containers.records(file):
            with values.at(place):
                if not sheets.recognises(fields):
                    raise CuratorError(
                        "no `label` and `exported` columns. Edit a file from `curator export "
                        "--format xlsx` or `csv`, and keep its columns."
                    )
                was = sheets.exported(fields)
                spans[was.id, was.n] = was.span
                if (after := _changed(fields, was)) is None:
                    continue
                text = str(fields.get("text") or "")
                edit = SheetEdit(was.id, was.n, was.span, text, was.mark, after, place, was.check)
                if (first := edits.setdefault((was.id, was.n), edit)).after != after:
                    raise CuratorError(f"{first.place} labels this sentence otherwise. Keep one.")
    return [
        replace(edit, of_span=spans.get((edit.id, edit.after.of or -1))) for edit in edits.values()
    ]


def _changed(fields: Fields, was: sheets.Exported) -> Mark | None:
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
