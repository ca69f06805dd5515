"""The action log, and the cells that hold its outcome.

An action writes values into cells. A cell's value is that of its deepest change which is not
undone, with ties going to the larger action id. That depends on the set of actions alone, not on
their order or on clocks, so copies of a database agree once they have exchanged their logs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import uuid4

import orjson
from sqlalchemy import Row, bindparam, func, select

from curator.records import fingerprint
from curator.store.cells import CellKey, decode, encode_key, encode_value
from curator.store.schema import action, cell, change, undone
from curator.store.statements import KEYS, Tables, dump, timestamp


class Kind(StrEnum):
    LABEL = "label"
    ADJUDICATE = "adjudicate"
    ACCEPT = "accept"
    SEGMENTS = "segments"
    CUT_SENTENCE = "cut-sentence"
    JOIN_SENTENCES = "join-sentences"
    CUT_SPEECH = "cut-speech"
    JOIN_SPEECHES = "join-speeches"
    REFERENCE = "reference"
    LIMIT = "limit"
    LINK = "link"
    TOPIC = "topic"
    ALIGN = "align"
    FOR_PRINT = "for-print"
    FLAG = "flag"
    EXCLUDE = "exclude"
    INCLUDE = "include"
    REMOVE = "remove"
    RESTORE = "restore"
    REVERT = "revert"
    IMPORT = "import"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Action:
    """An edit, or an undo or redo of one."""

    reviewer: str
    kind: Kind
    speech_id: str = ""
    """Empty for an action on several speeches."""
    n: int = 0
    detail: str = ""
    target: str = ""
    """The action that an undo or a redo is about."""
    supersedes: tuple[str, ...] = ()
    """The ids of the edits that it wrote over or, for a redo, of the undos that it cancels."""
    id: str = field(default_factory=lambda: uuid4().hex)
    time: str = field(default_factory=timestamp)
    undone: bool = False
    step: str = ""
    """Shared by actions that are undone and redone together."""


class Address(NamedTuple):
    """Names a cell. The owner is a reviewer, or empty for a cell that all share."""

    subject: str
    owner: str
    key: CellKey

    def row(self) -> dict[str, str]:
        return {"subject": self.subject, "owner": self.owner, "key": encode_key(self.key)}


Writes = dict[Address, Any]
"""New values for cells; None empties one."""


@dataclass(frozen=True, slots=True)
class Change:
    """What an action wrote into one cell. Its depth is one more than that of what it replaced."""

    address: Address
    action_id: str
    depth: int
    supersedes: tuple[str, ...]
    value: Any
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Clash:
    """Changes to one cell that were made without knowledge of each other."""

    kept: Change
    lost: tuple[Change, ...]


_STORED = [f.name for f in fields(Action) if f.name != "undone"]
_IS_UNDONE = undone.c.action_id.is_not(None)
_IS_EDIT = action.c.kind.not_in([Kind.IMPORT, Kind.UNDO, Kind.REDO])
_ACTIONS = select(action, _IS_UNDONE.label("undone")).outerjoin(
    undone, undone.c.action_id == action.c.id
)
_OWN = _ACTIONS.where(action.c.reviewer == bindparam("reviewer")).order_by(action.c.seq.desc())
_ALL_CHANGES = select(change, _IS_UNDONE).outerjoin(
    undone, undone.c.action_id == change.c.action_id
)
_CHANGES = _ALL_CHANGES.where(change.c.subject.in_(KEYS))
_CELLS = cell.select().where(cell.c.subject.in_(KEYS))
_SUBJECTS = select(change.c.subject).where(change.c.action_id.in_(KEYS)).distinct()


class Log(Tables):
    def record(self, edit: Action, writes: Writes) -> None:
        """Store an edit. It supersedes each cell's heads: the changes that no other has yet."""
        subjects = {address.subject for address in writes}
        before = {tuple(row[:3]): row for row in self.among(_CELLS, subjects)}
        changes, superseded = [], set[str]()
        for address, value in writes.items():
            row = before.get(tuple(address.row().values()))
            heads = tuple(orjson.loads(row.heads)) if row else ()
            changes.append(Change(address, edit.id, row.depth + 1 if row else 1, heads, value))
            superseded.update(heads)
        self.insert(action, [_action_row(edit) | {"supersedes": dump(sorted(superseded))}])
        self.insert(change, [_change_row(c) for c in changes])
        self.put(cell, [_cell_row([c]) for c in changes])

    def reverse(self, reviewer: str, kind: Kind, edits: Sequence[Action]) -> set[str]:
        """Undo or redo edits; returns the subjects that this concerns."""
        undos = defaultdict(list)
        for undo, target in self._standing_undos(edit.id for edit in edits).items():
            undos[target].append(undo)
        reversals = [
            Action(reviewer, kind, edit.speech_id, target=edit.id, supersedes=tuple(undos[edit.id]))
            for edit in edits
        ]
        return self.absorb(reversals, [])

    def step_of(self, edit: Action) -> list[Action]:
        """The actions of an edit's undo step, itself included, in order."""
        if not edit.step:
            return [edit]
        rows = self.connection.execute(_ACTIONS.where(action.c.step == edit.step).order_by("seq"))
        return [each for each in map(_action, rows) if each.undone == edit.undone]

    def retract(self, edit: Action) -> set[str]:
        """Undo an edit in nobody's name. The undo gets the same id in every copy that does so."""
        about = self.connection.scalars(select(action.c.id).where(action.c.target == edit.id))
        id = fingerprint(edit.id, *sorted(about))
        return self.absorb([Action("", Kind.UNDO, edit.speech_id, target=edit.id, id=id)], [])

    def absorb(self, actions: Sequence[Action], changes: Sequence[Change]) -> set[str]:
        """Add what the log lacks of these; returns the subjects that this concerns."""
        known = {a.id for a in self.named(a.id for a in actions)}
        new = list({a.id: a for a in actions if a.id not in known}.values())
        held = {
            (c.address, c.action_id) for c in self.changes({c.address.subject for c in changes})
        }
        added = {(c.address, c.action_id): c for c in changes}
        added = {key: c for key, c in added.items() if key not in held}
        self.insert(action, [_action_row(a) for a in new])
        self.insert(change, [_change_row(c) for c in added.values()])

        targets = {a.target for a in new if a.target}
        self.delete(undone, [{"action_id": target} for target in targets])
        standing = set(self._standing_undos(targets).values())
        self.insert(undone, [{"action_id": target} for target in standing])

        subjects = self.subjects_of(targets) | {address.subject for address, _ in added}
        self.put(cell, [_cell_row(history) for history in self.histories(subjects).values()])
        return subjects

    def last_edit(self, reviewer: str) -> Action | None:
        """What an undo would reverse."""
        found = _OWN.where(_IS_EDIT, ~_IS_UNDONE).limit(1)
        row = self.connection.execute(found, {"reviewer": reviewer}).first()
        return _action(row) if row else None

    def last_undone(self, reviewer: str) -> Action | None:
        """What a redo would bring back. A new edit ends the chance."""
        own = {"reviewer": reviewer}
        newest = self.connection.execute(_OWN.where(_IS_EDIT).limit(1), own).first()
        since = _OWN.where(action.c.seq > (newest.seq if newest else 0), action.c.kind == Kind.UNDO)
        for undo in self.connection.execute(since, own).all():
            if (edit := self.named([undo.target])[0]).undone:
                return edit
        return None

    def named(self, ids: Iterable[str]) -> list[Action]:
        """In the order of this copy's log."""
        rows = self.among(_ACTIONS.where(action.c.id.in_(KEYS)), ids)
        return [_action(row) for row in sorted(rows, key=lambda row: row.seq)]

    def actions(self, kind: Kind | None = None) -> list[Action]:
        found = _ACTIONS.where(action.c.kind == kind) if kind else _ACTIONS
        return [_action(row) for row in self.connection.execute(found.order_by(action.c.seq))]

    def count_edits(self) -> int:
        """The undo steps that are not undone."""
        steps = func.count(func.coalesce(func.nullif(action.c.step, ""), action.c.id).distinct())
        standing = _ACTIONS.where(_IS_EDIT, ~_IS_UNDONE).with_only_columns(steps)
        return self.connection.scalar(standing) or 0

    def subjects(self) -> set[str]:
        return set(self.connection.scalars(select(change.c.subject).distinct()))

    def subjects_of(self, action_ids: Iterable[str]) -> set[str]:
        return {row.subject for row in self.among(_SUBJECTS, action_ids)}

    def changes(self, subjects: Iterable[str]) -> Iterator[Change]:
        return map(_change, self.among(_CHANGES, subjects))

    def changes_to(self, key: CellKey) -> Iterator[Change]:
        found = _ALL_CHANGES.where(change.c.key == encode_key(key))
        return map(_change, self.connection.execute(found))

    def histories(self, subjects: Iterable[str]) -> dict[Address, list[Change]]:
        found = defaultdict(list)
        for c in self.changes(subjects):
            found[c.address].append(c)
        return found

    def cells(self, subjects: Iterable[str]) -> Mapping[str, dict[tuple[str, CellKey], Any]]:
        """For each subject, its cells that hold something, by owner and key."""
        found: dict[str, dict[tuple[str, CellKey], Any]] = defaultdict(dict)
        for subject, owner, key, _, _, value in self.among(_CELLS, subjects):
            if (held := decode(key, value)).value is not None:
                found[subject][owner, held.key] = held.value
        return found

    def clashes(self, subjects: Iterable[str]) -> Iterator[Clash]:
        for history in self.histories(subjects).values():
            if not (kept := winner(history)):
                continue
            seen: set[str] = set()  # What a standing change superseded, directly or not.
            lost = []
            for c in sorted(history, key=lambda c: -c.depth):
                if not c.undone and c.action_id not in seen and c.value != kept.value:
                    lost.append(c)
                if not c.undone or c.action_id in seen:
                    seen.update(c.supersedes)
            if lost:
                yield Clash(kept, tuple(lost))

    def faults(self) -> list[str]:
        """Where the current state is not what the log says."""
        found = []
        ids = set(self.connection.scalars(select(action.c.id)))
        written = set(self.connection.scalars(select(change.c.action_id)))
        if lacking := written - ids:
            found.append(f"{len(lacking)} actions are missing from the log")
        if empty := set(self.connection.scalars(select(action.c.id).where(_IS_EDIT))) - written:
            found.append(f"{len(empty)} actions have lost what they wrote")
        standing = set(self._standing_undos(a.target for a in self.actions(Kind.UNDO)).values())
        if wrong := standing ^ set(self.connection.scalars(undone.select())):
            found.append(f"the log disagrees on whether {len(wrong)} actions are undone")
        rows = (_cell_row(history).values() for history in self.histories(self.subjects()).values())
        expected = set(map(_meaning, rows))
        if stray := expected ^ set(map(_meaning, self.connection.execute(cell.select()))):
            found.append(f"{len({row[:3] for row in stray})} stored edits differ from the log")
        return found

    def _standing_undos(self, targets: Iterable[str]) -> dict[str, str]:
        """The undos that no redo has superseded, each with its target."""
        rows = list(self.among(action.select().where(action.c.target.in_(KEYS)), set(targets)))
        redone = {
            id for row in rows if row.kind == Kind.REDO for id in orjson.loads(row.supersedes)
        }
        return {
            row.id: row.target for row in rows if row.kind == Kind.UNDO and row.id not in redone
        }


