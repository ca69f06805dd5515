"""A speech as the database holds it: what was imported, auto labels, and reviewers' cells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import orjson

from curator.records import (
    Label,
    Labelling,
    Mark,
    Origin,
    Sentence,
    Span,
    Speech,
    Status,
    fingerprint,
)
from curator.store.cells import (
    ACCEPTED,
    EXTENT,
    PRESENT,
    SHAPE,
    Acceptance,
    Cell,
    CellKey,
    Extent,
    Field,
    Part,
    SpanLabel,
)
from curator.store.layers import Grid, gaps
from curator.store.log import Address, Writes
from curator.store.parts import between, seen_in, stored_in

T = TypeVar("T")

SHARED = ""
"""The owner of a cell that all reviewers share."""
_OWN = "\t"
"""Before its id, the owner of a cell that one copy does not share. No reviewer's name has a tab."""
_SINGLE = "speech "

Cells = Mapping[tuple[str, CellKey], Any]
"""Values by owner and key."""


@dataclass(frozen=True, slots=True)
class Auto:
    """A labeller's verdict on the sentences that a speech had at the time."""

    labeller: str
    basis: str
    """The speech's `group` then. Another text, reference or limit calls for new labels."""
    spans: tuple[Span, ...] = ()
    labelling: Labelling | None = None
    setting: str = ""
    """Stands for what else the verdict rests on, such as the topic and what has been learned."""
    inherited: bool = False
    """From an export or an earlier release, and not what the labeller gives today."""

    def is_for(self, speech: Speech) -> bool:
        """Whether the labeller saw this text, these sentences, references and limit."""
        if self.basis != speech.group:
            return False
        now = speech.sentences
        return not self.labelling or (
            len(now) == len(self.spans)
            and all(s.start == a and s.end == b for s, (a, b) in zip(now, self.spans, strict=True))
        )

    def with_marks(self, marks: tuple[Mark, ...]) -> "Auto":
        """Those of an export or an earlier release, in place of the labeller's."""
        assert self.labelling
        labelling = replace(self.labelling, marks=marks)
        return replace(self, labelling=labelling, inherited=marks != self.labelling.marks)

    def layer(self) -> list[SpanLabel]:
        grid = Grid("", self.spans)
        marks = self.labelling.marks if self.labelling else ()
        return [grid.label(n, mark) for n, mark in enumerate(marks, 1)]


@dataclass(frozen=True, slots=True)
class Lineage:
    """Which version of an imported record this is, so that merging can tell newer from rival."""

    digest: str
    replaced: tuple[str, ...] = ()
    moves: int = 0
    """How often its split was changed."""
    cut_from: str = ""
    """The speech whose end this is. Such a speech is present only while that cut stands."""
    parts: tuple[Part, ...] = ()
    """Where its text came from, if it was cut off, or updated after a cut or join."""


