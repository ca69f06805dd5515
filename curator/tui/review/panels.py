"""What stands around the sentences: the heading, the reference and the queue."""

from itertools import pairwise

from rich.cells import cell_len

from curator.records import Label, Origin, Reason, Speech, Split
from curator.text import rules
from curator.text.topics import split_topics
from curator.tui import theme
from curator.tui.review import findings
from curator.tui.review.navigation import FINISHED, Navigation
from curator.tui.review.state import ReviewState
from curator.tui.translation import _, note_in_words
from curator.tui.widgets.lines import (
    Line,
    beside,
    cell,
    clickable,
    clipped,
    hanging,
    on,
    painted_part,
    rule,
    say,
    spread,
    to_width,
    wrapped,
)
from curator.tui.widgets.words import (
    REASONS,
    STATUS_SIGNS,
    reason_word,
    scope_name,
    status_badge,
    word,
)
from curator.workspace import Scope

_CAPTION = 12
_WORTH_FOLDING = 12
_BARE_REQUEST = 30
"""A last sentence shorter than this, as 見解を伺います, says nothing without the one before."""


def heading(
    speech: Speech, progress: tuple[int, int] | None, scope: Scope, width: int
) -> list[Line]:
    count = "{}/{}".format(*progress) if progress else ""
    about = "".join(f" · {part}" for part in (speech.speaker, speech.topic or speech.title) if part)
    right = say(f" {word(speech.split)} ", theme.CAUTION) * (speech.split is not Split.TRAIN)
    right += say(f" ◆ {_('for print')} ", theme.GOOD) * speech.for_print
    right += say(" ") + status_badge(speech.status)
    right += (
        say(f"  {count} ", theme.MUTED) if scope == Scope() else say(f"  ▽ {count} ", theme.ECHO)
    )
    left = say(f" {short_id(speech.id, max(width // 3, 12))}", theme.ACCENT) + say(about)
    return [on(theme.BAR, spread(left, right, width))]


def short_id(id: str, width: int) -> str:
    """The id or, if that is too wide, its ending, which is what tells ids apart."""
    if cell_len(id) <= width:
        return id
    ending = id[1 - width :]
    while cell_len(ending) >= width:
        ending = ending[1:]
    whole_parts = ending.partition("-")[2]
    return f"…{whole_parts if len(whole_parts) > 3 else ending}"


def references(state: ReviewState, width: int, height: int | None = None) -> list[Line]:
    """The references, with each topic on a new line if that fits the height."""
    lines = _references(state, width, by_topic=True)
    if height is None or len(lines) <= height:
        return lines
    return clipped(_references(state, width, by_topic=False), height, width)


def _references(state: ReviewState, width: int, by_topic: bool) -> list[Line]:
    speech, lines = state.speech, list[Line]()
    for k, (text, spans) in enumerate(zip(speech.references, state.uncovered, strict=True), 1):
        caption = _("Reference") + f" {k}" * (len(speech.references) > 1)
        ends = [topic.span.end for topic in split_topics(text)][:-1] if by_topic else []
        layers = [(span, theme.UNCOVERED) for span in spans]
        layers += findings.layers(f for f in state.findings if f.reference == k - 1)
        body: list[Line] = []
        for start, end in pairwise([0, *ends, len(text)]):
            part = text[start:end].strip()
            first = text.index(part, start)
            body += wrapped(
                painted_part(text, (first, first + len(part)), layers), width - _CAPTION
            )
        lines += beside([say(caption, theme.ACCENT)], _CAPTION, body)
    if not lines and speech.approved_summary:
        body = wrapped(say(speech.approved_summary), width - _CAPTION)
        return beside([say(_("Approved"), theme.GOOD)], _CAPTION, body)
    none = say(_("None yet; w drafts one from the preview"), theme.MUTED)
    return lines or [cell(_("Reference"), _CAPTION, theme.ACCENT) + none]


def unsupported(state: ReviewState, width: int) -> list[Line]:
    """Why parts of the references are marked."""
    texts = state.speech.references
    line = [s for f in state.findings for s in findings.why(f, texts[f.reference])]
    return hanging(say(" " * _CAPTION), line, width) if line else []


