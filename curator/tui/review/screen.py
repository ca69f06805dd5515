"""The review screen: what each key does, as `keys.REVIEW` names it."""

import re
from functools import partial

from curator.labelling import explanation
from curator.models import MODELS
from curator.records import CuratorError, Label, Speech, Status, Summary
from curator.text import fold
from curator.text.topics import split_topics
from curator.tui import keys
from curator.tui.review import exchange
from curator.tui.review.adjudication import AdjudicationScreen
from curator.tui.review.approval import ApprovalScreen
from curator.tui.review.corrections import CorrectingView
from curator.tui.review.details import DetailsScreen
from curator.tui.review.history import HistoryScreen
from curator.tui.review.scope import choose_scope
from curator.tui.review.search import SearchScreen
from curator.tui.review.statements import StatementsScreen
from curator.tui.review.systems import SystemsScreen
from curator.tui.screens.dialogs import Menu, Prompt, whole_number
from curator.tui.screens.help import HelpScreen
from curator.tui.screens.palette import CommandPalette
from curator.tui.screens.transfer import AlignDialog, ExportDialog, ImportDialog
from curator.tui.translation import _
from curator.tui.widgets.lines import hundredths, say
from curator.tui.widgets.words import describe, savings_of, undone
from curator.workspace import Action, Filter, screen
from curator.workspace.runs.training import RetrainReport

_NO_SUMMARY = Summary("", (), 0, 0)
"""Accepts without a summary. Given None, the workspace would approve one that was not shown."""


