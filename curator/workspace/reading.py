"""Stored speeches, as a reviewer sees them or with the labels in force."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from curator.records import Progress, Speech, Split, Status, silent
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.state import State, resolve
from curator.store.stored import Stored
from curator.workspace.context import Context, present, split_of, view_of
from curator.workspace.held_out import leaked


def speech(context: Context, id: str) -> Speech:
    """As this reviewer sees it: their own labels over those in force."""
    with context.database.reading() as tx:
        return view_of(context, tx, present(tx, id)).speech


def speeches(
    context: Context,
    split: Split | str | None = None,
    *,
    reviewed: bool = False,
    excluded: bool = False,
) -> Iterator[Speech]:
    """With the labels in force, in speaking order, as they stood when the first was read."""
    with context.database.reading() as tx:
        ids = chosen(tx, split, reviewed=reviewed, excluded=excluded)
        yield from read(tx, ids, leaks=leaked(tx))


def chosen(
    tx: Transaction,
    split: Split | str | None = None,
    *,
    reviewed: bool = False,
    excluded: bool = False,
    filter: Filter | None = None,
) -> list[str]:
    statuses = [s for s in Status if excluded or s is not Status.EXCLUDED]
    wanted = replace(filter or Filter(), split=split_of(split) if split else None)
    return tx.listing.ids(wanted, [Status.REVIEWED] if reviewed else statuses)


def read(
    tx: Transaction,
    ids: Sequence[str],
    progress: Progress = silent,
    state_of: Callable[[Stored], State] = resolve,
    leaks: Container[str] = (),
) -> Iterator[Speech]:
    for i, stored in enumerate(tx.speeches.each(ids)):
        progress("Reading", i / len(ids))
        found = state_of(stored).speech
        yield replace(found, leaked=True) if found.id in leaks else found


def in_force(tx: Transaction, split: Split) -> list[Speech]:
    return with_questions(tx, list(read(tx, chosen(tx, split))))


def with_questions(tx: Transaction | None, speeches: Sequence[Speech]) -> list[Speech]:
    """As models and reducers take them: each reply with what it answers, stored or among these."""
    wanted = {id for speech in speeches for id in speech.replies_to}
    known = {speech.id: speech for speech in speeches if speech.id in wanted}
    if tx:
        others = tx.speeches.get(wanted - known.keys()).values()
        known |= {each.id: resolve(each).speech for each in others if each.present}

    def informed(speech: Speech) -> Speech:
        if not (asked := [known[id] for id in speech.replies_to if id in known]):
            return speech
        summaries = (next(iter(each.references), each.approved_summary) for each in asked)
        question = "\n".join(each.text for each in asked)
        return replace(
            speech, question=question, question_summary=" ".join(filter(None, summaries))
        )

    return list(map(informed, speeches))
