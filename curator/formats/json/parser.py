"""The objects of a JSON or JSONL file, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

import orjson

from curator.formats import limits
from curator.formats.common.input_file import Input
from curator.formats.interface import Record
from curator.formats.json import nested_records
from curator.records import CuratorError

_OPENS_A_DOCUMENT = re.compile(r"\s*(\[|\{[ \t]*[\r\n])")
# Only where a value ends matters to this decoder, so it keeps nothing of objects and numbers.
_END_FINDER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)
_FIRST_WINDOW = 1 << 13
_USE_JSONL = "Save it as JSONL, with one speech a line."


def records(file: Input) -> Iterator[Record]:
    file.format = "jsonl" if _has_a_record_a_line(file) else "json"
    found: Iterable[tuple[int, Any]] = _JsonValues(file)
    if file.format == "jsonl":
        lines = enumerate(map(str.rstrip, file.lines()), 1)
        found = ((n, _parsed(line, n, file)) for n, line in lines if line)
    for line, value in found:
        yield from nested_records.unwrapped(value, file.place(line), file)


def _has_a_record_a_line(file: Input) -> bool:
    if _OPENS_A_DOCUMENT.match(file.opening()):
        return False
    with closing(file.lines()) as lines:
        first = next(filter(None, map(str.rstrip, lines)), "}")
    return file.suffix in (".jsonl", ".ndjson") or first.endswith("}")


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
        return limits.too_deep(place)
    near = error.doc[max(error.pos - 15, 0) : error.pos + 15].strip()
    return CuratorError(
        f"{place}: broken JSON ({error.msg}) near {near!r}. Correct it and try again."
    )


class _JsonValues:
    """The elements of an array, or objects one after another, without holding the whole file.

    orjson cannot say where a value ends, so the standard decoder finds that out.
    """

    def __init__(self, file: Input) -> None:
        self._file, self._pieces = file, file.pieces()
        self._text, self._at, self._line = "", 0, 1

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        while self._next():
            if not self._take("["):
                yield self._value()
                continue
            while not self._take("]"):
                yield self._value()
                if not self._take(",") and self._next() != "]":
                    error = json.JSONDecodeError("Expecting ',' or ']'", self._ahead(30), 0)
                    raise _broken(error, self._line, self._file)

    def _value(self) -> tuple[int, Any]:
        self._next()
        line, text = self._line, self._value_text()
        self._pass(len(text))
        return line, _parsed(text, line, self._file)

    def _value_text(self) -> str:
        """Looks through ever larger windows, so that a value past the limit is never decoded."""
        size = _FIRST_WINDOW
        while True:
            window = self._ahead(size)
            try:
                return window[: _END_FINDER.raw_decode(window)[1]]
            except RecursionError:
                raise limits.too_deep(self._file.place(self._line)) from None
            except json.JSONDecodeError as error:
                cut_short = error.pos > size - 10 or error.msg.startswith("Unterminated string")
                if len(window) < size or not cut_short:
                    raise _broken(error, self._line, self._file) from None
            if size > limits.RECORD_CHARACTERS:
                return window
            size = min(size * 8, limits.RECORD_CHARACTERS + 1)

    def _take(self, mark: str) -> bool:
        """Steps over a mark, if that comes next."""
        found = self._next() == mark
        self._pass(int(found))
        return found

    def _next(self) -> str:
        """The next character that is not space; none at the end of the file."""
        while window := self._ahead(100):
            rest = window.lstrip(" \t\r\n")
            self._pass(len(window) - len(rest))
            if rest:
                return rest[0]
        return ""

    def _pass(self, size: int) -> None:
        self._line += self._text.count("\n", self._at, self._at + size)
        self._at += size

    def _ahead(self, size: int) -> str:
        """So many characters from the current place, or all that the file has left."""
        if (lacking := self._at + size - len(self._text)) > 0:
            parts = [self._text[self._at :]]
            while lacking > -_FIRST_WINDOW and (piece := next(self._pieces, None)) is not None:
                parts.append(piece)
                lacking -= len(piece)
            self._text, self._at = "".join(parts), 0
        return self._text[self._at : self._at + size]
