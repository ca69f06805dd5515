"""Two versions of a speech: where their text is the same, and what a record leaves as it was."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from curator.records import Origin, Sentence, Span, Speech
from curator.store.cells import SpanLabel
from curator.store.stored import Stored, grid_of, imported_layer, sentences_on, spans_of

_PLAIN = ("references", "limit", "language", "multi_topic", "title", "topic", "speaker")


def same_sentences(
    before: Sequence[Sentence], after: Sequence[Sentence]
) -> Iterator[tuple[int, int]]:
    """The index in each version of the sentences that both have."""
    was, now = ([s.text for s in sentences] for sentences in (before, after))
    if was == now:
        return ((i, i) for i in range(len(was)))
    blocks = SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
    return ((i + k, j + k) for i, j, size in blocks for k in range(size))


class Diff:
    """From offsets in one version of a text to those in another."""

    def __init__(self, old: Speech, new: Speech) -> None:
        self.old, self.new = old, new
        self.moves: list[tuple[Span, int]] = []
        """Unchanged stretches of the old text, each with how far it has moved."""
        if old.text == new.text:
            self.moves.append((Span(0, len(old.text)), 0))
        else:
            for i, j in same_sentences(old.sentences, new.sentences):
                a, b = old.sentences[i], new.sentences[j]
                self.moves.append((Span(a.start, a.end), b.start - a.start))

    def offset(self, offset: int) -> int | None:
        """None where the text has changed."""
        i = bisect_right(self.moves, offset, key=lambda move: move[0].start) - 1
        return None if i < 0 or offset >= self.moves[i][0].end else offset + self.moves[i][1]

    def end(self, end: int) -> int:
        """Where the text that stopped at an offset now stops."""
        old, new = self.old, self.new
        if end == len(old.text):
            return len(new.text)
        earlier = [(span, shift) for span, shift in self.moves if span.start < end]
        if earlier and end <= earlier[-1][0].end:
            return end + earlier[-1][1]
        # The last sentence before the cut has changed, but the first after it may not have.
        following = len(new.text)
        if len(earlier) < len(self.moves):
            span, shift = self.moves[len(earlier)]
            following = span.start + shift
            if not old.text[end : span.start].strip():
                return len(new.text[:following].rstrip())
        # Else it comes as many sentences after the last unchanged one as it did.
        (_, since), shift = earlier[-1] if earlier else (Span(0, 0), 0)
        count = sum(since <= s.start < end for s in old.sentences)
        ends = [s.end for s in new.sentences if since + shift <= s.start < following][:count]
        return max(ends, default=since + shift)

    def start(self, start: int) -> int:
        """Where the text that began at an offset now begins: straight after what precedes it."""
        if not (end := len(self.old.text[:start].rstrip())):
            return 0
        return len(self.new.text) - len(self.new.text[self.end(end) :].lstrip())


def completed(record: Speech, stored: Stored, current: Speech) -> Speech:
    """The new version that a record means, with imported labels only.

    What it does not state stays as imported. So does what it states just as reviewers have left
    it, since an export shows their corrections.
    """
    old = stored.imported
    kept: dict[str, Any] = {
        name: getattr(old, name)
        for name in _PLAIN
        if name in record.unstated or getattr(record, name) == getattr(current, name)
    }
    if "references" in kept:
        kept |= {"drafted": old.drafted, "draft_summary": old.draft_summary}
    elif "multi_topic" in record.unstated:  # New references may mark their topics.
        kept["multi_topic"] = old.multi_topic or record.multi_topic
    if old.sentences and record.sentences:  # Else the status tells whether there is a source.
        kept |= {name: getattr(old, name) for name in record.unstated & {"status", "note"}}
    if (record.status, record.note) == (current.status, current.note):
        kept |= {"status": old.status, "note": old.note} if old.sentences else {}
    of_minutes = {"role", "sitting", "replies_to"}
    if record.text == old.text:  # Turns are offsets.
        of_minutes.add("turns")
    kept |= {name: getattr(old, name) for name in record.unstated & of_minutes}
    # Only a reviewer changes these.
    kept |= {"approved_summary": old.approved_summary, "for_print": old.for_print}
    new = replace(record, meta={**old.meta, **record.meta}, **kept)

    # A record that shows the text as reviewers have cut or joined it leaves the imported one alone.
    if record.text == current.text and (current.text != old.text or _cut_alike(record, current)):
        shape, documents = old, old.documents
    else:
        shape = _without_joined_text(record, stored, current)
        documents = tuple(at for at in record.documents if at < len(shape.text))
        if shape.text == old.text:
            shape = old if "sentences" in record.unstated else shape
            documents = old.documents if "documents" in record.unstated else documents
    sentences = sentences_on(grid_of(shape), _labels(record, shape, stored, current))
    return replace(new, text=shape.text, sentences=sentences, documents=documents)


def _cut_alike(record: Speech, current: Speech) -> bool:
    return spans_of(record) == spans_of(current) and record.documents == current.documents


def _without_joined_text(record: Speech, stored: Stored, current: Speech) -> Speech:
    """Text that was joined on belongs to another record, and must not come in twice."""
    end = stored.extent.end
    if len(current.text) <= end or record.text == stored.imported.text:
        return record
    own = {s.text for s in stored.imported.sentences}
    joined = {s.text for s in current.sentences if s.start >= end} - own
    if not any(s.text in joined for s in record.sentences):
        return record
    end = Diff(current, record).end(end)
    sentences = tuple(s for s in record.sentences if s.end <= end)
    return replace(record, text=record.text[:end], sentences=sentences)


def _labels(record: Speech, shape: Speech, stored: Stored, current: Speech) -> list[SpanLabel]:
    """The record's imported labels, and the stored ones wherever it has nothing to say of them."""
    as_now = record.text == current.text
    end = stored.extent.end if as_now and current.text != stored.imported.text else len(shape.text)
    shown = {(s.start, s.end): (s.origin, s.mark) for s in current.sentences if as_now}
    # A reviewer's label hides the imported one beneath it.
    stated = [
        s
        for s in (() if "labels" in record.unstated else record.sentences)
        if s.start < end
        and s.origin is not Origin.REVIEWER
        and shown.get((s.start, s.end)) != (s.origin, s.mark)
    ]
    grid, starts = grid_of(shape), {s.start for s in stated}
    given = [
        part._replace(end=min(part.end, end), of=part.of if (part.of or 0) < end else None)
        for part in imported_layer(record)
        if part.start in starts
    ]
    said = {i for s in stated for i in grid.touched(s.start, min(s.end, end))}
    if not (earlier := imported_layer(stored.imported)):
        return given
    diff = Diff(stored.imported, shape)
    for part in earlier:
        if (start := diff.offset(part.start)) is not None:
            of = None if part.of is None else diff.offset(part.of)
            moved = part._replace(start=start, end=start + part.end - part.start, of=of)
            if said.isdisjoint(grid.touched(moved.start, moved.end)):
                given.append(moved)
    return sorted(given, key=lambda part: part.start)


def changed_fields(old: Speech, new: Speech) -> tuple[str, ...]:
    """The fields in which two versions differ, by the names that an export gives them."""
    names = [name for name in ("text", *_PLAIN) if getattr(old, name) != getattr(new, name)]
    if old.text == new.text:
        names += ["sentences"] * (spans_of(old) != spans_of(new))
        names += ["documents"] * (old.documents != new.documents)
    before, after = ([(s.text, s.mark) for s in v.sentences if s.label] for v in (old, new))
    names += ["labels"] * (before != after)
    missing = object()
    meta = [f"meta.{key}" for key, item in new.meta.items() if old.meta.get(key, missing) != item]
    return (*names, *meta)
