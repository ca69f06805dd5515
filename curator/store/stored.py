"""A speech as the database holds it: what was imported, auto labels, and reviewers' cells.

Cells are shared by all reviewers unless marked "own". These lie on text, and follow it through
cuts and joins of speeches (see `parts`):

    mark START END      own   [label, offset of the repeated sentence, topics]
    accepted START END  own   {"basis", "bulk", "layer", "in"}: the labels frozen by accepting, and
                              the speech against whose references they were judged, if it had any
    typed START END     own   as a mark, and the label that was exported: what a spreadsheet last
                              said, by which a cell that is set back is known
    ruling START END          as a mark, and the adjudicator
    beneath START END         as a mark: the unreviewed label of a sentence when it was joined
    kept START END            {"spans", "by"}: what is kept in the preview, and who chose that
    boundary OFFSET           true where a sentence was cut, false where two were joined

These concern a whole group or, under a speech's `own_name`, that speech alone:

    source        {"end", "tail", "spans", "labels", "parts"}: the imported text up to `end`, then
                  `tail`, with its sentences, imported labels and parts counted from `end`
    shape         [before, after]: names that chain its cuts and joins
    references    {"references", "drafted", "draft", "accepted"}: with the preview that they were
                  drafted from, and the earlier references whose acceptances still stand
    approved      {"text", "by", "basis", "reductions"}: the summary that was accepted
    limit         a number
    hold          [flagged, excluded or null; a note]

A single speech has one cell, `present`, which removing, cutting and joining set.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from curator.records import Label, Labelling, Origin, Span, Speech, fingerprint
from curator.store.layers import Grid, Stretch, gaps, stretch
from curator.store.log import Address, Writes
from curator.store.parts import Cell, Part, between, is_placed, seen_in, stored_in

SHARED = ""

Cells = Mapping[tuple[str, str], Any]
"""Values by owner and key."""


@dataclass(frozen=True, slots=True)
class Auto:
    """A labeller's verdict on the sentences that a speech had at the time."""

    labeller: str
    basis: str
    """The speech's `group` then. Another text, reference or limit calls for new labels."""
    spans: tuple[Span, ...] = ()
    labelling: Labelling | None = None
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

    def layer(self) -> list[Stretch]:
        grid = Grid("", self.spans)
        marks = self.labelling.marks if self.labelling else ()
        return [grid.stretch(n, mark) for n, mark in enumerate(marks, 1)]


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


