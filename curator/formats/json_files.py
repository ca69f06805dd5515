"""The objects of a JSON or JSONL file, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import orjson

from curator.formats import columns, limits, values
from curator.formats.inputs import Input
from curator.formats.interface import Record
from curator.records import CuratorError

_SPACE = re.compile(r"[ \t\r\n]*")
_OPENS_A_DOCUMENT = re.compile(r"\s*(\[|\{\s*$)")
_WRAPPERS = ("data", "speeches", "records", "items", "rows", "results")
# Only where a value ends matters to this decoder, so it keeps nothing of objects and numbers.
_MEASURER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)
_USE_JSONL = "Save it as JSONL, with one speech a line."


def records(file: Input) -> Iterator[Record]:
    numbered = ((n, line) for n, line in enumerate(file.lines(), 1) if not line.isspace() and line)
    if (first := next(numbered, None)) is None:
        return
    if _OPENS_A_DOCUMENT.match(first[1]) or not _stands_alone(first[1], file):
        numbered.close()
        file.format = "json"
        found: Iterable[tuple[int, Any]] = _document(file)
    else:
        file.format = "jsonl"
        found = ((n, _parsed(line.rstrip(), n, file)) for n, line in chain([first], numbered))
    for line, value in found:
        yield from _unwrapped(value, file.place(line), file)


def _stands_alone(line: str, file: Input) -> bool:
    return file.name.lower().endswith((".jsonl", ".ndjson")) or line.rstrip().endswith("}")


def _unwrapped(value: object, place: str, file: Input) -> Iterator[Record]:
    """The record itself, or those of a wrapper such as {"data": [...]}."""
    with values.at(place):
        fields = values.keyed(value, "the record")
        whole = columns.has(file.wanted, columns.assign(fields, file.options.mapping))
    lists = [] if whole else [key for key in _WRAPPERS if isinstance(fields.get(key), list)]
    if not lists:
        yield Record(fields, place)
    for key in lists[:1]:
        for n, item in enumerate(fields[key], 1):
            yield from _unwrapped(item, f"{place}, record {n}", file)


def _parsed(text: str, line: int, file: Input) -> Any:
    what = f"{file.place(line)}: the record"
    limits.check(len(text), limits.RECORD_CHARACTERS, what, "characters", _USE_JSONL)
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise _broken(error, line, file) from None


def _broken(error: json.JSONDecodeError, line: int, file: Input) -> CuratorError:
    place = file.place(line + error.lineno - 1)
    if "depth" in error.msg or "recursion" in error.msg:
        return CuratorError(
            f"{place}: the nesting is over the limit of {limits.NESTING} levels. Flatten it."
        )
    near = error.doc[max(error.pos - 15, 0) : error.pos + 15].strip()
    return CuratorError(
        f"{place}: broken JSON ({error.msg}) near {near!r}. Correct it and try again."
    )


def _document(file: Input) -> Iterator[tuple[int, Any]]:
    """The elements of an array, or objects one after another.

    orjson cannot say where a value stands, so the standard decoder finds each one's end.
    """
    lines, size = [], 0
    for text in file.lines():
        size += len(text)
        what = f"{file.name}: the JSON document"
        limits.check(size, limits.PARSED_CHARACTERS, what, "characters", _USE_JSONL)
        lines.append(text)
    text = "".join(lines)
    lines.clear()
    line, counted = 1, 0
    try:
        for start, end in _extents(text):
            line, counted = line + text.count("\n", counted, start), start
            yield line, _parsed(text[start:end], line, file)
    except json.JSONDecodeError as error:
        raise _broken(error, 1, file) from None


def _extents(text: str) -> Iterator[tuple[int, int]]:
    at = _skip(text, 0)
    while at < len(text):
        if text[at] != "[":
            yield at, (end := _end(text, at))
            at = _skip(text, end)
            continue
        at = _skip(text, at + 1)
        while not text.startswith("]", at):
            yield at, (end := _end(text, at))
            at = _skip(text, end)
            if text.startswith(",", at):
                at = _skip(text, at + 1)
            elif not text.startswith("]", at):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
        at = _skip(text, at + 1)


def _end(text: str, at: int) -> int:
    try:
        return _MEASURER.raw_decode(text, at)[1]
    except RecursionError:
        raise json.JSONDecodeError("recursion", text, at) from None


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
