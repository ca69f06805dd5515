"""Cutting a speech in two, and joining two into one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from curator.records import CuratorError, Span, Speech, Status, fingerprint
from curator.store.cells import (
    ALIGNED,
    APPROVED,
    BOUNDARY,
    EXTENT,
    HOLD,
    LIMIT,
    REFERENCES,
    Approval,
    CellKey,
    Extent,
    Hold,
    Part,
    References,
)
from curator.store.layers import Grid
from curator.store.log import Kind
from curator.store.parts import between
from curator.store.state import references_of, resolve
from curator.store.stored import (
    SHARED,
    Auto,
    Lineage,
    Stored,
    digest_of,
    imported_layer,
    presence,
    sentences_on,
    without_review,
)
from curator.workspace.context import Context
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.review import cell_writes
from curator.workspace.review.edit import Edit, editing
from curator.workspace.review.exchanges import relinked
from curator.workspace.review.shapes import reshaping


@labelling_first
def cut_speech(context: Context, speech: Speech | str, n: int) -> Speech:
    """End the speech after sentence n. The rest becomes a speech without a reference."""
    with editing(context, Kind.CUT_SPEECH, speech, n) as edit:
        cut(edit, n)
    return edit.speech


@labelling_first
def join_speeches(context: Context, speech: Speech | str) -> Speech:
    """Append the next speech, with its references, labels and links, and remove that one."""
    with editing(context, Kind.JOIN_SPEECHES, speech) as edit:
        tx, id = edit.tx, edit.stored.id
        if (entry := tx.listing.neighbour(tx.listing.get([id])[id], forward=True)) is None:
            raise CuratorError(f"{id} is the last speech, so there is none to join.")
        following = tx.speeches.one(entry.id)
        join(edit, following)
        asked = (*edit.speech.replies_to, *resolve(following).speech.replies_to)
        edit.writes |= relinked(edit.stored, (each for each in asked if each != entry.id))
        for answer in tx.speeches.each(set(tx.listing.answers(entry.id)) - {id}):
            asked = resolve(answer).speech.replies_to
            edit.writes |= relinked(answer, (id if each == entry.id else each for each in asked))
    return edit.speech


def cut(edit: Edit, n: int) -> None:
    """Add a cut after sentence n to an edit, whose `detail` becomes the id of what is cut off."""
    end = cell_writes.sentence(edit.speech, n).end
    rest = _rest(edit, cell_writes.sentence(edit.speech, n + 1).start)
    # Cutting a held-out copy too would leave its end in training alone.
    copies = edit.tx.speeches.copies(edit.stored)
    alone = any(c.present and c.imported.split != edit.speech.split for c in copies)
    _reshape(edit, _shortened(edit.stored.extent, end), alone)
    edit.writes |= reshaping([edit.stored, rest], rest.id) | {presence(rest.id): True}
    edit.detail = rest.id


def join(edit: Edit, following: Stored) -> None:
    """Add a join to an edit, whose `detail` becomes the id of the speech that is joined on."""
    stored, first, second = edit.stored, _uncorrected(edit.stored), _uncorrected(following)
    _check_joinable(stored, following)
    # Its copies were never followed by this text, unless it was cut off them all.
    alone = any(part.subject != stored.subject for part in following.parts)
    _reshape(edit, _extended(stored.extent, second, following.parts), alone)
    if second.references:
        drafts = [s.draft_summary for s in (first, second) if s.references]
        draft = " ".join(drafts) if all(drafts) else ""
        pairs = zip_longest(first.references, second.references)
        texts = tuple(" ".join(filter(None, pair)) for pair in pairs)
        references = References(texts, first.drafted or second.drafted, draft)
        limit = second.limit + first.limit * bool(first.references)
        edit.writes |= stored.assign(REFERENCES, references, alone or None)
        edit.writes |= stored.assign(LIMIT, limit, alone or None)
    if placements := following.shared(ALIGNED):
        edit.writes |= stored.assign(ALIGNED, (*(stored.shared(ALIGNED) or ()), *placements), True)
    edit.writes |= reshaping([stored, following], second.id) | {presence(second.id): False}
    edit.detail = second.id


def set_apart(edit: Edit) -> None:
    """Make it a group of its own, so that its copies keep their text and their references."""
    _reshape(edit, edit.stored.extent, alone=True)


def _check_joinable(first: Stored, second: Stored) -> None:
    if any(a.overlaps(b) for a in first.parts for b in second.parts) or first.group == second.group:
        raise CuratorError(f"{second.id} is a copy of {first.id}. Remove it instead.")
    one, other = first.imported, second.imported
    if (one.split, one.language) != (other.split, other.language):
        raise CuratorError(f"{first.id} and {second.id} differ in split or language.")


def _reshape(edit: Edit, extent: Extent, alone: bool) -> None:
    """Give a speech another text, with its copies or `alone`. No summary of that is approved."""
    stored, speech = edit.stored, resolve(edit.stored).speech
    leaving = alone and len(edit.tx.speeches.copies(stored)) > 1
    edit.writes |= stored.assign(EXTENT, extent, alone or None)
    if speech.approved_summary or leaving:
        edit.writes |= stored.assign(APPROVED, Approval(), alone or None)
    if leaving:  # Later edits of its copies must not reach it.
        edit.writes |= stored.assign(REFERENCES, references_of(stored), alone)
        edit.writes |= stored.assign(LIMIT, speech.limit, alone)
        edit.writes |= stored.assign(HOLD, stored.shared(HOLD) or Hold(None, speech.note), alone)


def _uncorrected(stored: Stored, cut_at: int = 0) -> Speech:
    """The speech without reviewers' labels and sentence boundaries, but with one at `cut_at`."""
    cells = {(owner, key): value for (owner, key), value in stored.cells.items() if not key.on_text}
    cells[SHARED, CellKey(BOUNDARY, cut_at, cut_at + 1)] = True
    return without_review(resolve(replace(stored, cells=cells)).speech)


