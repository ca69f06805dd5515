"""Storing an outside system's predictions. They change no label, and are nobody's vote."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from curator import formats
from curator.formats import GivenPrediction, ReadOptions
from curator.records import CuratorError, Progress, silent, within
from curator.store.statements import batches
from curator.store.systems import PredictionRecord, System, SystemKind
from curator.text.phrasing import counted, listed
from curator.workspace.context import Context
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.reading import read
from curator.workspace.systems.catalogue import checked_name, differs, weigh
from curator.workspace.systems.matching import Matcher, by_stored_id

_Path = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class PredictionReport:
    system: str
    speeches: int
    """Those that now have a prediction from this import."""
    replaced: int
    """Those of them that had one before."""
    kept: int
    """Other speeches, which keep the system's earlier predictions."""
    stale: tuple[str, ...]
    """The file shows another text than these speeches have."""
    understood: tuple[str, ...]


def import_predictions(
    context: Context,
    system: str,
    source: _Path | Iterable[_Path] | Iterable[Mapping[str, Any]],
    options: ReadOptions | None = None,
    *,
    replace: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> PredictionReport:
    """Store scores, picks or summaries, from files or dicts, all or nothing.

    A record has `id` and any of `scores`, `sentences` (the picks, from 1) and `summary`.
    The system keeps what it has for other speeches, unless you `replace` all of it.
    """
    name = checked_name(system)
    context.database.open()
    progress("Reading", 0.0)
    given, columns, origin = _read(source, options or ReadOptions())
    records, stale, disagreements = list[PredictionRecord](), [], {}
    with context.database.reading() as tx:
        by_id, unknown = by_stored_id(given, tx.speeches.ids())
        if unknown:
            raise CuratorError(
                f"{origin}: no speech is stored for {counted(len(unknown), 'id')} "
                f"({listed(unknown)}). Import those speeches first, or leave them out."
            )
        matcher, had = Matcher(given, labeller_in(tx)), tx.systems.ids(name)
        for batch in batches(s for s in read(tx, [*by_id]) if s.sentences):
            progress("Matching", 0.2 + 0.5 * len(records) / len(by_id))
            made = matcher.each([(speech, by_id[speech.id]) for speech in batch])
            for speech in batch:
                if own := made.get(speech.id):
                    records.append(PredictionRecord.of(speech, own))
                else:
                    records.append(PredictionRecord.stale(speech))
                    stale.append(speech.id)
                disagreements[speech.id] = differs(speech, own)
    if len(stale) == len(records):
        raise CuratorError(
            f"{origin}: its text is not that of the stored speeches ({listed([*by_id])}). "
            "Predict on a new `curator export`, or pass over the text with --map text="
        )
    replaced = len(had & disagreements.keys())
    kept = 0 if replace else len(had) - replaced
    understood = (f"Columns: {', '.join(columns)}", *matcher.notes)
    if not dry_run:
        if len(had) > kept:
            context.database.prepare("before-import")
        with context.database.writing() as tx:
            earlier = tx.systems.all(removed=True).get(name)
            new = System(name, SystemKind.IMPORTED, origin).after(earlier, replace)
            tx.systems.save(new)
            tx.systems.put_predictions(records, name, new.revisions[-1])
        weigh(context, name, had, within(progress, 0.8, 1), disagreements)
    return PredictionReport(
        name, len(records) - len(stale), replaced, kept, tuple(stale), understood
    )


def _read(source: Any, options: ReadOptions) -> tuple[list[GivenPrediction], list[str], str]:
    """The predictions, the columns that they were in, and where they came from."""
    if hasattr(source, "to_dict") and hasattr(source, "iloc"):  # A pandas frame.
        source = source.to_dict("records")
    items: list[Any] = list([source] if isinstance(source, str | os.PathLike | Mapping) else source)
    if not (items and all(isinstance(item, str | os.PathLike) for item in items)):
        return *formats.predictions_in(items, options), "Python"
    given, columns = zip(*(formats.read_predictions(path, options) for path in items), strict=True)
    origin = listed(["stdin" if path == "-" else Path(path).name for path in items])
    return [*chain(*given)], [*dict.fromkeys(chain(*columns))], origin
