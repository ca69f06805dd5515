"""Edits to one speech. Each is one transaction and one undo step."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from curator.formats.common.values import check_characters
from curator.formats.limits import REFERENCE_CHARACTERS
from curator.records import CuratorError, Label, Mark, Span, Speech, Status
from curator.store.cells import BENEATH, BOUNDARY, LIMIT, Hold
from curator.store.database import Transaction
from curator.store.layers import trimmed
from curator.store.log import Action, Kind, Writes
from curator.store.state import State, resolve
from curator.store.stored import SHARED, Stored, grid_of
from curator.store.systems import ACTIVE
from curator.workspace.context import Context, present, view_of
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.derived.refresh import refresh
from curator.workspace.review import cell_writes
from curator.workspace.runs.predictions import suggestions

_HIGHEST_LIMIT = 1_000_000
_HIGHEST_TOPIC = 999


class StaleError(CuratorError):
    """Someone changed the speech after it was read, so the edit was not stored."""


@dataclass(slots=True)
class Edit:
    """An edit in the making. `speech` is the reviewer's view: before it, and then after."""

    tx: Transaction
    stored: Stored
    speech: Speech
    writes: Writes = field(default_factory=dict)
    detail: str = ""


def label(
    context: Context,
    speech: Speech | str,
    n: int,
    label: Label | str,
    of: int | None = None,
    topics: Sequence[int] | None = None,
) -> Speech:
    """Set this reviewer's label. `of` names the sentence that a redundant one repeats."""
    return _mark(context, Kind.LABEL, speech, n, label, of, topics)


def adjudicate(
    context: Context,
    speech: Speech | str,
    n: int,
    label: Label | str,
    of: int | None = None,
    topics: Sequence[int] | None = None,
) -> Speech:
    """Set the label in force, whatever the reviewers chose."""
    return _mark(context, Kind.ADJUDICATE, speech, n, label, of, topics)


def keep(
    context: Context, speech: Speech | str, n: int, spans: Iterable[tuple[int, int]] | None
) -> Speech:
    """Choose the parts of sentence n that its summary keeps. None lets the reducer choose."""
    with editing(context, Kind.SEGMENTS, speech, n) as edit:
        s = cell_writes.sentence(edit.speech, n)
        kept = None if spans is None else sorted(spans)
        offsets = [0, *(offset for span in kept or () for offset in span), len(s.text)]
        if offsets != sorted(offsets):
            raise CuratorError(f"Kept spans must lie apart, within 0 to {len(s.text)}.")
        edit.writes = cell_writes.kept_writes(edit.stored, edit.speech, s, kept, context.reviewer)
    return edit.speech


@labelling_first
def cut_sentence(context: Context, speech: Speech | str, n: int, offset: int) -> Speech:
    """Cut sentence n after `offset` of its characters. Both parts inherit its labels."""
    with editing(context, Kind.CUT_SENTENCE, speech, n) as edit:
        s, text = cell_writes.sentence(edit.speech, n), edit.speech.text
        at = s.start + max(0, min(offset, len(s.text)))
        if not (trimmed(text, s.start, at) and (rest := trimmed(text, at, s.end))):
            raise CuratorError(f"Cutting sentence {n} there would leave one part empty.")
        edit.writes = edit.stored.assign_on(Span(rest.start, rest.start + 1), BOUNDARY, True)
    return edit.speech


@labelling_first
def join_sentences(context: Context, speech: Speech | str, n: int) -> Speech:
    """Join sentence n and the next. Unlike labels give positive."""
    with editing(context, Kind.JOIN_SENTENCES, speech, n) as edit:
        cell_writes.sentence(edit.speech, n)
        following = cell_writes.sentence(edit.speech, n + 1)
        if following.n in edit.speech.source.documents:
            raise CuratorError(f"Sentences {n} and {n + 1} belong to different documents.")
        joint = Span(following.start, following.start + 1)
        edit.writes = _beneath(edit.stored, (n, n + 1))
        edit.writes |= edit.stored.assign_on(joint, BOUNDARY, False)
    return edit.speech


@labelling_first
def set_limit(context: Context, speech: Speech | str, limit: int) -> Speech:
    if not 1 <= limit <= _HIGHEST_LIMIT:
        raise CuratorError(f"A limit is a number from 1 to {_HIGHEST_LIMIT:,}, not {limit}.")
    with editing(context, Kind.LIMIT, speech) as edit:
        if limit != edit.speech.limit:
            edit.writes, edit.detail = edit.stored.assign(LIMIT, limit), str(limit)
    return edit.speech


def flag(context: Context, speech: Speech | str, note: str = "") -> Speech:
    """Set it aside: it goes to the end of the queue."""
    return _hold(context, Kind.FLAG, speech, Hold(Status.FLAGGED, checked_text(note)))


def exclude(context: Context, speech: Speech | str, note: str = "", copies: bool = True) -> Speech:
    """Keep it out of training and exports, with its `copies` or alone."""
    return _hold(context, Kind.EXCLUDE, speech, Hold(Status.EXCLUDED, checked_text(note)), copies)


def include(context: Context, speech: Speech | str) -> Speech:
    """Lift an exclusion or a flag."""
    return _hold(context, Kind.INCLUDE, speech, Hold(None, ""))


