"""Finding speeches, and handing them to reviewers."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from time import time

from curator.records import CuratorError, Doubt, Reason
from curator.store.database import Transaction
from curator.store.listing import ENOUGH_ACCEPTS, Entry, Filter
from curator.store.settings import Bookmark
from curator.text import fold
from curator.workspace.context import Context, view_of
from curator.workspace.derived.entries import entry_of

_HELD_FOR = 30 * 60
"""Seconds for which an open speech stays out of others' way, should its screen die."""
_AUDIT_EVERY = 10
_COUNTS = ("positive", "negative", "redundant", "disputed", "corrections")


@dataclass(frozen=True, slots=True)
class Scope:
    """The speeches that a reviewer is handed, and their order."""

    filter: Filter = field(default_factory=Filter)
    in_order: bool = False
    """In speaking order, and not by doubt."""


@dataclass(frozen=True, slots=True)
class SittingProgress:
    id: str
    title: str
    speeches: int
    """Those that are not excluded."""
    reviewed: int


_EVERYTHING = Scope()


def sittings(context: Context) -> list[SittingProgress]:
    """The meetings whose minutes were imported, in order."""
    with context.database.reading() as tx:
        counts = tx.listing.sittings()
        firsts = {id: tx.listing.of_sitting(id, limit=1)[0].id for id, *_ in counts}
        titles = tx.speeches.titles(firsts.values())
    return [SittingProgress(id, titles[firsts[id]], size, done) for id, size, done in counts]


def queue(
    context: Context, limit: int | None = None, filter: Filter | None = None, in_order: bool = False
) -> list[Entry]:
    """What this reviewer has yet to review, most doubtful first. A group is one entry."""
    with context.database.reading() as tx:
        wanted, share = normal(filter), tx.settings.double_review
        entries = tx.listing.queue(context.reviewer, share, wanted, limit, order_from=in_order)
        return _still_matching(_shown(context, tx, entries), wanted)


def find(context: Context, filter: Filter | None = None, limit: int | None = None) -> list[Entry]:
    """In speaking order."""
    with context.database.reading() as tx:
        wanted = normal(filter)
        return _still_matching(_shown(context, tx, tx.listing.find(wanted, limit)), wanted)


def neighbour(context: Context, id: str, step: int) -> Entry | None:
    """The next speech in speaking order or, for a negative step, the previous one."""
    with context.database.reading() as tx:
        entry = tx.listing.get([id]).get(id)
        beside = tx.listing.neighbour(entry, step > 0) if entry else None
        return _shown(context, tx, [beside])[0] if beside else None


def open_next(
    context: Context,
    after: str | None = None,
    seen: Collection[str] = (),
    scope: Scope = _EVERYTHING,
) -> Entry | None:
    """Claim the most doubtful speech that nobody else is at, other than `after`.

    One that was `seen` and passed over comes again only when no other is free. After every
    ninth acceptance comes a random one, from which the wrong labels left are estimated.
    """
    with context.database.writing(announce=False) as tx:
        if (entry := _next(context, tx, after, seen, scope, accepting=False)) is None:
            return None
        _mark_place(context, tx, entry.id, entry.doubt.n, _HELD_FOR)
        return _shown(context, tx, [entry])[0]


def upcoming(
    context: Context, after: str, seen: Collection[str] = (), scope: Scope = _EVERYTHING
) -> Entry | None:
    """What `open_next` would give once `after` is accepted. Nothing is claimed."""
    with context.database.reading() as tx:
        entry = _next(context, tx, after, seen, scope, accepting=True)
        return _shown(context, tx, [entry])[0] if entry else None


def bookmark(context: Context, id: str, n: int, leaving: bool = False) -> None:
    """Note where this reviewer is. Unless they are `leaving`, others are not sent there."""
    with context.database.writing(announce=False) as tx:
        _mark_place(context, tx, id, n, 0 if leaving else _HELD_FOR)


def resume(context: Context) -> tuple[str, int] | None:
    """The speech and sentence where this reviewer left off."""
    with context.database.reading() as tx:
        place = tx.settings.bookmarks().get(context.reviewer)
        entry = tx.listing.get([place.speech_id]).get(place.speech_id) if place else None
    return (entry.id, max(1, min(place.n, entry.sentences))) if place and entry else None


def set_double_review(context: Context, share: float) -> None:
    """Have two people review this share of the speeches, neither seeing the other's labels."""
    if not 0 <= share <= 1:
        raise CuratorError(f"The share for double review is from 0 to 100%, not {share:.0%}.")
    with context.database.writing() as tx:
        tx.settings.set_double_review(share)


