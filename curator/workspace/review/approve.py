"""Accepting a speech and writing its summary: what a reviewer approved is stored."""

from collections.abc import Sequence
from contextlib import suppress

from curator.formats.limits import REFERENCES
from curator.records import CuratorError, Label, Speech, Summary, comparable
from curator.store.log import Kind
from curator.store.state import resolve
from curator.workspace.review.edit import Edit, Editing, checked_text
from curator.workspace.review.previews import Previewing, approval_basis
from curator.workspace.runs.parses import ParseCache, UnparsedError


class Approving(Editing, Previewing):
    def accept(self, speech: Speech | str, summary: Summary | None = None) -> Speech:
        """Freeze the labels as this reviewer's. Sentences without one take the suggestions.

        Without a reference, the preview becomes the approved summary. Pass the one that was shown.
        """
        seen = self.speech(speech) if isinstance(speech, str) else speech
        if summary is None and not seen.references:
            shown = self.previews(seen, wait=True)
            summary = shown.from_labels or shown.from_model
        with self._editing(Kind.ACCEPT, speech if seen.references else seen) as edit:
            marks = self._marks_to_accept(edit.tx, edit.speech)
            edit.writes = self._accepting(edit.stored, edit.speech, marks)
            if not edit.writes:
                raise CuratorError(
                    f"{edit.stored.id} has no labels or suggestions to accept. "
                    "Label a sentence first, or exclude the speech."
                )
            if not edit.speech.references:
                picked = [n for n, mark in marks.items() if mark.label is Label.POSITIVE]
                _approve(edit, summary if picked else None, picked, self.reviewer)
        return edit.speech

    def set_references(
        self,
        speech: Speech | str,
        references: Sequence[str] | str,
        drafted: bool = False,
        draft: str = "",
    ) -> Speech:
        """Correct the references, which recomputes the auto labels. What is reviewed stays so.

        `draft` is the preview that they were `drafted` from. Until they differ from it, no model
        learns from them or is scored against them.
        """
        given = [references] if isinstance(references, str) else references
        texts = [checked_text(text) for text in given if text.strip()]
        if len(texts) > REFERENCES:
            raise CuratorError(f"A speech has at most {REFERENCES} references. Keep fewer.")
        seen = self.speech(speech) if isinstance(speech, str) else speech
        if not draft and (drafted or not seen.references):
            known, typed = self._drafts(seen), set(map(comparable, texts))
            copied = [text for text in known if comparable(text) in typed]
            draft = next(iter(copied or known * drafted), "")
        with self._editing(Kind.REFERENCE, speech) as edit:
            now = edit.speech
            if tuple(texts) != now.references:
                standing = edit.stored.shared("references", {}).get("accepted", [])
                if resolve(edit.stored).accepted_by:
                    standing = [*standing, now.references]
                edit.share(
                    "references",
                    {
                        "references": texts,
                        "drafted": bool(texts and (drafted or draft or now.drafted)),
                        "draft": (draft or _draft_of(now)) if texts else "",
                        "accepted": standing,
                    },
                )
                edit.detail = " / ".join(texts)
        return edit.speech

    def _drafts(self, speech: Speech) -> list[str]:
        """The automatic summaries that a reviewer can have seen, which need no new parse."""
        from curator.summarising import summarise

        found = [speech.approved_summary]
        with suppress(UnparsedError):
            shown = self.previews(speech)
            found += [each.text for each in (shown.from_labels, shown.from_model) if each]
            with self.database.reading() as tx:  # `summarize` shows those of dev and test too.
                predicted = tx.runs.predictions([speech]).values()
            parses, reducer = ParseCache(self.database, wait=False), self._active_reducer()
            found += [summarise(speech.source, p, reducer, parses).text for p in predicted]
        return list(filter(None, found))


def _approve(edit: Edit, summary: Summary | None, picked: Sequence[int], by: str) -> None:
    basis, earlier = approval_basis(edit.speech, picked), edit.stored.shared("approved", {})
    text, reductions = summary.text if summary else "", []
    if (text, basis) == (earlier.get("text"), earlier.get("basis")):
        reductions = earlier["reductions"]
    elif summary:
        said = (edit.speech.sentences[n - 1].text for n in summary.sentences)
        reductions = list(zip(said, summary.reductions, strict=False))
    edit.share("approved", {"text": text, "by": by, "basis": basis, "reductions": reductions})


def _draft_of(speech: Speech) -> str:
    """A drafted reference whose preview is unknown counts as that preview."""
    return speech.draft_summary or (
        speech.references[0] if speech.drafted and speech.references else ""
    )
