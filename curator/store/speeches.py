"""Reading and writing what was imported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

import orjson
from sqlalchemy import bindparam, func, select

from curator.records import CuratorError, Speech
from curator.store import codec
from curator.store.cells import PRESENT, CellKey, Field, decode
from curator.store.log import Address, Log
from curator.store.schema import borrowing, cell, containment, content, listing
from curator.store.statements import KEYS, Tables, batches, dump
from curator.store.stored import (
    SHARED,
    Auto,
    Lineage,
    Stored,
    presence,
    single_speeches,
    visible_to,
)

T = TypeVar("T")

_BY_ID = content.select().where(content.c.id.in_(KEYS))
_BY_SUBJECT = content.select().where(content.c.subject.in_(KEYS))
_ONE = content.select().where(content.c.id == bindparam("id"))
_BORROWERS = (
    select(content.c.subject)
    .join(borrowing, borrowing.c.id == content.c.id)
    .where(borrowing.c.subject.in_(KEYS))
)
_ORDER = (content.c.position, content.c.id)
_SHOWN_MATCHES = 8


class PackedSpeech(NamedTuple):
    """A speech's row. It takes a fraction of the memory of a `Stored`, and is ready to write."""

    id: str
    subject: str
    position: int
    lineage: str
    contains: str
    auto: str
    record: str
    text: str

    @classmethod
    def of(cls, stored: Stored) -> Self:
        return cls(
            stored.id,
            stored.subject,
            stored.position,
            codec.encode_lineage(stored.lineage),
            dump(stored.contains),
            codec.encode_auto(stored.auto),
            codec.encode_speech(stored.imported),
            stored.imported.text,
        )

    def unpacked(self) -> Stored:
        """Without any cells."""
        speech, auto, lineage = _decoded(self.id, self.text, self.record, self.auto, self.lineage)
        return Stored(speech, self.subject, auto, lineage, self.position)


