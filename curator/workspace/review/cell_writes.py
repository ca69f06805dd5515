"""Working out which cells an edit writes."""

from collections.abc import Iterable, Mapping
from typing import Any

from curator.records import CuratorError, Label, Mark, Sentence, Span, Speech, Status
from curator.store.layers import gaps, padded
from curator.store.log import Address, Writes
from curator.store.parts import between, clipped
from curator.store.stored import SHARED, Stored, bases_of, basis_of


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
    if ruling:
        return overwrite(stored, speech.text, "ruling", SHARED, on_spans(speech, marks, reviewer))
    return overwrite(stored, speech.text, "mark", reviewer, on_spans(speech, marks))


def on_spans(speech: Speech, marks: Mapping[int, Mark], *by: str) -> dict[Span, list[Any]]:
    """Marks as cells hold them."""
    said = speech.sentences
    return {
        Span(said[n - 1].start, said[n - 1].end): [
            m.label,
            m.of and said[m.of - 1].start,
            m.topics,
            *by,
        ]
        for n, m in marks.items()
    }


def _layer(speech: Speech, marks: Mapping[int, Mark]) -> list[list[Any]]:
    """A run of negatives is one stretch, so a long speech's acceptance is as small as any."""
    plain = {n for n, mark in marks.items() if mark.label is Label.NEGATIVE and not mark.topics}
    firsts = {n: mark for n, mark in sorted(marks.items()) if not (n in plain and n - 1 in plain)}
    lasts = iter(sorted(n for n in plain if n + 1 not in plain))
    return [
        [span.start, speech.sentences[next(lasts) - 1].end if n in plain else span.end, *mark]
        for n, (span, mark) in zip(firsts, on_spans(speech, firsts).items(), strict=True)
    ]


def acceptance_writes(
    stored: Stored,
    speech: Speech,
    marks: Mapping[int, Mark],
    reviewer: str,
    *,
    bulk: bool = False,
    finished: bool = True,
) -> Writes:
    """Freeze these marks. Unless `finished`, the speech does not become reviewed by it."""
    value = {
        "basis": basis_of(speech.text, speech.references) if finished else "",
        "bulk": bulk,
        "layer": _layer(speech, marks),
        "in": stored.name if speech.references else "",
    }
    writes = overwrite(
        stored, speech.text, "accepted", reviewer, {Span(0, len(speech.text)): value}
    )
    for address, new in writes.items():
        # A copy of this text in another speech may have been accepted through the same cell.
        old = stored.written.get(address.subject, {}).get((address.owner, address.key))
        if new and old and not old["bulk"] and (also := bases_of(old) - {"", new["basis"]}):
            writes[address] = new | {"also": sorted(also)}
    return writes


def hold_writes(stored: Stored, status: Status | None, note: str, copies: bool = True) -> Writes:
    """Flag, exclude or let in. A copy that was excluded alone returns to its group's status."""
    own, hold = stored.own_address("hold"), [status, note]
    if stored.apart or not copies:
        return {own: hold}
    lifted: Writes = {own: None} if stored.has_own("hold") else {}
    return lifted | {Address(stored.subject, SHARED, "hold"): hold}


def kept_writes(
    stored: Stored, speech: Speech, s: Sentence, spans: Iterable[tuple[int, int]] | None, by: str
) -> Writes:
    """`spans` are offsets into the sentence."""
    value = None
    if spans is not None:
        value = {"spans": [[s.start + a, s.start + b] for a, b in sorted(spans)], "by": by}
    return overwrite(stored, speech.text, "kept", SHARED, {Span(s.start, s.end): value})


def overwrite(
    stored: Stored, text: str, kind: str, owner: str, values: Mapping[Span, Any]
) -> Writes:
    """Write cells on spans, trimming the owner's earlier ones so that none overlap."""
    writes: Writes = {}
    holes = sorted(part for span in values for part in between(stored.parts, *padded(text, span)))
    for subject, cells in stored.written.items():
        own = [Span(hole.start, hole.end) for hole in holes if hole.subject == subject]
        for (who, key), value in cells.items():
            if who != owner or not key.startswith(kind):
                continue
            span = Span(*map(int, key.split()[1:]))
            # An acceptance of more than this speech is other speeches' too, and stays beneath.
            wider = kind == "accepted" and any(_is_within(hole, span) for hole in own)
            if not wider and (left := list(gaps(span, own))) != [span]:
                writes[Address(subject, owner, key)] = None
                for rest in filter(None, (clipped((key, value), gap) for gap in left)):
                    writes[Address(subject, owner, rest[0])] = rest[1]
    for (start, end), value in values.items():
        writes |= stored.writes(f"{kind} {start} {end}", value, owner)
    return writes


def _is_within(inner: Span, outer: Span) -> bool:
    return inner != outer and outer.start <= inner.start and inner.end <= outer.end


def marks_of(sentences: Iterable[Sentence]) -> dict[int, Mark]:
    return {s.n: mark for s in sentences if (mark := s.mark)}


def vote_of(s: Sentence, reviewer: str) -> Mark | None:
    return next((vote.mark for vote in s.votes if vote.reviewer == reviewer), None)