@dataclass(frozen=True, slots=True)
class Stored:
    imported: Speech
    """With imported labels only."""
    subject: str
    """Whose cells these are: shared by a group, and equal in every copy of the database."""
    auto: Auto
    lineage: Lineage
    position: int = 0
    contains: tuple[str, ...] = ()
    cells: Cells = field(default_factory=dict)
    """At this speech's offsets."""
    present: bool = True
    written: Mapping[str, Cells] = field(default_factory=dict, compare=False)
    """The cells as they are stored: its subject's, and those of its parts' subjects."""

    @property
    def id(self) -> str:
        return self.imported.id

    @property
    def name(self) -> str:
        """Shared by a group, and kept by a cut-off speech when it is updated."""
        return self.id if self.lineage.cut_from else self.subject

    @property
    def draw(self) -> float:
        """A fixed random number in [0, 1), for drawing samples.

        The highest are reviewed twice, so text that is cut off or joined on stays blind.
        """
        highest = max((part.subject for part in self.parts), default=self.subject)
        return int(highest[:12], 16) / 16**12

    @property
    def extent(self) -> Extent:
        """How much of the imported text it still has, and what was joined on."""
        return self.shared(EXTENT) or Extent(len(self.imported.text))

    @property
    def parts(self) -> tuple[Part, ...]:
        own = self.lineage.parts or (Part(self.subject, 0, len(self.imported.text), 0),)
        if (extent := self.shared(EXTENT)) is None:
            return own
        return between(own, 0, extent.end) + between(extent.parts, 0, len(extent.tail), extent.end)

    @property
    def reshaped(self) -> bool:
        """Whether its text came about by cutting or joining."""
        return bool(self.lineage.parts or self.shared(EXTENT))

    @property
    def subjects(self) -> set[str]:
        """Its own, and those that hold the cells on its text."""
        return {self.subject, *(part.subject for part in self.parts)}

    @property
    def apart(self) -> bool:
        """Whether its text is no longer that of its copies, so that it is a group of its own."""
        return self.has_own(EXTENT)

    @property
    def group(self) -> str:
        return presence(self.id).subject if self.apart else self.subject

    def shared(self, field: Field[T]) -> T | None:
        """The value of a cell on the whole speech."""
        return self.cells.get((SHARED, CellKey(field)))

    def placed(self, field: Field[T]) -> list[tuple[str, Span, T]]:
        """The owner, place and value of the cells that lie on text, in its order."""
        found = (
            (owner, Span(key.start, key.end), value)
            for (owner, key), value in self.cells.items()
            if key.field is field
        )
        return sorted(found, key=lambda cell: cell[1])

    def layers(self, field: Field[SpanLabel]) -> dict[str, list[SpanLabel]]:
        found: dict[str, list[SpanLabel]] = {}
        for owner, _, label in self.placed(field):
            found.setdefault(owner, []).append(label)
        return found

    def acceptances(self) -> list[tuple[str, Acceptance]]:
        """By reviewer. An acceptance of one part lies on top of an earlier one of the whole."""
        found, covered = [], dict[str, list[Span]]()
        for owner, span, value in sorted(self.placed(ACCEPTED), key=_narrow_first):
            if holes := covered.setdefault(owner, []):
                layer = (
                    label._replace(start=start, end=end)
                    for label in value.layer
                    for start, end in gaps(Span(label.start, label.end), sorted(holes))
                )
                value = value._replace(layer=tuple(layer))
            if value.layer or not holes:
                found.append((owner, value))
            holes.append(span)
        return found

    def has_own(self, field: Field[Any]) -> bool:
        """Whether it has a cell that its copies do not share."""
        return (_OWN + self.id, CellKey(field)) in self.written.get(self.subject, {})

    def assign(self, field: Field[T], value: T | None, alone: bool | None = None) -> Writes:
        """A cell on the whole speech. By default it is the group's, while the speech shares it."""
        if alone is None:  # Rival cuts and joins must meet in one chain of shapes.
            alone = field is not SHAPE and (self.apart or self.has_own(field))
        return {Address(self.subject, _OWN + self.id if alone else SHARED, CellKey(field)): value}

    def assign_on(
        self, span: Span, field: Field[T], value: T | None, owner: str = SHARED
    ) -> Writes:
        return self.writes(Cell(CellKey(field, *span), value), owner)

    def writes(self, cell: Cell, owner: str) -> Writes:
        """How a cell at this speech's offsets is stored."""
        if not (self.reshaped and cell.key.on_text):
            return {Address(self.subject, owner, cell.key): cell.value}
        parts = self.parts
        pieces = ((part.subject, stored_in(parts, part, cell)) for part in parts)
        return {
            Address(subject, owner, piece.key): piece.value for subject, piece in pieces if piece
        }

    def seen(self, address: Address, value: Any = None) -> Iterator[Cell]:
        """A stored cell at this speech's offsets: nothing, if it does not bear on this speech."""
        if not (self.reshaped and address.key.on_text):
            if address.subject == self.subject:
                yield Cell(address.key, value)
            return
        parts = self.parts
        for part in (part for part in parts if part.subject == address.subject):
            if cell := seen_in(parts, part, Cell(address.key, value)):
                cut_off = self.lineage.cut_from and part.at < self.extent.end
                yield self._without_foreign_negatives(cell) if cut_off else cell

    def concerns(self, address: Address) -> bool:
        subject, owner, key = address
        if key.on_text:
            cell, parts = Cell(key, None), self.parts
            return any(part.subject == subject and seen_in(parts, part, cell) for part in parts)
        if (subject, owner) == (self.subject, SHARED):
            return not self.has_own(key.field)
        return (subject, owner) == (self.subject, _OWN + self.id) or address == presence(self.id)

    def _without_foreign_negatives(self, cell: Cell) -> Cell:
        """Accepted negatives stay behind with the reference that they were judged against."""
        key, value = cell
        if not isinstance(value, Acceptance) or value.judged_in in ("", self.name):
            return cell
        layer = (label for label in value.layer if label.label is not Label.NEGATIVE)
        return Cell(key, value._replace(layer=tuple(layer)))


