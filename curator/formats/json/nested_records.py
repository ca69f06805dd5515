"""Records that stand inside other JSON, and columns that `--map` names by a path such as `a.b`."""

from collections.abc import Iterator
from typing import Any

from curator.formats import limits
from curator.formats.common import columns, split_names, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Fields, Record

_WRAPPERS = ("data", "speeches", "records", "items", "rows", "results", "entries")


def unwrapped(value: object, place: str, file: Input, depth: int = 0) -> Iterator[Record]:
    """The record itself, or those of a wrapper such as {"data": [...]}."""
    with values.at(place):
        limits.check(depth, limits.NESTING, "the nesting", "levels", "Flatten it.")
        fields = values.keyed(value, "the record")
        for field, column in file.options.mapping.items():
            if field != "text" and column not in fields and (found := _gathered(fields, column)):
                fields = fields | {column: found if len(found) > 1 else found[0]}
        assigned = columns.assign(fields, file.options.mapping, file.wanted)
    path = file.options.mapping.get("text", "")
    if path and path not in fields and _step(fields, path):
        yield from _along(fields, path, place, file)
    elif columns.has(file.wanted, assigned) or not (inner := list(_inside(fields, file))):
        yield Record(fields, place)
    else:
        around = {key: item for key, item in fields.items() if not isinstance(item, list)}
        for name, item, implied in inner:
            for record in unwrapped(item, f"{place}, {name}", file, depth + 1):
                own = columns.assign(record.fields, file.options.mapping, file.wanted)
                more = {field: given for field, given in implied.items() if field not in own}
                yield record._replace(fields=record.fields | more, around=record.around or around)


def _inside(fields: Fields, file: Input) -> Iterator[tuple[str, object, Fields]]:
    """Each record in a wrapper: what to call it, itself, and the fields that its key implies."""
    lists = [key for key, value in fields.items() if isinstance(value, list)]
    splits = [key for key in lists if split_names.called(key)]
    taken = splits or [key for key in _WRAPPERS if key in lists][:1]
    for key in lists if taken else ():
        if key not in taken:
            file.note(f"Passed over: the list {key}")
            continue
        implied = {"split": split_names.called(key)} if splits else {}
        for n, item in enumerate(fields[key], 1):
            yield f"{key if splits else 'record'} {n}", item, implied
    if not taken and _is_keyed_by_id(fields):
        yield from ((f"record {key}", item, {"id": key}) for key, item in fields.items())


def _is_keyed_by_id(fields: Fields) -> bool:
    items = list(fields.values())
    return (
        len(items) > 1
        and all(isinstance(item, dict) for item in items)
        and bool(set.intersection(*map(set, items)))
        and fields.keys().isdisjoint(("data", "question", "answer", *columns.NAMES))
    )


def _step(fields: Fields, path: str) -> tuple[str, str] | None:
    """The key by which a path leads into a record, and the rest of the path."""
    for key, value in fields.items():
        if path.startswith(f"{key}.") and isinstance(value, dict | list):
            return key, path[len(key) + 1 :]
    return None


def _gathered(value: object, path: str) -> list[Any]:
    """All the values at the end of a path, through any lists on the way."""
    if isinstance(value, list):
        return [found for item in value for found in _gathered(item, path)]
    if not isinstance(value, dict):
        return []
    if path in value:
        return values.as_list(value[path])
    return _gathered(value[step[0]], step[1]) if (step := _step(value, path)) else []


def _along(fields: Fields, path: str, place: str, file: Input) -> Iterator[Record]:
    """The records at the end of the text's path, each with the fields that stand beside it."""
    column = file.options.mapping["text"]
    if path in fields or not (step := _step(fields, path)):
        rest = {name: value for name, value in fields.items() if name != path}
        yield Record(rest | {column: fields.get(path)}, place)
        return
    key, path = step
    inner, rest = fields[key], {name: value for name, value in fields.items() if name != key}
    if isinstance(inner, dict):
        outer = {f"outer {name}" if name in inner else name: value for name, value in rest.items()}
        yield from _along(outer | inner, path, place, file)
    elif columns.assign(rest, file.options.mapping).keys() & {"id", "summary"}:
        file.note(f"Joined into one text: each record's {key}")
        with values.at(place):
            parts = [values.string(part, column) for part in _gathered(inner, path)]
        yield Record(rest | {column: "\n".join(parts)}, place)
    else:
        for name in rest:
            if isinstance(rest[name], list):
                file.note(f"Passed over: the list {name}")
        shared = {name: value for name, value in rest.items() if not isinstance(value, list)}
        for n, item in enumerate(inner, 1):
            for each in values.as_list(item):
                with values.at(where := f"{place}, {key} {n}"):
                    own = values.keyed(each, "the record")
                yield from _along(shared | own, path, where, file)
