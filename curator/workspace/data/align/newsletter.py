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
from curator.records import CuratorError, NewsletterEntry, Progress, Speech, comparable, silent
from curator.store.cells import ALIGNED, Placement
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.log import Action, Kind, Writes
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.workspace import reading
from curator.workspace.context import Context, present
from curator.workspace.data.align.bounds import Bounds, Place
from curator.workspace.data.align.references import (
    corrects,
    is_free,
    is_untouched,
    linking,
    placing,
)
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.entries import SURE_MATCH
from curator.workspace.derived.refresh import refresh
from curator.workspace.review.edit import StaleError
from curator.workspace.runs.predictions import predict_for

if TYPE_CHECKING:
    from curator.aligning import EntryCandidate, Excerpt, Match

_SIDES = ("question", "answer")
_Key = tuple[str, ...]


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


class _Minutes:
    """The stored speeches at one moment, and the entries that they hold."""

    def __init__(self, tx: Transaction, ids: Sequence[str]) -> None:
        self.stored = {each.id: each for each in tx.speeches.each(ids)}
        self.speeches = {id: resolve(each).speech for id, each in self.stored.items()}
        self.placed: dict[_Key, dict[str, str]] = defaultdict(dict)
        """For each entry, the speech of each side."""
        self.confidences: dict[_Key, float] = {}
        for id, stored in self.stored.items():
            for placement in stored.shared(ALIGNED) or ():
                self.placed[placement.entry][placement.side] = id
                self.confidences[placement.entry] = placement.confidence

    def matches(self, entries: Sequence[NewsletterEntry]) -> list[Match]:
        from curator.aligning import align_entries

        return align_entries(entries, self.speeches.values())

    def is_free(self, id: str) -> bool:
        return is_free(self.stored[id], self.speeches[id])

    def lacks(self, entry: NewsletterEntry) -> bool:
        """Whether a side of it lies nowhere yet. A blank answer has a place too."""
        sides = self.placed.get(_key(entry), {})
        return "answer" not in sides or (bool(entry.question) and "question" not in sides)

    def completes(self, entry: NewsletterEntry, candidate: EntryCandidate) -> bool:
        """Whether a candidate has the entry's sides where they lie already."""
        found = {side: excerpt.speech for side, excerpt in _sides(candidate)}
        return self.placed.get(_key(entry), {}).items() <= found.items()

    def shows(self, id: str, summary: str) -> bool:
        return comparable(summary) in comparable("".join(self.speeches[id].references))

    def corrected_by(self, entry: NewsletterEntry, ids: set[str]) -> list[_Key]:
        """The entries on these speeches of which it may be a later printing."""
        there = {each.entry for id in ids for each in self.stored[id].shared(ALIGNED) or ()}
        return [
            old
            for old in sorted(there)
            if corrects(entry, NewsletterEntry(*old), ids.issuperset(self.placed[old].values()))
        ]

    def run_of(self, excerpt: Excerpt) -> list[Place]:
        """Its sentences or, where that would cut into somebody's work, its passage as it is."""
        ids = [sentences.speech for sentences in excerpt.ranges]
        speeches = [self.speeches[id] for id in ids]
        alike = len({(speech.split, speech.language) for speech in speeches}) == 1
        if alike and all(is_untouched(self.stored[id], self.speeches[id]) for id in ids):
            return [(r.speech, n) for r in excerpt.ranges for n in range(r.first, r.last + 1)]
        return [(excerpt.speech, s.n) for s in self.speeches[excerpt.speech].sentences]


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
    with context.database.reading() as tx:
        minutes = _Minutes(tx, tx.listing.ids())
    progress("Aligning", 0.2)
    fresh = list(dict.fromkeys(filter(minutes.lacks, entries)))
    matches = zip(fresh, minutes.matches(fresh) if fresh else (), strict=True)
    found = {entry: (match.best, match) for entry, match in matches if match.best}
    found = {e: place for e, place in found.items() if minutes.completes(e, place[0])}
    if found and not dry_run:
        progress("Storing", 0.5)
        context.database.back_up("before-bulk")
    current, earlier = set(map(_key, entries)), {}
    for entry, (candidate, _) in found.items():
        ids = {excerpt.speech for _, excerpt in _sides(candidate)}
        earlier[entry] = [old for old in minutes.corrected_by(entry, ids) if old not in current]
    outcome = _place(context, minutes, found, earlier, dry_run)
    for entry in entries:
        sides, confidence = minutes.placed[_key(entry)], minutes.confidences.get(_key(entry), 0.0)
        there = Aligned(entry, sides.get("question"), sides.get("answer"), confidence)
        outcome.setdefault(entry, there)
    understood = {name: (file.format, *file.understood) for name, file in files.items()}
    return AlignReport(tuple(replace(outcome[e], entry=e) for e in entries), understood)