class Acceptance(NamedTuple):
    reviewer: str
    bases: frozenset[str]
    """Several, where copies of its text stand in speeches that were joined differently."""
    bulk: bool
    layer: Sequence[Sequence[Any]]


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
    def lot(self) -> float:
        """A fixed random number in [0, 1), for drawing samples.

        The highest are reviewed twice, so text that is cut off or joined on stays blind.
        """
        highest = max((part.subject for part in self.parts), default=self.subject)
        return int(highest[:12], 16) / 16**12

    @property
    def imported_end(self) -> int:
        """How much of the imported text it still has."""
        return int(self.shared("source", {}).get("end", len(self.imported.text)))

    @property
    def parts(self) -> tuple[Part, ...]:
        own = self.lineage.parts or (Part(self.subject, 0, len(self.imported.text), 0),)
        if (source := self.shared("source")) is None:
            return own
        end, tail = source["end"], [Part(*part) for part in source["parts"]]
        return between(own, 0, end) + between(tail, 0, len(source["tail"]), end)

    @property
    def reshaped(self) -> bool:
        """Whether its text came about by cutting or joining."""
        return bool(self.lineage.parts or self.shared("source"))

    @property
    def subjects(self) -> set[str]:
        """Its own, and those that hold the cells on its text."""
        return {self.subject, *(part.subject for part in self.parts)}

    def shared(self, key: str, default: Any = None) -> Any:
        return self.cells.get((SHARED, key), default)

    def has_own(self, key: str) -> bool:
        return (own_name(self.id), key) in self.written.get(self.subject, {})

    @property
    def apart(self) -> bool:
        """Whether its text is no longer that of its copies, so that it is a group of its own."""
        return self.has_own("source")

    @property
    def group(self) -> str:
        return presence(self.id).subject if self.apart else self.subject

    def address(self, key: str, owner: str = SHARED) -> Address:
        """Shapes are always the group's, so that rival cuts and joins meet in one chain."""
        whole = owner == SHARED and key != "shape" and not is_placed(key)
        if whole and (self.apart or self.has_own(key)):
            return self.own_address(key)
        return Address(self.subject, owner, key)

    def own_address(self, key: str) -> Address:
        return Address(self.subject, own_name(self.id), key)

    def writes(self, key: str, value: Any, owner: str = SHARED) -> Writes:
        """How a cell at this speech's offsets is stored."""
        if not (self.reshaped and is_placed(key)):
            return {self.address(key, owner): value}
        parts = self.parts
        cells = ((part.subject, stored_in(parts, part, (key, value))) for part in parts)
        return {Address(subject, owner, cell[0]): cell[1] for subject, cell in cells if cell}

    def seen(self, address: Address, value: Any = None) -> Iterator[Cell]:
        """A stored cell at this speech's offsets: nothing, if it does not bear on this speech."""
        if not (self.reshaped and is_placed(address.key)):
            if address.subject == self.subject:
                yield address.key, value
            return
        parts = self.parts
        for part in (part for part in parts if part.subject == address.subject):
            if cell := seen_in(parts, part, (address.key, value)):
                cut_off = self.lineage.cut_from and part.at < self.imported_end
                yield self._without_foreign_negatives(cell) if cut_off else cell

    def concerns(self, address: Address) -> bool:
        if is_placed(address.key):
            cell, parts = (address.key, None), self.parts
            return any(p.subject == address.subject and seen_in(parts, p, cell) for p in parts)
        if address == Address(self.subject, SHARED, address.key):
            return not self.has_own(address.key)
        return address in (presence(self.id), self.own_address(address.key))

    def _without_foreign_negatives(self, cell: Cell) -> Cell:
        """Accepted negatives stay behind with the reference that they were judged against."""
        key, value = cell
        if not (key.startswith("accepted") and value and value["in"] not in ("", self.name)):
            return cell
        return key, value | {"layer": [m for m in value["layer"] if m[2] != Label.NEGATIVE]}

    def placed(self, kind: str) -> Iterator[tuple[str, list[int], Any]]:
        """The cells of a kind whose keys hold offsets: owner, offsets and value."""
        for (owner, key), value in self.cells.items():
            name, *offsets = key.split()
            if name == kind:
                yield owner, [int(offset) for offset in offsets], value

    def layers(self, kind: str) -> dict[str, list[Stretch]]:
        """Each owner's marks of a kind, in the order of the text."""
        found: dict[str, list[Stretch]] = {}
        for owner, offsets, value in sorted(self.placed(kind), key=lambda cell: cell[1]):
            found.setdefault(owner, []).append(stretch([*offsets, *value]))
        return found

    def acceptances(self) -> list[Acceptance]:
        """A reviewer's acceptance of one part lies on top of an earlier one of the whole."""
        found, covered = [], dict[str, list[Span]]()
        for owner, offsets, value in sorted(self.placed("accepted"), key=_narrow_first):
            layer, holes = value["layer"], covered.setdefault(owner, [])
            if holes:
                layer = [[*gap, *m[2:]] for m in layer for gap in gaps(Span(*m[:2]), sorted(holes))]
            if layer or not holes:
                found.append(Acceptance(owner, bases_of(value), value["bulk"], layer))
            holes.append(Span(*offsets))
        return found


def bases_of(accepted: Mapping[str, Any]) -> frozenset[str]:
    return frozenset([accepted["basis"], *accepted.get("also", ())])


def own_name(speech_id: str) -> str:
    """The owner of cells that one copy does not share with its group. No reviewer has a tab."""
    return f"\t{speech_id}"


def visible_to(speech_id: str, cells: Cells) -> Cells:
    """A group's cells as one copy has them: under its own, and without other copies' own."""
    if not any(owner.startswith("\t") for owner, _ in cells):
        return cells
    shared = {(owner, key): value for (owner, key), value in cells.items() if owner[:1] != "\t"}
    own = own_name(speech_id)
    return shared | {(SHARED, key): value for (owner, key), value in cells.items() if owner == own}


def _narrow_first(cell: tuple[str, list[int], Any]) -> tuple[str, int, int]:
    owner, (start, end), _ = cell
    return owner, end - start, start


def presence(speech_id: str) -> Address:
    return Address(f"speech {speech_id}", SHARED, "present")


def spans_of(speech: Speech) -> tuple[Span, ...]:
    return tuple([Span(sentence.start, sentence.end) for sentence in speech.sentences])


def grid_of(speech: Speech) -> Grid:
    return Grid(speech.text, spans_of(speech))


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
    values = [about, speech.meta, speech.documents, sentences]
    return fingerprint(speech.group, orjson.dumps(values, option=orjson.OPT_SORT_KEYS).decode())
