"""Another system's summaries, for scoring."""

from pathlib import Path

from curator.formats.common import columns, values
from curator.formats.common.input_file import opened
from curator.formats.interface import ReadOptions
from curator.formats.reading import file_types
from curator.records import CuratorError


def read_summaries(path: Path | str, options: ReadOptions) -> dict[str, str]:
    summaries: dict[str, str] = {}
    places: dict[str, str] = {}
    with opened(path, options) as file:
        file.wanted, file.has_options = "summary", False
        for fields, place, *_ in file_types.records(file):
            with values.at(place):
                assigned = columns.assign(fields, options.mapping)
                for field in ("id", "summary"):
                    if field not in assigned:
                        raise columns.missing(field, fields, can_map=False)
                if not (id := values.string(fields[assigned["id"]], "the id").strip()):
                    raise CuratorError("a summary without an id. Give that of its speech.")
                summary = values.string(fields[assigned["summary"]], "the summary")
                if summaries.setdefault(id, summary) != summary:
                    raise CuratorError(f"{id} has another summary at {places[id]}. Keep one.")
                places.setdefault(id, place)
        if not any(summaries.values()):
            raise CuratorError(f"{file.name}: no summary found. Check that this is the right file.")
    return summaries