def realign(context: Context, speech: Speech | str) -> Speech:
    """Move this speech's most doubtful entry to its next candidate, and return the speech there."""
    with context.database.reading() as tx:
        stored = present(tx, speech if isinstance(speech, str) else speech.id)
        if not (placements := stored.shared(ALIGNED)):
            raise CuratorError(f"{stored.id} holds no newsletter's entry. Run `curator align`.")
        own = min(placements, key=lambda each: each.confidence)
        ids = [id for sitting in own.sittings for id in tx.listing.ids(Filter(sitting=sitting))]
        minutes = _Minutes(tx, ids)
    entry, here = NewsletterEntry(*own.entry), minutes.placed[own.entry]
    if busy := [id for id in here.values() if not minutes.is_free(id)]:
        raise CuratorError(f"{busy[0]} was accepted or corrected with this entry. Undo that first.")
    (match,) = minutes.matches([entry])
    places = [{side: excerpt.speech for side, excerpt in _sides(c)} for c in match.candidates]
    after = next((i + 1 for i, each in enumerate(places) if each == here), 0)
    for i in (*range(after, len(places)), *range(after)):
        if places[i].get(own.side, stored.id) != stored.id and all(
            map(minutes.is_free, places[i].values())
        ):
            found = {entry: (match.candidates[i], match)}
            moved = _place(context, minutes, found, {entry: [own.entry]})[entry]
            return reading.speech(context, getattr(moved, own.side))
    raise CuratorError("This entry has no other candidate. Delete the reference if it is wrong.")


def _place(
    context: Context,
    minutes: _Minutes,
    found: Mapping[NewsletterEntry, tuple[EntryCandidate, Match]],
    earlier: Mapping[NewsletterEntry, Sequence[_Key]],
    dry_run: bool = False,
) -> dict[NewsletterEntry, Aligned]:
    """Each entry that gets a place takes its `earlier` printings off their speeches."""
    runs = {
        (entry, side): minutes.run_of(excerpt)
        for entry, (candidate, _) in found.items()
        for side, excerpt in _sides(candidate)
        if minutes.is_free(excerpt.speech)
        and (_key(entry) in earlier[entry] or side not in minutes.placed.get(_key(entry), {}))
    }
    ids = {
        (e, side): x.speech for e, (candidate, _) in found.items() for side, x in _sides(candidate)
    }
    kept = {
        (entry, side): id
        for (entry, side), id in ids.items()
        if not (minutes.is_free(id) or minutes.shows(id, getattr(entry, side)))
    }
    gone = {entry: earlier[entry] for entry, _ in runs}
    if runs and not dry_run:
        step = uuid4().hex
        # The bounds are stored first, since only then is it known what has to be labelled.
        holders = _store_bounds(context, minutes, runs.values(), step)
        ids |= {key: holders[run[0]] for key, run in runs.items()}
        placements, asked = defaultdict(list), defaultdict(list)
        for entry, side in runs:
            candidate, match = found[entry]
            sittings = (
                minutes.speeches[x.speech].sitting for c in match.candidates for _, x in _sides(c)
            )
            summary, others = getattr(entry, side).strip(), tuple(sorted(set(sittings)))
            placed = Placement(_key(entry), side, summary, round(candidate.confidence, 3), others)
            placements[ids[entry, side]].append(placed)
            if side == "answer" and (entry, "question") in ids:
                asked[ids[entry, side]].append(ids[entry, "question"])
        leaving = {old for own in gone.values() for old in own}
        _store_entries(context, minutes, holders, placements, asked, leaving, step)
        predict_for(context, sorted(set(holders.values())))
    return {
        entry: Aligned(
            entry,
            ids.get((entry, "question")),
            ids.get((entry, "answer")),
            candidate.confidence,
            new=entry in gone,
            kept=tuple(kept[entry, side] for side in _SIDES if (entry, side) in kept),
            replaced=tuple(NewsletterEntry(*old) for old in gone.get(entry, ())),
        )
        for entry, (candidate, _) in found.items()
    }


@labelling_first
def _store_bounds(
    context: Context, minutes: _Minutes, runs: Collection[Sequence[Place]], step: str
) -> dict[Place, str]:
    with context.database.writing() as tx:
        _check_unchanged(tx, minutes.stored, {id for run in runs for id, _ in run})
        bounds = Bounds(tx, minutes.speeches, context.reviewer, step)
        bounds.make(runs)
        refresh(tx, bounds.subjects)
    return bounds.holders


@labelling_first
def _store_entries(
    context: Context,
    minutes: _Minutes,
    holders: Mapping[Place, str],
    placements: Mapping[str, Sequence[Placement]],
    asked: Mapping[str, Sequence[str]],
    leaving: Collection[_Key],
    step: str,
) -> None:
    count = len({each.entry for own in placements.values() for each in own})
    left = {id for entry in leaving for id in minutes.placed[entry].values()}
    with context.database.writing() as tx:
        writes, questions = Writes(), dict(asked)
        for id, stored in tx.speeches.get({*placements, *left}).items():
            if not is_free(stored, resolve(stored).speech):
                continue
            staying = [each for each in stored.shared(ALIGNED) or () if each.entry not in leaving]
            writes |= placing(stored, [*staying, *placements.get(id, ())])
            if id in asked:  # It still answers the questions of the entries that stay.
                sides = (minutes.placed[each.entry] for each in staying if each.side == "answer")
                questions[id] = [*(s["question"] for s in sides if "question" in s), *asked[id]]
        writes |= linking(tx, minutes.speeches, holders, questions)
        action = Action(context.reviewer, Kind.ALIGN, detail=str(count), step=step)
        tx.log.record(action, writes)
        refresh(tx, {address.subject for address in writes})


def _check_unchanged(tx: Transaction, read: Mapping[str, Stored], ids: Iterable[str]) -> None:
    for id, stored in tx.speeches.get(ids).items():
        if stored != read[id]:
            raise StaleError(f"{id} was changed meanwhile, so nothing was aligned. Try again.")


def _sides(candidate: EntryCandidate) -> list[tuple[str, Excerpt]]:
    return [(side, excerpt) for side in _SIDES if (excerpt := getattr(candidate, side))]


def _key(entry: NewsletterEntry) -> _Key:
    return astuple(entry)[:6]
