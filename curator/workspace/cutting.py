"""Cutting a speech in two, and joining two into one."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from curator.records import (
    CuratorError,
    Label,
    Mark,
    Origin,
    Sentence,
    Span,
    Speech,
    Status,
    fingerprint,
)
from curator.store.log import Kind, Writes
from curator.store.state import resolve
from curator.store.stored import SHARED, Lineage, Stored, digest_of, grid_of, presence
from curator.workspace import drafting
from curator.workspace.editing import Edit, Editing
from curator.workspace.settling import auto_labels


class Cutting(Editing):
    def cut_speech(self, speech: Speech | str, n: int) -> Speech:
        """End the speech after sentence n. The rest becomes a speech without a reference."""
        with self._editing(Kind.CUT_SPEECH, speech, n) as edit:
            whole, stored = resolve(edit.stored).speech, edit.stored
            end, first = drafting.sentence(whole, n).end, drafting.sentence(whole, n + 1)
            rest = _rest(edit, whole, first)
            source = _source(stored)
            size = max(end - source["end"], 0)
            source |= {name: _before(size, source[name]) for name in ("spans", "labels")}
            source |= {"end": min(end, source["end"]), "tail": source["tail"][:size]}
            edit.share("source", source)
            edit.writes |= _cleared(stored, whole.text, end)
            # Negatives stay behind with the reference that they were judged against.
            edit.writes |= _moved(
                whole.sentences[n:], rest, rest.imported, -n, not whole.references
            )
            edit.writes[presence(rest.id)] = True
            edit.detail = rest.id
        return edit.speech

    def join_speeches(self, speech: Speech | str) -> Speech:
        """Append the next speech, with its references and labels, and remove that one."""
        with self._editing(Kind.JOIN_SPEECHES, speech) as edit:
            tx, stored, first = edit.tx, edit.stored, resolve(edit.stored).speech
            entry = tx.listing.neighbour(tx.listing.get([first.id])[first.id], forward=True)
            if entry is None:
                raise CuratorError(f"{first.id} is the last speech, so there is none to join.")
            second = resolve(tx.speeches.one(entry.id)).speech
            if (first.split, first.language) != (second.split, second.language):
                raise CuratorError(f"{first.id} and {second.id} differ in split or language.")
            if entry.subject == stored.subject:
                raise CuratorError(f"{second.id} is a copy of {first.id}. Remove it instead.")
            joined = _joined(first, second)
            edit.share("source", _extended(_source(stored), joined, len(first.sentences)))
            if second.references:
                edit.share(
                    "references", {"references": joined.references, "drafted": first.drafted}
                )
                edit.share("limit", second.limit + first.limit * bool(first.references))
            # An earlier cut or an undone join may have left labels where the new text now stands.
            cleared = _cleared(stored, first.text, len(first.text)) | _trimmed(stored, first)
            cells = {**stored.cells} | {(a.owner, a.key): value for a, value in cleared.items()}
            bare = replace(stored, cells={k: v for k, v in cells.items() if v is not None})
            edit.writes |= cleared | _moved(second.sentences, bare, joined, len(first.sentences))
            edit.writes[presence(second.id)] = False
            edit.detail = second.id
        return edit.speech


def _source(stored: Stored) -> dict[str, Any]:
    whole = {"end": len(stored.imported.text), "tail": "", "spans": [], "labels": []}
    return {**whole, **stored.shared("source", {})}


def _before(end: int, spans: list[list[Any]]) -> list[list[Any]]:
    return [[a, min(b, end), *rest] for a, b, *rest in spans if a < end]


def _extended(source: dict[str, Any], joined: Speech, count: int) -> dict[str, Any]:
    """The source cell, once the sentences after the first `count` are appended."""
    end, added, grid = source["end"], joined.sentences[count:], grid_of(joined)
    labels = [grid.stretch(n, mark).shifted(-end) for n, mark in drafting.marks_of(added).items()]
    return source | {
        "tail": joined.text[end:],
        "spans": source["spans"] + [[s.start - end, s.end - end] for s in added],
        "labels": source["labels"] + [list(label[:5]) for label in labels],
    }


def _renumbered(mark: Mark, among: Sequence[Sentence], shift: int) -> Mark:
    """For sentences that move together. One whose target stays behind becomes positive."""
    if mark.of is None:
        return mark
    if among[0].n <= mark.of <= among[-1].n:
        return replace(mark, of=mark.of + shift)
    return Mark(Label.POSITIVE, None, mark.topics)


def _shifted(sentences: Sequence[Sentence], by: int, shift: int) -> tuple[Sentence, ...]:
    """Moved by some characters and some numbers, with imported labels only."""

    def shifted(s: Sentence) -> Sentence:
        bare = Sentence(s.n + shift, s.start + by, s.end + by, s.text)
        if s.origin is not Origin.IMPORTED or s.mark is None:
            return bare
        m = _renumbered(s.mark, sentences, shift)
        return replace(bare, label=m.label, of=m.of, topics=m.topics, origin=s.origin)

    return tuple(map(shifted, sentences))


def _rest(edit: Edit, whole: Speech, first: Sentence) -> Stored:
    """The speech that starts at `first`, stored if it is new. Every copy names it alike."""
    speech = replace(
        whole,
        text=whole.text[first.start :],
        sentences=_shifted(whole.sentences[first.n - 1 :], -first.start, 1 - first.n),
        references=(),
        documents=tuple(sorted({max(start - first.start, 0) for start in whole.documents})),
        status=Status.UNREVIEWED,
        note="",
        drafted=False,
        contains=(),
    )
    digest, stem = digest_of(speech), f"{whole.id}+{first.start:06}"
    id = stem
    while known := edit.tx.speeches.get([id]).get(id):
        same = (known.lineage.digest, known.imported.split) == (digest, speech.split)
        if same and not (known.present or known.cells):
            return known
        id = f"{stem}-{fingerprint(id, digest)[:4]}"  # An earlier cut here left something else.
    rest = Stored(
        replace(speech, id=id),
        fingerprint(id, speech.group),
        auto_labels(speech, edit.stored.auto.labeller),
        Lineage(digest, cut_from=whole.id),
        edit.stored.position,
    )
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


def _cleared(stored: Stored, text: str, end: int) -> Writes:
    """Take everyone's single labels, kept segments and boundaries off all that follows `end`."""
    writes: Writes = {}
    beyond = {Span(end, sys.maxsize): None}
    for kind in ("mark", "ruling", "kept"):
        for owner in {owner for owner, _, _ in stored.placed(kind)}:
            writes |= drafting.overwrite(stored, text, kind, owner, beyond)
            del writes[stored.address(f"{kind} {end} {sys.maxsize}", owner)]
    for _, (offset,), _ in stored.placed("boundary"):
        if offset >= end:
            writes[stored.address(f"boundary {offset}")] = None
    return writes


