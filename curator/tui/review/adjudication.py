"""Reviewers' labels side by side, wherever they differ."""

from curator.labelling import explanation
from curator.records import CuratorError, Label, Mark, Sentence
from curator.tui import keys, theme
from curator.tui.review import panels
from curator.tui.review.view import SpeechView
from curator.tui.screens.base import ListScreen, title_bar
from curator.tui.translation import _
from curator.tui.widgets.lines import Line, cell, hanging, painted, rule, say, to_width
from curator.tui.widgets.words import mark_sign, undone
from curator.workspace import Filter

_COLUMN = 10


class AdjudicationScreen(ListScreen):
    """Works on the review screen's speech, which it moves on to each disputed one in turn."""

    KEYS = keys.ADJUDICATION

    def __init__(self, view: SpeechView) -> None:
        super().__init__(_("Adjudication"))
        self._view = view
        view.reload()
        if not self._take() and not self._open_disputed():
            raise CuratorError(_("Reviewers disagree on nothing that is still open."))

    def _take(self) -> bool:
        """Lay out the view's speech, and say whether reviewers differ on it."""
        sentences = self._view.speech.sentences
        self._reviewers = sorted({vote.reviewer for s in sentences for vote in s.votes})
        self._numbers = [s.n for s in sentences if _is_contested(s) or s.label is Label.POSITIVE]
        contested = [k for k, n in enumerate(self._numbers) if _is_contested(sentences[n - 1])]
        open_ones = (k for k in contested if sentences[self._numbers[k] - 1].disputed)
        self.rows.show(len(self._numbers), next(open_ones, min(contested, default=0)), afresh=True)
        return bool(contested)

    def _open_disputed(self) -> bool:
        here = self._view.speech.id
        ids = [entry.id for entry in self._view.workspace.find(Filter(disputed=True))]
        if here in ids:
            ids = ids[ids.index(here) + 1 :] + ids[: ids.index(here)]
        for id in ids:
            self._view.open(id)
            if self._take():  # A blind reviewer sees no dispute yet.
                return True
        return False

    def draw_heading(self, width: int) -> list[Line]:
        speech = self._view.speech
        left = sum(s.disputed for s in speech.sentences)
        count = say(_("{count} disputed", count=left), theme.BAD if left else theme.GOOD)
        names = [
            cell(f"{k} {name}", _COLUMN - 1, theme.STRONG) + say(" ")
            for k, name in enumerate(self._reviewers, 1)
        ]
        columns = [segment for name in names for segment in name]
        references = panels.references(self._view.state, width - 2, self.app.size.height // 5 + 1)
        return [
            *title_bar(f"{self.heading} · {panels.short_id(speech.id, 30)}", width, count),
            *(say(" ") + line for line in references),
            rule(width),
            say(" " * 6) + columns + say(_("In force"), theme.ACCENT),
        ]

    def draw_row(self, index: int, width: int) -> list[Line]:
        sentence = self._view.speech.sentences[self._numbers[index] - 1]
        votes = {vote.reviewer: vote.mark for vote in sentence.votes}
        line = say(f"{sentence.n:>4} ", theme.MUTED)
        for name in self._reviewers:
            line += to_width(mark_sign(votes[name]) if name in votes else [], _COLUMN)
        if sentence.disputed:
            line += cell(f"! {_('disputed')}", _COLUMN + 2, theme.BAD)
        else:
            verdict = say("✓ " if sentence.adjudicated else "  ", theme.GOOD)
            line += to_width(
                verdict + (mark_sign(sentence.mark) if sentence.mark else []), _COLUMN + 2
            )
        shared = [(span, theme.SHARED) for span in self._view.state.shared(sentence.n)]
        text = painted(sentence.text, shared)
        if width - _COLUMN * len(self._reviewers) < 50:
            return [line, *hanging(say(" " * 5), text, width), []]
        return [*hanging(line, text, width), []]

    @property
    def _sentence(self) -> Sentence:
        if not self._numbers:
            raise CuratorError(_("Reviewers disagree on nothing that is still open."))
        return self._view.speech.sentences[self._numbers[self.rows.cursor or 0] - 1]

    def action_rule(self, name: str) -> None:
        sentence, label = self._sentence, Label(name)
        agreeing = (vote.mark for vote in sentence.votes if vote.mark.label is label)
        if mark := next(agreeing, None):
            self._decide(mark)
        elif label is Label.REDUNDANT:
            self._decide(Mark(label, explanation.repeated_by(self._view.speech, sentence.n)))
        else:
            self._decide(Mark(label))

    def action_side(self, number: int) -> None:
        name = self._reviewers[number - 1 : number]
        if not (marks := [vote.mark for vote in self._sentence.votes if vote.reviewer in name]):
            raise CuratorError(_("Column {number} has no label here.", number=number))
        self._decide(marks[0])

    def _decide(self, mark: Mark) -> None:
        values = (self._sentence.n, mark.label, mark.of, mark.topics or None)
        try:
            self._view.store(self.workspace.adjudicate, *values)
        finally:
            self._refresh_rows()

    def action_undo(self) -> None:
        if (edit := self.workspace.undo()) and edit.speech_id:
            self._view.open(edit.speech_id)
        self._view.reload()
        self._refresh_rows()
        self.show_message(undone(edit))

    def _refresh_rows(self) -> None:
        self._take()
        self.redraw()

    def action_confirm(self) -> None:
        if self._open_disputed():
            self.redraw()
        else:
            self._refresh_rows()
            self.show_message(_("No other speech is disputed."))


def _is_contested(sentence: Sentence) -> bool:
    return sentence.disputed or len({vote.mark.label for vote in sentence.votes}) > 1