def visible_to(speech_id: str, cells: Cells) -> Cells:
    """A group's cells as one copy has them: under its own, and without other copies' own."""
    if not any(owner.startswith(_OWN) for owner, _ in cells):
        return cells
    shared = {place: value for place, value in cells.items() if not place[0].startswith(_OWN)}
    own = _OWN + speech_id
    return shared | {(SHARED, key): value for (owner, key), value in cells.items() if owner == own}


def _narrow_first(cell: tuple[str, Span, Acceptance]) -> tuple[str, int, int]:
    owner, (start, end), _ = cell
    return owner, end - start, start


def presence(speech_id: str) -> Address:
    return Address(_SINGLE + speech_id, SHARED, CellKey(PRESENT))


def single_speeches(subjects: Iterable[str]) -> list[str]:
    """The ids of those that are one speech each, and not a group."""
    return [subject.removeprefix(_SINGLE) for subject in subjects if subject.startswith(_SINGLE)]


def without_review(speech: Speech) -> Speech:
    """What is stored as imported: no labels but imported ones."""
    if speech.status is not Status.REVIEWED and not any(s.label for s in speech.sentences):
        return speech
    sentences = tuple(
        s
        if s.label is None or s.origin is Origin.IMPORTED
        else Sentence(s.n, s.start, s.end, s.text)
        for s in speech.sentences
    )
    status = Status.UNREVIEWED if speech.status is Status.REVIEWED else speech.status
    return replace(speech, sentences=sentences, status=status)


def spans_of(speech: Speech) -> tuple[Span, ...]:
    return tuple([Span(sentence.start, sentence.end) for sentence in speech.sentences])


def grid_of(speech: Speech) -> Grid:
    return Grid(speech.text, spans_of(speech))


def imported_layer(speech: Speech) -> list[SpanLabel]:
    grid = grid_of(speech)
    given = (s for s in speech.sentences if s.origin is Origin.IMPORTED)
    return [grid.label(s.n, mark) for s in given if (mark := s.mark)]


def sentences_on(grid: Grid, layer: Sequence[SpanLabel]) -> tuple[Sentence, ...]:
    """With these as imported labels. One that no longer has a sentence to repeat is positive."""
    marks = {i + 1: grid.mark(parts) for i, parts in grid.lay(layer).items()}
    sentences = []
    for n, (a, b) in enumerate(grid.spans, 1):
        if (m := marks.get(n)) and m.label is Label.REDUNDANT and m.of in (None, n):
            m = Mark(Label.POSITIVE, None, m.topics)
        label = (m.label, m.of, m.topics, Origin.IMPORTED) if m else (None, None, (), None)
        sentences.append(Sentence(n, a, b, grid.text[a:b], *label))
    return tuple(sentences)


def basis_of(text: str, references: tuple[str, ...]) -> str:
    """What an acceptance vouches for. When it changes, the speech is open again."""
    return fingerprint(text, *references)


def digest_of(speech: Speech) -> str:
    """Equal for records that differ at most in split and in reviewers' work."""
    sentences = [
        (s.start, s.end, s.label, s.of, s.topics)
        if s.origin is Origin.IMPORTED
        else (s.start, s.end)
        for s in speech.sentences
    ]
    about = (speech.language, speech.multi_topic, speech.title, speech.topic, speech.speaker)
    # These only spell out the speaker, and older databases hold the same passages without them.
    derived = ("name", "position") if speech.sitting else ()
    meta = {key: value for key, value in speech.meta.items() if key not in derived}
    values = [about, meta, speech.documents, sentences]
    return fingerprint(speech.group, orjson.dumps(values, option=orjson.OPT_SORT_KEYS).decode())
