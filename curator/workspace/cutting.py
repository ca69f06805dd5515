"""Cutting a speech in two, and joining two into one."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from curator.records import CuratorError, Label, Mark, Sentence, Span, Speech, Status, fingerprint
from curator.store.log import Kind, Writes
from curator.store.state import resolve
from curator.store.stored import SHARED, Lineage, Stored, digest_of, presence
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
            if end <= source["end"]:
                source = {"end": end, "tail": "", "spans": []}
            else:
                size = end - source["end"]
                spans = [[a, min(b, size)] for a, b in source["spans"] if a < size]
                source = source | {"tail": source["tail"][:size], "spans": spans}
            edit.share("source", source)
            edit.writes |= _cleared(stored, whole, end)
            edit.writes |= _moved(whole.sentences[n:], rest, rest.imported, -n, negatives=False)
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
                raise CuratorError(f"{second.id} is a copy of {first.id}. Exclude or remove it.")
            joined, source = _joined(first, second), _source(stored)
            added = joined.sentences[len(first.sentences) :]
            spans = [[s.start - source["end"], s.end - source["end"]] for s in added]
            tail = joined.text[source["end"] :]
            edit.share("source", source | {"tail": tail, "spans": source["spans"] + spans})
            if second.references:
                edit.share(
                    "references", {"references": joined.references, "drafted": first.drafted}
                )
                edit.share("limit", second.limit + first.limit * bool(first.references))
            edit.writes |= _moved(second.sentences, stored, joined, len(first.sentences))
            edit.writes[presence(second.id)] = False
            edit.detail = second.id
        return edit.speech


def _source(stored: Stored) -> dict[str, Any]:
    return dict(
        stored.shared("source", {"end": len(stored.imported.text), "tail": "", "spans": []})
    )


def _shifted(sentences: tuple[Sentence, ...], by: int, first_n: int) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(n, s.start + by, s.end + by, s.text) for n, s in enumerate(sentences, first_n)
    )


def _rest(edit: Edit, whole: Speech, first: Sentence) -> Stored:
    """The speech that starts at `first`, stored if it is new. Every copy names it alike."""
    speech = replace(
        whole,
        text=whole.text[first.start :],
        sentences=_shifted(whole.sentences[first.n - 1 :], -first.start, 1),
        references=(),
        documents=tuple(sorted({max(start - first.start, 0) for start in whole.documents})),
        status=Status.UNREVIEWED,
        note="",
        drafted=False,
        contains=(),
    )
    digest = digest_of(speech)
    id = f"{whole.id}+{first.start:06}"
    if (known := edit.tx.speeches.get([id]).get(id)) and (
        known.present or known.lineage.digest != digest
    ):
        id += f"-{digest[:4]}"  # An earlier cut at this offset left another text.
    rest = Stored(
        replace(speech, id=id),
        fingerprint(id, speech.group),
        auto_labels(speech, edit.stored.auto.labeller),
        Lineage(digest, cut_from=whole.id),
        edit.stored.position,
    )
    if known := edit.tx.speeches.get([id]).get(id):
        return known
    edit.tx.speeches.save([rest])
    return rest


def _joined(first: Speech, second: Speech) -> Speech:
    sentences = _shifted(second.sentences, len(first.text) + 1, len(first.sentences) + 1)
    references = first.references or second.references
    if first.references and second.references:
        references = tuple(
            f"{a} {b}" for a, b in zip_longest(first.references, second.references, fillvalue="")
        )
    text = f"{first.text}\n{second.text}"
    return replace(first, text=text, sentences=first.sentences + sentences, references=references)


def _cleared(stored: Stored, whole: Speech, end: int) -> Writes:
    """Take everyone's cells off the text beyond `end`, where a later join may put other text."""
    writes: Writes = {}
    beyond = {Span(end, len(whole.text)): None}
    for kind in ("mark", "ruling", "kept"):
        for owner in {owner for owner, _, _ in stored.placed(kind)}:
            writes |= drafting.overwrite(stored, whole.text, kind, owner, beyond)
    for _, (offset,), _ in stored.placed("boundary"):
        if offset >= end:
            writes[stored.address(f"boundary {offset}")] = None
    for owner, value in stored.acceptances().items():
        layer = [[a, min(b, end), *mark] for a, b, *mark in value["layer"] if a < end]
        writes[stored.address("accepted", owner)] = {**value, "layer": layer}
    return writes


def _moved(
    sentences: tuple[Sentence, ...],
    stored: Stored,
    speech: Speech,
    shift: int,
    negatives: bool = True,
) -> Writes:
    """Reviewers' work on some sentences, written where these now stand in another speech.

    Negatives are left behind with the reference that they were judged against.
    """
    numbers = {s.n for s in sentences}

    def moved(mark: Mark) -> Mark:
        if mark.of is None:
            return mark
        if mark.of in numbers:
            return replace(mark, of=mark.of + shift)
        return Mark(Label.POSITIVE, None, mark.topics)

    marks: dict[tuple[str, bool], dict[int, Mark]] = {}
    kept = {}
    for s in sentences:
        decided = [(vote.reviewer, False, vote.mark) for vote in s.votes]
        if s.adjudicated and s.mark:
            decided.append((s.reviewer or "", True, s.mark))
        for reviewer, ruling, mark in decided:
            if negatives or mark.label is not Label.NEGATIVE:
                marks.setdefault((reviewer, ruling), {})[s.n + shift] = moved(mark)
        if s.kept is not None:
            there = speech.sentences[s.n + shift - 1]
            kept[Span(there.start, there.end)] = drafting.kept_value(there, s.kept)
    writes = drafting.overwrite(stored, speech.text, "kept", SHARED, kept)
    for (reviewer, ruling), own in marks.items():
        writes |= drafting.mark_writes(stored, speech, own, reviewer, ruling)
    return writes
