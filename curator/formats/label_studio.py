"""Label Studio's tasks: a region for each labelled sentence, and a relation for each link."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from curator.formats import columns, jsonl, regions, values
from curator.formats.interface import Fields, Record, Region, WriteOptions
from curator.records import CuratorError, Speech

COMPANIONS = {
    ".config.xml": b"""\
<View>
  <Header value="Reference"/>
  <Text name="reference" value="$reference"/>
  <Relations><Relation value="repeats"/></Relations>
  <Labels name="label" toName="text">
    <Label value="positive" background="#009e73" hotkey="p"/>
    <Label value="redundant" background="#e69f00" hotkey="d"/>
    <Label value="negative" background="#bbbbbb" hotkey="n"/>
  </Labels>
  <Text name="text" value="$text"/>
</View>
"""
}
_BOOKKEEPING = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_KINDS = ("labels", "choices", "textarea", "relation")


def recognises(fields: Fields) -> bool:
    if isinstance(fields.get("data"), dict):  # Beside a text, it is only another field.
        return not columns.has("text", columns.assign(fields, {}))
    return _is_flat(fields)


def _is_flat(fields: Fields) -> bool:
    return {"annotation_id", "annotator"} <= fields.keys()


def convert(record: Record) -> Record:
    if _is_flat(record.fields):
        return _flat(record)
    data = dict(record.fields["data"])
    data.setdefault("id", record.fields.get("id"))
    fields, found = regions.unpacked(data), {}
    links: dict[str, str] = {}
    for n, result in enumerate(_results(record.fields)):
        kind, value = result.get("type"), values.keyed(result.get("value", {}), "a result")
        if kind == "labels":
            found[str(result.get("id", n))] = _region(value)
        elif kind == "relation":
            ends = str(result.get("from_id")), str(result.get("to_id"))
            links.update([ends[::-1] if result.get("direction") == "left" else ends])
        elif kind == "choices":
            fields["label"] = _only(value.get("choices"))
        elif kind == "textarea":
            fields["summary"] = value.get("text")
        else:
            raise CuratorError(
                f"a result of type {values.shown(kind)}. Curator reads {', '.join(_KINDS)}."
            )
    return Record(fields, record.place, None if "label" in fields else regions.linked(found, links))


def _results(task: Fields) -> list[Fields]:
    """Those of the annotation marked as ground truth, or else of the latest."""
    made = [
        annotation
        for each in values.listed(task.get("annotations"), "annotations")
        if not (annotation := values.keyed(each, "an annotation")).get("was_cancelled")
    ]
    made.sort(key=lambda each: (bool(each.get("ground_truth")), str(each.get("updated_at", ""))))
    results = values.listed(made[-1].get("result"), "result") if made else []
    return [values.keyed(result, "a result") for result in results]


def _flat(record: Record) -> Record:
    """A task as JSON-MIN and CSV exports have it, without relations."""
    data = {key: value for key, value in record.fields.items() if key not in _BOOKKEEPING}
    marked = data.get("label")
    if isinstance(marked, str) and marked.startswith("["):
        marked = values.embedded(marked, "label")
    if not isinstance(marked, list) and not values.blank(marked):
        return Record(data, record.place)
    data.pop("label", None)
    found = (_region(values.keyed(each, "a region")) for each in values.listed(marked, "label"))
    return Record(regions.unpacked(data), record.place, tuple(found))


def _region(value: Fields) -> Region:
    return regions.region(value.get("start"), value.get("end"), _only(value.get("labels")))


def _only(labels: object) -> Any:
    if len(chosen := values.listed(labels, "a label")) > 1:
        raise CuratorError(f"several labels in one place: {values.shown(chosen)}. Keep one.")
    return chosen[0] if chosen else None


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_array(map(_task, speeches), stream)


def _task(speech: Speech) -> Fields:
    result = list(_marks(speech))
    return {"data": regions.task(speech), "annotations": [{"result": result}] if result else []}


def _marks(speech: Speech) -> Iterator[Fields]:
    for each in speech.sentences:
        if each.label:
            value = {"start": each.start, "end": each.end, "text": each.text}
            yield {
                "id": f"s{each.n}",
                "from_name": "label",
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
