"""A question with its answers: seeing the other side, and correcting what joins them."""

from collections.abc import Iterable, Sequence

from curator.records import CuratorError, Speech
from curator.store.cells import FOR_PRINT, REPLIES, TOPIC, Replies
from curator.store.database import Transaction
from curator.store.log import Kind, Writes
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.workspace.context import Context, present, view_of
from curator.workspace.derived.auto_labels import labelling_first
from curator.workspace.review.edit import checked_text, editing


def exchange(context: Context, id: str) -> list[Speech]:
    """The other side: the questions that a speech answers, then the answers to it."""
    with context.database.reading() as tx:
        others = other_side(tx, resolve(present(tx, id)).speech)
        return [view_of(context, tx, stored).speech for stored in others]


def set_replies_to(context: Context, speech: Speech | str, ids: Sequence[str] | str) -> Speech:
    """Say which speeches this one answers, if any."""
    with editing(context, Kind.LINK, speech) as edit:
        asked = [present(edit.tx, id) for id in ([ids] if isinstance(ids, str) else ids)]
        for question in asked:
            if question.id == edit.stored.id:
                raise CuratorError(f"{question.id} cannot answer itself. Name its question.")
            if question.imported.split is not edit.speech.split:
                raise CuratorError(
                    f"{question.id} is in {question.imported.split}, and {edit.stored.id} in "
                    f"{edit.speech.split}. A question and its answers are in one split."
                )
        edit.writes = relinked(edit.stored, (each.id for each in asked), by_reviewer=True)
        edit.detail = " ".join(each.id for each in asked)
    return edit.speech


@labelling_first
def set_topic(context: Context, speech: Speech | str, topic: str) -> Speech:
    topic = " ".join(checked_text(topic).split())
    with editing(context, Kind.TOPIC, speech) as edit:
        if topic != edit.speech.topic:
            edit.writes, edit.detail = edit.stored.assign(TOPIC, topic, alone=True), topic
    return edit.speech


def set_for_print(context: Context, speech: Speech | str, chosen: bool = True) -> Speech:
    """Choose its exchange for the digest. Once a member has any chosen, only those are printed."""
    with editing(context, Kind.FOR_PRINT, speech) as edit:
        tx, asked = edit.tx, edit.speech.replies_to or (edit.stored.id,)
        ids = {edit.stored.id, *asked, *(id for each in asked for id in tx.listing.answers(each))}
        for stored in tx.speeches.get(ids).values():
            edit.writes |= stored.assign(FOR_PRINT, chosen, alone=True)
        edit.detail = "chosen" if chosen else "not chosen"
    return edit.speech


def other_side(tx: Transaction, speech: Speech) -> list[Stored]:
    ids = [*speech.replies_to, *tx.listing.answers(speech.id)]
    found = tx.speeches.get(ids)
    return [found[id] for id in ids if id in found and found[id].present]


def relinked(stored: Stored, ids: Iterable[str], by_reviewer: bool = False) -> Writes:
    """What makes a speech answer these questions: nothing, if it does already."""
    old = stored.shared(REPLIES) or Replies(stored.imported.replies_to, by_reviewer=False)
    new = tuple(dict.fromkeys(id for id in ids if id != stored.id))
    if new == old.ids:
        return {}
    return stored.assign(REPLIES, Replies(new, by_reviewer or old.by_reviewer), alone=True)