def copies(context: Context, id: str) -> list[str]:
    """The other speeches of its group, which share its edits."""
    with context.database.reading() as tx:
        stored = present(tx, id)
        return [c.id for c in tx.speeches.copies(stored) if c.present and c.id != stored.id]


def _hold(
    context: Context, kind: Kind, speech: Speech | str, hold: Hold, copies: bool = True
) -> Speech:
    with editing(context, kind, speech) as edit:
        edit.writes, edit.detail = cell_writes.hold_writes(edit.stored, hold, copies), hold.note
    return edit.speech


def _mark(
    context: Context,
    kind: Kind,
    speech: Speech | str,
    n: int,
    name: Label | str,
    of: int | None,
    topics: Sequence[int] | None,
) -> Speech:
    if name not in tuple(Label):
        raise CuratorError(f"There is no label {name}. Use one of {', '.join(Label)}.")
    if any(not 0 <= topic <= _HIGHEST_TOPIC for topic in topics or ()):
        raise CuratorError(f"A topic is a number from 0 to {_HIGHEST_TOPIC}.")
    label = Label(name)
    with editing(context, kind, speech, n) as edit:
        topics = _topics(edit.speech, n, label, of) if topics is None else topics
        mark = Mark(label, of, () if label is Label.NEGATIVE else tuple(sorted(set(topics))))
        edit.writes = cell_writes.label_writes(
            edit.stored, edit.speech, {n: mark}, context.reviewer, kind is Kind.ADJUDICATE
        )
        edit.detail = f"{label} {of}" if of else label
    return edit.speech


def marks_to_accept(
    tx: Transaction,
    speech: Speech,
    system: str = ACTIVE,
    used: Sequence[int] = (),
    suggested: Sequence[int] | None = None,
) -> dict[int, Mark]:
    """The labels in force and, where there are none, a system's picks and the `used` sentences.

    Those are the approved draft's, which may go beyond the picks. `suggested` replaces the picks.
    """
    marks = cell_writes.marks_of(speech.sentences)
    if len(marks) == len(speech.sentences):
        return marks
    if suggested is None:
        made = suggestions(tx, speech, system).current.get(speech.id)
        suggested = made.picks if made else ()
    picks = (*suggested, *used)
    return {
        s.n: marks.get(s.n) or Mark(Label.POSITIVE if s.n in picks else Label.NEGATIVE)
        for s in speech.sentences
        if marks or picks
    }


@contextmanager
def editing(context: Context, kind: Kind, seen: Speech | str, n: int = 0) -> Iterator[Edit]:
    """One transaction, which stores the `writes` that the block puts into the edit.

    Given a `Speech` that someone has changed since it was read, it raises `StaleError`.
    """
    with context.database.writing() as tx:
        stored = present(tx, seen if isinstance(seen, str) else seen.id)
        edit = Edit(tx, stored, view_of(context, tx, stored).speech)
        if isinstance(seen, Speech) and seen is not edit.speech and seen != edit.speech:
            raise StaleError(f"{stored.id} has changed since it was read. Look at it again.")
        yield edit
        commit(context, tx, Action(context.reviewer, kind, stored.id, n, edit.detail), edit.writes)
        edit.speech = view_of(context, tx, tx.speeches.one(stored.id)).speech


def commit(context: Context, tx: Transaction, action: Action, writes: Writes) -> None:
    """Log an action that writes anything, and update what is derived from its speeches."""

    def state_of(stored: Stored) -> State:
        """A lone reviewer's view is what is in force, and is needed next anyway."""
        alone = all(owner in (SHARED, context.reviewer) for owner, _ in stored.cells)
        view = view_of(context, tx, stored) if alone else None
        return view if view and not view.blind else resolve(stored)

    if writes:
        tx.log.record(action, writes)
        refresh(tx, {address.subject for address in writes}, state_of, cells=writes)


def _beneath(stored: Stored, numbers: Iterable[int]) -> Writes:
    """Freeze the unreviewed labels of sentences that are about to be joined.

    They complete the vote of a reviewer who labelled one part, which relabelling must not change.
    """
    unread = resolve(stored, blind=True).speech
    laid = grid_of(unread).lay(stored.layers(BENEATH).get(SHARED, []))
    apart = [unread.sentences[n - 1] for n in numbers if len(laid.get(n - 1, ())) < 2]
    values = cell_writes.on_spans(unread, cell_writes.marks_of(apart))
    return cell_writes.overwrite(stored, unread.text, BENEATH, SHARED, values)


def _topics(speech: Speech, n: int, label: Label, of: int | None) -> tuple[int, ...]:
    """The topics that a sentence has, else those of its target, else those that it serves best."""
    own = cell_writes.sentence(speech, n).topics
    if own or label is Label.NEGATIVE or not speech.multi_topic or not speech.references:
        return own
    from curator.labelling.explanation import topics_of

    return (cell_writes.sentence(speech, of).topics if of else ()) or topics_of(speech, n)


def checked_text(text: str) -> str:
    """Refuse a reference or note that could not be imported again from an export."""
    if len(text) > REFERENCE_CHARACTERS:
        raise CuratorError(f"The text is over {REFERENCE_CHARACTERS:,} characters. Shorten it.")
    check_characters(text, "The text")
    return text
