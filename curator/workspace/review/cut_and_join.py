"""Cutting a speech in two, and joining two into one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from curator.records import CuratorError, Label, Mark, Sentence, Speech, Status, fingerprint
from curator.store.log import Kind
from curator.store.parts import Part, between, is_placed
from curator.store.state import resolve
from curator.store.stored import SHARED, Lineage, Stored, digest_of, grid_of, presence
from curator.workspace.data.file_reviews import without_review
from curator.workspace.derived.refresh import auto_labels
from curator.workspace.review import cell_writes
from curator.workspace.review.edit import Edit, Editing
from curator.workspace.review.shapes import reshaping


class Cutting(Editing):
    """Reviewers' work on the text follows it without being copied: see `store.parts`."""

    def cut_speech(self, speech: Speech | str, n: int) -> Speech:
        """End the speech after sentence n. The rest becomes a speech without a reference."""
        with self._editing(Kind.CUT_SPEECH, speech, n) as edit:
            end = cell_writes.sentence(edit.speech, n).end
            rest = _rest(edit, cell_writes.sentence(edit.speech, n + 1).start)
            # Cutting a held-out copy too would leave its end in training alone.
            copies = edit.tx.speeches.copies(edit.stored)
            alone = any(c.present and c.imported.split != edit.speech.split for c in copies)
            _reshape(edit, {"source": _shortened(_source(edit.stored), end)}, alone)
            edit.writes |= reshaping([edit.stored, rest], rest.id) | {presence(rest.id): True}
            edit.detail = rest.id
        return edit.speech

    def join_speeches(self, speech: Speech | str) -> Speech:
        """Append the next speech, with its references and labels, and remove that one."""
        with self._editing(Kind.JOIN_SPEECHES, speech) as edit:
            tx, stored, first = edit.tx, edit.stored, _uncorrected(edit.stored)
            entry = tx.listing.neighbour(tx.listing.get([first.id])[first.id], forward=True)
            if entry is None:
                raise CuratorError(f"{first.id} is the last speech, so there is none to join.")
            following = tx.speeches.one(entry.id)
            second = _uncorrected(following)
            _check_joinable(stored, following)
            joined = _joined(first, second)
            cells: dict[str, Any] = {
                "source": _extended(_source(stored), joined, second, following.parts)
            }
            if second.references:
                drafts = [s.draft_summary for s in (first, second) if s.references]
                cells["references"] = {
                    "references": joined.references,
                    "drafted": first.drafted or second.drafted,
                    "draft": " ".join(drafts) if all(drafts) else "",
                }
                cells["limit"] = second.limit + first.limit * bool(first.references)
            # Its copies were never followed by this text, unless it was cut off them all.
            _reshape(edit, cells, any(part.subject != stored.subject for part in following.parts))
            edit.writes |= reshaping([stored, following], second.id) | {presence(second.id): False}
            edit.detail = second.id
        return edit.speech


def _check_joinable(first: Stored, second: Stored) -> None:
    if any(a.overlaps(b) for a in first.parts for b in second.parts) or first.group == second.group:
        raise CuratorError(f"{second.id} is a copy of {first.id}. Remove it instead.")
    one, other = first.imported, second.imported
    if (one.split, one.language) != (other.split, other.language):
        raise CuratorError(f"{first.id} and {second.id} differ in split or language.")


def _reshape(edit: Edit, cells: dict[str, Any], alone: bool) -> None:
    """Give a speech another text, with its copies or `alone`. No summary of that is approved."""
    stored, speech = edit.stored, resolve(edit.stored).speech
    if speech.approved_summary:
        cells["approved"] = {"text": "", "by": ""}
    if alone and len(edit.tx.speeches.copies(stored)) > 1:  # Their later edits must not reach it.
        references = {"references": speech.references, "drafted": speech.drafted}
        cells = {
            "references": references | {"draft": speech.draft_summary},
            "limit": speech.limit,
            "hold": stored.shared("hold") or [None, speech.note],
            "approved": {"text": "", "by": ""},
        } | cells
    address = stored.own_address if alone else stored.address
    edit.writes |= {address(key): value for key, value in cells.items()}


