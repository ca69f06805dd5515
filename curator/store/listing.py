"""Lists and counts of the speeches that are present, without reading their text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from enum import EnumType
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, case, func, or_, select, tuple_

from curator.records import Doubt, Label, Language, Reason, Split, Status
from curator.store.runs import Run
from curator.store.schema import containment, inner_openings, listing, prediction, reply, search
from curator.store.statements import KEYS, Tables, batches
from curator.store.systems import ACTIVE

ENOUGH_ACCEPTS = 2
"""`accepts` at which no further review is wanted, even where two are asked for."""
IN_BULK = ENOUGH_ACCEPTS + 1


@dataclass(frozen=True, slots=True)
class Entry:
    """A speech in a list."""

    id: str
    position: int
    subject: str
    source_key: str
    opening: str
    """Its first characters, by which other speeches are searched for it."""
    leads: bool
    """Whether it stands for its group."""
    split: Split
    status: Status
    language: Language
    speaker: str
    topic: str
    sitting: str
    outline: str
    """A hash of its sentences' bounds, its topic, its questions and the newsletter's entries."""
    labeller: str
    referenced: bool
    unsupported: bool
    """Whether a reference says something that the source does not."""
    sentences: int
    positive: int
    negative: int
    redundant: int
    disputed: int
    corrections: int
    """Sentences that reviewers moved into or out of the auto positives."""
    segment_edits: bool
    """Whether a reviewer chose which segments of a sentence to keep."""
    accepts: int
    """How many reviewers accepted it, at most `ENOUGH_ACCEPTS`. `IN_BULK` if accepted unread."""
    worker: str
    """The reviewer who accepted it or, before that, began it."""
    digest: int
    """Changes with anything that training reads."""
    draw: float
    """A fixed random number in [0, 1): see `Stored.draw`."""
    rank: float
    """The queue takes the lowest first."""
    doubt: Doubt

    @property
    def was_read(self) -> bool:
        """Whether it was accepted, and not in bulk."""
        return 0 < self.accepts < IN_BULK


@dataclass(frozen=True, slots=True)
class Indexed:
    """What a speech is found by, besides its entry."""

    id: str
    folded: str
    """Its text and description, as a search compares them."""
    inner_openings: bytes
    replies_to: frozenset[str]


@dataclass(frozen=True, slots=True)
class Filter:
    """Speeches that meet all of the given conditions."""

    text: str = ""
    """In the id, title, topic, speaker, references or source, whatever the width and case."""
    status: Status | None = None
    label: Label | None = None
    speaker: str = ""
    split: Split | None = None
    reason: Reason | None = None
    doubt: float = 0.0
    """The least doubt."""
    disputed: bool = False
    sitting: str = ""
    """Its id, or a start of that, such as the date 20200227."""
    member: str = ""
    """Part of a name: that speaker's speeches, and the answers to them."""
    unsupported: bool | None = None
    """Only those with a reference that the source does not support or, if False, only the rest."""


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums over the speeches of one split and status."""

    split: Split
    status: Status
    speeches: int
    groups: int
    sentences: int
    positive: int
    negative: int
    redundant: int
    disputed: int
    digest: int


_c = listing.c
_ALL = Filter()
_Query = Select[*tuple[Any, ...]]
_PLAIN = [f.name for f in fields(Entry) if f.name != "doubt"]
_ENUMS = [(at, f.type) for at, f in enumerate(fields(Entry)) if isinstance(f.type, EnumType)]
_SUMMED = [f.name for f in fields(Tally)][4:]
_ENTRIES = select(*(_c[name] for name in _PLAIN), _c.doubt, _c.reason, _c.n, _c.system)
_BY_ID = _ENTRIES.where(_c.id.in_(KEYS))
_IN_ORDER = (_c.position, _c.id)
_SAMPLED = and_(_c.leads, _c.referenced, _c.split == Split.TRAIN)
_UNREAD = _c.status.in_([Status.UNREVIEWED, Status.IN_PROGRESS])
_INDEXED = (
    select(search.c.id, search.c.folded, inner_openings.c.checksums)
    .join(inner_openings, inner_openings.c.id == search.c.id)
    .where(search.c.id.in_(KEYS))
)
_INSIDE = (
    select(containment.c.outer_key, _c.id)
    .join(listing, _c.source_key == containment.c.inner_key)
    .where(containment.c.outer_key.in_(KEYS))
)
_AROUND = (
    select(_c.subject)
    .join(containment, _c.source_key == containment.c.outer_key)
    .where(containment.c.inner_key.in_(KEYS))
)


class Listing(Tables):
    def get(self, ids: Iterable[str]) -> dict[str, Entry]:
        return {row.id: _entry(row) for row in self.among(_BY_ID, ids)}

    def find(self, wanted: Filter = _ALL, limit: int | None = None) -> list[Entry]:
        """In speaking order. `wanted.text` must be folded already."""
        return self._entries(self._matching(_ENTRIES, wanted).order_by(*_IN_ORDER).limit(limit))

    def ids(self, wanted: Filter = _ALL, statuses: Iterable[Status] = Status) -> list[str]:
        found = self._matching(select(_c.id), wanted).where(_c.status.in_(list(statuses)))
        return list(self.connection.scalars(found.order_by(*_IN_ORDER)))

    def queue(
        self,
        reviewer: str,
        double_review: float,
        wanted: Filter,
        limit: int | None = None,
        *,
        free: bool = False,
        order_from: Entry | bool = False,
    ) -> list[Entry]:
        """The groups that a reviewer has yet to review; if `free`, none that another has begun.

        They come by doubt or else, with `order_from`, in speaking order after any such entry.
        """
        double = _c.draw >= 1 - double_review
        second = and_(double, _c.accepts == 1, _c.worker != reviewer)
        found = _ENTRIES.where(_c.leads, _c.status != Status.EXCLUDED, or_(_c.accepts == 0, second))
        if free:
            found = found.where(or_(double, _c.worker.in_(["", reviewer])))
        if isinstance(order_from, Entry):
            found = found.where(tuple_(*_IN_ORDER) > (order_from.position, order_from.id))
        order = _IN_ORDER if order_from else (_c.rank, _c.position)
        found = self._matching(found, wanted).order_by(*order)
        return self._entries(found.limit(limit))

    def audit_order(self, unread: bool = False, limit: int | None = None) -> list[Entry]:
        """Auto-labelled training groups in a fixed random order."""
        statuses = _UNREAD if unread else or_(_UNREAD, _c.status == Status.REVIEWED)
        found = _ENTRIES.where(_SAMPLED, statuses)
        return self._entries(found.order_by(_c.draw).limit(limit))

    def unread_doubts(self) -> list[float]:
        """The doubt of each group in `audit_order(unread=True)`."""
        return list(self.connection.scalars(select(_c.doubt).where(_SAMPLED, _UNREAD)))

    def unscored(
        self, run: Run, among: Collection[str] | None = None, limit: int | None = None
    ) -> dict[str, int]:
        """The speeches that a run has yet to score, most doubtful first, with their sizes."""
        made = prediction.c
        scored = select(made.id).where(made.system == ACTIVE, made.id == _c.id)
        found = select(_c.id, _c.sentences).where(
            _c.sentences > 0,
            _c.language.in_(run.languages),
            ~scored.where(made.revision == run.id).exists(),
        )
        if among is not None:
            found = found.where(_c.id.in_(among))
        rows = self.connection.execute(found.order_by(_c.rank, _c.position).limit(limit))
        return {row.id: row.sentences for row in rows}

    def neighbour(self, entry: Entry, forward: bool) -> Entry | None:
        """The next or previous speech in speaking order."""
        return next(iter(self.neighbours(entry, forward, 1)), None)

    def neighbours(self, entry: Entry, forward: bool, limit: int) -> list[Entry]:
        """The following or preceding speeches in speaking order, the nearest first."""
        # The parts of a cut speech share its position, and their ids sort in order.
        place, here = tuple_(*_IN_ORDER), (entry.position, entry.id)
        beyond = place > here if forward else place < here
        order = _IN_ORDER if forward else [column.desc() for column in _IN_ORDER]
        return self._entries(_ENTRIES.where(beyond).order_by(*order).limit(limit))

    def labellers(self, ids: Iterable[str]) -> list[str]:
        """Those that made these speeches' auto labels."""
        found = select(_c.labeller).where(_c.id.in_(KEYS)).distinct()
        return sorted({row.labeller for row in self.among(found, ids)})

    def labelled_by(self, labeller: str) -> list[Entry]:
        """In speaking order."""
        return self._entries(_ENTRIES.where(_c.labeller == labeller).order_by(*_IN_ORDER))

    def of_sitting(self, sitting: str, limit: int | None = None) -> list[Entry]:
        """In speaking order. For "", the speeches that belong to no sitting."""
        found = _ENTRIES.where(_c.sitting == sitting).order_by(*_IN_ORDER)
        return self._entries(found.limit(limit))

    def links(self) -> list[tuple[str, str]]:
        """Each answer with each of its questions that is present."""
        found = select(reply.c.id, reply.c.question).join(listing, _c.id == reply.c.question)
        return [(answer, question) for answer, question in self.connection.execute(found)]

    def answers(self, id: str) -> list[str]:
        """In speaking order."""
        found = select(_c.id).join(reply, reply.c.id == _c.id).where(reply.c.question == id)
        return list(self.connection.scalars(found.order_by(*_IN_ORDER)))

    def askers(self, wanted: Filter) -> list[str]:
        """The speakers of those speeches that have an answer, in speaking order."""
        answered = select(reply.c.id).where(reply.c.question == _c.id).exists()
        found = self._matching(select(_c.speaker).where(answered, _c.speaker != ""), wanted)
        order = func.min(_c.position), func.min(_c.id)
        return list(self.connection.scalars(found.group_by(_c.speaker).order_by(*order)))

    def count_groups(self) -> tuple[int, int]:
        """How many are reviewed or excluded, and how many there are."""
        finished = case((_c.status.in_([Status.REVIEWED, Status.EXCLUDED]), 1))
        found = select(func.count(finished), func.count()).where(_c.leads)
        done, total = self.connection.execute(found).one()
        return done, total

    def sittings(self) -> list[tuple[str, int, int]]:
        """In order, each with how many speeches it has that are not excluded, and reviewed."""
        counts = (_c.status != Status.EXCLUDED, _c.status == Status.REVIEWED)
        found = select(_c.sitting, *(func.sum(case((each, 1), else_=0)) for each in counts))
        found = found.where(_c.sitting != "").group_by(_c.sitting).order_by(func.min(_c.position))
        return [(id, int(left), int(done)) for id, left, done in self.connection.execute(found)]

    def count_accepted(self, reviewer: str) -> int:
        own = select(func.count()).where(_c.worker == reviewer, _c.leads, _c.accepts > 0)
        return self.connection.scalar(own) or 0

    def tallies(self) -> list[Tally]:
        groups = func.sum(case((_c.leads, 1), else_=0))
        sums = select(
            _c.split, _c.status, func.count(), groups, *(func.sum(_c[n]) for n in _SUMMED)
        )
        rows: Any = self.connection.execute(sums.group_by(_c.split, _c.status))
        return [
            Tally(Split(split), Status(status), *map(int, rest)) for split, status, *rest in rows
        ]

    def texts(self) -> list[tuple[str, str, Split]]:
        """The id, source key and split of each speech that has sentences."""
        rows = select(_c.id, _c.source_key, _c.split).where(_c.sentences > 0)
        return [(id, key, Split(split)) for id, key, split in self.connection.execute(rows)]

    def openings(self) -> Sequence[Any]:
        """Each speech's id, source key and opening."""
        return self.connection.execute(select(_c.id, _c.source_key, _c.opening)).all()

    def inner_openings(self) -> Sequence[Any]:
        """Each speech's id and checksums."""
        return self.connection.execute(inner_openings.select()).all()

    def inside(self, source_keys: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """The ids of the speeches that lie inside each of these sources."""
        found = defaultdict(list)
        for outer_key, id in self.among(_INSIDE, source_keys):
            found[outer_key].append(id)
        return {key: tuple(sorted(ids)) for key, ids in found.items()}

    def around(self, source_keys: Iterable[str]) -> set[str]:
        """The subjects of the speeches that contain any of these sources."""
        return {row.subject for row in self.among(_AROUND, source_keys)}

    def indexed(self, ids: Iterable[str]) -> dict[str, Indexed]:
        rows = self.among(_INDEXED, ids := list(ids))
        questions = defaultdict(set)
        for id, question in self.among(reply.select().where(reply.c.id.in_(KEYS)), ids):
            questions[id].add(question)
        return {id: Indexed(id, text, sums, frozenset(questions[id])) for id, text, sums in rows}

    def save(self, entries: Sequence[Entry]) -> None:
        self.put(listing, [_row(entry) for entry in entries])

    def index(self, speeches: Sequence[Indexed]) -> None:
        """For speeches whose content has changed."""
        self.put(search, [{"id": s.id, "folded": s.folded} for s in speeches])
        self.put(inner_openings, [{"id": s.id, "checksums": s.inner_openings} for s in speeches])
        self._unlink(s.id for s in speeches)
        self.insert(reply, [{"id": s.id, "question": q} for s in speeches for q in s.replies_to])

    def _unlink(self, ids: Iterable[str]) -> None:
        for batch in batches(ids):
            self.connection.execute(reply.delete().where(reply.c.id.in_(KEYS)), {"keys": batch})

    def drop(self, ids: Iterable[str]) -> None:
        """Other systems than the active run keep their predictions, which cannot be made again."""
        rows = [{"id": id, "system": ACTIVE} for id in ids]
        self._unlink(row["id"] for row in rows)
        for table in (listing, search, inner_openings, prediction):
            self.delete(table, rows)

    def _entries(self, statement: _Query) -> list[Entry]:
        return [_entry(row) for row in self.connection.execute(statement)]

    def _matching(self, statement: _Query, wanted: Filter) -> _Query:
        conditions: list[ColumnElement[bool]] = [
            _c[name] == value
            for name in ("status", "split", "reason")
            if (value := getattr(wanted, name))
        ]
        place = func.instr if self.connection.dialect.name == "sqlite" else func.strpos
        if wanted.label:
            conditions.append(_c[wanted.label.value] > 0)
        if wanted.disputed:
            conditions.append(_c.disputed > 0)
        if wanted.unsupported is not None:
            conditions.append(_c.unsupported == wanted.unsupported)
        if wanted.doubt:
            conditions.append(_c.doubt >= wanted.doubt)

        def is_named(speaker: Any, name: str) -> Any:
            unspaced = func.replace(func.replace(speaker, " ", ""), "\u3000", "")
            return place(unspaced, "".join(name.split())) > 0

        if wanted.speaker:
            conditions.append(is_named(_c.speaker, wanted.speaker))
        if wanted.member:
            asked = listing.alias()
            answers = select(reply.c.id).join(asked, asked.c.id == reply.c.question)
            answers = answers.where(is_named(asked.c.speaker, wanted.member))
            conditions.append(or_(is_named(_c.speaker, wanted.member), _c.id.in_(answers)))
        if wanted.sitting:
            conditions.append(place(_c.sitting, wanted.sitting) == 1)
        if wanted.text:
            held = select(search.c.id).where(
                search.c.id == _c.id, place(search.c.folded, wanted.text) > 0
            )
            conditions.append(held.exists())
        return statement.where(*conditions)


def _entry(row: Sequence[Any]) -> Entry:
    *plain, score, reason, n, system = row
    for at, kind in _ENUMS:
        plain[at] = kind(plain[at])
    return Entry(*plain, Doubt(score, Reason(reason), n, system))  # type: ignore[call-arg]


def _row(entry: Entry) -> dict[str, Any]:
    doubt = {"doubt": entry.doubt.score, "reason": entry.doubt.reason, "n": entry.doubt.n}
    doubt["system"] = entry.doubt.system
    return {name: getattr(entry, name) for name in _PLAIN} | doubt