def _next(
    context: Context,
    tx: Transaction,
    after: str | None,
    seen: Collection[str],
    scope: Scope,
    accepting: bool,
) -> Entry | None:
    here = tx.listing.get([after]).get(after) if after else None
    taken = _taken(context, tx) | ({here.subject} if here else set())
    passed = taken | {entry.subject for entry in tx.listing.get(seen).values()}
    due = (tx.listing.count_accepted(context.reviewer) + accepting + 1) % _AUDIT_EVERY == 0
    # An audit draws from all speeches, so it would lead out of any scope.
    offer = partial(_offer, context, tx, normal(scope.filter), due and scope == _EVERYTHING)
    if scope.in_order:
        return offer(taken, here or True) or offer(taken, True)
    return offer(passed, False) or offer(taken, False)


def _taken(context: Context, tx: Transaction) -> set[str]:
    """The groups that have all the reviewers they need, counting those now at them."""
    share, places = tx.settings.double_review, tx.settings.bookmarks().values()
    held = [b for b in places if b.reviewer != context.reviewer and b.held_until > time()]
    entries = tx.listing.get(b.speech_id for b in held)
    at = Counter(
        entry.subject
        for b in held
        if (entry := entries.get(b.speech_id))
        and not (entry.accepts and entry.worker == b.reviewer)
    )
    return {
        e.subject
        for e in entries.values()
        if at[e.subject] + e.accepts >= (ENOUGH_ACCEPTS if e.draw >= 1 - share else 1)
    }


def _offer(
    context: Context,
    tx: Transaction,
    wanted: Filter,
    audit: bool,
    taken: set[str],
    order_from: Entry | bool,
) -> Entry | None:
    """The first speech outside the `taken` groups: a random one for an audit, else the queue's."""
    share, room = tx.settings.double_review, len(taken) + 1
    for drawn in tx.listing.audit_order(unread=True, limit=room) if audit else ():
        if drawn.subject not in taken and drawn.worker in ("", context.reviewer):
            return replace(drawn, doubt=Doubt(drawn.doubt.score, Reason.AUDIT, drawn.doubt.n))
    for free in (True, False):  # Last comes what others have left unfinished.
        offers = tx.listing.queue(
            context.reviewer, share, wanted, room, free=free, order_from=order_from
        )
        if entry := next((entry for entry in offers if entry.subject not in taken), None):
            return entry
    return None


def _shown(context: Context, tx: Transaction, entries: list[Entry]) -> list[Entry]:
    """The entries as this reviewer may see them: in a blind review, counting their own labels."""
    least = 1 - tx.settings.double_review
    begun = {
        e.id: e for e in entries if e.draw >= least and e.worker and e.accepts != ENOUGH_ACCEPTS
    }
    for stored in tx.speeches.each(list(begun)):
        if (view := view_of(context, tx, stored)).blind:
            entry = begun[stored.id]
            own = entry_of(stored, view, entry.source_key, entry.leads, entry.doubt)
            begun[stored.id] = replace(entry, **{n: getattr(own, n) for n in _COUNTS})
    return [begun.get(entry.id, entry) for entry in entries]


def _mark_place(context: Context, tx: Transaction, id: str, n: int, seconds: float) -> None:
    tx.settings.set_bookmark(Bookmark(context.reviewer, id, n, time() + seconds))


def _still_matching(shown: list[Entry], wanted: Filter) -> list[Entry]:
    """A filter must not find a speech by labels that are hidden."""
    counts = [name for name in (wanted.label, wanted.disputed and "disputed") if name]
    return [entry for entry in shown if all(getattr(entry, name) for name in counts)]


def normal(filter: Filter | None) -> Filter:
    """The filter as the store compares it. A sitting may be a date: 2020-02-27 or 2020/2/27."""
    if filter is None:
        return Filter()
    sitting = fold(filter.sitting).strip()
    if day := re.fullmatch(r"(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?)?日?)?", sitting):
        sitting = "".join(part.zfill(2) for part in day.groups() if part)
    return replace(filter, text=fold(filter.text.replace("\0", "")), sitting=sitting)


def check_scope(context: Context, wanted: Filter) -> None:
    """Refuses a sitting or member that no speech has."""
    with context.database.reading() as tx:
        if not tx.listing.find(normal(wanted), limit=1):
            raise CuratorError(
                "No speech is of that sitting or member. `curator sittings` lists the sittings, "
                "and S on the review screen their members."
            )
