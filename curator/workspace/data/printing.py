"""Which speeches a digest prints, and what its editor is told."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from curator.formats import WriteOptions
from curator.formats.digest.exchanges import Proceedings
from curator.formats.digest.outline import Author, items
from curator.records import Speech, Status
from curator.store.database import Transaction
from curator.store.listing import Filter


@dataclass(frozen=True, slots=True)
class Selection:
    printed: list[Speech]
    around: list[Speech]
    """Their whole sittings."""
    not_chosen: list[str]

    def marked(self, options: WriteOptions) -> dict[str, list[str]]:
        """The speeches that the digest marks for its editor, under each reason."""
        shown = items(self.printed, options)
        return {
            "Marked as not approved": [i.speech.id for i in shown if i.author is Author.SYSTEM],
            "Marked as too long": [i.speech.id for i in shown if i.too_long],
        }


def select(
    tx: Transaction,
    wanted: Filter,
    find: Callable[[Filter], list[str]],
    read: Callable[[Sequence[str]], Iterable[Speech]],
) -> Selection:
    """`find` gives the ids that meet a filter and the export's other conditions."""
    ids = find(wanted)
    near = tx.listing.get(ids)
    # Speeches without a sitting may be the whole database, and are needed only for their answers.
    for sitting in {entry.sitting for entry in near.values() if entry.sitting or wanted.member}:
        near |= {e.id: e for e in tx.listing.of_sitting(sitting) if e.status is not Status.EXCLUDED}
    around = list(read(sorted(near, key=lambda id: (near[id].position, id))))
    known = Proceedings(around)
    if wanted.member:  # Also the answers that have no link.
        own = set(tx.listing.ids(Filter(speaker=wanted.member)))
        allowed = (id for id in find(replace(wanted, member="")) if id in near)
        ids = [id for id in allowed if not own.isdisjoint([id, *known.owners(id)])]
    printed = dict.fromkeys(known.for_print(ids))
    left = [id for id in ids if id not in printed]
    return Selection([known.speeches[id] for id in printed], around, left)
