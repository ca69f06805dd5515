"""Taking an update to the speeches that hold some of its text, through cuts and joins.

Each of them gets a new version, whose parts are those of the updated speech. So a label made in one
is seen in the other when the cut or join is undone, as it was before the update.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from curator.records import Label, Span, Speech, fingerprint
from curator.store.cells import Extent, Part, SpanLabel
from curator.store.layers import Grid
from curator.store.log import Kind, Log
from curator.store.parts import between
from curator.store.stored import Auto, Stored, digest_of, imported_layer, sentences_on, spans_of
from curator.workspace.data.update.versions import Diff


def holders_in(log: Log) -> dict[str, list[str]]:
    """For each speech, those to which a cut or a join took its text, even if that is undone."""
    found = defaultdict(list)
    for cut in log.actions(Kind.CUT_SPEECH):
        found[cut.speech_id].append(cut.detail)
    for join in log.actions(Kind.JOIN_SPEECHES):
        found[join.detail].append(join.speech_id)
    return dict(found)


def reached_from(id: str, holders: Mapping[str, Sequence[str]]) -> list[str]:
    """The other speeches that may hold its text, through any number of cuts and joins."""
    found, known = [id], {id}
    for each in found:
        found += (more := [h for h in dict.fromkeys(holders.get(each, ())) if h not in known])
        known.update(more)
    return found[1:]


@dataclass(frozen=True, slots=True)
class _LabelledText:
    """Some text with all that lies on its offsets: a speech's own, or what was joined on."""

    text: str
    spans: tuple[Span, ...]
    labels: tuple[SpanLabel, ...]
    parts: tuple[Part, ...]
    documents: tuple[int, ...] = ()

    @classmethod
    def of(cls, stored: Stored) -> "_LabelledText":
        speech, parts = stored.imported, replace(stored, cells={}).parts
        labels = tuple(imported_layer(speech))
        return cls(speech.text, spans_of(speech), labels, parts, speech.documents)

    def spliced(self, span: Span, other: "_LabelledText", taken: Span) -> "_LabelledText":
        """With some of another text in place of a span."""
        after = span.start + taken.end - taken.start

        def own(of: int) -> int | None:
            return of if of < span.start else of - span.end + after if of >= span.end else None

        def theirs(of: int) -> int | None:
            return of - taken.start + span.start if taken.start <= of < taken.end else None

        text, spans, labels, parts, documents = "", [], [], list[Part](), set()
        for source, (start, end), link in (
            (self, (0, span.start), own),
            (other, taken, theirs),
            (self, (span.end, len(self.text)), own),
        ):
            at, by = len(text), len(text) - start
            text += source.text[start:end]
            parts += between(source.parts, start, end, at)
            documents |= {each + by for each in source.documents if start <= each < end}
            for a, b in source.spans:
                if (a := max(a, start)) < (b := min(b, end)):
                    spans.append(Span(a + by, b + by))
            for part in source.labels:
                if (a := max(part.start, start)) < (b := min(part.end, end)):
                    of = None if part.of is None else link(part.of)
                    orphan = part.label is Label.REDUNDANT and of is None
                    label = Label.POSITIVE if orphan else part.label
                    labels.append(SpanLabel(a + by, b + by, label, of, part.topics))
        starts = tuple(sorted(documents | {0})) if self.documents else ()
        return _LabelledText(text, tuple(spans), tuple(labels), tuple(parts), starts)


class _Borrowed(NamedTuple):
    """A stretch of a text that came from the updated speech."""

    here: Span
    there: Span
    """In the old version."""
    now: Span
    """In the new version."""


class Propagation:
    """Carries one speech's update to its holders: the speeches that have some of its text."""

    def __init__(self, old: Stored, new: Stored) -> None:
        self._old, self._new = old, new
        self._before, self._after = _LabelledText.of(old), _LabelledText.of(new)
        self._diff = Diff(old.imported, new.imported)

    @property
    def changes_text(self) -> bool:
        """Whether anything that a join takes has changed: text, sentences, labels or parts."""
        return self._before != self._after

    def lacks(self, holder: Stored) -> bool:
        """Whether the new version has nothing for some text, which then stays as it is."""
        return any(each.now.start >= each.now.end for each in self._borrowed(holder.parts))

    def version_of(self, holder: Stored, cut_off: bool) -> Stored:
        """A holder's new version. Unless it was `cut_off`, the text is in its `tail` instead."""
        own, speech = _LabelledText.of(holder), holder.imported
        if cut_off:
            own = self._revised(own)
            speech = replace(
                self._described(speech),
                text=own.text,
                sentences=sentences_on(Grid(own.text, own.spans), own.labels),
                documents=own.documents,
            )
        was = holder.lineage
        lineage = replace(
            was, digest=digest_of(speech), replaced=(*was.replaced, was.digest), parts=own.parts
        )
        subject = fingerprint(holder.subject, self._new.subject, self._new.lineage.digest)
        return Stored(speech, subject, Auto(holder.auto.labeller, ""), lineage, holder.position)

    def end_in(self, holder: Stored, end: int) -> int:
        """Where a speech that was cut off, and cut again, now stops."""
        shift = 0
        for here, there, now in self._borrowed(_LabelledText.of(holder).parts):
            if here.start < end and now.start < now.end:
                stop = self._diff.end(there.start + min(end, here.end) - here.start)
                size = min(max(stop, now.start), now.end) - now.start
                shift += size - (min(end, here.end) - here.start)
        return end + shift

    def tail(self, extent: Extent) -> Extent:
        """The extent, with the new version of the text that it joins on."""
        tail = self._revised(_LabelledText(extent.tail, extent.spans, extent.labels, extent.parts))
        return Extent(extent.end, tail.text, tail.spans, tail.labels, tail.parts)

    def _described(self, speech: Speech) -> Speech:
        """A cut-off speech, with the new value of each field that it shared with the old one."""
        old, new = self._old.imported, self._new.imported
        names = ("limit", "language", "multi_topic", "title", "topic", "speaker", "meta")
        inherited = (name for name in names if getattr(speech, name) == getattr(old, name))
        return replace(speech, **{name: getattr(new, name) for name in inherited})

    def _revised(self, text: _LabelledText) -> _LabelledText:
        for here, _, now in reversed([*self._borrowed(text.parts)]):
            if now.start < now.end:
                text = text.spliced(here, self._after, now)
        return text

    def _borrowed(self, parts: Sequence[Part]) -> Iterator[_Borrowed]:
        """The stretches of a text with these parts that came from the updated speech."""
        runs: list[tuple[Span, int]] = []
        for part in parts:
            for own in (own for own in self._before.parts if own.overlaps(part)):
                shift = part.at - part.start
                here = Span(max(part.start, own.start) + shift, min(part.end, own.end) + shift)
                by = own.at - own.start - shift
                if runs and runs[-1][1] == by:
                    here = Span(runs.pop()[0].start, here.end)
                runs.append((here, by))
        for here, by in runs:
            there = Span(here.start + by, here.end + by)
            if self._before.text[slice(*there)].strip():
                now = Span(self._diff.start(there.start), self._diff.end(there.end))
                yield _Borrowed(here, there, now)
