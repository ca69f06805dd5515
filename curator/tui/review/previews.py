"""The two summaries beneath the sentences: one made from the labels, and one from the model."""

from collections.abc import Iterable
from dataclasses import dataclass

from textual.geometry import Size

from curator.labelling import support
from curator.records import Finding, Speech, Split, Summary
from curator.scoring.summaries import score_summary
from curator.text import rules
from curator.tui import theme
from curator.tui.review import findings
from curator.tui.review.state import ReviewState
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, beside, clipped, hundredths, painted, rule, say, wrapped
from curator.workspace import Workspace

_CAPTION = 20
_ROOMY = 40
"""From this height on, a blank line parts the previews."""
_CELLS_A_CHARACTER, _CELLS_A_WORD = 2, 7

Captions = tuple[tuple[str, str], tuple[str, str]]
"""For each preview, its name and what to say where there is none."""


@dataclass(frozen=True, slots=True)
class Preview:
    summary: Summary | None
    rouge: float | None = None
    findings: tuple[Finding, ...] = ()


Pair = tuple[Preview, Preview]
"""From the labels, and from the model."""


def preview_of(summary: Summary | None, speech: Speech, found: tuple[Finding, ...] = ()) -> Preview:
    rouge = score_summary(summary.text, speech).f if summary and speech.references else None
    return Preview(summary, rouge, found)


def make(workspace: Workspace, speech: Speech, exchange: Iterable[Speech], system: str) -> Pair:
    """Call it in a thread. Only another system's summary is checked against the source:
    Curator's own drafts only leave words out.
    """
    both, found = workspace.previews(speech, system=system), tuple[Finding, ...]()
    if system and both.from_model:
        questions = [other.text for other in exchange if other.id in speech.replies_to]
        found = support.check(speech, both.from_model.text, questions).findings
    return preview_of(both.from_labels, speech), preview_of(both.from_model, speech, found)


def offered(state: ReviewState, pair: Pair | None) -> Summary | None:
    """The preview that accepting would store as the approved summary."""
    if state.speech.references or pair is None:
        return None
    is_suggested = any(map(state.is_suggested, state.speech.sentences))
    return pair[0].summary or (pair[1].summary if is_suggested else None)


def shows_whole(summary: Summary, speech: Speech, size: Size) -> bool:
    """Whether an offered summary fits its place. `size` is as for `draw`."""
    body, main, _other = _room(speech, size)
    return len(wrapped(say(summary.text), body)) <= main


def cells_for(speech: Speech) -> int:
    """About how many terminal cells a summary as long as the limit takes up."""
    return speech.limit * (
        _CELLS_A_WORD if rules(speech.language).separator else _CELLS_A_CHARACTER
    )


def _room(speech: Speech, size: Size) -> tuple[int, int, int]:
    """The previews' width, and the heights of the one that matters more and of the other."""
    body = size.width - 2 - _CAPTION
    needed = -(-cells_for(speech) // max(body, 1))
    other = max(min(needed, size.height // 10), 2)
    return body, other if speech.references else max(min(needed + 1, size.height // 3), 2), other


def draw(
    state: ReviewState,
    pair: Pair | None,
    waiting: str,
    size: Size,
    captions: Captions,
) -> list[Line]:
    """Both previews. They keep their height for one speech, so that an edit moves nothing.

    `waiting` says why they are out of date, if they are. `size` is the pane's width and the
    screen's height.
    """
    speech, offer = state.speech, None if waiting else offered(state, pair)
    body, main, other = _room(speech, size)
    other = other if state.insight.prediction else 1
    heights = (other, main) if pair and offer and not pair[0].summary else (main, other)
    blocks, remark = list[list[Line]](), waiting
    for (caption, absent), preview, height in zip(
        captions, pair or (None, None), heights, strict=True
    ):
        left, right = [say(caption, theme.ACCENT)], [say(absent if pair else "", theme.MUTED)]
        if preview and preview.summary and (preview.summary.sentences or preview.summary.text):
            style = theme.DROPPED if waiting else theme.MUTED if offer else theme.PLAIN
            if preview.summary is offer:
                left, style = [say(f"▸ {caption}", theme.GOOD)], theme.STRONG
            left.append(figures(preview, speech.limit))
            marks = findings.layers(preview.findings)
            whole = wrapped(painted(preview.summary.text, marks, style), body)
            right = clipped(whole, height, body)
            remark = remark or _("✗ not all is supported; v says why") * bool(marks)
            remark = remark or _("v shows all") * (len(whole) > height)
        right += [[]] * (height - len(right))
        blocks.append([say(" ") + line for line in beside(left[:height], _CAPTION, right)])
    top = rule(size.width, _terms(speech, offer), say(remark, theme.MUTED) if remark else None)
    return [top, *blocks[0], *[Line()] * (size.height >= _ROOMY), *blocks[1]]


def _terms(speech: Speech, offer: Summary | None) -> Line:
    """What accepting would do with the summary."""
    if offer is None:
        return []
    if not speech.approved_summary:
        return say(_("enter approves the summary at ▸"), theme.GOOD)
    if offer.text == speech.approved_summary:
        return say(_("▸ is the approved summary"), theme.MUTED)
    return say(_("▸ differs: enter replaces the approved summary"), theme.CAUTION)


def captions_for(state: ReviewState, system: str, is_trained: bool) -> Captions:
    if state.speech.split is not Split.TRAIN:
        absent = _("Hidden outside the training split")
    elif state.insight.stale:
        absent = _("Made on another text")
    else:
        absent = _("Nothing for this speech") if system else _("No model yet; t trains one")
    name = _("From {name}", name=system) if system else _("From model")
    if state.insight.prediction and not (system or is_trained):
        name = _("Untrained draft")
    return (_("From labels"), _("No positive sentence")), (name, absent)


def figures(preview: Preview, limit: int) -> Line:
    if (summary := preview.summary) is None:
        return []
    line = say(f"{summary.unreduced}→{summary.length}/{limit}", theme.MUTED)
    line += say("!", theme.BAD) * summary.crowded
    if preview.rouge is not None:
        line += say(f" R1 {hundredths(preview.rouge)}", theme.MUTED)
    return line
