"""The help screen: the labelling rule, the symbols and every key."""

from curator.records import Label, Mark
from curator.tui import keys, theme
from curator.tui.screens.base import TextScreen
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, beside, rule, say, table, wrapped
from curator.tui.widgets.words import mark_sign

_COLUMN = 56


class HelpScreen(TextScreen):
    def __init__(self) -> None:
        super().__init__(_("Help"))

    def draw(self, width: int) -> list[Line]:
        the_rule = _(
            "A sentence is positive if the reference takes content from it; a bare "
            "「見解を伺います」 is not. One that only repeats a positive is redundant. "
            "Every edit is stored at once and can be undone."
        )
        count = max(width // _COLUMN, 1)
        each = width // count
        sections = [
            _section(_(title), _keys(group, each - 2), each - 2)
            for title, group in keys.REVIEW.items()
        ]
        sections.insert(1, _section(_("Signs"), _signs(each - 2), each - 2))
        lines = [*wrapped(say(the_rule, theme.STRONG), width), []]
        per_column = -(-len(sections) // count)
        columns: list[Line] = []
        for start in reversed(range(0, len(sections), per_column)):
            column = [line for section in sections[start : start + per_column] for line in section]
            columns = beside(column, each, columns)
        return lines + columns


def _section(title: str, lines: list[Line], width: int) -> list[Line]:
    return [rule(width, say(title, theme.STRONG)), *lines, []]


def _keys(group: tuple[keys.Hotkey, ...], width: int) -> list[Line]:
    return table(
        [(f"{' '.join(key.names):9}", say(_(key.help))) for key in group], width, theme.ACCENT
    )


def _signs(width: int) -> list[Line]:
    sample = _("text")
    signs = (
        (mark_sign(Mark(Label.POSITIVE, topics=(1,))), _("Positive, for topic 1")),
        (mark_sign(Mark(Label.REDUNDANT, of=2)), _("Redundant: repeats sentence 2")),
        (mark_sign(Mark(Label.NEGATIVE)), _("Negative")),
        (say("?", theme.CAUTION), _("Negative, but worth a look")),
        (say("○", theme.GOOD), _("Suggested by the model")),
        (say("*", theme.ACCENT), _("Changed by a reviewer")),
        (say("!", theme.BAD), _("Disputed between reviewers")),
        (say("▇ .88"), _("The model's score")),
        (say("+.12", theme.ECHO), _("PriorSum's score without context")),
        (say(sample, theme.SHARED), _("Shared with the reference")),
        (say(sample, theme.UNCOVERED), _("In the reference, but in no positive")),
        (say(sample, theme.UNSUPPORTED), _("Not supported by the source")),
        (say("◆", theme.GOOD), _("Chosen for print")),
        (say("▽", theme.ECHO), _("Limited to a sitting or a member, or in speaking order")),
        (say(sample, theme.DROPPED), _("Dropped from the summary")),
        (say("125→48/50"), _("Length before and after reduction, and the limit")),
    )
    return [
        line
        for sign, meaning in signs
        for line in beside([sign], 11, wrapped(say(meaning), width - 11))
    ]