def _shortened(extent: Extent, end: int) -> Extent:
    size = max(end - extent.end, 0)
    return Extent(
        min(end, extent.end),
        extent.tail[:size],
        tuple(Span(a, min(b, size)) for a, b in extent.spans if a < size),
        tuple(m._replace(end=min(m.end, size)) for m in extent.labels if m.start < size),
        between(extent.parts, 0, size),
    )


def _extended(extent: Extent, second: Speech, parts: Sequence[Part]) -> Extent:
    """The extent with the second speech and its parts appended, on a new line."""
    at = len(extent.tail) + 1
    return Extent(
        extent.end,
        f"{extent.tail}\n{second.text}",
        (*extent.spans, *(Span(s.start + at, s.end + at) for s in second.sentences)),
        (*extent.labels, *(label.shifted(at) for label in imported_layer(second))),
        extent.parts + between(parts, 0, len(second.text), at),
    )


def _rest(edit: Edit, start: int) -> Stored:
    """The speech from an offset on, stored if it is new. Its id is the same in every database."""
    whole = _uncorrected(edit.stored, cut_at=start)
    spans = [Span(s.start - start, s.end - start) for s in whole.sentences if s.start >= start]
    labels = [label.shifted(-start) for label in imported_layer(whole) if label.start >= start]
    # A link to a sentence that stays behind is dropped.
    labels = [label._replace(of=None) if (label.of or 0) < 0 else label for label in labels]
    speech = replace(
        whole,
        text=whole.text[start:],
        sentences=sentences_on(Grid(whole.text[start:], spans), labels),
        references=(),
        documents=tuple(sorted({max(each - start, 0) for each in whole.documents})),
        turns=tuple({max(at - start, 0): who for at, who in whole.turns}.items()),
        status=Status.UNREVIEWED,
        note="",
        drafted=False,
        draft_summary="",
        approved_summary="",
        contains=(),
    )
    parts = between(edit.stored.parts, start, len(whole.text))
    lineage = Lineage(digest_of(speech), cut_from=whole.id, parts=parts)
    id = stem = f"{whole.id}+{start:06}"
    if edit.stored.shared(EXTENT) or edit.stored.lineage.replaced:
        id = f"{stem}-{lineage.digest[:4]}"  # Another copy may have other text after this offset.
    while known := edit.tx.speeches.get([id]).get(id):
        same = (known.lineage, known.imported.split) == (lineage, speech.split)
        if same and not (known.present or known.written[known.subject]):
            return known
        id = f"{stem}-{fingerprint(id, lineage.digest)[:4]}"  # An earlier cut left something else.
    auto = Auto(edit.stored.auto.labeller, speech.group)
    subject = fingerprint(id, speech.group, *map(tuple, parts))
    rest = Stored(replace(speech, id=id), subject, auto, lineage, edit.stored.position)
    edit.tx.speeches.save([rest])
    return rest
