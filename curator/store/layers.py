"""Labels on spans of a source, and how they fall on its sentences.

A label belongs to offsets, not to a sentence's number. So the parts of a cut sentence inherit it,
and a label made in one copy of a database still lands after another copy has cut or joined.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from curator.records import Label, Mark, Span
from curator.store.cells import SpanLabel


def trimmed(text: str, start: int, end: int) -> Span | None:
    """The span without white space at its ends, if anything is left."""
    part = text[start:end]
    body = part.strip()
    start += len(part) - len(part.lstrip())
    return Span(start, start + len(body)) if body else None


def padded(text: str, span: Span) -> Span:
    """The span with the white space around it."""
    start, end = span
    while start and text[start - 1].isspace():
        start -= 1
    while text[end : end + 1].isspace():
        end += 1
    return Span(start, end)


def gaps(whole: Span, holes: Iterable[Span]) -> Iterator[Span]:
    """What is left of a span around some ordered holes."""
    start = whole.start
    for hole in (*holes, Span(whole.end, whole.end)):
        if start < (end := min(hole.start, whole.end)):
            yield Span(start, end)
        start = max(start, hole.end)


def remainders(text: str, whole: Span, holes: Iterable[Span]) -> list[Span]:
    """The gaps, without white space."""
    return [part for gap in gaps(whole, holes) if (part := trimmed(text, *gap))]


class Grid:
    """The sentences of a text, indexed from 0, onto which spans are laid."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        self.text, self.spans = text, spans
        self._ends = [end for _, end in spans]

    def touched(self, start: int, end: int) -> range:
        """The indexes of the sentences that overlap a span."""
        first = last = bisect_right(self._ends, start)
        while last < len(self.spans) and self.spans[last].start < end:
            last += 1
        return range(first, last)

    def lay(self, layer: Iterable[SpanLabel]) -> dict[int, list[SpanLabel]]:
        """For each sentence's index, the labels that lie on some of it."""
        laid: dict[int, list[SpanLabel]] = {}
        for part in layer:
            for i in self.touched(part.start, part.end):
                laid.setdefault(i, []).append(part)
        return laid

    def stack(self, i: int, upper: list[SpanLabel], lower: list[SpanLabel]) -> list[SpanLabel]:
        """On sentence i: the upper layer, and the lower wherever it shows through."""
        start, end = self.spans[i]
        if not upper:
            return lower
        if upper[0].start <= start and end <= upper[0].end:
            return upper
        holes = sorted(Span(part.start, part.end) for part in upper)
        showing = [
            part._replace(start=left.start, end=left.end)
            for part in lower
            for left in remainders(
                self.text, Span(max(start, part.start), min(end, part.end)), holes
            )
        ]
        return sorted(upper + showing, key=lambda part: part.start)

    def mark(self, parts: Sequence[SpanLabel]) -> Mark:
        """The one mark of a sentence. Joining unlike labels gives positive."""
        first = parts[0]
        if len(parts) > 1:
            topics = tuple(sorted({topic for part in parts for topic in part.topics}))
            if any(part.label != first.label for part in parts):
                return Mark(Label.POSITIVE, None, topics)
            first = first._replace(topics=topics)
        if first.of is None:
            return Mark(first.label, None, first.topics) if first.topics else _PLAIN[first.label]
        target = bisect_right(self._ends, first.of) + 1
        return Mark(first.label, target if target <= len(self.spans) else None, first.topics)

    def label(self, n: int, mark: Mark, by: str | None = None) -> SpanLabel:
        """The mark of sentence number n, on offsets."""
        of = self.spans[mark.of - 1].start if mark.of else None
        return SpanLabel(*self.spans[n - 1], mark.label, of, mark.topics, by)

    def project(self, spans: Sequence[Span], values: Sequence[float]) -> tuple[float, ...]:
        """Figures for earlier sentences, on these: each takes the highest that it overlaps."""
        earlier = Grid(self.text, spans)
        return tuple(
            max((values[i] for i in earlier.touched(*span)), default=0.0) for span in self.spans
        )


_PLAIN = {label: Mark(label) for label in Label}
