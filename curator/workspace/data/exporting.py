"""Taking the dataset out."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from curator import formats
from curator.formats import WriteOptions, Written
from curator.models import BUILT_IN_MODEL
from curator.records import (
    CuratorError,
    Prediction,
    Progress,
    Speech,
    Split,
    Status,
    Summary,
    silent,
    within,
)
from curator.store.cells import APPROVED, Approval
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.summarising import shorten
from curator.text import rules
from curator.text.phrasing import counted, listed
from curator.workspace import held_out, reading
from curator.workspace.context import Context, split_of, view_of
from curator.workspace.reading import chosen, read
from curator.workspace.review.preview import positives, to_parse
from curator.workspace.review.review_queue import normal
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import active_reducer
from curator.workspace.runs.resolving import (
    ModelName,
    Outside,
    Predicted,
    Runnable,
    predicted_by,
    resolve_model,
)
from curator.workspace.runs.stored_drafts import drafted_once
from curator.workspace.runs.summarising import Style, Summarised, summarised

if TYPE_CHECKING:
    import pandas

DEFAULT_FOLDER = Path("exports")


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
    name = formats.format_of(Path(path or ""), format)
    kind = formats.FORMATS[name]
    if kind.teaches:
        if excluded:
            raise CuratorError(f"The {name} format cannot mark leaked speeches. Leave out --all.")
        split = split or Split.TRAIN
    target = None if path == "-" else _target(path, kind.suffix)
    if target and context.database.path and target.resolve() == context.database.path.resolve():
        raise CuratorError(f"{target} is the database itself. Choose another name.")
    filters = {"split": split, "reviewed": reviewed, "all": excluded, "speaker": speaker}
    filters |= {"sitting": sitting, "member": member, "unsupported": unsupported}
    wanted = normal(
        Filter(speaker=speaker, sitting=sitting, member=member, unsupported=unsupported)
    )
    filters |= {"as_seen_by": context.reviewer} if for_review else {}
    system = None if model is None else resolve_model(context, model, progress)
    scores |= system is not None and not kind.needs_summary
    with context.database.reading() as tx:
        run = tx.runs.active()
        if (scores or kind.needs_prediction) and run is None and system is None:
            raise CuratorError("There are no scores yet. Run `curator retrain`, or give --model.")
        ids = chosen(tx, split, reviewed=reviewed, excluded=excluded, filter=wanted)
        if not ids and (sitting or member) and not tx.listing.find(wanted, limit=1):
            raise CuratorError("No speech is of that sitting or member. See `curator sittings`.")
        if not (for_review or unblind):
            _check_not_blind(context, tx, ids)
        leaks, notes = held_out.leaked(tx).intersection(ids), []
        if leaks and kind.dataset and (kind.teaches or not (for_review or kind.needs_prediction)):
            what = "Marked as leaked" if excluded else "Left out"
            notes.append(_note(f"{what} for sharing text with dev or test", sorted(leaks)))
            ids = [id for id in ids if excluded or id not in leaks]
        state_of = partial(view_of, context, tx) if for_review else resolve
        speeches: Iterable[Speech] = read(tx, ids, progress, state_of, leaks)
        around: Sequence[Speech] = ()
        if kind.needs_summary and not kind.dataset:
            from curator.workspace.data import printing

            selection = printing.select(
                tx,
                wanted,
                lambda f: chosen(tx, split, reviewed=reviewed, excluded=excluded, filter=f),
                lambda ids: read(tx, ids, progress, state_of, leaks),
            )
            speeches, around = selection.printed, selection.around
            if selection.not_chosen:
                notes.append(_note("Left out as not chosen for print", selection.not_chosen))
        if kind.teaches:
            taught = filter(kind.teaches, held_out.teaching(speeches))
            speeches = reading.with_questions(tx, list(taught))
            notes.append(
                f"Of {counted(len(ids), f'{split} speech')}, {len(speeches):,} give examples."
            )
        finished: Mapping[str, Summary] = {}
        predicted = None
        if system:
            speeches = reading.with_questions(tx, list(speeches))
            predicted = predicted_by(context, system, speeches)
            notes += _system_notes(system.name, speeches, predicted)
        if kind.needs_summary:
            speeches = reading.with_questions(tx, list(speeches))
            drafts = partial(_drafts, context, system, predicted, run is not None)
            draft = partial(_drafted, context, kind.needs_reductions, drafts, progress)
            if around and not system:
                draft = partial(drafted_once, context.database, draft)
            finished = _finished(tx, speeches, kind.needs_reductions, draft)

        def prediction_of(speech: Speech) -> Prediction | None:
            return (predicted.current if predicted else tx.runs.predictions([speech])).get(
                speech.id
            )

        def scores_of(speech: Speech) -> Sequence[float] | None:
            return made.scores if (made := prediction_of(speech)) else None

        labellers = tx.listing.labellers(ids if target else ())
        provenance = {
            "filters": filters,
            "leaked": sorted(leaks),
            "labeller": " and ".join(labellers),
            "run": asdict(run) if run else None,
            **({"system": system.name} if system else {}),
        }
        options = WriteOptions(
            overwrite,
            provenance,
            votes,
            scores_of if scores else None,
            (lambda speech: finished.get(speech.id)) if kind.needs_summary else None,
            prediction_of,
            around,
        )
        if around:
            marked = printing.marked(speeches, options)
            notes += [_note(what, ids) for what, ids in marked.items() if ids]
        return replace(formats.write(name, speeches, target, options), notes=tuple(notes))


def _check_not_blind(context: Context, tx: Transaction, ids: Sequence[str]) -> None:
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


def _finished(
    tx: Transaction,
    speeches: Sequence[Speech],
    every: bool,
    draft: Callable[[Sequence[Speech]], dict[str, Summary]],
) -> dict[str, Summary]:
    approving = tx.speeches.each(s.id for s in speeches if s.approved_summary)
    by_id = {speech.id: speech for speech in speeches}
    approved = {stored.id: _approved(stored, by_id[stored.id]) for stored in approving}
    wanted = [
        s for s in speeches if s.sentences and s.id not in approved and (every or not s.references)
    ]
    return draft(wanted) | approved


def _drafted(
    context: Context,
    every: bool,
    drafts: Callable[[Sequence[Speech], Progress], list[Summarised]],
    progress: Progress,
    wanted: Sequence[Speech],
) -> dict[str, Summary]:
    """From the positive sentences, else from the model."""
    labelled = [speech for speech in wanted if positives(speech)]
    parses = ParseCache(context.database, progress=within(progress, 0, 0.5))
    parses.fetch([sentence for speech in labelled for sentence in to_parse(speech, None)])
    done = {s.id: shorten(s, positives(s), active_reducer(context), parses) for s in labelled}
    # Where a reviewer marked every sentence negative, there is nothing to say.
    rest = [s for s in wanted if s.id not in done and not all(x.label for x in s.sentences)]
    if rest and not every:
        done |= {each.speech.id: each.summary for each in drafts(rest, within(progress, 0.5, 1))}
    return done


def _drafts(
    context: Context,
    system: Runnable | Outside | None,
    predicted: Predicted | None,
    trained: bool,
    speeches: Sequence[Speech],
    progress: Progress,
) -> list[Summarised]:
    system = system or resolve_model(context, None if trained else BUILT_IN_MODEL)
    made = (predicted or predicted_by(context, system, speeches)).current
    return summarised(context, system, speeches, made, Style(), True, progress)


def _system_notes(name: str, speeches: Sequence[Speech], predicted: Predicted) -> list[str]:
    lacking = [s.id for s in speeches if s.sentences and s.id not in predicted.current]
    marked = {
        f"Stale in {name}, as the text has changed": sorted(predicted.stale),
        f"Without a prediction by {name}": [id for id in lacking if id not in predicted.stale],
    }
    return [_note(what, ids) for what, ids in marked.items() if ids]


def _approved(stored: Stored, speech: Speech) -> Summary:
    """With what each sentence was reduced to, where that is known."""
    reduced = dict((stored.shared(APPROVED) or Approval()).reductions)
    used = [s for s in speech.sentences if s.text in reduced]
    text, length = speech.approved_summary, rules(speech.language).length
    numbers, reductions = tuple(s.n for s in used), tuple(reduced[s.text] for s in used)
    return Summary(text, numbers, length(text), sum(length(s.text) for s in used), (), reductions)


def _note(what: str, ids: Sequence[str]) -> str:
    return f"{what}: {counted(len(ids), 'speech')} ({listed(ids)})."


def _plain(record: object, names: Sequence[str]) -> list[object]:
    values = (getattr(record, name) for name in names)
    return [str(value) if isinstance(value, str) else value for value in values]


def _target(path: str | os.PathLike[str] | None, suffix: str) -> Path:
    """A folder, given for a format that is a file, gets a new file inside it."""
    if path is not None and not (suffix and (Path(path).is_dir() or str(path).endswith("/"))):
        return Path(path)
    stem = Path(path or DEFAULT_FOLDER, f"curator-{datetime.now():%Y%m%d-%H%M%S}")
    names = (Path(f"{stem}{f'-{turn}' * (turn > 1)}{suffix}") for turn in count(1))
    return next(name for name in names if not name.exists())
