"""Working out which cells an edit writes."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from curator.records import CuratorError, Label, Mark, Origin, Sentence, Span, Speech, Status
from curator.store.cells import (
    ACCEPTED,
    HOLD,
    KEPT,
    MARK,
    RULING,
    Acceptance,
    Cell,
    Field,
    Hold,
    Kept,
    SpanLabel,
)
from curator.store.layers import gaps, padded
from curator.store.log import Address, Writes
from curator.store.parts import between, clipped
from curator.store.stored import SHARED, Stored, basis_of

T = TypeVar("T")


def sentence(speech: Speech, n: int) -> Sentence:
    if not 1 <= n <= len(speech.sentences):
        raise CuratorError(
            f"{speech.id} has no sentence {n}: it has {len(speech.sentences)}, numbered from 1."
        )
    return speech.sentences[n - 1]


def with_links_kept(speech: Speech, wanted: Mapping[int, Mark]) -> dict[int, Mark]:
    """The wanted marks, and any others that keep each redundant sentence on a positive one."""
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
                topics = s.topics or speech.sentences[s.of - 1].topics
                marks[heir] = Mark(Label.POSITIVE, None, topics)
    return marks


def label_writes(
    stored: Stored, speech: Speech, wanted: dict[int, Mark], reviewer: str, ruling: bool = False
) -> Writes:
    """A reviewer's labels, with those that follow from them."""
    marks = with_links_kept(speech, wanted)
    for n, mark in marks.items():
        if not ruling and (s := speech.sentences[n - 1]).adjudicated and s.mark != mark:
            raise CuratorError(
                f"{s.reviewer} adjudicated sentence {n} as {s.label}. "
                "Adjudicate it again to change that."
            )
    return mark_writes(stored, speech, marks, reviewer, ruling)


def mark_writes(
    stored: Stored, speech: Speech, marks: Mapping[int, Mark], reviewer: str, ruling: bool = False
) -> Writes:
    """Just these marks, unchecked. A `ruling` is an adjudicator's, and stands over all votes."""
    if ruling:
        return overwrite(stored, speech.text, RULING, SHARED, on_spans(speech, marks, reviewer))
    return overwrite(stored, speech.text, MARK, reviewer, on_spans(speech, marks))


def on_spans(
    speech: Speech, marks: Mapping[int, Mark], by: str | None = None
) -> dict[Span, SpanLabel]:
    """Marks as cells hold them."""
    said, labels = speech.sentences, {}
    for n, mark in marks.items():
        span, of = Span(said[n - 1].start, said[n - 1].end), mark.of and said[mark.of - 1].start
        labels[span] = SpanLabel(*span, mark.label, of, mark.topics, by)
    return labels


def _layer(speech: Speech, marks: Mapping[int, Mark]) -> tuple[SpanLabel, ...]:
    """A run of negatives is one label, so a long speech's acceptance is as small as any."""
    plain = {n for n, mark in marks.items() if mark.label is Label.NEGATIVE and not mark.topics}
    firsts = {n: mark for n, mark in sorted(marks.items()) if not (n in plain and n - 1 in plain)}
    lasts = iter(sorted(n for n in plain if n + 1 not in plain))
    return tuple(
        label._replace(end=speech.sentences[next(lasts) - 1].end) if n in plain else label
        for n, label in zip(firsts, on_spans(speech, firsts).values(), strict=True)
    )


def accept_writes(
    stored: Stored, speech: Speech, marks: dict[int, Mark], reviewer: str, bulk: bool = False
) -> Writes:
    """Accepting freezes these marks, and lifts a flag or an exclusion."""
    if speech.sentences and not marks:
        return {}
    marks = dict(marks)
    for s in speech.sentences:
        if bulk and s.origin is Origin.REVIEWER:
            del marks[s.n]  # It must not outlive an undo of that label.
        elif s.adjudicated:  # Agreement is measured on what the reviewer chose.
            marks[s.n] = vote_of(s, reviewer) or marks[s.n]
    writes = freeze_writes(stored, speech, marks, reviewer, bulk=bulk)
    if speech.status in (Status.FLAGGED, Status.EXCLUDED):
        return writes | hold_writes(stored, Hold(None, speech.note))
    return writes


def freeze_writes(
    stored: Stored,
    speech: Speech,
    marks: Mapping[int, Mark],
    reviewer: str,
    *,
    bulk: bool = False,
    finished: bool = True,
) -> Writes:
    """Store marks as one acceptance, which makes the speech reviewed only if it is `finished`."""
    basis = basis_of(speech.text, speech.references) if finished else ""
    judged_in = stored.name if speech.references else ""
    value = Acceptance(_layer(speech, marks), (basis,), bulk, judged_in)
    writes = overwrite(stored, speech.text, ACCEPTED, reviewer, {Span(0, len(speech.text)): value})
    for address, new in writes.items():
        # A copy of this text in another speech may have been accepted through the same cell.
        old = stored.written.get(address.subject, {}).get((address.owner, address.key))
        if new and old and not old.bulk:
            writes[address] = new._replace(bases=tuple(dict.fromkeys(new.bases + old.bases)))
    return writes


def hold_writes(stored: Stored, hold: Hold, copies: bool = True) -> Writes:
    """Flag, exclude or let in. A copy that was excluded alone returns to its group's status."""
    if stored.apart or not copies:
        return stored.assign(HOLD, hold, alone=True)
    lifted = stored.assign(HOLD, None, alone=True) if stored.has_own(HOLD) else {}
    return lifted | stored.assign(HOLD, hold, alone=False)


def kept_writes(
    stored: Stored, speech: Speech, s: Sentence, spans: Iterable[tuple[int, int]] | None, by: str
) -> Writes:
    """Choose a sentence's segments, as offsets into it. None leaves the choice to the reducer."""
    value = None
    if spans is not None:
        value = Kept(tuple(Span(s.start + a, s.start + b) for a, b in sorted(spans)), by)
    return overwrite(stored, speech.text, KEPT, SHARED, {Span(s.start, s.end): value})


def overwrite(
    stored: Stored, text: str, field: Field[T], owner: str, values: Mapping[Span, T | None]
) -> Writes:
    """Write cells on spans, trimming the owner's earlier ones so that none overlap."""
    writes: Writes = {}
    holes = sorted(part for span in values for part in between(stored.parts, *padded(text, span)))
    for subject, cells in stored.written.items():
        own = [Span(hole.start, hole.end) for hole in holes if hole.subject == subject]
        for (who, key), value in cells.items():
            if who != owner or key.field is not field:
                continue
            span = Span(key.start, key.end)
            # An acceptance of more than this speech is other speeches' too, and stays beneath.
            wider = field is ACCEPTED and any(_is_within(hole, span) for hole in own)
            if not wider and (left := list(gaps(span, own))) != [span]:
                writes[Address(subject, owner, key)] = None
                for rest in filter(None, (clipped(Cell(key, value), gap) for gap in left)):
                    writes[Address(subject, owner, rest.key)] = rest.value
    for span, value in values.items():
        writes |= stored.assign_on(span, field, value, owner)
    return writes


def _is_within(inner: Span, outer: Span) -> bool:
    return inner != outer and outer.start <= inner.start and inner.end <= outer.end


def marks_of(sentences: Iterable[Sentence]) -> dict[int, Mark]:
    return {s.n: mark for s in sentences if (mark := s.mark)}


def vote_of(s: Sentence, reviewer: str) -> Mark | None:
    return next((vote.mark for vote in s.votes if vote.reviewer == reviewer), None)
