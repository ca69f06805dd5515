"""One sentence as the review screen draws it: number, label, scores, text and what it adds."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rich.style import Style

from curator.records import Label, Origin, Piece, Sentence, Span
from curator.tui import theme
from curator.tui.review.state import ReviewState
from curator.tui.translation import _
from curator.tui.widgets.lines import (
    Line,
    cell,
    clickable,
    hanging,
    hundredths,
    on,
    painted,
    rule,
    say,
    to_width,
    width_of,
)
from curator.tui.widgets.words import mark_sign

_BARS = "▁▂▃▄▅▆▇█"


@dataclass(frozen=True, slots=True)
class _SentenceRow:
    """All that a row's look depends on, so that equal rows are drawn once."""

    sentence: Sentence
    digits: int
    marks_width: int
    is_current: bool
    is_suggested: bool
    is_candidate: bool
    score: float | None
    prior: float | None
    shared: tuple[Span, ...]
    phrases: tuple[Span, ...]
    pieces: tuple[Piece, ...]
    segment: int | None
    remark: str
    heading: str
    speaker: str
    speaker_width: int
    is_lone: bool = False


def sentence_row(state: ReviewState, index: int, width: int) -> list[Line]:
    return _lines(_row(state, state.shown[index], _heading(state, index), width), width)


def lone_row(state: ReviewState, n: int, width: int) -> list[Line]:
    """A sentence for another screen: without the review's cursor, and with nothing to click."""
    row = replace(_row(state, n, "", width), is_current=False, segment=None, is_lone=True)
    return _lines(row, width)


def _row(state: ReviewState, n: int, heading: str, width: int) -> _SentenceRow:
    speech, prediction = state.speech, state.insight.prediction
    sentence, digits = speech.sentences[n - 1], max(len(str(len(speech.sentences))), 2)
    return _SentenceRow(
        sentence,
        digits,
        marks_width=6 if speech.multi_topic else 4,
        is_current=n == state.n,
        is_suggested=state.is_suggested(sentence),
        is_candidate=n in state.insight.candidates,
        score=prediction.scores[n - 1] if prediction else None,
        prior=prediction.priors[n - 1] if prediction and prediction.priors else None,
        shared=state.shared(n),
        phrases=tuple(state.phrases.get(n, ())),
        pieces=state.pieces(sentence),
        segment=state.segment if n == state.n else None,
        remark=_remark(state, n),
        heading=heading,
        speaker=speech.speaker_at(sentence.start) if speech.turns else "",
        speaker_width=min(state.widest_speaker, width // 5),
    )


def _remark(state: ReviewState, n: int) -> str:
    """The words that a positive adds to the other positives, if there are others."""
    if n not in state.added or len(state.added) < 2:
        return ""
    words = " · ".join(state.added[n])
    return _("adds {words}", words=words) if words else _("adds nothing to the other positives")


def _heading(state: ReviewState, index: int) -> str:
    """Names the document of a cluster, above the first of its sentences that is shown."""
    before = state.shown[index - 1] if index else 0
    begun = [k for k, first in enumerate(state.firsts, 1) if before < first <= state.shown[index]]
    return _("Document {k} of {count}", k=begun[-1], count=len(state.firsts)) if begun else ""


@lru_cache(maxsize=512)
def _lines(row: _SentenceRow, width: int) -> list[Line]:
    gutter = _gutter(row)
    lines = hanging(gutter, _text(row), width)
    if row.remark:
        lines.append(say(" " * width_of(gutter)) + say(f"↳ {row.remark}", theme.MUTED))
    if row.sentence.label is Label.POSITIVE and not (row.is_current or row.is_lone):
        lines = [on(theme.POSITIVE_ROW, to_width(line, width)) for line in lines]
    return [rule(width, say(row.heading, theme.MUTED)), *lines] if row.heading else lines


def _gutter(row: _SentenceRow) -> Line:
    sentence = row.sentence
    if row.is_suggested:
        sign = say("○", theme.GOOD)
    elif row.is_candidate and sentence.label is Label.NEGATIVE and not _is_decided(sentence):
        sign = say("?", theme.CAUTION)
    else:
        sign = mark_sign(sentence.mark) if sentence.mark else []
    if sentence.disputed:
        side = say("!", theme.BAD)
    else:
        changed = _is_decided(sentence) and sentence.label != (
            sentence.auto_label or Label.NEGATIVE
        )
        side = say("*" if changed else " ", theme.ACCENT)
    number = say(f"{sentence.n:>{row.digits}}", theme.STRONG if row.is_current else theme.MUTED)
    marks = to_width(sign, max(row.marks_width, width_of(sign)))
    link = theme.PLAIN if row.is_lone else clickable(f"toggle_at({sentence.n})")
    gutter = number + side + on(link, marks) + say(" ")
    if row.score is not None:
        bar = _BARS[max(min(int(row.score * len(_BARS)), len(_BARS) - 1), 0)]
        gutter += say(
            f"{bar} {hundredths(row.score)} ", theme.PLAIN if row.score >= 0.5 else theme.MUTED
        )
    if row.prior is not None:
        gutter += say(f"{row.prior:+.2f} ".replace("0.", ".", abs(row.prior) < 1), theme.ECHO)
    if row.speaker_width:
        gutter += cell(row.speaker, row.speaker_width, theme.ECHO)
    return gutter + say(" ")


def _is_decided(sentence: Sentence) -> bool:
    return sentence.origin is Origin.REVIEWER


def _text(row: _SentenceRow) -> Line:
    layers: list[tuple[Span, Style]] = [(span, theme.SHARED) for span in row.shared]
    layers += [(span, theme.PHRASE) for span in row.phrases]
    for index, piece in enumerate(row.pieces):
        style = theme.KEPT if piece.kept else theme.DROPPED
        if row.is_current:
            style += clickable(f"click_segment({index})")
        layers.append((piece.span, style + theme.CHOSEN if index == row.segment else style))
    return painted(row.sentence.text, layers)
