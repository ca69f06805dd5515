"""The look: what each style means, and its colours in the dark and the light theme.

Styles name the terminal's sixteen colours, and Textual paints those from the theme's palette.
They are chosen to round well to 256 colours. No meaning rests on colour alone: a sign, a word
or an attribute always goes with it.
"""

from typing import NamedTuple

from rich.color import parse_rgb_hex
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

PLAIN = Style()
STRONG = Style(bold=True)
MUTED = Style(color="bright_black")
RULE = Style(color="bright_white")
ACCENT = Style(color="blue", bold=True)
GOOD = Style(color="green", bold=True)
CAUTION = Style(color="yellow")
BAD = Style(color="red", bold=True)
ECHO = Style(color="magenta")

BAR = Style(bgcolor="black")
CURSOR = Style(bgcolor="bright_blue")
POSITIVE_ROW = Style(bgcolor="bright_green")

SHARED = Style(color="cyan", underline=True)
UNCOVERED = Style(color="yellow", bold=True, underline=True)
UNSUPPORTED = Style(color="red", bold=True, italic=True, underline=True)
PHRASE = Style(color="magenta", bold=True, underline=True)
KEPT = Style(bold=True)
DROPPED = Style(dim=True)
CHOSEN = Style(reverse=True)


class _Colours(NamedTuple):
    """A theme's colours in hex. `_themes` assigns them to the terminal's sixteen."""

    background: str
    text: str
    bar: str
    red: str
    green: str
    yellow: str
    blue: str
    magenta: str
    cyan: str
    muted: str
    positive_row: str
    cursor: str
    rule: str


def _themes(name: str, dark: bool, colours: str) -> tuple[Theme, TerminalTheme]:
    p = _Colours(*colours.split())
    theme = Theme(
        name,
        primary=f"#{p.blue}",
        accent=f"#{p.blue}",
        foreground=f"#{p.text}",
        background=f"#{p.background}",
        surface=f"#{p.bar}",
        panel=f"#{p.rule}",
        dark=dark,
    )
    normal = (p.bar, p.red, p.green, p.yellow, p.blue, p.magenta, p.cyan, p.text)
    bright = (p.muted, p.red, p.positive_row, p.yellow, p.cursor, p.magenta, p.cyan, p.rule)
    background, text, *sixteen = map(parse_rgb_hex, (p.background, p.text, *normal, *bright))
    return theme, TerminalTheme(background, text, [*sixteen[:8]], [*sixteen[8:]])


DARK, DARK_PALETTE = _themes(
    "curator-dark",
    True,
    "16171b dde2ec 26282e ff8087 7fdc9a f2c46d 82b1ff d0a2f7 6fd6e0 8f99ad 18291f 282f55 40444f",
)
LIGHT, LIGHT_PALETTE = _themes(
    "curator-light",
    False,
    "fcfcfa 1f2430 eceef2 b8232f 176f38 8f5400 1f55c4 7a36b5 00687a 626b7d e6f5e8 d9e5fb c3c9d4",
)
