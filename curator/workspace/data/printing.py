"""Which speeches a digest prints, and what its editor is told."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from curator.formats import WriteOptions
from curator.formats.digest.exchanges import Proceedings
from curator.formats.digest.outline import Author, items
from curator.records import Speech
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.workspace.reading import chosen


@dataclass(frozen=True, slots=True)
class Selection:
    printed: list[Speech]
    around: list[Speech]
    """Their whole sittings."""
    not_chosen: list[str]


def select(
    tx: Transaction,
    wanted: Filter,
    find: Callable[[Filter], list[str]],
    read: Callable[[Sequence[str]], Iterable[Speech]],
) -> Selection:
    """`find` applies the export's other conditions besides a filter."""
    ids = find(wanted)
    sittings = {entry.sitting for entry in tx.listing.get(ids).values()}
    # Speeches without a sitting may be the whole database, and are needed only for their answers.
    sittings -= set() if wanted.member else {""}
    near = {*ids, *(id for each in sittings for id in chosen(tx, filter=Filter(sitting=each)))}
    around = list(read([id for id in tx.listing.ids() if id in near]))
    known = Proceedings(around)
    if wanted.member:  # Also the answers that have no link.
        own = set(tx.listing.ids(Filter(speaker=wanted.member)))
        allowed = (id for id in find(replace(wanted, member="")) if id in near)
        ids = [id for id in allowed if not own.isdisjoint([id, *known.owners(id)])]
    printed = dict.fromkeys(known.for_print(ids))
    left = [id for id in ids if id not in printed]
    return Selection([known.speeches[id] for id in printed], around, left)


def marked(speeches: Iterable[Speech], options: WriteOptions) -> dict[str, list[str]]:
    printed = items(speeches, options)
    return {
        "Marked as not approved": [i.speech.id for i in printed if i.author is Author.SYSTEM],
        "Marked as too long": [i.speech.id for i in printed if i.too_long],
    }
