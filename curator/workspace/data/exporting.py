"""Taking the dataset out."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from curator import formats
from curator.formats import WriteOptions, Written
from curator.records import CuratorError, Progress, Speech, Split, Status, silent
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.text.phrasing import counted, listed
from curator.workspace import held_out, reading
from curator.workspace.context import Context, split_of, view_of
from curator.workspace.data.system_output import SystemOutput
from curator.workspace.review.review_queue import check_scope, normal
from curator.workspace.runs.resolving import ModelName, resolve_model

if TYPE_CHECKING:
    import pandas

_DEFAULT_FOLDER = Path("exports")


def export(
    context: Context,
    path: str | os.PathLike[str] | None = None,
    format: str | None = None,
    *,
    split: Split | str | None = None,
    reviewed: bool = False,
    excluded: bool = False,
    speaker: str = "",
    sitting: str = "",
    member: str = "",
    unsupported: bool | None = None,
    scores: bool = False,
    model: ModelName | None = None,
    votes: bool = False,
    for_review: bool = False,
    unblind: bool = False,
    overwrite: bool = False,
    progress: Progress = silent,
) -> Written:
    """Write to a path, to "-" for standard output, or by default to a new file in exports/.

    The format follows from the path's ending, and is otherwise JSONL. `for_review` gives the
    labels as this reviewer sees them, which keeps a double review in a spreadsheet blind.
    Without it, labels that are hidden from this reviewer are exported only if `unblind`.
    `model` is the system that gives the scores and the summaries that no one has approved.
    """
    split = split_of(split) if split else None
    # Judging a path's ending means looking for plug-ins, which a plain export need not wait for.
    name = formats.format_of(Path(path), format) if path else format or "jsonl"
    kind = formats.FORMATS[name]
    if kind.teaches:
        if excluded:
            raise CuratorError(f"The {name} format cannot mark leaked speeches. Leave out --all.")
        split = split or Split.TRAIN
    target = None if path == "-" else _target(path, kind.suffix)
    if target and context.database.path and target.resolve() == context.database.path.resolve():
        raise CuratorError(f"{target} is the database itself. Choose another name.")
    wanted = normal(
        Filter(speaker=speaker, sitting=sitting, member=member, unsupported=unsupported)
    )
    filters = {"split": split, "reviewed": reviewed, "all": excluded, "speaker": speaker}
    filters |= {"sitting": sitting, "member": member, "unsupported": unsupported}
    filters |= {"as_seen_by": context.reviewer} if for_review else {}
    if sitting or member:
        check_scope(context, wanted)
    system = None if model is None else resolve_model(context, model, progress)
    scores |= system is not None and not kind.needs_summary
    is_scored = scores or kind.needs_prediction
    with context.database.reading() as tx:
        run = tx.runs.active()
        if is_scored and run is None and system is None:
            raise CuratorError("There are no scores yet. Run `curator retrain`, or give --model.")

        def find(filter: Filter) -> list[str]:
            return reading.chosen(tx, split, reviewed=reviewed, excluded=excluded, filter=filter)

        ids = find(wanted)
        if not (for_review or unblind):
            _check_not_blind(context, tx, ids)
        named: dict[str, list[str]] = {}  # The speeches that the user is told of, by reason.
        leaks = held_out.leaked(tx).intersection(ids)
        if kind.dataset and (kind.teaches or not (for_review or kind.needs_prediction)):
            what = "Marked as leaked" if excluded else "Left out"
            named[f"{what} for sharing text with dev or test"] = sorted(leaks)
            ids = [id for id in ids if excluded or id not in leaks]
        state_of = partial(view_of, context, tx) if for_review else resolve
        read = partial(reading.read, tx, progress=progress, state_of=state_of, leaks=leaks)
        speeches: Iterable[Speech] = read(ids)
        digest = None
        if kind.needs_summary and not kind.dataset:
            from curator.workspace.data import printing

            digest = printing.select(tx, wanted, find, read)
            speeches, named["Left out as not chosen for print"] = digest.printed, digest.not_chosen
        if kind.teaches:
            speeches = filter(kind.teaches, held_out.teaching(speeches))
        output = SystemOutput(context, tx, kind, system, progress)
        if system or is_scored or kind.needs_summary or kind.teaches:
            speeches = output.along(speeches, is_scored)
        provenance = {
            "filters": filters,
            "leaked": sorted(leaks),
            "labeller": " and ".join(tx.listing.labellers(ids if target else ())),
            "run": asdict(run) if run else None,
            **({"system": system.name} if system else {}),
        }
        options = WriteOptions(
            overwrite,
            provenance,
            votes,
            output.scores if scores else None,
            output.summary if kind.needs_summary else None,
            output.prediction,
            digest.around if digest else (),
        )
        written = formats.write(name, speeches, target, options)
        named |= output.gaps() | (digest.marked(options) if digest else {})
    notes = [_note(what, own) for what, own in named.items() if own]
    if kind.teaches:
        notes.append(
            f"Of {counted(len(ids), f'{split} speech')}, {written.speeches:,} give examples."
        )
    return replace(written, notes=tuple(notes))


def _check_not_blind(context: Context, tx: Transaction, ids: Sequence[str]) -> None:
    """Refuse an export that would show labels which a double review hides from this reviewer."""
    if not (share := tx.settings.double_review):
        return
    entries = tx.listing.get(ids).values()
    begun = [e.id for e in entries if e.draw >= 1 - share and e.status is not Status.UNREVIEWED]
    hidden = [
        stored.id
        for stored in tx.speeches.each(begun)
        if (view := view_of(context, tx, stored)).blind and view.speech != resolve(stored).speech
    ]
    if hidden:
        raise CuratorError(
            _note(
                f"In a blind double review, others' work is hidden from {context.reviewer}", hidden
            )
            + " Export the labels as you see them with --for-review or, if you will not be "
            "their second reviewer, those in force with --unblind."
        )


def frame(
    context: Context, split: Split | str | None = None, *, reviewed: bool = False
) -> "pandas.DataFrame":
    """A row for each sentence, with the labels in force. Leaked speeches are left out."""
    try:
        import pandas
    except ImportError:
        raise CuratorError("A frame needs pandas. Run: pip install pandas") from None
    about = ["id", "group", "split", "status", "speaker", "topic", "limit"]
    own = ["n", "text", "label", "of", "origin", "reviewer", "auto_label", "disputed"]
    rows = []
    for speech in (s for s in reading.speeches(context, split, reviewed=reviewed) if not s.leaked):
        shared = _plain(speech, about)
        rows += [shared + _plain(sentence, own) for sentence in speech.sentences]
    return pandas.DataFrame(rows, columns=about + own).astype({"of": "Int64"})


def _note(what: str, ids: Sequence[str]) -> str:
    return f"{what}: {counted(len(ids), 'speech')} ({listed(ids)})."


def _plain(record: object, names: Sequence[str]) -> list[object]:
    """Its fields, with enums as plain strings."""
    values = (getattr(record, name) for name in names)
    return [str(value) if isinstance(value, str) else value for value in values]


def _target(path: str | os.PathLike[str] | None, suffix: str) -> Path:
    """A folder, given for a format that is a file, gets a new file inside it."""
    if path is not None and not (suffix and (Path(path).is_dir() or str(path).endswith("/"))):
        return Path(path)
    stem = Path(path or _DEFAULT_FOLDER, f"curator-{datetime.now():%Y%m%d-%H%M%S}")
    names = (Path(f"{stem}{f'-{turn}' * (turn > 1)}{suffix}") for turn in count(1))
    return next(name for name in names if not name.exists())
