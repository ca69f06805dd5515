"""Where a label, or any other edit, is stored: the keys and values of cells, and their JSON.

This is the only file that knows how they are written. A reviewer's positive on the first 23
characters is `CellKey(MARK, 0, 23)`, stored under `mark 0 23` as `["positive", null, []]`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Self, TypeVar

import orjson

from curator.records import CuratorError, Label, Span, Status

T = TypeVar("T")


class Elsewhere(NamedTuple):
    """An offset in another imported text."""

    subject: str
    offset: int


class SpanLabel(NamedTuple):
    """A label on the characters `start` to `end`."""

    start: int
    end: int
    label: Label
    of: int | None = None
    """An offset inside the sentence that a redundant one repeats."""
    topics: tuple[int, ...] = ()
    by: str | None = None
    """Who adjudicated or, under `TYPED`, the label that was exported."""
    elsewhere: Elsewhere | None = None
    """It repeats a sentence of another speech, and so is positive in this one."""

    @property
    def target(self) -> int | Elsewhere | None:
        return self.elsewhere or self.of

    def repeating(self, target: int | Elsewhere) -> Self:
        """As a repeat of the sentence at `target`."""
        if isinstance(target, Elsewhere):
            return self._replace(label=Label.POSITIVE, of=None, elsewhere=target)
        return self._replace(label=Label.REDUNDANT, of=target, elsewhere=None)

    def shifted(self, by: int) -> Self:
        of = None if self.of is None else self.of + by
        return self._replace(start=self.start + by, end=self.end + by, of=of)


class Part(NamedTuple):
    """Characters `start` to `end` of a subject's text, which stand at offset `at` of a speech."""

    subject: str
    start: int
    end: int
    at: int

    @property
    def here(self) -> Span:
        """Its place in the speech."""
        return Span(self.at, self.at + self.end - self.start)

    def overlaps(self, other: Self) -> bool:
        return self.subject == other.subject and self.start < other.end and other.start < self.end


class Acceptance(NamedTuple):
    """A reviewer's word that a speech is finished."""

    layer: tuple[SpanLabel, ...]
    """The labels that it froze."""
    bases: tuple[str, ...]
    """Fingerprints of the texts and references for which it holds: see `basis_of`."""
    bulk: bool
    judged_in: str
    """The speech against whose references the labels were judged, if it had any."""


class Kept(NamedTuple):
    """The segments of a sentence that a reviewer chose for its summary."""

    spans: tuple[Span, ...]
    by: str


class Extent(NamedTuple):
    """A cut or joined speech's text: the imported one up to `end`, and then a joined-on `tail`.

    The sentences, imported labels and parts are the tail's, at offsets that count from `end`.
    """

    end: int
    tail: str = ""
    spans: tuple[Span, ...] = ()
    labels: tuple[SpanLabel, ...] = ()
    parts: tuple[Part, ...] = ()


class Shape(NamedTuple):
    """Fingerprints of a speech's cuts and joins, before and after one more."""

    before: str
    after: str


class References(NamedTuple):
    texts: tuple[str, ...]
    drafted: bool = False
    draft: str = ""
    accepted: tuple[tuple[str, ...], ...] = ()
    """Earlier references, whose acceptances still stand."""


class Approval(NamedTuple):
    """An approved summary. `basis` is a fingerprint of the choices that it was drafted from."""

    text: str = ""
    by: str = ""
    basis: str = ""
    reductions: tuple[tuple[str, str], ...] = ()
    """Each sentence that it was made from, with what became of it."""


class Hold(NamedTuple):
    status: Status | None
    """Flagged, excluded, or None once that is lifted."""
    note: str


class Replies(NamedTuple):
    ids: tuple[str, ...]
    by_reviewer: bool
    """False where aligning found them, which it may then replace."""


class TypedRow(NamedTuple):
    """An imported row of a digest, with its speech's `standing_of` at export and after import."""

    by: str
    exported: str
    left: str


class Placement(NamedTuple):
    """One side of a newsletter's entry, on the speech that it was written from."""

    entry: tuple[str, ...]
    """Its date, topic, asker, question, answerer and answer."""
    side: str
    summary: str
    confidence: float
    sittings: tuple[str, ...]
    """Where its other candidates are."""


@dataclass(frozen=True, slots=True, eq=False)
class Field(Generic[T]):
    """A kind of cell. `read` takes the JSON value, after the cell's offsets if it has any."""

    name: str
    read: Callable[..., T]
    write: Callable[[T], object] = lambda value: value

    def __lt__(self, other: "Field[Any]") -> bool:
        return self.name < other.name


def _read_label(start: int, end: int, value: list[Any]) -> SpanLabel:
    label, of, topics, *by = value
    read = SpanLabel(start, end, Label(label), None, tuple(topics), *by)
    return read if of is None else read.repeating(of if isinstance(of, int) else Elsewhere(*of))


def _write_label(value: SpanLabel) -> list[object]:
    label = Label.REDUNDANT if value.elsewhere else value.label
    return [label, value.target, value.topics, *([value.by] if value.by else [])]


def _read_layer(rows: list[list[Any]]) -> tuple[SpanLabel, ...]:
    return tuple(_read_label(start, end, value) for start, end, *value in rows)


def _write_layer(layer: tuple[SpanLabel, ...]) -> list[list[object]]:
    return [[each.start, each.end, *_write_label(each)] for each in layer]


def _read_acceptance(_start: int, _end: int, value: dict[str, Any]) -> Acceptance:
    bases = (value["basis"], *value.get("also", ()))
    return Acceptance(_read_layer(value["layer"]), bases, value["bulk"], value["in"])