class Speeches(Tables):
    def one(self, name: str) -> Stored:
        """By its id or, failing that, by a unique ending of one. It may be a removed speech."""
        rows = self.connection.execute(_ONE, {"id": name}).all()
        return self._load(rows)[0] if rows else self.one(self._by_ending(name))

    def get(self, ids: Iterable[str]) -> dict[str, Stored]:
        """Those of the ids that are stored."""
        return {stored.id: stored for stored in self._load(list(self.among(_BY_ID, ids)))}

    def each(self, ids: Iterable[str] | None = None) -> Iterator[Stored]:
        """In the given order, a batch in memory at a time. By default all, removed or not."""
        for batch in batches(self.ids() if ids is None else ids):
            found = self.get(batch)
            yield from (found[id] for id in batch)

    def titles(self, ids: Iterable[str]) -> dict[str, str]:
        """As imported. It spares building the sentences, of which a roll call has hundreds."""
        rows = self.among(select(content.c.id, content.c.record).where(content.c.id.in_(KEYS)), ids)
        return {id: codec.decode_title(record) for id, record in rows}

    def ids(self) -> list[str]:
        return list(self.connection.scalars(select(content.c.id).order_by(*_ORDER)))

    def groups(self, subjects: Iterable[str]) -> list[list[Stored]]:
        """The speeches of each group that the subjects concern, in order."""
        keys = set(subjects)
        keys.update([row.subject for row in self.among(_BY_ID, single_speeches(keys))])
        keys.update([row.subject for row in self.among(_BORROWERS, keys)])
        members = defaultdict(list)
        for stored in self._in_order(keys):
            members[stored.group].append(stored)
        return list(members.values())

    def concerned(self, subjects: Iterable[str]) -> list[Stored]:
        """The speeches of `groups`, one group after another."""
        return [stored for group in self.groups(subjects) for stored in group]

    def copies(self, stored: Stored) -> list[Stored]:
        """The speeches of its own group, itself included, in order."""
        return [each for each in self._in_order([stored.subject]) if each.group == stored.group]

    def values_of(self, field: Field[T]) -> Iterator[tuple[str, T]]:
        """The id and value of each present speech that has this cell, without reading its text."""
        found = (
            select(content.c.id, cell.c.owner, cell.c.value)
            .join(cell, cell.c.subject == content.c.subject)
            .join(listing, listing.c.id == content.c.id)
            .where(cell.c.key == field.name)
        )
        for id, owner, written in self.connection.execute(found):
            is_its_own = visible_to(id, {(owner, CellKey(field)): written})
            if is_its_own and (value := decode(field.name, written).value) is not None:
                yield id, value

    def subjects_among(self, subjects: Iterable[str]) -> set[str]:
        used = select(content.c.subject).where(content.c.subject.in_(KEYS))
        return {row.subject for row in self.among(used, subjects)}

    def next_position(self) -> int:
        return (self.connection.scalar(select(func.max(content.c.position))) or 0) + 1

    def save(self, speeches: Iterable[Stored]) -> None:
        self.save_packed(map(PackedSpeech.of, speeches))

    def save_packed(self, speeches: Iterable[PackedSpeech]) -> None:
        for batch in batches(speeches):
            self.put(content, [each._asdict() for each in batch])

    def save_derived(self, speeches: Sequence[Stored]) -> None:
        """Only the auto labels and the list of contained speeches."""
        self.update(content, [_derived(stored) for stored in speeches])

    def add_borrowings(self, speeches: Iterable[Stored]) -> None:
        """Note whose text these hold, so that `groups` finds them by its cells."""
        pairs = ((subject, s.id) for s in speeches for subject in s.subjects - {s.subject})
        self.put(borrowing, [{"subject": subject, "id": id} for subject, id in pairs])

    def add_containments(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.put(containment, [{"outer_key": a, "inner_key": b} for a, b in set(pairs)])

    def containments(self) -> list[tuple[str, str]]:
        return [(outer, inner) for outer, inner in self.connection.execute(containment.select())]

    def _by_ending(self, ending: str) -> str:
        size = len(ending)
        for table in (listing, content):  # A removed speech makes no other's ending ambiguous.
            tail = func.substr(table.c.id, func.length(table.c.id) - size + 1)
            found = select(table.c.id).where(tail == ending).order_by(table.c.id)
            if ending and (ids := list(self.connection.scalars(found))):
                break
        else:
            raise CuratorError(f"No speech has the id {ending}. `curator queue` lists some.")
        if len(ids) > 1:
            more = f" and {len(ids) - _SHOWN_MATCHES} more" * (len(ids) > _SHOWN_MATCHES)
            raise CuratorError(
                f"{ending} ends {len(ids)} ids: {', '.join(ids[:_SHOWN_MATCHES])}{more}. "
                "Give more of the id."
            )
        return str(ids[0])

    def _in_order(self, subjects: Iterable[str]) -> list[Stored]:
        rows = self.among(_BY_SUBJECT, subjects)
        return self._load(sorted(rows, key=lambda row: (row.position, row.id)))

    def _load(self, rows: Sequence[Any]) -> list[Stored]:
        subjects = {key for row in rows for key in (row.subject, presence(row.id).subject)}
        cells = Log(self.connection).cells(subjects)
        loaded = []
        for id, subject, position, lineage, contains, auto, record, text in rows:
            imported, labels, version = _decoded(id, text, record, auto, lineage)
            inside = tuple(orjson.loads(contains))
            present = cells[presence(id).subject].get(
                (SHARED, CellKey(PRESENT)), not version.cut_from
            )
            own, written = visible_to(id, cells[subject]), {subject: cells[subject]}
            stored = Stored(
                imported, subject, labels, version, position, inside, own, present, written
            )
            loaded.append(self._reshaped(stored) if stored.reshaped else stored)
        return loaded

    def _reshaped(self, stored: Stored) -> Stored:
        """With the cells of all its parts, at its own offsets."""
        written = {
            **Log(self.connection).cells(stored.subjects - {stored.subject}),
            **stored.written,
        }
        cells = {
            (owner, seen_key): seen
            for subject in sorted(written)
            for (owner, key), value in sorted(written[subject].items(), key=_wide_first)
            for seen_key, seen in stored.seen(Address(subject, owner, key), value)
        }
        return replace(stored, cells=visible_to(stored.id, cells), written=written)


@lru_cache(maxsize=12)
def _decoded(
    id: str, text: str, record: str, auto: str, lineage: str
) -> tuple[Speech, Auto, Lineage]:
    """Cached, since every key press reads the same speech again."""
    try:
        speech = codec.decode_speech(id, text, record)
        return speech, codec.decode_auto(auto), codec.decode_lineage(lineage)
    except (ValueError, LookupError, TypeError):
        raise CuratorError(
            f"Speech {id} is damaged in the database. Bring back a backup with `curator restore`."
        ) from None


def _wide_first(cell: tuple[tuple[str, CellKey], Any]) -> tuple[int, tuple[str, CellKey]]:
    """Where two cells cover all of a part, the narrower one was meant for it."""
    (owner, key), _ = cell
    return key.start - key.end, (owner, key)


def _derived(stored: Stored) -> dict[str, Any]:
    return {
        "id": stored.id,
        "auto": codec.encode_auto(stored.auto),
        "contains": dump(stored.contains),
    }
