"""Undo, redo, history and revert."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile

from curator.records import CuratorError, Speech
from curator.store.cells import SHAPE, Shape
from curator.store.database import Transaction
from curator.store.log import Action, Kind, Writes, winner
from curator.store.stored import Stored, presence
from curator.workspace.context import Context, present, view_of
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.refresh import refresh
from curator.workspace.review.edit import commit
from curator.workspace.review.shapes import left_by, shown, strays

_RESHAPING = (Kind.CUT_SPEECH, Kind.JOIN_SPEECHES, Kind.REVERT)
_REVEALING = (Kind.LABEL, Kind.ADJUDICATE, Kind.SEGMENTS)
"""Edits whose place in a history gives a label away."""


def undo(context: Context) -> Action | None:
    """Reverse this reviewer's last edit and return it, or None if there is none."""
    return _reverse(context, Kind.UNDO)


def redo(context: Context) -> Action | None:
    return _reverse(context, Kind.REDO)


@labelling_first
def _reverse(context: Context, kind: Kind) -> Action | None:
    with context.database.writing() as tx:
        edit = (tx.log.last_edit if kind is Kind.UNDO else tx.log.last_undone)(context.reviewer)
        if edit is None:
            return None
        edits = tx.log.step_of(edit)
        with _sparing_others(context, tx, edits):
            refresh(tx, tx.log.reverse(context.reviewer, kind, edits))
    return edits[-1]


def history(context: Context, id: str) -> list[Action]:
    """The edits to a speech, oldest first. In a blind review, others' labels are left out."""
    with context.database.reading() as tx:
        stored = tx.speeches.one(id)
        blind = view_of(context, tx, stored).blind
        return [
            edit
            for edit in _history(tx, stored)
            if not blind or edit.reviewer == context.reviewer or edit.kind not in _REVEALING
        ]


@labelling_first
def revert(context: Context, id: str, action_id: str | None) -> Speech:
    """Take back this reviewer's edits to a speech after the given one, or all for None."""
    with context.database.writing() as tx:
        stored = present(tx, id)
        history = _history(tx, stored)
        ids = [None, *(each.id for each in history)]
        if action_id not in ids:
            raise CuratorError(f"{id} has no such edit. `curator history {id}` lists them.")
        # What came with its text from a cut or a join is for that other speech to take back.
        here = {"", *(copy.id for copy in tx.speeches.copies(stored))}
        later = [
            each
            for each in history[ids.index(action_id) :]
            if each.reviewer == context.reviewer
            and each.speech_id in here
            and each.kind is not Kind.IMPORT
            and not each.undone
        ]
        with _sparing_others(context, tx, later):
            action = Action(context.reviewer, Kind.REVERT, stored.id)
            commit(context, tx, action, _without(tx, stored, later))
        return view_of(context, tx, tx.speeches.one(stored.id)).speech


@contextmanager
def _sparing_others(context: Context, tx: Transaction, edits: Sequence[Action]) -> Iterator[None]:
    """Refuse to reverse a cut or join under a later one, or to hide a colleague's later edit."""
    ids = [edit.id for edit in edits if edit.kind in _RESHAPING]
    if not ids:
        yield
        return
    subjects = tx.log.subjects_of(ids)
    before, resting = shown(tx, subjects), strays(tx, without=ids)
    yield
    hidden = tx.log.named({ids[0]} | (before.keys() - shown(tx, subjects).keys()))
    hidden_since = dropwhile(lambda each: each.id != ids[0], hidden)
    broken = tx.log.named(resting | strays(tx))
    other = next((e for e in (*broken, *hidden_since) if e.reviewer != context.reviewer), None)
    if other or broken:
        who = (
            f"{other.reviewer} has edited {other.speech_id or 'it'}"
            if other
            else "It was cut or joined"
        )
        raise CuratorError(f"{who} since. Cut or join the speeches afresh, which keeps that work.")


def _without(tx: Transaction, stored: Stored, edits: Sequence[Action]) -> Writes:
    """The values that a speech's cells would have without some edits."""
    # Cuts and joins reach into a second speech, which must follow; bulk edits must not.
    every, single = {each.id for each in edits}, {each.id for each in edits if each.speech_id}
    subjects = stored.subjects | {presence(stored.id).subject} | tx.log.subjects_of(single)
    writes: Writes = {}
    for address, changes in tx.log.histories(subjects).items():
        kept = winner(changes), winner(changes, every if stored.concerns(address) else single)
        now, then = (change.value if change else None for change in kept)
        if address.key.field is SHAPE:
            if left_by(now) != left_by(then):
                writes[address] = Shape(left_by(now), left_by(then))
        elif now != then:
            writes[address] = then
    return writes


def _history(tx: Transaction, stored: Stored) -> list[Action]:
    """The edits that bear on its present text, and those made in it on text that has left."""
    changes = list(tx.log.changes(stored.subjects | {presence(stored.id).subject}))
    bearing = {change.action_id for change in changes if stored.concerns(change.address)}
    edits = tx.log.named({change.action_id for change in changes})
    return [edit for edit in edits if edit.id in bearing or edit.speech_id == stored.id]
