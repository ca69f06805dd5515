"""Reviewers' work that arrives inside a file, as in Curator's own exports."""

from dataclasses import replace

from curator.labelling import LABELLERS, LEARNED
from curator.records import (
    Label,
    Mark,
    Origin,
    Sentence,
    Speech,
    Status,
    Vote,
    fingerprint,
)
from curator.store.cells import encode_value
from curator.store.log import Action, Change, Kind, Writes
from curator.store.stored import Auto, Stored
from curator.workspace.derived.auto_labels import auto_labels
from curator.workspace.derived.labellers import Labeller
from curator.workspace.review import cell_writes

UNNAMED = "unnamed"
"""The reviewer of a label whose file does not say who set it."""


def has_review(speech: Speech) -> bool:
    return _is_accepted(speech) or any(
        s.origin is Origin.REVIEWER or s.kept is not None for s in speech.sentences
    )


def _is_accepted(speech: Speech) -> bool:
    """A flag or an exclusion hides that status. Then only labels frozen in bulk give it away."""
    if speech.status in (Status.FLAGGED, Status.EXCLUDED):
        return any(map(_is_changed, speech.sentences))
    return speech.status is Status.REVIEWED


def _is_changed(s: Sentence) -> bool:
    return s.origin is Origin.AUTO and s.label is not s.auto_label


def with_file_edits(speech: Speech) -> Speech:
    """An auto label that is not the labeller's was changed in the file, and so is imported."""
    if not any(map(_is_changed, speech.sentences)) or _is_accepted(speech):
        return speech
    sentences = (
        replace(s, origin=Origin.IMPORTED) if _is_changed(s) else s for s in speech.sentences
    )
    return replace(speech, sentences=tuple(sentences))


def as_exported(auto: Auto, speech: Speech) -> Auto:
    """The file's auto labels stand until the next relabelling, whichever labeller made them."""
    if auto.labelling is None or not any(s.auto_label for s in speech.sentences):
        return auto
    if not _agrees(auto, speech):  # Then name the labeller that does, if there is one.
        names = (name for name in LABELLERS.built_in if name not in (auto.labeller, LEARNED))
        others = (auto_labels(speech, Labeller(name)) for name in names)
        auto = next((other for other in others if _agrees(other, speech)), auto)
    assert auto.labelling
    marks = tuple(
        (s.mark if s.label is s.auto_label else Mark(s.auto_label) if s.auto_label else None) or own
        for s, own in zip(speech.sentences, auto.labelling.marks, strict=True)
    )
    return auto.with_marks(marks)


def _agrees(auto: Auto, speech: Speech) -> bool:
    marks = auto.labelling.marks if auto.labelling else ()
    return [mark.label for mark in marks] == [s.auto_label for s in speech.sentences]


def review_of(speech: Speech, stored: Stored) -> Writes:
    """The cells that bring the stored speech to the state that the file shows."""
    if not has_review(speech):
        return {}
    own, writes = votes_in(speech), Writes()
    for s in speech.sentences:
        if s.kept is not None:
            writes |= cell_writes.kept_writes(stored, speech, s, s.kept, UNNAMED)
        if s.origin is Origin.REVIEWER and s.adjudicated and (mark := s.mark):
            writes |= cell_writes.mark_writes(
                stored, speech, {s.n: mark}, s.reviewer or UNNAMED, True
            )
    reviewed = _is_accepted(speech)
    unread = cell_writes.marks_of(s for s in speech.sentences if s.origin is not Origin.REVIEWER)
    most = max(map(len, own.values()), default=0)
    for reviewer, marks in own.items():
        finished = reviewed and not unread and len(marks) == most
        writes |= cell_writes.freeze_writes(stored, speech, marks, reviewer, finished=finished)
    if reviewed and (unread or not own):
        name = f"{UNNAMED} in bulk"
        writes |= cell_writes.freeze_writes(stored, speech, unread, name, bulk=True)
    return writes


def votes_in(speech: Speech) -> dict[str, dict[int, Mark]]:
    """Each reviewer's own labels, by sentence."""
    own: dict[str, dict[int, Mark]] = {}
    for s in speech.sentences:
        if s.origin is Origin.REVIEWER and (mark := s.mark):
            decided = Vote(s.reviewer or UNNAMED, mark)
            for vote in s.votes if s.adjudicated or _follows(decided, s, speech) else [decided]:
                own.setdefault(vote.reviewer, {})[s.n] = vote.mark
    return own


def _follows(decided: Vote, s: Sentence, speech: Speech) -> bool:
    """Whether a label comes from the votes, or else was edited in the file."""
    if decided in s.votes:
        return True
    own = cell_writes.vote_of(s, decided.reviewer)
    if own is None or own.label is not Label.REDUNDANT:
        return False
    # A link that lost its target was mended.
    return not any(t.n == own.of and t.label is Label.POSITIVE for t in speech.sentences)


def name_of(review: Writes) -> str:
    """A fingerprint of the cells and their values."""
    cells = ((*at.row().values(), encode_value(at.key, value)) for at, value in review.items())
    return fingerprint(*sorted(cells))


def as_action(writes: Writes, reviewer: str) -> tuple[Action, list[Change]]:
    """An action whose id comes from its content, so that one file in two copies is one action.

    Its depth of 0 lets any real edit win over it in a merge.
    """
    action = Action(reviewer, Kind.IMPORT, id=name_of(writes))
    return action, [Change(address, action.id, 0, (), value) for address, value in writes.items()]
