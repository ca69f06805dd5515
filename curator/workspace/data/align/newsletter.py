"""Aligning a newsletter with the stored minutes, and moving an entry to another candidate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from curator import formats
from curator.formats import ReadOptions
from curator.records import CuratorError, NewsletterEntry, Progress, Speech, silent
from curator.store.cells import ALIGNED, Placement
from curator.store.log import Action, Kind, Writes
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.workspace import reading
from curator.workspace.context import Context, present
from curator.workspace.data.align.bounds import Bounds, Place
from curator.workspace.data.align.minutes import StoredMinutes, find_matches
from curator.workspace.data.align.references import is_free, linking, placing, require_labels
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.entries import SURE_MATCH
from curator.workspace.derived.refresh import refresh
from curator.workspace.review.edit import StaleError
from curator.workspace.runs.predictions import predict_for

if TYPE_CHECKING:
    from curator.aligning import EntryCandidate

_Side = tuple[NewsletterEntry, str]
"""An entry, with "question" or "answer"."""


@dataclass(frozen=True, slots=True)
class Aligned:
    """Where an entry is. A side is None if no passage fits it."""

    entry: NewsletterEntry
    question: str | None = None
    answer: str | None = None
    confidence: float = 0.0
    new: bool = False
    """Whether this run placed it, and not an earlier one."""
    kept: tuple[str, ...] = ()
    """Those of its speeches that keep another summary, which was imported, typed or accepted."""
    replaced: tuple[NewsletterEntry, ...] = ()
    """The earlier printings that it corrects."""

    @property
    def doubtful(self) -> bool:
        return bool(self.question or self.answer) and self.confidence < SURE_MATCH


@dataclass(frozen=True, slots=True)
class AlignReport:
    entries: tuple[Aligned, ...]
    """In the files' order."""
    understood: Mapping[str, tuple[str, ...]]
    """For each file, how it was read."""


@dataclass(frozen=True, slots=True)
class _Choice:
    """Where an entry is to go."""

    candidate: EntryCandidate
    sittings: tuple[str, ...]
    """Those that all its candidates lie in."""
    replaces: tuple[NewsletterEntry, ...]
    """What it takes off their speeches: its earlier printings or, if it moves, itself."""


