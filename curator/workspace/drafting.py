"""Working out which cells an edit writes."""

from collections.abc import Iterable, Mapping
from typing import Any

from curator.records import CuratorError, Label, Mark, Sentence, Span, Speech
from curator.store.layers import remainders
from curator.store.log import Writes
from curator.store.stored import SHARED, Stored, basis_of, grid_of


def sentence(speech: Speech, n: int) -> Sentence:
    if not 1 <= n <= len(speech.sentences):
        raise CuratorError(
            f"{speech.id} has no sentence {n}: it has {len(speech.sentences)}, numbered from 1."
        )
    return speech.sentences[n - 1]


def with_links_kept(speech: Speech, wanted: Mapping[int, Mark]) -> dict[int, Mark]:
    """The wanted marks, and those that must go with them so that no link dangles."""
    marks = dict(wanted)
    for n, mark in wanted.items():
        sentence(speech, n)
        if (mark.label is Label.REDUNDANT) != (mark.of is not None):
            raise CuratorError(
                f"Say which sentence {n} repeats, with --of."
                if mark.of is None
                else f"Only a redundant sentence repeats another. Leave out --of {mark.of}."
            )
        if mark.of == n:
            raise CuratorError(f"Sentence {n} cannot repeat itself. Name another with --of.")
        if mark.of is not None:
            target = marks.setdefault(
                mark.of, Mark(Label.POSITIVE, None, sentence(speech, mark.of).topics)
            )
            if target.label is not Label.POSITIVE:
                raise CuratorError(
                    f"Sentence {n} repeats {mark.of}, so {mark.of} must be positive."
                )
    for s in speech.sentences:
        if s.of in marks and s.n not in marks and (old := marks[s.of]).label is not Label.POSITIVE:
            # It follows its target to the sentence that this repeats, or else takes its place.
            orphans = [o for o in speech.sentences if o.of == s.of and o.n not in marks]
            heir = old.of or s.n
            marks |= {o.n: Mark(Label.REDUNDANT, heir, o.topics) for o in orphans}
            if heir == s.n:
                marks[heir] = Mark(
                    Label.POSITIVE, None, s.topics or speech.sentences[s.of - 1].topics
                )
    return marks


def mark_writes(
    stored: Stored, speech: Speech, marks: Mapping[int, Mark], reviewer: str, ruling: bool = False
) -> Writes:
    grid = grid_of(speech)
    stretches = [grid.stretch(n, mark, reviewer) for n, mark in marks.items()]
    values = {Span(s.start, s.end): list(s[2 : 6 if ruling else 5]) for s in stretches}
    kind, owner = ("ruling", SHARED) if ruling else ("mark", reviewer)
    return overwrite(stored, speech.text, kind, owner, values)


def overwrite(
    stored: Stored, text: str, kind: str, owner: str, values: Mapping[Span, Any]
) -> Writes:
    """Write cells on spans, trimming the owner's earlier ones so that none overlap."""
    cells: dict[Span, Any] = {}
    holes = sorted(values)
    for who, (start, end), value in stored.placed(kind):
        if who == owner and (over := [h for h in holes if h.start < end and start < h.end]):
            cells[Span(start, end)] = None
            cells |= dict.fromkeys(remainders(text, Span(start, end), over), value)
    cells |= values
    return {stored.address(f"{kind} {a} {b}", owner): value for (a, b), value in cells.items()}


def acceptance(speech: Speech, marks: Mapping[int, Mark], bulk: bool = False) -> dict[str, Any]:
    """The value of an `accepted` cell that freezes these marks."""
    grid = grid_of(speech)
    layer = [list(grid.stretch(n, mark)[:5]) for n, mark in marks.items()]
    return {"basis": basis_of(speech.text, speech.references), "bulk": bulk, "layer": layer}


def marks_of(sentences: Iterable[Sentence]) -> dict[int, Mark]:
    return {s.n: mark for s in sentences if (mark := s.mark)}


def vote_of(s: Sentence, reviewer: str) -> Mark | None:
    return next((vote.mark for vote in s.votes if vote.reviewer == reviewer), None)


def kept_value(s: Sentence, spans: Iterable[tuple[int, int]]) -> list[list[int]]:
    return [[s.start + start, s.start + end] for start, end in sorted(spans)]
