"""The speeches of several files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from curator import formats
from curator.formats import Reading, ReadOptions
from curator.records import Speech


def read_all(paths: Iterable[Path | str], options: ReadOptions | None) -> dict[str, Reading]:
    names = dict.fromkeys(map(str, paths))
    return {name: formats.read(name, options or ReadOptions()) for name in names}


def speeches_in(readings: Mapping[str, Reading]) -> list[Speech]:
    return formats.distinct(speech for reading in readings.values() for speech in reading.speeches)
