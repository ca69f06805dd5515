"""Accepting a speech and writing its summary: what a reviewer approved is stored."""

from collections.abc import Sequence
from contextlib import suppress

from curator.formats import limits
from curator.records import CuratorError, Label, Speech, Summary, comparable
from curator.store.cells import APPROVED, REFERENCES, Approval, References
from curator.store.log import Kind, Writes
from curator.store.state import references_of, resolve
from curator.store.stored import Stored
from curator.store.systems import ACTIVE
from curator.summarising import summarise
from curator.workspace import reading
from curator.workspace.context import Context
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.entries import is_correction
from curator.workspace.review.cell_writes import accept_writes
from curator.workspace.review.edit import Edit, checked_text, editing, marks_to_accept
from curator.workspace.review.preview import approval_basis, previews
from curator.workspace.runs.parses import ParseCache, UnparsedError
from curator.workspace.runs.predictions import active_reducer


def accept(
    context: Context,
    speech: Speech | str,
    summary: Summary | None = None,
    system: str = ACTIVE,
    suggested: Sequence[int] | None = None,
) -> Speech:
    """Freeze the labels as this reviewer's. Sentences without one take the suggestions.

    Without a reference, the preview becomes the approved summary. Pass the one that was shown.
    The suggestions are the active run's, or those of a stored `system`. Since a retrain may change
    them at any moment, pass the sentences that were shown as `suggested`.
    """
    seen = reading.speech(context, speech) if isinstance(speech, str) else speech
    if summary is None and not seen.references:
        shown = previews(context, seen, wait=True, system=system)
        summary = shown.from_labels or shown.from_model
    # A summary is approved only for the very speech that it was drafted from.
    with editing(context, Kind.ACCEPT, speech if seen.references else seen) as edit:
        used = summary.sentences if summary else ()
        marks = marks_to_accept(edit.tx, edit.speech, system, used, suggested)
        edit.writes = accept_writes(edit.stored, edit.speech, marks, context.reviewer)
        if not edit.writes:
            raise CuratorError(
                f"{edit.stored.id} has no labels or suggestions to accept. "
                "Label a sentence first, or exclude the speech."
            )
        if edit.speech.references:  # Counted now, because the labeller may learn from them.
            edit.detail = str(sum(is_correction(s, s.label) for s in edit.speech.sentences))
        else:
            picked = [n for n, mark in marks.items() if mark.label is Label.POSITIVE]
            _approve(edit, summary if picked else None, picked, context.reviewer)
    return edit.speech


@labelling_first
def set_references(
    context: Context,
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
    texts = tuple(checked_text(text) for text in given if text.strip())
    if len(texts) > limits.REFERENCES:
        raise CuratorError(f"A speech has at most {limits.REFERENCES} references. Keep fewer.")
    seen = reading.speech(context, speech) if isinstance(speech, str) else speech
    if not draft and (drafted or not seen.references):
        known, typed = _drafts(context, seen), set(map(comparable, texts))
        copied = [text for text in known if comparable(text) in typed]
        draft = next(iter(copied or known * drafted), "")
    with editing(context, Kind.REFERENCE, speech) as edit:
        edit.writes = reference_writes(edit.stored, texts, drafted, draft)
        edit.detail = " / ".join(texts)
    return edit.speech


def reference_writes(
    stored: Stored, texts: tuple[str, ...], drafted: bool = False, draft: str = ""
) -> Writes:
    """Give a speech other references. An acceptance of the old ones holds for the new."""
    old = references_of(stored)
    if texts == old.texts:
        return {}
    # A drafted reference whose preview is unknown counts as that preview.
    draft = draft or old.draft or (old.texts[0] if old.drafted and old.texts else "")
    accepted = old.accepted + (old.texts,) * bool(resolve(stored).accepted_by)
    drafted = bool(texts and (drafted or draft))
    return stored.assign(REFERENCES, References(texts, drafted, draft if texts else "", accepted))


def _drafts(context: Context, speech: Speech) -> list[str]:
    """The automatic summaries that a reviewer can have seen, which need no new parse."""
    with context.database.reading() as tx:  # `summarize` shows those of dev and test too.
        names = (ACTIVE, *tx.systems.all())
        predicted = [
            p for name in names for p in tx.systems.predictions(name, [speech]).current.values()
        ]
        source = reading.with_questions(tx, [speech])[0].source
    found = [speech.approved_summary]
    with suppress(UnparsedError):
        shown = previews(context, speech)
        found += [each.text for each in (shown.from_labels, shown.from_model) if each]
    parses, reducer = ParseCache(context.database, wait=False), active_reducer(context)
    for prediction in predicted:
        with suppress(UnparsedError):
            found.append(summarise(source, prediction, reducer, parses).text)
    return list(filter(None, [*found, *(each.summary for each in predicted)]))


def _approve(edit: Edit, summary: Summary | None, picked: Sequence[int], by: str) -> None:
    new = Approval(summary.text if summary else "", by, approval_basis(edit.speech, picked))
    old = edit.stored.shared(APPROVED)
    if old and (old.text, old.basis) == (new.text, new.basis):
        new = new._replace(reductions=old.reductions)
    elif summary:
        said = (edit.speech.sentences[n - 1].text for n in summary.sentences)
        new = new._replace(reductions=tuple(zip(said, summary.reductions, strict=False)))
    edit.writes |= edit.stored.assign(APPROVED, new)
