"""Styled lines of text. Nothing here reads markup, so anybody's text is safe to pass."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from curator.text.controls import harmless
from curator.tui import theme
from curator.tui.widgets.wrapping import line_spans

Line = list[Segment]


def say(text: str, style: Style = theme.PLAIN) -> Line:
    return [Segment(harmless(text), style)]


def painted(
    text: str, layers: Iterable[tuple[tuple[int, int], Style]], base: Style = theme.PLAIN
) -> Line:
    """A text under layers of style, the last on top."""
    styles = [base] * len(text)
    for (start, end), style in layers:
        styles[start:end] = [beneath + style for beneath in styles[start:end]]
    text, line, start = harmless(text), [], 0
    for style, run in groupby(styles):
        end = start + len(list(run))
        line.append(Segment(text[start:end], style))
        start = end
    return line


def painted_part(
    text: str,
    part: tuple[int, int],
    layers: Iterable[tuple[tuple[int, int], Style]],
    base: Style = theme.PLAIN,
) -> Line:
    """A part of a text, under layers that lie on the whole of it."""
    start, end = part
    own = [((max(a - start, 0), b - start), style) for (a, b), style in layers if b > start]
    return painted(text[start:end], own, base)


@lru_cache(maxsize=1024)
def clickable(action: str) -> Style:
    """The style of text that runs one of the screen's actions when it is clicked."""
    return Style.from_meta({"action": action})


def width_of(line: Line) -> int:
    return sum(cell_len(segment.text) for segment in line)


def on(background: Style, line: Line) -> Line:
    return list(Segment.apply_style(line, background))


def to_width(line: Line, width: int) -> Line:
    """Exactly `width` cells: padded, or cut short with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return line + say(" " * spare)
    if width <= 0:
        return []
    return Segment.adjust_line_length(line, width - 1) + say("…", theme.MUTED)


def cell(text: str, width: int, style: Style = theme.PLAIN) -> Line:
    return to_width(say(text, style), width)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end of the line. The left one is cut if both do not fit."""
    return to_width(left, width - width_of(right)) + right


def rule(width: int, left: Line | None = None, right: Line | None = None) -> Line:
    """A horizontal rule, with captions towards its ends."""
    end = say(" ") + right + say(" ─", theme.RULE) if right else []
    start = say("─ ", theme.RULE) + left + say(" ") if left else []
    spare = width - width_of(start) - width_of(end)
    return spread(start + say("─" * spare, theme.RULE), end, width)


def wrapped(line: Line, width: int) -> list[Line]:
    lines: list[Line] = []
    pending = line[::-1]
    for start, end in line_spans("".join(segment.text for segment in line), width):
        lines.append([])
        wanted = end - start
        while wanted:
            text, style, _ = pending.pop()
            if len(text) > wanted:
                pending.append(Segment(text[wanted:], style))
            lines[-1].append(Segment(text[:wanted], style))
            wanted -= min(wanted, len(text))
        if width_of(lines[-1]) > width:
            lines[-1] = Segment.adjust_line_length(lines[-1], max(width, 0))
    return lines


def hanging(head: Line, body: Line, width: int) -> list[Line]:
    """A body that wraps to the right of its heading."""
    indent = width_of(head)
    return beside([head], indent, wrapped(body, width - indent))


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    """Two columns, of which the left one is `width` wide."""
    blank: Line = []
    return [to_width(a, width) + b for a, b in zip_longest(left, right, fillvalue=blank)]


def clipped(lines: list[Line], height: int, width: int) -> list[Line]:
    """At most `height` lines, with an ellipsis if there were more."""
    if len(lines) <= height:
        return lines
    last = Segment.adjust_line_length(lines[height - 1], width - 1, pad=False)
    return [*lines[: height - 1], last + say("…", theme.ACCENT)]


def table(rows: Iterable[tuple[str, Line]], width: int, style: Style = theme.MUTED) -> list[Line]:
    """Headings in a column, each with its wrapped body."""
    rows = list(rows)
    indent = max((cell_len(heading) for heading, _ in rows), default=0) + 2
    return [
        line
        for heading, body in rows
        for line in hanging(say(set_cell_size(heading, indent), style), body, width)
    ]


def meter(share: float, width: int) -> Line:
    done = round(share * width)
    return say("━" * done, theme.ACCENT) + say("─" * (width - done), theme.RULE)


def hundredths(share: float) -> str:
    """From .00 to 1.0, in three cells."""
    return "1.0" if share >= 0.995 else f"{max(share, 0):.2f}"[1:]