def align(
    context: Context,
    paths: Iterable[Path | str] | Path | str,
    options: ReadOptions | None = None,
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> AlignReport:
    """Attach a newsletter's summaries to their passages as references, in one undo step.

    An entry that is in place already stays there. A dry run names the passages as they are now.
    """
    progress("Reading", 0.0)
    names = dict.fromkeys(map(str, [paths] if isinstance(paths, Path | str) else paths))
    files = {name: formats.read_newsletter(name, options or ReadOptions()) for name in names}
    entries = [entry for file in files.values() for entry in file.entries]
    progress("Aligning", 0.2)
    with context.database.reading() as tx:
        minutes = StoredMinutes(tx)
        fresh = list(dict.fromkeys(filter(minutes.lacks, entries)))
        found = [
            (entry, match.best, match.sittings)
            for entry, match in zip(fresh, find_matches(tx, fresh) if fresh else (), strict=True)
            if match.best and minutes.completes(entry, match.best)
        ]
        minutes.load(tx, (best for _, best, _ in found))
    if found and not dry_run:
        progress("Storing", 0.5)
        context.database.back_up("before-bulk")
    current, choices = set(entries), {}
    for entry, best, sittings in found:
        earlier = tuple(old for old in minutes.corrected_by(entry, best) if old not in current)
        choices[entry] = _Choice(best, sittings, earlier)
    outcome = _place(context, minutes, choices, dry_run)
    for entry in current - outcome.keys():
        sides, confidence = minutes.placed[entry], minutes.confidences[entry]
        outcome[entry] = Aligned(entry, sides.get("question"), sides.get("answer"), confidence)
    understood = {name: (file.format, *file.understood) for name, file in files.items()}
    return AlignReport(tuple(replace(outcome[e], entry=e) for e in entries), understood)


def realign(context: Context, speech: Speech | str) -> Speech:
    """Move this speech's most doubtful entry to its next candidate, and return the speech there."""
    with context.database.reading() as tx:
        stored = present(tx, speech if isinstance(speech, str) else speech.id)
        if not (placements := stored.shared(ALIGNED)):
            raise CuratorError(f"{stored.id} holds no newsletter's entry. Run `curator align`.")
        own = min(placements, key=lambda each: each.confidence)
        minutes, entry = StoredMinutes(tx), NewsletterEntry(*own.entry)
        here = minutes.placed[entry]
        for each in tx.speeches.each(here.values()):
            if not is_free(each, resolve(each).speech):
                raise CuratorError(
                    f"{each.id} was accepted or corrected with this entry. Undo that first."
                )
        (match,) = find_matches(tx, [entry], own.sittings)
        minutes.load(tx, match.candidates)
    after = next((i + 1 for i, each in enumerate(match.candidates) if each.passages == here), 0)
    for candidate in match.candidates[after:] + match.candidates[:after]:
        moves = candidate.passages.get(own.side, stored.id) != stored.id
        if moves and all(map(minutes.is_free, candidate.passages.values())):
            moved = _place(context, minutes, {entry: _Choice(candidate, match.sittings, (entry,))})
            return reading.speech(context, getattr(moved[entry], own.side))
    raise CuratorError("This entry has no other candidate. Delete the reference if it is wrong.")


def _place(
    context: Context,
    minutes: StoredMinutes,
    choices: Mapping[NewsletterEntry, _Choice],
    dry_run: bool = False,
) -> dict[NewsletterEntry, Aligned]:
    """Put each side of the entries on its passage, unless it is there or the passage is taken."""
    ids: dict[_Side, str] = {}
    runs: dict[_Side, list[Place]] = {}
    kept: dict[NewsletterEntry, list[str]] = defaultdict(list)
    for entry, choice in choices.items():
        for side, excerpt in choice.candidate.excerpts.items():
            id = ids[entry, side] = excerpt.speech
            if minutes.is_free(id):
                if entry in choice.replaces or side not in minutes.placed[entry]:
                    runs[entry, side] = minutes.run_of(excerpt)
            elif not minutes.shows(id, getattr(entry, side)):
                kept[entry].append(id)
    new = {entry: choices[entry].replaces for entry, _ in runs}
    if runs and not dry_run:
        step = uuid4().hex
        # The bounds are stored first, since only then is it known what has to be labelled.
        holders = _store_bounds(context, minutes, runs.values(), step)
        ids |= {key: holders[run[0]] for key, run in runs.items()}
        placements, asked = defaultdict(list), defaultdict(list)
        for entry, side in runs:
            placements[ids[entry, side]].append(_placement(entry, side, choices[entry]))
            if side == "answer" and (entry, "question") in ids:
                asked[ids[entry, side]].append(ids[entry, "question"])
        leaving = {old for replaced in new.values() for old in replaced}
        _store_entries(context, minutes, holders, placements, asked, leaving, step)
        predict_for(context, sorted(set(holders.values())))
    return {
        entry: Aligned(
            entry,
            ids.get((entry, "question")),
            ids.get((entry, "answer")),
            choice.candidate.confidence,
            new=entry in new,
            kept=tuple(kept[entry]),
            replaced=new.get(entry, ()),
        )
        for entry, choice in choices.items()
    }


def _placement(entry: NewsletterEntry, side: str, choice: _Choice) -> Placement:
    *printed, _place_in_file = astuple(entry)
    summary, confidence = getattr(entry, side).strip(), round(choice.candidate.confidence, 3)
    return Placement(tuple(printed), side, summary, confidence, choice.sittings)


@labelling_first
def _store_bounds(
    context: Context, minutes: StoredMinutes, runs: Collection[Sequence[Place]], step: str
) -> dict[Place, str]:
    """Cut and join, so that each run of sentences is a speech. Returns `Bounds.holders`."""
    with context.database.writing() as tx:
        for stored in tx.speeches.each({id for run in runs for id, _ in run}):
            if stored != minutes.passages[stored.id].stored:
                raise StaleError(
                    f"{stored.id} was changed meanwhile, so nothing was aligned. Try again."
                )
        bounds = Bounds(tx, minutes.passages, context.reviewer, step)
        bounds.make(runs)
        refresh(tx, bounds.subjects)
    return bounds.holders


@labelling_first
def _store_entries(
    context: Context,
    minutes: StoredMinutes,
    holders: Mapping[Place, str],
    placements: Mapping[str, Sequence[Placement]],
    asked: Mapping[str, Sequence[str]],
    leaving: Collection[NewsletterEntry],
    step: str,
) -> None:
    """Give speeches their `placements`, and each answer the questions that were `asked` of it."""
    count = len({each.entry for own in placements.values() for each in own})
    left = {id for entry in leaving for id in minutes.placed[entry].values()}
    with context.database.writing() as tx:
        changes: list[tuple[Stored, Writes]] = []
        questions = dict(asked)
        for stored in tx.speeches.each({*placements, *left}):
            if not is_free(stored, resolve(stored).speech):
                continue
            id, held = stored.id, stored.shared(ALIGNED) or ()
            staying = [each for each in held if NewsletterEntry(*each.entry) not in leaving]
            changes.append((stored, placing(stored, [*staying, *placements.get(id, ())])))
            if id in asked:  # It still answers the questions of the entries that stay.
                answered = (NewsletterEntry(*p.entry) for p in staying if p.side == "answer")
                sides = (minutes.placed[entry] for entry in answered)
                questions[id] = [*(s["question"] for s in sides if "question" in s), *asked[id]]
        require_labels(tx, changes)
        writes = {address: value for _, own in changes for address, value in own.items()}
        writes |= linking(tx, minutes.passages, holders, questions)
        tx.log.record(Action(context.reviewer, Kind.ALIGN, detail=str(count), step=step), writes)
        refresh(tx, {address.subject for address in writes})
