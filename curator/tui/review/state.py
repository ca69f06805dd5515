"""The speech on screen, with the reviewer's place in it and all that is known about it."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from rich.cells import cell_len

from curator.labelling import explanation
from curator.records import Label, Piece, Sentence, Span, Speech, Summary
from curator.workspace import Insight


class ReviewState:
    def __init__(self, speech: Speech, insight: Insight, n: int | None, folded: bool) -> None:
        self.n = n or insight.doubt.n
        self.doubt = insight.doubt
        """As when the speech was opened: the reviewer's own edits give no new reason."""
        self.folded = folded
        self.segment: int | None = None
        """Which of the current sentence's pieces the segment cursor is on."""
        self.from_labels: Summary | None = None
        self.candidates: set[int] = set()
        self.phrases: dict[int, list[Span]] = {}
        self._shared: dict[int, tuple[Span, ...]] = {}
        self.speech = speech
        self.update(speech, insight)

    def update(self, speech: Speech, insight: Insight) -> None:
        """Candidates only accumulate, so that no folded row vanishes under the reviewer."""
        if not self.has_shape_of(speech):
            self.from_labels, self.segment, self.doubt = None, None, insight.doubt
            self.candidates, self.phrases, self._shared = set(), {}, {}
        self.speech, self.insight = speech, insight
        self.n = max(min(self.n, len(speech.sentences)), 1)
        self.candidates.update(insight.candidates)
        self.candidates.update(s.n for s in speech.sentences if _is_marked(s))
        self.added = explanation.added_words(speech) if speech.references else {}
        self.uncovered = explanation.uncovered_spans(speech)
        self.findings = explanation.findings(speech, insight.labelling)
        self.firsts = speech.source.documents if speech.documents else ()
        self.widest_speaker = max((cell_len(who) for _start, who in speech.turns), default=0)
        self._fold()

    def has_shape_of(self, other: Speech) -> bool:
        """Whether what was worked out for the speech on screen holds for another state of it."""
        own = self.speech
        return (own.group, len(own.sentences)) == (other.group, len(other.sentences)) and all(
            a.end == b.end for a, b in zip(own.sentences, other.sentences, strict=True)
        )

    @property
    def sentence(self) -> Sentence | None:
        return self.speech.sentences[self.n - 1] if self.speech.sentences else None

    @property
    def has_priors(self) -> bool:
        return bool(self.insight.prediction and self.insight.prediction.priors)

    @property
    def row(self) -> int:
        """The cursor's index in `shown`."""
        return bisect_left(self.shown, self.n)

    def go(self, n: int) -> None:
        if n != self.n:
            self.n, self.segment = n, None
        self._fold()

    def go_to_row(self, row: int) -> None:
        if self.shown:
            self.go(self.shown[max(min(row, len(self.shown) - 1), 0)])

    def go_to_candidate(self, step: int) -> None:
        if ring := sorted(self.candidates):
            at = bisect_right(ring, self.n) if step > 0 else bisect_left(ring, self.n) - 1
            self.go(ring[at % len(ring)])

    def toggle_fold(self) -> None:
        self.folded = not self.folded
        self._fold()

    def _fold(self) -> None:
        count = len(self.speech.sentences)
        if self.folded and self.candidates:
            self.candidates.add(self.n)
            self.shown: range | list[int] = sorted(self.candidates)
        else:
            self.shown = range(1, count + 1)

    def is_suggested(self, sentence: Sentence) -> bool:
        prediction = self.insight.prediction
        return sentence.label is None and prediction is not None and sentence.n in prediction.picks

    def shared(self, n: int) -> tuple[Span, ...]:
        if n not in self._shared:
            self._shared[n] = (
                explanation.shared_spans(self.speech, n) if self.speech.references else ()
            )
        return self._shared[n]

    def pieces(self, sentence: Sentence) -> tuple[Piece, ...]:
        """A positive's segments: as the reviewer kept them, or else as the reducer did."""
        if sentence.label is not Label.POSITIVE or self.from_labels is None:
            return ()
        pieces = [piece for piece in self.from_labels.pieces if piece.n == sentence.n]
        if (kept := sentence.kept) is None:
            return tuple(pieces)
        return tuple(
            replace(p, kept=any(k.start < p.span.end and p.span.start < k.end for k in kept))
            for p in pieces
        )


def _is_marked(sentence: Sentence) -> bool:
    return sentence.disputed or sentence.label in (Label.POSITIVE, Label.REDUNDANT)
