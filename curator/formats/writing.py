"""Exports appear whole or not at all, with a manifest beside them."""

import codecs
import hashlib
import io
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from curator.formats.interface import Format, WriteOptions, Written
from curator.formats.registry import FORMATS, check_ending
from curator.records import CuratorError, Label, Speech
from curator.text.controls import harmless_json, harmless_rows

MANIFEST_SUFFIX = ".manifest.json"


class _CountedSpeeches:
    """Counts speeches on their way to a writer."""

    def __init__(self, speeches: Iterable[Speech]) -> None:
        self._source = speeches
        self.splits: Counter[str] = Counter()
        self.statuses: Counter[str] = Counter()
        self.labels: Counter[str | None] = Counter()

    def __iter__(self) -> Iterator[Speech]:
        for speech in self._source:
            self.splits[speech.split.value] += 1
            self.statuses[speech.status.value] += 1
            self.labels.update([sentence.label for sentence in speech.sentences])
            yield speech

    def written(self, path: Path | None = None) -> Written:
        labels = {label.value: self.labels[label] for label in Label}
        return Written(path, self.splits.total(), self.labels.total(), labels)


class _TextStream(io.RawIOBase):
    """Takes text or its UTF-8, and rewrites it on its way to a stream."""

    def __init__(self, stream: BinaryIO, rewrite: Callable[[str], str]) -> None:
        self._stream, self._rewrite = stream, rewrite
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = data if isinstance(data, str) else self._decoder.decode(data)
        self._stream.write(self._rewrite(text).encode())
        return len(data)


def _guarded(stream: BinaryIO, format: Format, on_terminal: bool = False) -> BinaryIO | _TextStream:
    """A dataset keeps every character, except on a terminal, which would obey some."""
    harmless = harmless_json if ".json" in format.suffix else harmless_rows
    rewrite = str if format.dataset and not on_terminal else harmless
    return stream if format.binary else _TextStream(stream, rewrite)


def _write(name: str, speeches: Iterable[Speech], target: object, options: WriteOptions) -> None:
    if (write := FORMATS[name].write) is None:
        raise CuratorError(f"The format {name} only reads. Choose another with --format.")
    if name not in FORMATS.built_in:
        speeches = list(speeches)  # So that a failure to fetch them is not laid to the plug-in.
    with FORMATS.guarding(name):
        wanted = {"options": options} if "options" in signature(write).parameters else {}
        write(speeches, target, **wanted)


def to_stdout(name: str, speeches: Iterable[Speech], options: WriteOptions) -> Written:
    format = FORMATS[name]
    if not format.suffix:
        raise CuratorError(f"The {name} format is a folder. Name one with -o PATH.")
    if format.binary and sys.stdout.isatty():
        raise CuratorError(f"The {name} format is not text. Name a file with -o PATH.")
    counted = _CountedSpeeches(speeches)
    try:
        sys.stdout.flush()
        _write(name, counted, _guarded(sys.stdout.buffer, format, sys.stdout.isatty()), options)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # The reader has seen enough, as `head` does; that is for the command to end quietly.
    except OSError as error:
        raise CuratorError(f"stdout: {error.strerror}. The output is incomplete.") from None
    return counted.written()


def to_path(name: str, speeches: Iterable[Speech], path: Path, options: WriteOptions) -> Written:
    check_ending(path, name)
    format, counted = FORMATS[name], _CountedSpeeches(speeches)
    try:
        path = path if path.name not in ("", "..") else path.resolve()
        manifest = path.with_name(path.name + MANIFEST_SUFFIX)
        companions = {path.with_name(path.stem + end): c for end, c in format.companions.items()}
        _check_free(path, manifest, companions, format, options)
        with _scratch_beside(path) as scratch:
            new = Path(scratch, path.name)
            if format.suffix:
                with new.open("wb") as stream:
                    _write(name, counted, _guarded(stream, format), options)
            else:
                new.mkdir()
                _write(name, counted, new, options)
            written = replace(
                counted.written(path),
                sha256=_sha256(new),
                manifest=manifest,
                companions=tuple(companions),
            )
            beside = {manifest: _manifest(name, written, counted, options), **companions}
            for target, content in beside.items():
                Path(scratch, target.name).write_bytes(content)
            for file in _files(Path(scratch)):
                with file.open("r+b") as stream:
                    os.fsync(stream.fileno())
            # Writing may have taken long enough for someone else to use the name.
            _check_free(path, manifest, companions, format, options)
            if path.is_dir():  # A folder cannot be renamed over another.
                path.rename(f"{new}.old")
            for target in (path, *beside):
                Path(scratch, target.name).replace(target)
    except OSError as error:
        raise CuratorError(
            f"{path}: {error.strerror or error}. Nothing was exported; check the folder and "
            "its free space, or choose another with -o."
        ) from None
    return written


def bytes_to_path(data: bytes, path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise CuratorError(f"{path} already exists. Choose another name, or add --overwrite.")
    try:
        with _scratch_beside(path) as scratch:
            with Path(scratch, "new").open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            Path(scratch, "new").replace(path)
    except OSError as error:
        raise CuratorError(f"{path}: {error.strerror}. Nothing was written.") from None


def _scratch_beside(path: Path) -> tempfile.TemporaryDirectory[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix=".curator-", dir=path.parent)


def _check_free(
    path: Path, manifest: Path, companions: dict[Path, bytes], format: Format, options: WriteOptions
) -> None:
    """Refuse a path where an export would replace what it must not."""
    if path.exists() and not (path.is_file() if format.suffix else path.is_dir()):
        wanted = "file" if format.suffix else "folder"
        raise CuratorError(f"{path} is not an ordinary {wanted}. Name one with -o.")
    if path.is_dir():
        if not any(path.iterdir()):
            return
        if not (manifest.is_file() and _sha256(path).encode() in manifest.read_bytes()):
            raise CuratorError(
                f"{path} holds files that Curator did not export, so it is never replaced. "
                "Name another folder with -o."
            )
    changed = [p for p, content in companions.items() if p.exists() and p.read_bytes() != content]
    if not options.overwrite and (taken := [path] if path.exists() else changed):
        raise CuratorError(f"{taken[0]} already exists. Choose another name, or add --overwrite.")


def _files(path: Path) -> list[Path]:
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return sorted(files, key=lambda file: file.parts)  # Paths themselves ignore case on Windows.


def _sha256(path: Path) -> str:
    """The SHA-256 of a file, or of a folder's files one after another in order of path."""
    digest = hashlib.sha256()
    for file in _files(path):
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return digest.hexdigest()


def _manifest(
    name: str, written: Written, counted: _CountedSpeeches, options: WriteOptions
) -> bytes:
    manifest = {
        **options.provenance,
        "format": name,
        "sha256": written.sha256,
        "speeches": written.speeches,
        "sentences": written.sentences,
        "labels": written.labels,
        "splits": counted.splits,
        "statuses": counted.statuses,
    }
    layout = orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps(manifest, option=layout)