class ReviewScreen(CorrectingView):
    """The dashboard is imported when it is opened: its plotting library is slow to load."""

    KEYS = tuple(key for group in keys.REVIEW.values() for key in group)

    def action_label(self, label: str) -> None:
        self.store(self.workspace.label, self.sentence.n, Label(label))

    def action_toggle_label(self) -> None:
        is_on = self.sentence.label is Label.POSITIVE
        self.action_label(Label.NEGATIVE if is_on else Label.POSITIVE)

    def action_toggle_at(self, n: int) -> None:
        self.state.go(n)
        self.action_toggle_label()

    def action_redundant(self) -> None:
        sentence = self.sentence
        others = [
            s.n
            for s in self.speech.sentences
            if s is not sentence and (s.label is Label.POSITIVE or self.state.is_suggested(s))
        ]
        if not others:
            raise CuratorError(_("First mark the sentence that this one repeats as positive."))
        if sentence.of:
            of = next((n for n in others if n > sentence.of), others[0])
        else:
            of = explanation.repeated_by(self.speech, sentence.n) or others[0]
        self.store(self.workspace.label, sentence.n, Label.REDUNDANT, of)
        if len(others) > 1:
            self.show_message(_("Repeats sentence {n}; r again for another.", n=of))

    def action_topic(self, topic: int) -> None:
        self._assign([topic])

    async def action_topics(self) -> None:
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
            await self.app.push_screen(
                ApprovalScreen(summary.text, lambda: self._accept(speech, summary))
            )

    def _accept(self, seen: Speech, summary: Summary | None) -> None:
        shown = [s.n for s in seen.sentences if self.state.is_suggested(s)]
        self.navigation.update_status(
            self.store_unseen(lambda _now: self.workspace.accept(seen, summary, self.system, shown))
        )
        self._go_on()

    def _go_on(self) -> None:
        if not self._open_next():
            self.reload()
            self.show_message(
                _("Nothing else is left to review; e exports the dataset.")
                if self.navigation.scope.filter == Filter()
                else _("Nothing else is left here; S chooses other speeches, and e exports these.")
            )

    def _open_next(self) -> bool:
        passed, scope = self.navigation.passed, self.navigation.scope
        if entry := screen.open_next(self.workspace, self.speech.id, passed, scope):
            self.open(entry.id, reason=entry.doubt.reason)
        return entry is not None

    def action_undo(self) -> None:
        if action := self.workspace.undo():
            self._return_to(action)
        self.show_message(undone(action))

    def action_redo(self) -> None:
        if action := self.workspace.redo():
            self._return_to(action)
        self.show_message(
            _("Redone: {edit}", edit=describe(action)) if action else _("Nothing to redo.")
        )

    def _return_to(self, action: Action) -> None:
        if action.speech_id in ("", self.speech.id):
            self.state.go(action.n or self.state.n)
            self.reload()
        else:
            self.open(action.speech_id, action.n or None)

    def action_move(self, step: int) -> None:
        self.state.go_to_row(self.state.row + step)
        self.moved()

    def action_candidate(self, step: int) -> None:
        self.state.go_to_candidate(step)
        self.moved()

    def action_page(self, direction: int) -> None:
        self.state.go_to_row(self.rows.page(direction))
        self.moved()

    def action_edge(self, end: int) -> None:
        self.state.go_to_row(len(self.state.shown) - 1 if end else 0)
        self.moved()

    def action_open_item(self, index: int) -> None:
        item = self.navigation.items[index]
        try:
            self.open(item.id, item.n, item.reason)
        except CuratorError:
            if item.id != self.speech.id:
                self.forget_speech(item.id)
            raise

    def action_forward(self) -> None:
        if self.navigation.at + 1 < len(self.navigation.visited):
            self.action_open_item(self.navigation.at + 1)
        elif not self._open_next():
            self.action_neighbour(1)

    def action_back(self) -> None:
        if self.navigation.at:
            self.action_open_item(self.navigation.at - 1)
        else:
            self.action_neighbour(-1)
            self.navigation.put_first(self.speech.id)
            self.redraw()

    def action_neighbour(self, step: int) -> None:
        if entry := self.workspace.neighbour(self.speech.id, step):
            self.open(entry.id)
        else:
            self.show_message(
                _("This is the last speech.") if step > 0 else _("This is the first speech.")
            )

    async def action_go_to(self) -> None:
        def answered(text: str) -> None:
            number, count = fold(text), len(self.speech.sentences)
            if re.fullmatch("[1-9][0-9]{0,8}", number) and int(number) <= count:
                self.state.go(int(number))
                self.moved()
            elif text:
                self.open(text.removeprefix("#"))

        about = _("A sentence number, or the ending of an id. #12 is always an id.")
        await self.app.push_screen(Prompt(_("Go to"), about, answered))

    async def action_other_side(self) -> None:
        await exchange.go_to_other_side(self)

    async def action_link(self) -> None:
        await self.app.push_screen(exchange.LinkScreen(self))

    async def action_rename_topic(self) -> None:
        await exchange.rename_topic(self)

    def action_realign(self) -> None:
        exchange.realign(self)

    def action_for_print(self) -> None:
        self.store(self.workspace.set_for_print, not self.speech.for_print)
        if self.speech.for_print:
            self.show_message(_("Of this member's exchanges, only those marked ◆ are printed."))

    async def action_scope(self) -> None:
        await choose_scope(self.app, self.navigation.scope, self.limit_to)

    async def action_align(self) -> None:
        await self.app.push_screen(AlignDialog(self, self.show_message))

    def action_fold(self) -> None:
        self.state.toggle_fold()
        self.moved(afresh=True)

    def action_phrases(self) -> None:
        if not self.state.has_priors:
            raise CuratorError(_("Phrases come from PriorSum. Press m and train priorsum."))
        self.shows_phrases = not self.shows_phrases
        self.state.phrases.clear()
        self.moved()

    def action_retrain(self, model: str | None = None) -> None:
        name = _("Training")
        if name in self.app.running.values():
            self.show_message(_("A training is already running."))
        else:
            job = partial(screen.retrain_ahead, model=model, wanted=self.navigation.scope.filter)
            self.when_done(self.app.start_job(name, job), self._trained)

    def _trained(self, report: RetrainReport) -> None:
        run = report.run
        score = " → ".join(map(hundredths, report.like_for_like or [run.f]))
        first = _("Trained {model}: cross-validated F {score}", model=run.model, score=score)
        if report.savings and report.savings.saved > 0:
            self.show_message(first, f"{savings_of(report.savings)} {_('d shows more.')}")
        else:
            self.show_message(first)

    async def action_model(self) -> None:
        names = list(MODELS)
        options = [say(name) for name in names]
        menu = Menu(_("Train another model"), options, lambda k: self.action_retrain(names[k]))
        await self.app.push_screen(menu)

    async def action_details(self) -> None:
        await self.app.push_screen(DetailsScreen(self.state, self.previews, self.captions))

    async def action_systems(self) -> None:
        await self.app.push_screen(SystemsScreen(self, self.action_write))

    async def action_statements(self) -> None:
        await self.app.push_screen(StatementsScreen(self))

    async def action_search(self) -> None:
        await self.app.push_screen(SearchScreen(self))

    async def action_history(self) -> None:
        await self.app.push_screen(HistoryScreen(self))

    async def action_adjudicate(self) -> None:
        await self.app.push_screen(AdjudicationScreen(self))

    async def action_dashboard(self) -> None:
        from curator.tui.screens.dashboard import DashboardScreen

        await self.app.push_screen(DashboardScreen(self.action_retrain))

    async def action_import(self) -> None:
        await self.app.push_screen(ImportDialog(self, self.show_message))

    async def action_export(self) -> None:
        await self.app.push_screen(
            ExportDialog(self, self.show_message, self.navigation.scope.filter)
        )

    async def action_palette(self) -> None:
        await self.app.push_screen(CommandPalette(self.KEYS, self.run_action))

    async def action_help(self) -> None:
        await self.app.push_screen(HelpScreen())