def _trimmed(stored: Stored, speech: Speech) -> Writes:
    """The acceptances of a longer text, which now vouch for no text and label only this one."""
    return {
        stored.address("accepted", owner): {**value, "basis": "", "layer": layer}
        for owner, value in stored.acceptances().items()
        if (layer := _before(len(speech.text), value["layer"])) != value["layer"]
    }


def _moved(
    sentences: tuple[Sentence, ...],
    stored: Stored,
    speech: Speech,
    shift: int,
    negatives: bool = True,
) -> Writes:
    """Reviewers' work on some sentences, written where these now stand in another speech."""
    marks: dict[tuple[str, bool], dict[int, Mark]] = {}
    kept = {}
    for s in sentences:
        decided = [(vote.reviewer, False, vote.mark) for vote in s.votes]
        if s.adjudicated and s.mark:
            decided.append((s.reviewer or "", True, s.mark))
        for reviewer, ruling, mark in decided:
            if negatives or mark.label is not Label.NEGATIVE:
                marks.setdefault((reviewer, ruling), {})[s.n + shift] = _renumbered(
                    mark, sentences, shift
                )
        if s.kept is not None:
            there = speech.sentences[s.n + shift - 1]
            kept[Span(there.start, there.end)] = drafting.kept_value(there, s.kept)
    writes = drafting.overwrite(stored, speech.text, "kept", SHARED, kept)
    for (reviewer, ruling), own in marks.items():
        writes |= drafting.mark_writes(stored, speech, own, reviewer, ruling)
    return writes
