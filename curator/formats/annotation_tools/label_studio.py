"""Label Studio's tasks: a region for each labelled sentence, and a relation for each link."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from curator.formats.annotation_tools import span_labels
from curator.formats.common import columns, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Annotation, Fields, Record, Region, WriteOptions
from curator.formats.json import jsonl
from curator.records import CuratorError, Label, Speech

_CONTROL = "label"
_BOOKKEEPING = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement")


@dataclass(slots=True)
class _Task:
    """A text with its completed annotations, in the shape that the full JSON export has."""

    data: Fields
    place: str
    annotations: list[Fields] = field(default_factory=list)

    def results(self) -> Iterator[Fields]:
        return (result for each in self.annotations for result in each["result"])


def gathered(records: Iterable[Record], file: Input) -> Iterator[Record]:
    """The records, with one for each of Label Studio's tasks, however many rows that has."""
    tasks: dict[str, _Task] = {}
    wanted = file.options.mapping.get("label") or _CONTROL
    for record in records:
        if record.annotations is not None or not recognises(record.fields):
            yield record
            continue
        with values.at(record.place):
            fields = record.fields
            data, made = _flat(fields, wanted) if _is_flat(fields) else _full(fields)
        task = tasks.setdefault(span_labels.identity(data), _Task(data, record.place))
        task.annotations += made
    if tasks:
        file.format = "label-studio"
        control = _control(list(tasks.values()), file)
        for task in tasks.values():
            with values.at(task.place):
                record = _record(task, control, file)
            yield record


def recognises(fields: Fields) -> bool:
    if isinstance(fields.get("data"), dict):  # Beside a text, it is only another field.
        return not columns.has("text", columns.assign(fields, {}))
    return _is_flat(fields)


def _is_flat(fields: Fields) -> bool:
    return {"annotation_id", "annotator"} <= fields.keys()


def _full(fields: Fields) -> tuple[Fields, list[Fields]]:
    made = [
        each | {"result": list(map(_result, values.listed(each.get("result"), "result")))}
        for item in values.listed(fields.get("annotations"), "annotations")
        if not (each := values.keyed(item, "an annotation")).get("was_cancelled")
        and not each.get("skipped")
    ]
    return {"id": fields.get("id")} | fields["data"], made


def _result(item: object) -> Fields:
    result = values.keyed(item, "a result")
    name = result.get("from_name") or ("summary" if result.get("type") == "textarea" else _CONTROL)
    value = values.keyed(result.get("value", {}), "a result")
    return result | {"from_name": str(name), "value": value}


def _flat(fields: Fields, control: str) -> tuple[Fields, list[Fields]]:
    """A row of JSON-MIN, CSV or TSV: one annotation, with a column for each control."""
    data, results = {}, []
    for name, cell in fields.items():
        if isinstance(cell, str) and cell.startswith("[{") and '"labels"' in cell:
            cell = values.embedded(cell, name)
        if (
            cell
            and isinstance(cell, list)
            and all(isinstance(v, dict) and "labels" in v for v in cell)
        ):
            results += [{"from_name": name, "type": "labels", "value": value} for value in cell]
        elif name == control and not values.blank(cell) and cell != []:
            chosen = cell if isinstance(cell, dict) else {"choices": [cell]}
            results.append({"from_name": name, "type": "choices", "value": chosen})
        elif name not in (control, *_BOOKKEEPING):
            data[name] = cell
    if values.blank(fields["annotation_id"]):
        return data, []
    kept = {name: fields[name] for name in _BOOKKEEPING if name in fields}
    return data, [kept | {"completed_by": fields["annotator"], "result": results}]


def _control(tasks: Sequence[_Task], file: Input) -> tuple[str, str] | None:
    """The name and type of the control that labels sentences."""
    used: dict[tuple[str, str], set[str]] = {}
    for result in (result for task in tasks for result in task.results()):
        if (kind := str(result.get("type"))) != "relation":
            chosen = result["value"].get(kind)
            labels = used.setdefault((result["from_name"], kind), set())
            labels.update(map(str.lower, map(str, chosen if isinstance(chosen, list) else [])))
    ours = any(span_labels.is_curators(task.data) for task in tasks)
    spans = [each for each in used if each[1] == "labels"]
    among = spans or [each for each in used if each[1] == "choices" and not ours]
    wanted = file.options.mapping.get("label")
    named = [each for each in among if each[0] == (wanted or _CONTROL)]
    if wanted == "" or (wanted and not named):
        fitting = []
    else:
        fitting = named or [each for each in among if used[each] <= set(Label)]
        if not fitting and not ours:
            fitting = spans
    if len(fitting) > 1 or (wanted and not fitting):
        names = ", ".join(name for name, _ in among) or "none"
        raise CuratorError(
            f"{file.name}: it is not clear which control labels the sentences, among {names}. "
            "Name it with --map label=NAME."
        )
    if fitting:
        return fitting[0]
    # No result is left of a control whose regions were all deleted.
    emptied = ours or not (used or any(map(_is_row, tasks)))
    return (_CONTROL, "labels") if emptied and wanted is None else None


