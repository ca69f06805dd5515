"""An open file, its encoding and its lines."""

import codecs
import io
import math
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from curator.formats import limits
from curator.formats.interface import ReadOptions
from curator.records import CuratorError

_ENCODINGS = ["utf_8", "utf_16", "euc_jp", "cp932"]
"""Strictest first: much EUC-JP is also valid CP932, as a run of half-width kana."""
_SAMPLE_BYTES = 1 << 25
"""Decoding more just to name the encoding would take gigabytes for the largest files."""
_SPLIT_THE_FILE = "Split the file into smaller ones."


@dataclass(slots=True)
class Input:
    """A file being read. Readers note in it what they make of the file."""

    name: str
    stream: BinaryIO
    options: ReadOptions
    wanted: str = "text"
    """The field by which a table's header is known."""
    format: str = ""
    encoding: str = ""
    understood: dict[str, None] = field(default_factory=dict)

    def note(self, line: str) -> None:
        self.understood[line] = None

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        head = self.stream.read(size)
        self.stream.seek(0)
        return head

    def lines(self) -> Generator[str, None, None]:
        """Each line with its own line end, from the start of the file."""
        encoding = self.encoding = self.encoding or self._encoding()
        self.note(f"Encoding: {encoding.upper().replace('_', '-')}")
        # Bad bytes are let through as surrogates, so that the message can name their line.
        errors = "surrogatepass" if encoding.startswith("utf-16") else "surrogateescape"
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, encoding, errors, newline="")
        number = 0
        try:
            for line in iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""):
                self._check(line, number + 1)
                yield line if number else line.removeprefix("\ufeff")
                number += 1
        except UnicodeError:
            raise CuratorError(
                f"{self.place(number + 1)}: not valid {encoding.upper()}, or a lone surrogate. "
                "Save the file as UTF-8, or name its encoding with --encoding."
            ) from None
        finally:
            if not self.stream.closed:
                text.detach()

    def first_lines(self, count: int) -> list[str]:
        with closing(self.lines()) as lines:
            return list(islice(lines, count))

    def _check(self, line: str, number: int) -> None:
        if len(line) > limits.LINE_CHARACTERS:
            what = f"{self.place(number)}: the line"
            raise limits.exceeded(limits.LINE_CHARACTERS, what, "characters", _SPLIT_THE_FILE)
        if "\0" in line:
            raise CuratorError(
                f"{self.place(number)}: a NUL character. If this is text, save it as UTF-8 or "
                "name its encoding with --encoding."
            )
        line.encode()

    def _encoding(self) -> str:
        if named := self.options.encoding:
            return _codec(named)
        from charset_normalizer import from_bytes

        sample = self.head(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES:
            # A byte this low, at an even offset, is never in the middle of a character.
            evens = reversed(range(0, len(sample), 2))
            sample = sample[: next((i for i in evens if sample[i] < ord("0")), None)]
        # The library's guesses at how plausible a text looks refuse some valid CP932 and rank some
        # English UTF-8 below it, so only validity counts. What fits nothing fails at its line.
        matches = from_bytes(
            sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        valid = {name for match in matches for name in match.could_be_from_charset}
        return _codec(next((name for name in _ENCODINGS if name in valid), "utf-8"))


def _codec(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise CuratorError(
            f"No encoding is called {name}. The usual ones are utf-8, utf-16, cp932 and euc-jp."
        ) from None
    codec = codecs.lookup(name).name
    # What Windows calls Shift_JIS is CP932, which adds 髙 and ①.
    return "cp932" if codec == "shift_jis" else codec


@contextmanager
def opened(path: Path | str, options: ReadOptions) -> Iterator[Input]:
    """A file, or standard input for "-", with the failures of reading it put into words."""
    name = "stdin" if str(path) == "-" else str(path)
    try:
        with _stream(path) as stream:
            size = stream.seek(0, io.SEEK_END)
            limits.check(size, limits.FILE_BYTES, f"{name}: the file", "bytes", _SPLIT_THE_FILE)
            stream.seek(0)
            yield Input(name, stream, options)
    except OSError as error:
        raise CuratorError(f"{name}: {error.strerror or error}. Check the path.") from None
    except MemoryError:
        raise CuratorError(f"{name}: too large for the memory. {_SPLIT_THE_FILE}") from None


def _stream(path: Path | str) -> BinaryIO:
    if str(path) == "-":
        return _spooled(sys.stdin.buffer)
    if Path(path).is_file():
        return Path(path).open("rb")
    with Path(path).open("rb") as pipe:
        return _spooled(pipe)


def _spooled(pipe: BinaryIO) -> BinaryIO:
    """A copy that can be rewound, cut just past the limit because a pipe may never end."""
    copy = io.BytesIO()
    while copy.tell() <= limits.FILE_BYTES and (chunk := pipe.read(1 << 20)):
        copy.write(chunk)
    return copy
