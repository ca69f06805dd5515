"""A question with its answers: going to the other side, and correcting what joins them."""

from functools import partial

from curator.records import CuratorError, Role, Speech
from curator.tui import keys, theme
from curator.tui.review import panels
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen
from curator.tui.screens.dialogs import Menu, Prompt
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, clipped, hanging, rule, say
from curator.workspace import screen


async def go_to_other_side(view: SpeechView) -> None:
    others = view.state.insight.exchange
    if not others:
        raise CuratorError(_("No question or answer is linked to this speech; O links one."))
    ids, last = [other.id for other in others], view.navigation.came_from
    if len(ids) == 1:
        view.open(ids[0])
        return
    options = [panels.gist(other, other.id in view.speech.replies_to) for other in others]
    at = ids.index(last) if last in ids else 0
    await view.app.push_screen(Menu(_("Go to"), options, lambda k: view.open(ids[k]), at))


async def rename_topic(view: SpeechView) -> None:
    rename = partial(view.store, view.workspace.set_topic)
    heading, about = _("Correct the speech's topic"), _("The heading under which it is printed.")
    await view.app.push_screen(Prompt(heading, about, rename, view.speech.topic))


def realign(view: SpeechView) -> None:
    """The reviewer follows the entry, unless they have gone elsewhere meanwhile."""
    id = view.speech.id

    async def move() -> None:
        with view.showing_errors():
            there = await view.in_thread(lambda: view.workspace.realign(id))
            if view.is_active and view.speech.id == id:
                view.open(there.id)
            view.show_message(_("The entry is now on {id}; u takes it back.", id=there.id))

    if not view.state.insight.is_aligned:
        raise CuratorError(_("This speech holds no newsletter's entry; I aligns a newsletter."))
    if not view.is_working("realign"):
        view.show_message(_("Looking for the next candidate…"))
        view.run_worker(move(), group="realign")


class LinkScreen(ListScreen):
    """For an answer, the questions before it. For a question, the answers after it."""

    KEYS = keys.LINKS

    def __init__(self, view: SpeechView) -> None:
        speech = view.speech
        self._asks = not speech.replies_to and (
            speech.role is Role.MEMBER or bool(view.state.insight.exchange)
        )
        super().__init__(
            _("Which passage answers it?") if self._asks else _("What does it answer?")
        )
        self._view = view
        self._others = screen.linkable(view.workspace, speech, later=self._asks)
        if not self._others:
            raise CuratorError(_("No passage nearby can be linked to this one."))
        linked = (k for k, other in enumerate(self._others) if self._is_linked(other))
        self.rows.show(len(self._others), next(linked, 0 if self._asks else len(self._others) - 1))

    def draw_heading(self, width: int) -> list[Line]:
        own = hanging(say(" "), panels.gist(self._view.speech, self._asks), width - 1)
        return [*super().draw_heading(width), *clipped(own, 4, width), rule(width)]

    def draw_row(self, index: int, width: int) -> list[Line]:
        other = self._others[index]
        sign = say("● ", theme.GOOD) if self._is_linked(other) else say("· ", theme.MUTED)
        return clipped(hanging(sign, panels.gist(other, not self._asks), width), 2, width)

    def _is_linked(self, other: Speech) -> bool:
        return any(each.id == other.id for each in self._view.state.insight.exchange)

    def action_confirm(self) -> None:
        self._link(alone=True)
        self.dismiss()

    def action_toggle_link(self) -> None:
        self._link(alone=False)

    def _link(self, alone: bool) -> None:
        """Make the question the answer's only one, or else add it or take it away."""
        at = self.rows.cursor or 0
        own, other = self._view.speech, self._others[at]
        question, answer = (own, other) if self._asks else (other, own)
        ids = [] if alone else [id for id in answer.replies_to if id != question.id]
        ids += [question.id] * (alone or question.id not in answer.replies_to)
        try:
            self.workspace.set_replies_to(answer, ids)
        finally:
            self._others[at] = self.workspace.speech(other.id)
            self._view.reload()
            self.redraw()