def context(state: ReviewState, width: int, height: int) -> list[Line]:
    """Above the sentences: what they are judged against, and why this speech is in doubt."""
    inner = width - 2
    lines = references(state, inner, height)
    lines += clipped(unsupported(state, inner), max(height // 2, 1), inner)
    lines += _other_side(state, inner, max(height // 3, 1))
    note = note_in_words(state.speech.note)
    for caption, text in ((_("Question"), _question(state)), (_("Note"), note)):
        if text:
            line = cell(caption, _CAPTION, theme.MUTED) + say(text.strip(), theme.MUTED)
            lines.append(to_width(line, inner))
    count = len(state.speech.sentences)
    place = f"{min(state.n, count)}/{count}"
    if state.folded:
        place = _("folded to {shown}", shown=len(state.shown)) + f" · {place}"
    elif state.speech.multi_topic and state.speech.references and count > _WORTH_FOLDING:
        place = _("s by topic") + f" · {place}"
    elif count > _WORTH_FOLDING:
        place = _("z folds") + f" · {place}"
    return [*(say(" ") + line for line in lines), rule(width, _why(state), say(place, theme.MUTED))]


def _other_side(state: ReviewState, width: int, height: int) -> list[Line]:
    if not (others := state.insight.exchange):
        return []
    asks = others[0].id in state.speech.replies_to
    caption = say(_("Question") if asks else _("Answer"), theme.MUTED)
    caption += say(f"+{len(others) - 1}", theme.MUTED) * (len(others) > 1) + say(" o", theme.ACCENT)
    text = on(theme.MUTED, gist(others[0], asks))
    body = clipped(wrapped(text, width - _CAPTION), height, width - _CAPTION)
    return beside([on(clickable("other_side"), caption)], _CAPTION, body)


def gist(speech: Speech, asks: bool) -> Line:
    """Who speaks, and their summary. Without one, an answer's start or what a question ends on."""
    said = [sentence.text for sentence in speech.sentences]
    last = said[-1:] if said and len(said[-1]) >= _BARE_REQUEST else said[-2:]
    text = next(iter(speech.references), speech.approved_summary) or rules(
        speech.language
    ).separator.join(last if asks else said[:3])
    short = speech.sitting and speech.meta.get("name" if asks else "position")
    who = str(short or speech.speaker)
    return say(f"{who} ", theme.STRONG) * bool(who) + say(text.strip())


def _question(state: ReviewState) -> str:
    """Of a question on several topics, those that this answer takes up."""
    question = "" if state.insight.exchange else state.insight.question
    own = {t.number for text in state.speech.references for t in split_topics(text) if t.number}
    asked = (f"〔{t.number}〕{t.text}" for t in split_topics(question) if t.number in own)
    return "".join(asked) or question


def _why(state: ReviewState) -> Line:
    doubt = state.doubt
    if not state.speech.sentences:
        return say(_("This speech has no source text"), theme.CAUTION)
    if any(sentence.disputed for sentence in state.speech.sentences):
        return say(_(REASONS[Reason.DISPUTED]), theme.CAUTION)
    if state.speech.status in FINISHED or doubt.reason is Reason.DISPUTED or _is_dealt_with(state):
        return []
    if doubt.reason is Reason.RUNS_ON and doubt.n > 1:
        advice = _(
            "Another speaker starts at {n}; C on {last} ends the speech",
            n=doubt.n,
            last=doubt.n - 1,
        )
        return say(advice, theme.CAUTION)
    has_source = any(sentence.label is Label.POSITIVE for sentence in state.speech.sentences)
    if doubt.reason is Reason.UNSUPPORTED and state.findings and has_source:
        return say(_("The source does not support the marked part; w corrects it"), theme.CAUTION)
    if doubt.system:
        return say(
            _("{name} disagrees on sentence {n}", name=doubt.system, n=doubt.n), theme.CAUTION
        )
    calm = doubt.reason in (Reason.ROUTINE, Reason.HELD_OUT, Reason.AUDIT, Reason.NO_REFERENCE)
    return say(_(REASONS[doubt.reason], n=doubt.n), theme.MUTED if calm else theme.CAUTION)


def _is_dealt_with(state: ReviewState) -> bool:
    """Whether a reviewer's label has answered the doubt, which would now only contradict it."""
    decided = [s for s in state.speech.sentences if s.origin is Origin.REVIEWER]
    if state.doubt.reason in (Reason.NEAR_TIE, Reason.MODEL_DISAGREES):
        return any(sentence.n == state.doubt.n for sentence in decided)
    if state.doubt.reason is Reason.UNSUPPORTED and state.findings:
        return False
    is_about_cover = state.doubt.reason in (Reason.UNCOVERED, Reason.UNSUPPORTED)
    return is_about_cover and any(sentence.label is Label.POSITIVE for sentence in decided)


def queue(navigation: Navigation, left: int | None, width: int, height: int) -> list[Line]:
    count = say("" if left is None else _("{count} left", count=left) + " ", theme.MUTED)
    lines = [on(theme.BAR, spread(say(f" {_('Queue')}", theme.ACCENT), count, width))]
    if name_of_scope := scope_name(navigation.scope):
        lines += wrapped(say(f" ▽ {name_of_scope}", theme.ECHO), width)
    items, at = navigation.items, navigation.at
    first = max(at - max(height // 8, 1), 0)
    for index, item in enumerate(items[first : first + height // 2], first):
        style = theme.MUTED if item.reason is Reason.ROUTINE else theme.CAUTION
        reason = say(f" {reason_word(item.reason, item.system)} ", style) * item.is_open
        name = say(f" {short_id(item.id, 13)}", theme.STRONG if index == at else theme.PLAIN)
        edge = say("▌" if index == at else " ", theme.ACCENT)
        pair = (
            spread(edge + STATUS_SIGNS[item.status] + name, reason, width),
            to_width(edge + say(f"  {item.topic}", theme.MUTED), width),
        )
        link = clickable(f"open_item({index})")
        lines += (on(link + theme.CURSOR if index == at else link, line) for line in pair)
    return lines
