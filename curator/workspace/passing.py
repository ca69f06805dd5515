"""Going on past speeches that a reviewer has seen and left for later."""

from collections.abc import Collection
from time import time

from curator.store.listing import Entry, Filter
from curator.workspace.queueing import Queueing


def open_unseen(workspace: Queueing, after: str, seen: Collection[str]) -> Entry | None:
    """As `open_next`, but a speech that was `seen` comes again only when no other is free."""
    entry = workspace.open_next(after)
    if entry is None or entry.id not in seen:
        return entry
    with workspace.database.reading() as tx:
        places = tx.settings.bookmarks().values()
        held = tx.listing.get([*seen, *(b.speech_id for b in places if b.held_until > time())])
        taken = {each.subject for each in held.values()}
        share, room = tx.settings.double_review, len(taken) + 1
        offers = tx.listing.queue(workspace.reviewer, share, Filter(), room, free=True)
    entry = next((offer for offer in offers if offer.subject not in taken), entry)
    workspace.bookmark(entry.id, entry.doubt.n)
    return entry
