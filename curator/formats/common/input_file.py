"""An open file, its encoding and its lines."""

import codecs
import io
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from curator.formats import limits
from curator.formats.interface import ReadOptions
from curator.records import CuratorError

if TYPE_CHECKING:
    from zipfile import ZipFile

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext"),
)
_FOREIGN = {"gb18030": "Chinese", "big5hkscs": "Chinese", "cp949": "Korean", "cp1251": "Russian"}
"""Encodings of languages without rules. They are known so that they do not pass for the others."""
_LEAST_CONFIDENCE = dict.fromkeys(_FOREIGN, 0.05) | {"cp1252": 0.0001}
"""Almost any bytes are valid in these, so a guess below this confidence is refused."""
_SUPERSETS = {
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "ascii": "utf-8",
    "utf-8-sig": "utf-8",
}
"""Files that go by the first name often hold characters, such as ①, that only the second has."""
_PLAIN = re.compile(rb"[\t\r\n -~]*")
_USUAL_NAMES = {"euc_jis_2004": "EUC-JP", "cp1252": "Windows-1252", "cp1251": "Windows-1251"}
_SAMPLE_BYTES = 1 << 16
_PIECE_CHARACTERS = 1 << 16
_OPENING_CHARACTERS = 1 << 14
_SPLIT_THE_FILE = "Split the file into smaller ones."