def _uncorrected(stored: Stored, cut_at: int = 0) -> Speech:
    """With imported labels and boundaries only, and a boundary at `cut_at`."""
    cells = {address: value for address, value in stored.cells.items() if not is_placed(address[1])}
    cells[SHARED, f"boundary {cut_at}"] = True
    return without_review(resolve(replace(stored, cells=cells)).speech)


def _source(stored: Stored) -> dict[str, Any]:
    whole = {"end": len(stored.imported.text), "tail": "", "spans": [], "labels": [], "parts": []}
    return {**whole, **stored.shared("source", {})}


def _shortened(source: dict[str, Any], end: int) -> dict[str, Any]:
    """The source cell, once the text stops at `end`."""
    size = max(end - source["end"], 0)
    return {
        "end": min(end, source["end"]),
        "tail": source["tail"][:size],
        "parts": list(map(list, between((Part(*part) for part in source["parts"]), 0, size))),
    } | {
        name: [[a, min(b, size), *rest] for a, b, *rest in source[name] if a < size]
        for name in ("spans", "labels")
    }


def _extended(
    source: dict[str, Any], joined: Speech, second: Speech, parts: Sequence[Part]
) -> dict[str, Any]:
    """The source cell, once the second speech and its parts are appended."""
    end, start, grid = source["end"], len(joined.text) - len(second.text), grid_of(joined)
    added = [s for s in joined.sentences if s.start >= start]
    labels = [
        grid.stretch(n, mark).shifted(-end) for n, mark in cell_writes.marks_of(added).items()
    ]
    return source | {
        "tail": joined.text[end:],
        "spans": source["spans"] + [[s.start - end, s.end - end] for s in added],
        "labels": source["labels"] + [list(label[:5]) for label in labels],
        "parts": source["parts"]
        + list(map(list, between(parts, 0, len(second.text), start - end))),
    }


def _renumbered(mark: Mark, among: Sequence[Sentence], shift: int) -> Mark:
    """For sentences that move together. One whose target stays behind becomes positive."""
    if mark.of is None:
        return mark
    if among[0].n <= mark.of <= among[-1].n:
        return replace(mark, of=mark.of + shift)
    return Mark(Label.POSITIVE, None, mark.topics)


def _shifted(sentences: Sequence[Sentence], by: int, shift: int) -> tuple[Sentence, ...]:
    """Moved by some characters and some numbers."""

    def shifted(s: Sentence) -> Sentence:
        bare = Sentence(s.n + shift, s.start + by, s.end + by, s.text)
        if s.mark is None:
            return bare
        m = _renumbered(s.mark, sentences, shift)
        return replace(bare, label=m.label, of=m.of, topics=m.topics, origin=s.origin)

    return tuple(map(shifted, sentences))


def _rest(edit: Edit, start: int) -> Stored:
    """The speech that starts at an offset, stored if it is new. Every copy names it alike."""
    whole = _uncorrected(edit.stored, cut_at=start)
    moving = [s for s in whole.sentences if s.start >= start]
    speech = replace(
        whole,
        text=whole.text[start:],
        sentences=_shifted(moving, -start, len(moving) - len(whole.sentences)),
        references=(),
        documents=tuple(sorted({max(each - start, 0) for each in whole.documents})),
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
    if edit.stored.shared("source") or edit.stored.lineage.replaced:
        id = f"{stem}-{lineage.digest[:4]}"  # Another copy may have other text after this offset.
    while known := edit.tx.speeches.get([id]).get(id):
        same = (known.lineage, known.imported.split) == (lineage, speech.split)
        if same and not (known.present or known.written[known.subject]):
            return known
        id = f"{stem}-{fingerprint(id, lineage.digest)[:4]}"  # An earlier cut left something else.
    auto = auto_labels(speech, edit.stored.auto.labeller)
    subject = fingerprint(id, speech.group, *map(tuple, parts))
    rest = Stored(replace(speech, id=id), subject, auto, lineage, edit.stored.position)
    edit.tx.speeches.save([rest])
    return rest


def _joined(first: Speech, second: Speech) -> Speech:
    sentences = _shifted(second.sentences, len(first.text) + 1, len(first.sentences))
    references = first.references or second.references
    if first.references and second.references:
        references = tuple(
            f"{a} {b}" for a, b in zip_longest(first.references, second.references, fillvalue="")
        )
    text = f"{first.text}\n{second.text}"
    return replace(first, text=text, sentences=first.sentences + sentences, references=references)
