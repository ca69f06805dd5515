"""The formats by name, built in or plugged in, and which one a file's ending asks for."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from inspect import isgeneratorfunction
from pathlib import Path

from curator.formats.built_in import NAMES
from curator.formats.interface import Format
from curator.plugins import PluginError, Registry
from curator.records import CuratorError

_OTHER_ENDINGS = {
    ".jsonl": (".json", ".ndjson", ".txt"),
    ".json": (".txt",),
    ".csv": (".txt",),
    ".md": (".markdown", ".txt"),
}
"""What else a file of each kind may truthfully be called."""
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz")
_ENDING = re.compile(r"\.(?!v\d)\d*[a-z][a-z\d]*")
"""Not the end of a date or a version, as in `data.2024.05` or `data.v2`."""


def _checked(format: object) -> Format:
    if not isinstance(format, Format) or not (format.write or format.read):
        raise CuratorError("Its entry point must name a curator.Format with `write` or `read`.")
    if isgeneratorfunction(format.write):
        raise CuratorError("Its `write` must write to the stream, and not yield.")
    suffix = format.suffix.lower().lstrip(".")
    return replace(format, description=str(format.description), suffix=suffix and f".{suffix}")


_BUILT_IN = {name: f"curator.formats.built_in:{name.upper().replace('-', '_')}" for name in NAMES}
FORMATS = Registry("format", _BUILT_IN, _checked)


@cache
def _usable() -> dict[str, Format]:
    """Without the plug-ins that fail to load: those stop only whoever asks for them."""
    found = {}
    for name in FORMATS:
        with suppress(PluginError):
            found[name] = FORMATS[name]
    return found


def export_formats() -> dict[str, Format]:
    return {name: format for name, format in _usable().items() if format.write}


def by_ending(path: Path, purpose: str) -> str | None:
    """Of the formats that can `read` or `write`, the one with the longest ending that fits."""
    if (name := path.suffix.lower().lstrip(".")) in FORMATS:
        FORMATS[name]  # A plug-in that fails to load tells no ending, but is likely named after it.
    fitting = [
        (name, format.suffix)
        for name, format in _usable().items()
        if getattr(format, purpose) and format.suffix not in ("", ".json", ".txt")
        if path.name.lower().endswith(format.suffix)
    ]
    return max(fitting, key=lambda each: len(each[1]))[0] if fitting else None


def format_of(path: Path, named: str | None = None) -> str:
    """The format to export to a path. A bare .json says too little, and means JSONL.

    A digest comes in several kinds of file, and the ending chooses among them.
    """
    digest = f"digest-{path.suffix.lower().lstrip('.')}"
    if (named or path.stem.lower()) == "digest" and digest in NAMES:
        return digest
    if named:
        return named
    if path.suffix.lower() == ".txt":
        raise CuratorError(f"{path}: .txt names no format. Choose one with --format: {_listed()}.")
    return by_ending(path, "write") or "jsonl"


def check_ending(path: Path, name: str) -> None:
    """Refuse a name that promises another kind of file than the format writes."""
    ending, own = path.suffix.lower(), _kind(FORMATS[name])
    if not _ENDING.fullmatch(ending) or ending in (own, *_OTHER_ENDINGS.get(own, ())):
        return
    is_written = ending in map(_kind, export_formats().values())
    if own or is_written or ending in _ARCHIVES:  # A folder's name may well hold a dot.
        subject = f"the {name} format does not write" if is_written else "no format writes"
        raise CuratorError(f"{path}: {subject} {ending} files. The formats are {_listed()}.")


def _kind(format: Format) -> str:
    return Path(f"name{format.suffix}").suffix


def _listed() -> str:
    return ", ".join(f"{name} ({f.suffix or 'a folder'})" for name, f in export_formats().items())
