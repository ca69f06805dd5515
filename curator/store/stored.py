"""A speech as the database holds it: what was imported, auto labels, and reviewers' cells.

Cells of a group, shared by all reviewers unless marked "own":

    mark START END    own   [label, offset of the repeated sentence, topics]
    accepted          own   {"basis", "bulk", "layer"}: the labels frozen by accepting
    ruling START END        as a mark, and the adjudicator
    kept START END          the spans kept in the preview
    boundary OFFSET         true where a sentence was cut, false where two were joined
    source                  {"end", "tail", "spans", "labels"}: the imported text up to `end`, then
                            `tail`, with its sentences and imported labels counted from `end`
    references              {"references", "drafted"}
    limit                   a number
    hold                    [flagged, excluded or null; a note]

A single speech has one cell, `present`, which removing, cutting and joining set.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson

from curator.records import Labelling, Origin, Span, Speech, fingerprint
from curator.store.layers import Grid, Stretch, stretch
from curator.store.log import Address

SHARED = ""


@dataclass(frozen=True, slots=True)
class Auto:
    """A labeller's verdict on the sentences that a speech had at the time."""

    labeller: str
    basis: str
    """The speech's `group` then. Another text, reference or limit calls for new labels."""
    spans: tuple[Span, ...] = ()
    labelling: Labelling | None = None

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
    cells: Mapping[tuple[str, str], Any] = field(default_factory=dict)
    present: bool = True

    @property
    def id(self) -> str:
        return self.imported.id

    @property
    def lot(self) -> float:
        """A fixed random number in [0, 1), for drawing samples."""
        return int(self.subject[:12], 16) / 16**12

    def shared(self, key: str, default: Any = None) -> Any:
        return self.cells.get((SHARED, key), default)

    def address(self, key: str, owner: str = SHARED) -> Address:
        return Address(self.subject, owner, key)

    def placed(self, kind: str) -> Iterator[tuple[str, list[int], Any]]:
        """The cells of a kind whose keys hold offsets: owner, offsets and value."""
        for (owner, key), value in self.cells.items():
            name, *offsets = key.split()
            if name == kind:
                yield owner, [int(offset) for offset in offsets], value

    def layers(self, kind: str) -> dict[str, list[Stretch]]:
        """Each owner's marks or rulings, in the order of the text."""
        found: dict[str, list[Stretch]] = {}
        for owner, offsets, value in sorted(self.placed(kind), key=lambda cell: cell[1]):
            found.setdefault(owner, []).append(stretch([*offsets, *value]))
        return found

    def acceptances(self) -> dict[str, Mapping[str, Any]]:
        found = {owner: value for (owner, key), value in self.cells.items() if key == "accepted"}
        return dict(sorted(found.items()))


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
