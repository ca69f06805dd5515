"""The speeches of several files."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from curator import formats
from curator.formats import Reading, ReadOptions
from curator.records import Speech


def each_path(paths: Iterable[Path | str] | Path | str) -> Iterable[Path | str]:
    return [paths] if isinstance(paths, Path | str) else paths


def read_all(
    paths: Iterable[Path | str] | Path | str, options: ReadOptions | None
) -> dict[str, Reading]:
    names = dict.fromkeys(map(str, each_path(paths)))
    return {name: formats.read(name, options or ReadOptions()) for name in names}


def speeches_in(readings: Mapping[str, Reading]) -> list[Speech]:
    return formats.distinct(speech for reading in readings.values() for speech in reading.speeches)


def with_replies(speeches: list[Speech]) -> list[Speech]:
    """Raw minutes get their links. Those of an export stand, since reviewers may have set them."""
    raw = [speech for speech in speeches if speech.sitting and "replies_to" in speech.unstated]
    if not raw:
        return speeches
    from curator.pairing import pair_replies

    links = pair_replies(raw)
    return [replace(s, replies_to=links[s.id]) if s.id in links else s for s in speeches]
