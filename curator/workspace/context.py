"""What every use case starts from: a database, a reviewer, and their view of a speech."""

from dataclasses import dataclass, field

from curator.records import CuratorError, Split
from curator.store.database import Database, Transaction
from curator.store.recent import Recent
from curator.store.state import State, resolve
from curator.store.stored import Stored


@dataclass(eq=False, repr=False)
class Context:
    database: Database
    reviewer: str
    views: Recent[State] = field(default_factory=lambda: Recent(12))
    """An edit starts by reading the speech that is on screen."""


def present(tx: Transaction, id: str) -> Stored:
    stored = tx.speeches.one(id)
    if not stored.present:
        raise CuratorError(
            f"{stored.id} was removed or joined to another speech. "
            f"`curator remove --undo {stored.id}` brings it back."
        )
    return stored


def view_of(context: Context, tx: Transaction, stored: Stored) -> State:
    blind = stored.draw >= 1 - tx.settings.double_review
    return context.views.get(
        stored.id, (stored, blind), lambda: resolve(stored, context.reviewer, blind)
    )


def split_of(name: Split | str) -> Split:
    if name not in tuple(Split):
        raise CuratorError(f"There is no split {name}. Use one of {', '.join(Split)}.")
    return Split(name)