def _write_acceptance(value: Acceptance) -> dict[str, object]:
    layer, (basis, *also) = _write_layer(value.layer), value.bases
    return {"basis": basis, "also": also, "bulk": value.bulk, "layer": layer, "in": value.judged_in}


def _read_kept(_start: int, _end: int, value: dict[str, Any]) -> Kept:
    return Kept(tuple(map(Span._make, value["spans"])), value["by"])


def _read_extent(value: dict[str, Any]) -> Extent:
    spans, parts = tuple(map(Span._make, value["spans"])), tuple(map(Part._make, value["parts"]))
    return Extent(value["end"], value["tail"], spans, _read_layer(value["labels"]), parts)


def _write_extent(value: Extent) -> dict[str, object]:
    return value._asdict() | {"labels": _write_layer(value.labels)}


def _read_references(value: dict[str, Any]) -> References:
    texts, accepted = tuple(value["references"]), tuple(map(tuple, value.get("accepted", ())))
    return References(texts, value["drafted"], value.get("draft", ""), accepted)


def _write_references(value: References) -> dict[str, object]:
    return dict(zip(("references", "drafted", "draft", "accepted"), value, strict=True))


def _read_approval(value: list[Any]) -> Approval:
    text, by, basis, reductions = value
    return Approval(text, by, basis, tuple(map(tuple, reductions)))


def _read_placements(rows: list[list[Any]]) -> tuple[Placement, ...]:
    return tuple(
        Placement(tuple(entry), side, summary, confidence, tuple(sittings))
        for entry, side, summary, confidence, sittings in rows
    )


# Each reviewer has their own of these. They lie on text, and follow it through cuts and joins.
MARK = Field("mark", _read_label, _write_label)
ACCEPTED = Field("accepted", _read_acceptance, _write_acceptance)
TYPED = Field("typed", _read_label, _write_label)
"""The label that a spreadsheet last brought, so that setting it back there counts as an edit."""

# All reviewers share these, which lie on text too.
RULING = Field("ruling", _read_label, _write_label)
BENEATH = Field("beneath", _read_label, _write_label)
"""The unreviewed label of a sentence when it was joined to another."""
KEPT = Field("kept", _read_kept, Kept._asdict)
BOUNDARY = Field("boundary", lambda _start, _end, value: bool(value))
"""On the character that follows it: true where a sentence was cut, false where two were joined."""

# These concern a whole group, or one copy alone.
EXTENT = Field("source", _read_extent, _write_extent)
SHAPE = Field("shape", Shape._make)
REFERENCES = Field("references", _read_references, _write_references)
APPROVED = Field("approved", _read_approval)
LIMIT = Field("limit", int)
HOLD = Field("hold", lambda value: Hold(value[0] and Status(value[0]), value[1]))

# These concern one copy alone, since they tell of its place in the minutes.
REPLIES = Field("replies", lambda value: Replies(tuple(value[0]), value[1]))
TOPIC = Field("topic", str)
ALIGNED = Field("aligned", _read_placements)
"""Empty on a speech that aligning only cut or joined."""
FOR_PRINT = Field("for-print", bool)
TYPED_ROW = Field("typed-row", TypedRow._make)

PRESENT = Field("present", bool)
"""A single speech's only cell, which removing, cutting and joining set."""

_FIELDS = {each.name: each for each in globals().values() if isinstance(each, Field)}


class CellKey(NamedTuple):
    field: Field[Any]
    start: int = 0
    end: int = 0

    @property
    def on_text(self) -> bool:
        """Whether the cell lies on a span, and does not concern a whole speech."""
        return self.end > 0 or self.field is ACCEPTED  # An empty text can be accepted too.


class Cell(NamedTuple):
    key: CellKey
    value: Any
    """Of its field's type, or None where it is empty."""

    def moved(
        self,
        to: Span,
        place: Callable[[int, int], list[Span]],
        link: Callable[[int | Elsewhere], int | Elsewhere],
    ) -> "Cell":
        """The cell on the span `to`. `place` moves the spans in its value, and `link` targets."""

        def at(span: Span, label: SpanLabel) -> SpanLabel:
            label = label._replace(start=span.start, end=span.end)
            return label if label.target is None else label.repeating(link(label.target))

        match value := self.value:
            case SpanLabel():
                value = at(to, value)
            case Kept(spans):
                value = value._replace(spans=tuple(new for old in spans for new in place(*old)))
            case Acceptance(layer):
                moved = (at(span, old) for old in layer for span in place(old.start, old.end))
                value = value._replace(layer=tuple(moved))
        return Cell(CellKey(self.key.field, *to), value)


def encode_key(key: CellKey) -> str:
    field, start, end = key
    if field is BOUNDARY:
        return f"{field.name} {start}"
    return f"{field.name} {start} {end}" if key.on_text else field.name


def encode_value(key: CellKey, value: Any) -> str:
    data = None if value is None else key.field.write(value)
    return orjson.dumps(data, default=tuple).decode()  # orjson does not know named tuples.


@lru_cache(maxsize=1024)  # Every key press reads the same cells again.
def decode(key: str, value: str) -> Cell:
    name, *numbers = key.split()
    try:
        field, offsets, data = _FIELDS[name], [*map(int, numbers)], orjson.loads(value)
        offsets += [offsets[0] + 1] if field is BOUNDARY else []
        return Cell(CellKey(field, *offsets), None if data is None else field.read(*offsets, data))
    except (ValueError, LookupError, TypeError):
        raise CuratorError(
            f"An edit ({key}) is damaged. Bring back a backup with `curator restore`."
        ) from None