@dataclass(slots=True)
class Input:
    """A file being read. Readers note in it what they make of the file."""

    name: str
    stream: BinaryIO
    options: ReadOptions
    wanted: str = "text"
    """The field that a table must have a column for. Its header is the row that names one."""
    format: str = ""
    encoding: str = ""
    has_options: bool = True
    """Whether the command takes --map and --encoding, so that a message may advise them."""
    skipped: bool = False
    """Whether it is a file that rightly holds no speech."""
    understood: dict[str, None] = field(default_factory=dict)
    """The notes for the user on how it was read, in order and each once."""

    @property
    def stem(self) -> str:
        return "" if self.name == "stdin" else Path(self.name).stem

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def note(self, line: str) -> None:
        self.understood[line] = None

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        head = self.stream.read(size)
        self.stream.seek(0)
        return head

    def zip_names(self) -> list[str]:
        """The files in it, if it is a sound zip. Damage is for its reader to describe."""
        if self.head(2) == b"PK":
            from zipfile import BadZipFile, ZipFile

            with suppress(BadZipFile, NotImplementedError, ValueError):
                return ZipFile(self.stream).namelist()
        return []

    def archive(self) -> "ZipFile":
        """The file as a zip, unless it would swell past the limit."""
        from zipfile import ZipFile

        parts = (archive := ZipFile(self.stream)).infolist()
        allowed = limits.ZIP_SWELLING * sum(part.compress_size for part in parts)
        limits.check_unpacked(sum(part.file_size for part in parts), allowed, self.name)
        return archive

    def opening(self, size: int = _OPENING_CHARACTERS) -> str:
        """The first characters of the text, by which its kind is known."""
        text = io.StringIO()
        with closing(self.pieces()) as pieces:
            while text.tell() < size and (piece := next(pieces, None)) is not None:
                text.write(piece)
        return text.getvalue()[:size]

    def text(self, limit: int = limits.RECORD_CHARACTERS, what: str = "the text") -> str:
        text = self.opening(limit + 1)
        limits.check(len(text), limit, f"{self.name}: {what}", "characters", limits.CUT_IT)
        return text

    def lines(self) -> Generator[str, None, None]:
        """Each line with its own line end, from the start of the file."""
        with closing(self.pieces(limits.LINE_CHARACTERS + 1)) as lines:
            for number, line in enumerate(lines, 1):
                if len(line) > (limit := limits.LINE_CHARACTERS):
                    what = f"{self.place(number)}: the line"
                    raise limits.exceeded(limit, what, "characters", _SPLIT_THE_FILE)
                yield line

    def pieces(self, size: int = _PIECE_CHARACTERS) -> Generator[str, None, None]:
        """The lines, with longer ones cut to a size, since a whole JSON file may be one line."""
        encoding = self.encoding = self.encoding or self._encoding()
        self.note(f"Encoding: {_shown(encoding)}")
        # Bad bytes are let through as surrogates, so that the message can name their line.
        errors = "surrogatepass" if encoding.startswith("utf-16") else "surrogateescape"
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, encoding, errors, newline="")
        number = 1
        try:
            for n, piece in enumerate(iter(partial(text.readline, size), "")):
                self._check(piece, number)
                yield piece if n else piece.removeprefix("\ufeff")
                number += piece.endswith(("\n", "\r"))
        except UnicodeError:
            raise CuratorError(
                f"{self.place(number)}: not valid {_shown(encoding)}, or a lone surrogate. "
                f"{self._save_as_utf8()}"
            ) from None
        finally:
            if not self.stream.closed:
                text.detach()

    def _check(self, line: str, number: int) -> None:
        if "\0" in line:
            raise CuratorError(f"{self.place(number)}: a NUL character. {self._save_as_utf8()}")
        if "\x1b$B" in line:
            raise CuratorError(
                f"{self.place(number)}: ISO-2022-JP with characters that it lacks, such as ①. "
                "Save the file as UTF-8."
            )
        line.encode()  # Fails at a surrogate.

    def _save_as_utf8(self) -> str:
        other_way = ", or name its encoding with --encoding" if self.has_options else ""
        return f"Save the file as UTF-8{other_way}."

    def _encoding(self) -> str:
        if named := self.options.encoding:
            return _codec(named)
        import chardet

        found = chardet.detect(
            self._sample(),
            include_encodings=(*_ENCODINGS, *_FOREIGN),
            no_match_encoding="utf-8",
            compat_names=False,
        )
        encoding = _codec(found["encoding"] or "utf-8")
        if found["confidence"] < _LEAST_CONFIDENCE.get(encoding, 0):
            raise CuratorError(
                f"{self.name}: the encoding is not clear, as in a file that mixes two or has few "
                f"words. {self._save_as_utf8()}"
            )
        if encoding in _FOREIGN and not self.options.language:
            anyway = " To read it as it is, choose rules with --language ja or --language en."
            raise CuratorError(
                f"{self.name}: the file looks like {_FOREIGN[encoding]} in {_shown(encoding)}, "
                f"and Curator has rules only for Japanese and English. If it is one of those, in "
                f"EUC-JP, CP932 or Windows-1252: {self._save_as_utf8()}"
                + (anyway if self.has_options else "")
            )
        return encoding

    def _sample(self) -> bytes:
        """From the first line that is not plain ASCII, which is alike in all encodings."""
        self.stream.seek(0)
        lines = iter(partial(self.stream.readline, _SAMPLE_BYTES), b"")
        return next(dropwhile(_PLAIN.fullmatch, lines), b"") + self.stream.read(_SAMPLE_BYTES)


def is_content(name: str) -> bool:
    """Whether a name in a zip is not a folder's, nor what macOS adds when it packs one."""
    return not name.endswith("/") and not name.rpartition("/")[2].startswith(("._", ".DS_Store"))


def _shown(encoding: str) -> str:
    if encoding.startswith("iso2022_jp"):
        return "ISO-2022-JP"
    return _USUAL_NAMES.get(encoding, encoding.upper().replace("_", "-"))


def _codec(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise CuratorError(
            f"No encoding is called {name}. The usual ones are utf-8, utf-16, cp932 and euc-jp."
        ) from None
    codec = codecs.lookup(name).name
    return _SUPERSETS.get(codec, codec)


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
    """A pipe is copied so that it can be rewound, up to just past the limit as it may never end."""
    if str(path) != "-" and Path(path).is_file():
        return Path(path).open("rb")
    copy = io.BytesIO()
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as pipe:
        while copy.tell() <= limits.FILE_BYTES and (chunk := pipe.read(1 << 20)):
            copy.write(chunk)
    return copy