def winner(history: Iterable[Change], without: Collection[str] = ()) -> Change | None:
    """The change that gives a cell its value, or would `without` the actions of those ids."""
    standing = (c for c in history if not c.undone and c.action_id not in without)
    return max(standing, key=lambda c: (c.depth, c.action_id), default=None)


def _cell_row(history: Sequence[Change]) -> dict[str, Any]:
    superseded = {id for c in history for id in c.supersedes}
    kept = winner(history)
    return history[0].address.row() | {
        "depth": max(c.depth for c in history),
        "heads": dump(sorted(c.action_id for c in history if c.action_id not in superseded)),
        "value": encode_value(history[0].address.key, kept.value if kept else None),
    }


def _meaning(row: Iterable[Any]) -> tuple[object, ...]:
    """A cell's row with its value decoded, since releases spell the same value differently."""
    subject, owner, key, depth, heads, value = row
    return subject, owner, key, depth, heads, decode(key, value)


def _change(row: Sequence[Any]) -> Change:
    subject, owner, written_key, action_id, depth, supersedes, written_value, dead = row
    (key, value), earlier = decode(written_key, written_value), tuple(orjson.loads(supersedes))
    return Change(Address(subject, owner, key), action_id, depth, earlier, value, dead)


def _change_row(c: Change) -> dict[str, Any]:
    return c.address.row() | {
        "action_id": c.action_id,
        "depth": c.depth,
        "supersedes": dump(c.supersedes),
        "value": encode_value(c.address.key, c.value),
    }


def _action_row(a: Action) -> dict[str, Any]:
    return {name: getattr(a, name) for name in _STORED} | {"supersedes": dump(a.supersedes)}


def _action(row: Row[Any]) -> Action:
    values = {name: getattr(row, name) for name in _STORED}
    values |= {"kind": Kind(row.kind), "supersedes": tuple(orjson.loads(row.supersedes))}
    return Action(**values, undone=row.undone)
