"""Gives the fields of a file's records Curator's names, and keeps account of what it took."""

import re
from collections import Counter

from curator.formats.common import columns, markup, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Fields, Record
from curator.records import CuratorError
from curator.text.phrasing import listed

_GROUP = re.compile("[0-9a-f]{20}")
_ANSWERS = ("source_labels", "rouge_scores")
"""SciTLDR's fields that give the summary away."""
_TYPED = ("id", "text", "summary", "title", "topic", "speaker")
_DITTO = ("同上", "〃")
MOST_LISTED = 12


class ColumnMapper:
    """Takes the records of one file in turn."""

    def __init__(self, file: Input) -> None:
        self._file, self._mapping = file, file.options.mapping
        self._taken: dict[tuple[str, str], None] = {}
        """Each field with its column, in the order of first use."""
        self._meta: dict[str, None] = {}
        self._dropped: dict[str, None] = {}
        self._placeholders: Counter[str] = Counter()
        self._leads: Counter[tuple[str, str]] = Counter()
        """By how much a text column is longer than the abstract that was taken as its summary."""
        self._seen: set[str] = set()
        self.by_sentence = False
        """Whether the columns say outright that a row is a sentence."""

    def named(self, record: Record) -> tuple[Record, bool]:
        """The record under Curator's names, and whether it is one sentence of a speech."""
        fields = record.fields
        assigned = columns.assign_by_values(fields, self._mapping)
        if not columns.has("text", assigned) or (
            self._mapping.get("text") and "text" not in assigned
        ):
            if self._taken:  # To name another column would fail on the records before.
                usual = next((c for field, c in self._taken if field == "text"), "text")
                raise CuratorError(f"no {usual}, which the records before it have. Give it one.")
            raise columns.missing("text", fields)
        is_row = columns.per_sentence(assigned) and not record.annotations
        self.by_sentence |= columns.named_by_sentence(assigned)
        self._seen.update(assigned)
        if record.annotations is not None:
            self._seen.add("label")  # It names a control, not a column.
        rest, named = dict(fields), {}
        for field, column in assigned.items():
            if not values.fits(field, fields[column]) or (is_row and field in values.OF_MINUTES):
                continue
            if is_row or field not in columns.SENTENCE_FIELDS:
                named[field] = rest.pop(column, fields[column])
                self._taken[field, column] = None
        meta = rest.pop("meta") if isinstance(rest.get("meta"), dict) else {}
        # An export's group tells whether the record was edited since. Any other is the user's own.
        if "sentences" in named and _GROUP.fullmatch(str(rest.get("group"))):
            named["group"] = rest.pop("group")
            rest.pop("leaked", None)  # It is worked out afresh for each export.
        else:
            named |= {f: self._cleaned(f, named[f], assigned[f]) for f in _TYPED if f in named}
            if record.annotations is None and not named.keys() & {"sentences", "documents"}:
                self._resolve_html(named)
            self._measure_abstract(named, assigned)
        for name in _ANSWERS:
            if name in rest:
                self._dropped[name] = None
                del rest[name]
        self._meta |= dict.fromkeys(rest)
        return record._replace(fields=named | {"meta": meta | rest}), is_row

    def _cleaned(self, field: str, value: object, column: str) -> object:
        """A cell's value, without what only stands in for one."""
        if field == "summary" and isinstance(value, list):
            return [self._cleaned(field, item, column) for item in value]
        if values.is_formula(value):
            raise CuratorError(
                f"{column} holds the formula {values.shown(value)}, and not its result. "
                "Open the file in a spreadsheet program and save it again."
            )
        if field == "summary" and values.is_placeholder(value):
            self._placeholders[str(value).strip()] += 1
            return None
        if values.is_error(value) or (field == "summary" and value in _DITTO):
            if field in ("title", "topic", "speaker"):
                return None
            raise CuratorError(f"{column} holds {values.shown(value)}. Write out its value.")
        return value

    def _resolve_html(self, named: Fields) -> None:
        for field in ("text", "summary"):
            if isinstance(value := named.get(field), str) and markup.is_html(value):
                named[field] = markup.plain(value)
                self._file.note(f"Passed over: HTML tags in the {field}")

    def _measure_abstract(self, named: Fields, assigned: dict[str, str]) -> None:
        guessed = not self._mapping.keys() & {"text", "summary"} and "text" in assigned
        if guessed and columns.is_abstract(assigned.get("summary", "")):
            lead = len(str(named["text"] or "")) - len(str(named["summary"] or ""))
            self._leads[assigned["text"], assigned["summary"]] += lead

    def finish(self, check_mapping: bool) -> None:
        """Checks what only the whole file can show, and notes what was taken and passed over."""
        file = self._file
        if check_mapping:
            columns.check_mapped(self._mapping, self._seen, file.name)
        for (text, summary), lead in self._leads.items():
            if lead < 0:
                raise CuratorError(
                    f"{file.name}: {summary} is longer than {text}, so either could be the text. "
                    f"Choose with {columns.option('text', text)} or "
                    f"{columns.option('text', summary)}."
                )
        if taken := columns.described(self._taken):
            has_summary = any(field == "summary" for field, _ in self._taken)
            file.note(f"Columns: {', '.join(taken)}{'' if has_summary else '; no summary'}")
        if self._meta:
            file.note(f"Kept in meta: {listed(list(self._meta), MOST_LISTED)}")
        if self._dropped:
            file.note(f"Passed over, as they give the summary away: {', '.join(self._dropped)}")
        if self._placeholders:
            counts = [f"{word} ({count})" for word, count in self._placeholders.items()]
            file.note(f"Taken as no summary: {listed(counts, MOST_LISTED)}")
