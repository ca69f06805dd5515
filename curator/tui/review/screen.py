"""The review screen: labelling, moving about, and the way to every other screen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from curator.labelling import explanation
from curator.records import CuratorError, Label, Speech, Status, Summary
from curator.text import fold
from curator.text.topics import split_topics
from curator.tui import keys
from curator.tui.errands import when_done
from curator.tui.review.corrections import Corrections
from curator.tui.translation import _
from curator.tui.widgets.lines import hundredths, say
from curator.tui.words import describe, undone

if TYPE_CHECKING:
    from curator.workspace import Action
    from curator.workspace.runs.train import RetrainReport

_NO_SUMMARY = Summary("", (), 0, 0)
"""Given none at all, the workspace would approve one of its own making."""


class ReviewScreen(Corrections):
    """Other screens are imported when first opened, which keeps them out of the start-up time."""

    KEYS = tuple(key for group in keys.REVIEW.values() for key in group)

    def action_label(self, label: str) -> None:
        self.store(self.workspace.label, self.sentence.n, Label(label))

    def action_toggle_label(self) -> None:
        is_on = self.sentence.label is Label.POSITIVE
        self.action_label(Label.NEGATIVE if is_on else Label.POSITIVE)

    def action_toggle_at(self, n: int) -> None:
        self.sheet.go(n)
        self.action_toggle_label()

    def action_redundant(self) -> None:
        sentence = self.sentence
        others = [
            s.n
            for s in self.speech.sentences
            if s is not sentence and (s.label is Label.POSITIVE or self.sheet.is_suggested(s))
        ]
        if not others:
            raise CuratorError(_("First mark the sentence that this one repeats as positive."))
        if sentence.of:
            of = next((n for n in others if n > sentence.of), others[0])
        else:
            of = explanation.repeated_by(self.speech, sentence.n) or others[0]
        self.store(self.workspace.label, sentence.n, Label.REDUNDANT, of)
        if len(others) > 1:
            self.tell(_("Repeats sentence {n}; r again for another.", n=of))

    def action_topic(self, topic: int) -> None:
        self._assign([topic])

    async def action_topics(self) -> None:
        from curator.tui.screens.dialogs import Prompt, whole_number

        def answered(text: str) -> None:
            self._assign([whole_number(part) for part in re.findall(r"[^\s,、，]+", text)])

        now = " ".join(map(str, self.sentence.topics))
        about = _("Their numbers, with spaces between.")
        await self.app.push_screen(Prompt(_("Assign several topics"), about, answered, now))

    def _assign(self, topics: list[int]) -> None:
        marked = {t.number for text in self.speech.references for t in split_topics(text)}
        if self.speech.references and (unknown := [t for t in topics if t not in marked]):
            raise CuratorError(_("The reference has no topic 〔{topic}〕.", topic=unknown[0]))
        sentence = self.sentence
        label = Label.REDUNDANT if sentence.of else Label.POSITIVE
        self.store(self.workspace.label, sentence.n, label, sentence.of, topics)

    async def action_accept(self) -> None:
        speech = self.speech
        if speech.status is Status.EXCLUDED:
            self._go_on()
        elif speech.references:
            self._accept(speech, None)
        elif (summary := self.summary_on_screen()) is None or self.shows_whole(summary):
            self._accept(speech, summary or _NO_SUMMARY)
        else:
            from curator.tui.review.approval import ApprovalScreen

            await self.app.push_screen(
                ApprovalScreen(summary.text, lambda: self._accept(speech, summary))
            )

    def _accept(self, seen: Speech, summary: Summary | None) -> None:
        self.route.note(self.store_unseen(lambda _now: self.workspace.accept(seen, summary)))
        self._go_on()

    def _go_on(self) -> None:
        if not self._open_next():
            self.reload()
            self.tell(_("Nothing else is left to review; e exports the dataset."))

    def _open_next(self) -> bool:
        if entry := self.workspace.open_next(self.speech.id, self.route.passed):
            self.open(entry.id, reason=entry.doubt.reason)
        return entry is not None

    def action_undo(self) -> None:
        if action := self.workspace.undo():
            self._return_to(action)
        self.tell(undone(action))

    def action_redo(self) -> None:
        if action := self.workspace.redo():
            self._return_to(action)
        self.tell(_("Redone: {edit}", edit=describe(action)) if action else _("Nothing to redo."))

    def _return_to(self, action: Action) -> None:
        if action.speech_id in ("", self.speech.id):
            self.sheet.go(action.n or self.sheet.n)
            self.reload()
        else:
            self.open(action.speech_id, action.n or None)

    def action_move(self, step: int) -> None:
        self.sheet.go_to_row(self.sheet.row + step)
        self.moved()

    def action_candidate(self, step: int) -> None:
        self.sheet.go_to_candidate(step)
        self.moved()

    def action_page(self, direction: int) -> None:
        self.sheet.go_to_row(self.rows.page(direction))
        self.moved()

    def action_edge(self, end: int) -> None:
        self.sheet.go_to_row(len(self.sheet.shown) - 1 if end else 0)
        self.moved()

    def action_stop(self, index: int) -> None:
        stop = self.route.stops[index]
        try:
            self.open(stop.id, stop.n, stop.reason)
        except CuratorError:
            if stop.id != self.speech.id:
                self.drop_stop(stop.id)
            raise

    def action_forward(self) -> None:
        if self.route.at + 1 < len(self.route.visited):
            self.action_stop(self.route.at + 1)
        elif not self._open_next():
            self.action_neighbour(1)

    def action_back(self) -> None:
        if self.route.at:
            self.action_stop(self.route.at - 1)
        else:
            self.action_neighbour(-1)
            self.route.put_first(self.speech.id)
            self.redraw()

    def action_neighbour(self, step: int) -> None:
        if entry := self.workspace.neighbour(self.speech.id, step):
            self.open(entry.id)
        else:
            self.tell(_("This is the last speech.") if step > 0 else _("This is the first speech."))

    async def action_go_to(self) -> None:
        from curator.tui.screens.dialogs import Prompt

        def answered(text: str) -> None:
            number = fold(text)
            if re.fullmatch("[1-9][0-9]{0,8}", number) and int(number) <= len(
                self.speech.sentences
            ):
                self.sheet.go(int(number))
                self.moved()
            elif text:
                self.open(text.removeprefix("#"))

        about = _("A sentence number, or the ending of an id. #12 is always an id.")
        await self.app.push_screen(Prompt(_("Go to"), about, answered))

    def action_fold(self) -> None:
        self.sheet.toggle_fold()
        self.moved(afresh=True)

    def action_phrases(self) -> None:
        if not self.sheet.has_priors:
            raise CuratorError(_("Phrases come from PriorSum. Press m and train priorsum."))
        self.shows_phrases = not self.shows_phrases
        self.sheet.phrases.clear()
        self.moved()

    def action_retrain(self, model: str | None = None) -> None:
        name = _("Training")
        if name in self.app.running.values():
            self.tell(_("A training is already running."))
        else:
            when_done(self, self.app.follow(name, self.app.jobs.retrain(model)), self._trained)

    def _trained(self, report: RetrainReport) -> None:
        run = report.run
        score = " → ".join(map(hundredths, report.like_for_like or [run.f]))
        self.tell(_("Trained {model}: cross-validated F {score}", model=run.model, score=score))

    async def action_model(self) -> None:
        from curator.models import MODELS
        from curator.tui.screens.dialogs import Menu

        names = list(MODELS)
        options = [say(name) for name in names]
        menu = Menu(_("Train another model"), options, lambda k: self.action_retrain(names[k]))
        await self.app.push_screen(menu)

    async def action_details(self) -> None:
        from curator.tui.screens.details import DetailsScreen

        await self.app.push_screen(DetailsScreen(self.sheet, self.made))

    async def action_search(self) -> None:
        from curator.tui.screens.search import SearchScreen

        await self.app.push_screen(SearchScreen(self))

    async def action_history(self) -> None:
        from curator.tui.screens.history import HistoryScreen

        await self.app.push_screen(HistoryScreen(self))

    async def action_adjudicate(self) -> None:
        from curator.tui.screens.adjudication import AdjudicationScreen

        await self.app.push_screen(AdjudicationScreen(self))

    async def action_dashboard(self) -> None:
        from curator.tui.screens.dashboard import DashboardScreen

        await self.app.push_screen(DashboardScreen(self.action_retrain))

    async def action_import(self) -> None:
        from curator.tui.screens.transfer import ImportDialog

        await self.app.push_screen(ImportDialog(self, self.tell))

    async def action_export(self) -> None:
        from curator.tui.screens.transfer import ExportDialog

        await self.app.push_screen(ExportDialog(self, self.tell))

    async def action_palette(self) -> None:
        from curator.tui.screens.palette import Palette

        await self.app.push_screen(Palette(self.KEYS, self.run_action))

    async def action_help(self) -> None:
        from curator.tui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen())