def _is_row(task: _Task) -> bool:
    """A flat export does not tell a control that wrote text from the task's own data."""
    return any("annotation_id" in each for each in task.annotations)


def _record(task: _Task, control: tuple[str, str] | None, file: Input) -> Record:
    task.annotations.sort(key=lambda each: str(each.get("updated_at") or ""))
    fields = span_labels.unpacked(task.data)
    for result in task.results():
        name, kind = result["from_name"], result.get("type")
        if kind == "textarea" and _holds_summary(name, task.data, file):
            fields = fields | {name: result["value"].get("text")}
        elif kind != "relation" and (name, kind) != control:
            file.note(f"Passed over: the control {name}")
    if control is None:
        return Record(fields, task.place, ())
    if control[1] == "choices":
        latest = {
            _annotator(each) or n: _only(result["value"].get("choices"))
            for n, each in enumerate(task.annotations)
            for result in each["result"]
            if (result["from_name"], result.get("type")) == control
        }
        return span_labels.classified(fields, list(latest.values()), task.place, file)
    annotations = _annotations(task, control[0], fields)
    span_labels.note_reviewers(annotations, file)
    return Record(fields, task.place, annotations)


def _holds_summary(name: str, data: Fields, file: Input) -> bool:
    """Whether a text area is where a project made by hand has its summaries written."""
    mapping = file.options.mapping
    return not span_labels.is_curators(data) and (
        name == mapping.get("summary")
        or (
            "summary" in columns.assign([name], mapping)
            and "summary" not in columns.assign(data, mapping)
        )
    )


def _annotations(task: _Task, control: str, fields: Fields) -> tuple[Annotation, ...]:
    found: list[Annotation] = []
    for n, each in enumerate(task.annotations, 1):
        marked, name = _regions(each["result"], control), _annotator(each)
        # Label Studio credits Curator's labels to whoever uploads them, but times no work on them.
        unworked = not name or values.blank(each.get("lead_time", 0))
        if n == 1 and unworked and span_labels.is_as_exported(marked, fields):
            found.append(Annotation(marked))
            continue
        if not name and len(task.annotations) > 1:
            name = f"annotation-{n}"
        found.append(Annotation(marked, name, bool(each.get("ground_truth"))))
    return tuple(each for each in found if each.annotator) or tuple(found)


def _annotator(annotation: Fields) -> str:
    """An uploaded annotation is the work of whoever changed it."""
    editor = annotation.get("updated_by") if annotation.get("import_id") else None
    who = editor or annotation.get("completed_by")
    if isinstance(who, dict):
        who = who.get("email") or who.get("username") or who.get("id")
    name = values.string(who, "the annotator").strip()
    number = name.removesuffix(".0")  # As pandas saves a column of numbers that has gaps.
    return f"label-studio-{number}" if number.isdecimal() else name


def _regions(results: Sequence[Fields], control: str) -> tuple[Region, ...]:
    found: dict[str, Region] = {}
    targets: dict[str, str] = {}
    for n, result in enumerate(results):
        if result.get("type") == "relation":
            ends = str(result.get("from_id")), str(result.get("to_id"))
            targets.update([ends[::-1] if result.get("direction") == "left" else ends])
        elif (result["from_name"], result.get("type")) == (control, "labels"):
            value = result["value"]
            start, end, label = value.get("start"), value.get("end"), _only(value.get("labels"))
            found[str(result.get("id", n))] = span_labels.region(start, end, label)
    return span_labels.linked(found, targets)


def _only(labels: object) -> Any:
    if len(chosen := values.listed(labels, "a label")) > 1:
        raise CuratorError(f"several labels in one place: {values.shown(chosen)}. Keep one.")
    return chosen[0] if chosen else None


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_array(map(_task, speeches), stream)


def _task(speech: Speech) -> Fields:
    result = list(_marks(speech))
    # Unless told otherwise, Label Studio makes an uploaded annotation the ground truth.
    # The id comes back as `import_id`.
    annotation = {"id": 1, "ground_truth": False, "result": result}
    return {"data": span_labels.task(speech), "annotations": [annotation] if result else []}


def _marks(speech: Speech) -> Iterator[Fields]:
    for each in speech.sentences:
        if each.label:
            value = {"start": each.start, "end": each.end, "text": each.text}
            yield {
                "id": f"s{each.n}",
                "from_name": _CONTROL,
                "to_name": "text",
                "type": "labels",
                "value": value | {"labels": [each.label]},
            }
    for each in speech.sentences:
        if each.of:
            yield {
                "from_id": f"s{each.n}",
                "to_id": f"s{each.of}",
                "type": "relation",
                "direction": "right",
                "labels": ["repeats"],
            }
