"""What the screen offers to choose from: members, nearby passages, and the queue within a scope."""

from curator.records import Role, Speech, Status
from curator.store.listing import Entry, Filter
from curator.workspace.context import Context, present, view_of
from curator.workspace.review.review_queue import Scope, normal

_NEARBY = 200
"""A member may ask 75 questions before the first is answered."""


def members(context: Context, within: Filter) -> list[str]:
    """Those whose questions were answered, in speaking order."""
    with context.database.reading() as tx:
        return tx.listing.askers(normal(within))


def ahead(context: Context, id: str, scope: Scope, limit: int) -> list[Entry]:
    """The queue as it goes on from a speech."""
    with context.database.reading() as tx:
        start = scope.in_order and tx.listing.get([id]).get(id, True)
        wanted, share = normal(scope.filter), tx.settings.double_review
        return tx.listing.queue(context.reviewer, share, wanted, limit, order_from=start)


def progress_in(context: Context, filter: Filter) -> tuple[int, int]:
    """How many of these speeches are finished, and of how many."""
    with context.database.reading() as tx:
        if filter == Filter():
            return tx.listing.count_groups()
        wanted, kept = normal(filter), set(Status) - {Status.EXCLUDED}
        return len(tx.listing.ids(wanted, [Status.REVIEWED])), len(tx.listing.ids(wanted, kept))


def linkable(context: Context, speech: Speech, later: bool) -> list[Speech]:
    """The nearby passages that it might answer or, if `later`, that might answer it. In order."""
    with context.database.reading() as tx:
        own = tx.listing.get([present(tx, speech.id).id])[speech.id]
        linked = set(tx.listing.answers(speech.id) if later else speech.replies_to)
        ids = set(linked)
        for entry in tx.listing.neighbours(own, later, _NEARBY):
            if entry.sitting != speech.sitting:
                break
            is_other = not speech.speaker or entry.speaker != speech.speaker
            if is_other and entry.status is not Status.EXCLUDED and entry.split is speech.split:
                ids.add(entry.id)
        entries = sorted(tx.listing.get(ids).values(), key=lambda each: (each.position, each.id))
        unlikely = Role.MEMBER if later else Role.OFFICIAL
        return [
            view_of(context, tx, stored).speech
            for stored in tx.speeches.each([each.id for each in entries])
            if stored.id in linked or stored.imported.role is not unlikely
        ]
