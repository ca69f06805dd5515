"""What every use case starts from: a database, a reviewer, and their view of a speech."""

import getpass
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from types import TracebackType
from typing import Self

from curator.labelling import DEFAULT_LABELLER
from curator.records import CuratorError, Progress, Speech, Split, Status, silent
from curator.store.database import Database, Transaction
from curator.store.listing import Filter
from curator.store.recent import Recent
from curator.store.state import State, resolve
from curator.store.stored import Stored
from curator.workspace.data.held_out import leaked
from curator.workspace.derived.refresh import rebuild


class Base:
    def __init__(self, db: str | os.PathLike[str] | None = None, reviewer: str | None = None):
        """`db` defaults to CURATOR_DB, then db/curator.sqlite; `reviewer` to CURATOR_REVIEWER,
        then the login name. Only importing or merging creates a database."""
        self.database = Database(db, rebuild)
        self.reviewer = (reviewer or os.environ.get("CURATOR_REVIEWER") or _login()).strip()
        if not self.reviewer or not self.reviewer.replace("\u3000", " ").isprintable():
            raise CuratorError(f"{self.reviewer!r} is no name. Give one with --reviewer.")
        self._views = Recent[State]()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def exists(self) -> bool:
        return self.database.exists()

    def stamp(self) -> str:
        """Changes whenever anyone changes the data or the model."""
        with self.database.reading() as tx:
            return str(tx.settings.get("stamp", ""))

    def preference(self, name: str) -> str | None:
        """What this reviewer last chose for a setting of the screen."""
        with self.database.reading() as tx:
            chosen: str | None = tx.settings.get(f"{name} of {self.reviewer}")
        return chosen

    def prefer(self, name: str, value: str) -> None:
        with self.database.writing(announce=False) as tx:
            tx.settings.set(f"{name} of {self.reviewer}", value)

    def speech(self, id: str) -> Speech:
        """As this reviewer sees it: their own labels over those in force."""
        with self.database.reading() as tx:
            return self._view(tx, self._stored(tx, id)).speech

    def speeches(
        self, split: Split | str | None = None, *, reviewed: bool = False, excluded: bool = False
    ) -> Iterator[Speech]:
        """With the labels in force, in speaking order, as they stood when the first was read."""
        with self.database.reading() as tx:
            leaks = leaked(tx)
            for speech in read(tx, chosen(tx, split, reviewed=reviewed, excluded=excluded)):
                yield replace(speech, leaked=True) if speech.id in leaks else speech

    def _stored(self, tx: Transaction, id: str) -> Stored:
        stored = tx.speeches.one(id)
        if not stored.present:
            raise CuratorError(
                f"{stored.id} was removed or joined to another speech. "
                f"`curator remove --undo {stored.id}` brings it back."
            )
        return stored

    def _view(self, tx: Transaction, stored: Stored) -> State:
        blind = stored.lot >= 1 - tx.settings.double_review
        # An edit starts by reading the speech that is on screen.
        return self._views.get(
            stored.id, (stored, blind), lambda: resolve(stored, self.reviewer, blind)
        )


def chosen(
    tx: Transaction,
    split: Split | str | None = None,
    *,
    reviewed: bool = False,
    excluded: bool = False,
    speaker: str = "",
) -> list[str]:
    statuses = [s for s in Status if excluded or s is not Status.EXCLUDED]
    wanted = Filter(split=split_of(split) if split else None, speaker=speaker)
    return tx.listing.ids(wanted, [Status.REVIEWED] if reviewed else statuses)


def read(
    tx: Transaction,
    ids: Sequence[str],
    progress: Progress = silent,
    state_of: Callable[[Stored], State] = resolve,
) -> Iterator[Speech]:
    for i, stored in enumerate(tx.speeches.each(ids)):
        progress("Reading", i / len(ids))
        yield state_of(stored).speech


def in_force(tx: Transaction, split: Split) -> Iterator[Speech]:
    return read(tx, chosen(tx, split))


def default_labeller(tx: Transaction) -> str:
    return str(tx.settings.get("labeller", DEFAULT_LABELLER))


def split_of(name: Split | str) -> Split:
    if name not in tuple(Split):
        raise CuratorError(f"There is no split {name}. Use one of {', '.join(Split)}.")
    return Split(name)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "reviewer"
