"""A reference, one statement at a time, each with the sentences that serve it or might."""

from collections.abc import Callable
from functools import partial

from curator.labelling import explanation
from curator.records import CuratorError, Label, Sentence, Speech
from curator.tui import keys, theme
from curator.tui.review import findings
from curator.tui.review.sentence_rows import lone_row
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen, title_bar
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, clickable, clipped, hanging, on, painted_part, rule, say
from curator.tui.widgets.words import undone
from curator.workspace import Workspace, screen


class StatementsScreen(ListScreen):
    KEYS = keys.STATEMENTS

    def __init__(self, view: SpeechView) -> None:
        super().__init__(_("Statement by statement"))
        self._view = view
        self._read()
        if not self._statements:
            raise CuratorError(_("There is no reference to go through; w drafts one."))
        self._go(0)

    def _read(self) -> None:
        state = self._view.state
        self._speech = state.speech
        self._statements = explanation.statements(state.speech, state.insight.labelling)

    def _go(self, index: int) -> None:
        """The rows then keep their order, whatever is done to their labels."""
        self._at, statement = index, self._statements[index]
        self._numbers = [*statement.positives, *statement.candidates]
        self.rows.show(len(self._numbers), 0, afresh=True)

    def draw_heading(self, width: int) -> list[Line]:
        state, statement = self._view.state, self._statements[self._at]
        start, end = statement.span
        text = self._speech.references[statement.reference]
        found = [
            f
            for f in state.findings
            if f.reference == statement.reference and start <= f.span.start < end
        ]
        layers = [(span, theme.UNCOVERED) for span in state.uncovered[statement.reference]]
        layers += findings.layers(found)
        topic = say(" " if statement.topic is None else f" 〔{statement.topic}〕", theme.GOOD)
        lines = hanging(topic, painted_part(text, statement.span, layers, theme.STRONG), width - 1)
        lines = clipped(lines, max(self.app.size.height // 4, 1), width)
        if found:
            lines += hanging(say(" "), findings.reasons(found, text), width - 1)
        if not self._numbers:
            remark = _("No sentence is like it; esc shows them all")
        else:
            remark = "" if statement.positives else _("No positive serves it")
        return [
            *title_bar(self.heading, width, self._steps()),
            *lines,
            rule(width, say(remark, theme.CAUTION) if remark else None),
        ]

    def _steps(self) -> Line:
        """A sign for each statement nearby, which says whether a positive serves it."""
        first, line = max(self._at - 10, 0), Line()
        for k, each in enumerate(self._statements[first : first + 20], first):
            sign = say("●", theme.GOOD) if each.positives else say("?", theme.CAUTION)
            link = clickable(f"statement({k - self._at})")
            line += on(link + theme.CHOSEN if k == self._at else link, sign) + say(" ")
        return line + say(f" {self._at + 1}/{len(self._statements)}")

    def draw_row(self, index: int, width: int) -> list[Line]:
        return [*lone_row(self._view.state, self._numbers[index], width), []]

    @property
    def _sentence(self) -> Sentence:
        if not self._numbers:
            raise CuratorError(_("No sentence is like it; esc shows them all"))
        return self._speech.sentences[self._numbers[self.rows.cursor or 0] - 1]

    def action_statement(self, step: int) -> None:
        self._go((self._at + step) % len(self._statements))
        self.redraw()

    def action_confirm(self) -> None:
        statement = self._statements[self._at]
        if self._numbers and self._sentence.n not in statement.positives:
            self._store(screen.move_label, statement, self._sentence.n)
        if self._at + 1 < len(self._statements):
            self.action_statement(1)
        else:
            self.action_close()

    def action_label(self, name: str) -> None:
        sentence, topic = self._sentence, self._statements[self._at].topic
        had = sentence.topics if sentence.label is Label.POSITIVE else ()
        topics = None if topic is None else [*had, topic]
        self._store(Workspace.label, sentence.n, Label(name), None, topics)

    def _store(self, edit: Callable[..., Speech], *values: object) -> None:
        try:
            self._view.store(partial(edit, self.workspace), *values)
        finally:
            self._follow()

    def action_undo(self) -> None:
        action = self.workspace.undo()
        self._view.reload()
        self._follow()
        (self if self.is_active else self._view).show_message(undone(action))

    def _follow(self) -> None:
        if self._view.state.has_shape_of(self._speech):
            self._read()
            self.redraw()
        else:
            self.dismiss()

    def action_close(self) -> None:
        if self._numbers:
            self._view.state.go(self._sentence.n)
            self._view.moved()
        self.dismiss()
