"""The review screen's keys that correct a speech: its segments, bounds, reference and status."""

from functools import partial

from curator.records import CuratorError, Piece, Status
from curator.tui.review.view import SpeechView
from curator.tui.screens.dialogs import CutChooser, Menu, Prompt, whole_number
from curator.tui.translation import _
from curator.tui.widgets.lines import say
from curator.tui.widgets.words import length_unit
from curator.workspace import screen


class CorrectingView(SpeechView):
    """The editor is imported when it is opened: Textual's text area is slow to load."""

    def _pieces(self) -> tuple[Piece, ...]:
        if not (pieces := self.state.pieces(self.sentence)):
            raise CuratorError(_("Only a positive has segments, once its preview is made."))
        return pieces

    def action_segment(self, step: int) -> None:
        count, at = len(self._pieces()), self.state.segment
        self.state.segment = (min(step, 0) if at is None else at + step) % count
        self.moved()

    def action_click_segment(self, index: int) -> None:
        """The first click chooses a segment, and the next keeps or drops it."""
        if self.state.segment == index:
            self.action_toggle_segment()
        else:
            self.state.segment = index
            self.moved()

    def action_toggle_segment(self) -> None:
        pieces, at = self._pieces(), self.state.segment
        if at is None:
            self.show_message(_("Choose a segment with ← and →, then press x."))
            self.action_segment(1)
            return
        kept = [piece.span for index, piece in enumerate(pieces) if piece.kept != (index == at)]
        self.store(self.workspace.keep, self.state.n, kept)

    def action_reset_segments(self) -> None:
        if self.sentence.kept is not None:
            self.store(self.workspace.keep, self.state.n, None)

    async def action_cut_sentence(self) -> None:
        if len(self.sentence.text) < 2:
            raise CuratorError(_("This sentence is too short to cut."))
        cut = partial(self.workspace.cut_sentence, self.speech, self.state.n)
        await self.app.push_screen(
            CutChooser(self.sentence.text, lambda offset: self.store(lambda _now: cut(offset)))
        )

    def action_join_sentences(self) -> None:
        n = self.sentence.n
        self.store(self.workspace.join_sentences, n)
        self.show_message(_("Joined sentences {n} and {next}.", n=n, next=n + 1))

    def action_cut_speech(self) -> None:
        n = self.sentence.n
        self.store(self.workspace.cut_speech, n)
        self.show_message(_("The speech now ends at sentence {n}; > opens the rest.", n=n))

    def action_join_speeches(self) -> None:
        before = len(self.speech.sentences)
        following = self.workspace.neighbour(self.speech.id, 1)
        self.store(self.workspace.join_speeches)
        if following:
            self.forget_speech(following.id)
            self.show_message(
                _("Joined {id}, from sentence {n} on.", id=following.id, n=before + 1)
            )

    async def action_write(self, draft: str = "") -> None:
        """`draft` is a system's summary to start from."""
        edit, references = partial(self._edit_reference, draft=draft), self.speech.references
        if len(references) > 1:
            options = [say(reference) for reference in references]
            await self.app.push_screen(Menu(_("Which reference?"), options, edit))
        else:
            await edit(0)

    async def _edit_reference(self, index: int, draft: str) -> None:
        from curator.tui.review.editor import Editor

        if not (draft or self.speech.references):
            shown = [preview.summary.text for preview in self.previews or () if preview.summary]
            draft = next(filter(None, [self.speech.approved_summary, *shown]), "")

        def confirmed(text: str, draft: str) -> None:
            now = list(self.speech.references)
            now[index : index + 1] = [text]
            self.store(self.workspace.set_references, now, draft=draft)

        text = draft or "".join(self.speech.references[index : index + 1])
        self.app.jobs.submit(self.app.jobs.parser, screen.load_encoder)
        await self.app.push_screen(Editor(self, text, draft, confirmed))

    async def action_limit(self) -> None:
        def answered(text: str) -> None:
            self.store(self.workspace.set_limit, whole_number(text))

        about = _("The longest summary allowed, in {unit}.", unit=length_unit(self.speech.language))
        await self.app.push_screen(
            Prompt(_("Change the limit"), about, answered, str(self.speech.limit))
        )

    async def action_flag(self) -> None:
        if self.speech.status is Status.FLAGGED:
            self.store(self.workspace.include)
            return
        about = _("It goes to the end of the queue. Add a note if you like.")
        flag = partial(self.store, self.workspace.flag)
        await self.app.push_screen(Prompt(_("Flag the speech"), about, flag, self.speech.note))

    def action_exclude(self) -> None:
        if self.speech.status is Status.EXCLUDED:
            self.store(self.workspace.include)
        else:
            copies = self.workspace.copies(self.speech.id)
            self.store(self.workspace.exclude, self.speech.note)
            messages = [_("Excluded from training and exports; ] goes on.")]
            if copies:
                ids = ", ".join(copies)
                messages.append(_("So are its copies ({count}): {ids}", count=len(copies), ids=ids))
            self.show_message(*messages)
