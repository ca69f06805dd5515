"""What a database remembers besides its data: settings, and where each reviewer is."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from uuid import uuid4

import orjson
from sqlalchemy import bindparam, select

from curator.store.schema import bookmark, setting
from curator.store.statements import Tables, dump

_VALUE = select(setting.c.value).where(setting.c.key == bindparam("key"))
_BOOKMARKS = bookmark.select()


@dataclass(frozen=True, slots=True)
class Bookmark:
    """The sentence that a reviewer is at. Its speech is theirs until the time `held_until`."""

    reviewer: str
    speech_id: str
    n: int
    held_until: float


class Settings(Tables):
    def get(self, key: str, default: Any = None) -> Any:
        value = self.connection.scalar(_VALUE, {"key": key})
        return default if value is None else orjson.loads(value)

    def set(self, key: str, value: object) -> None:
        self.put(setting, [{"key": key, "value": dump(value)}])

    def announce(self) -> None:
        """Let open screens know that something has changed."""
        self.set("stamp", uuid4().hex)

    @cached_property  # An edit asks once for each copy of its speech, and twice more.
    def double_review(self) -> float:
        """The share of speeches that two people review."""
        return float(self.get("double_review") or 0)

    def set_double_review(self, share: float) -> None:
        self.set("double_review", share)
        self.double_review = share

    def bookmarks(self) -> dict[str, Bookmark]:
        return {row.reviewer: Bookmark(*row) for row in self.connection.execute(_BOOKMARKS)}

    def set_bookmark(self, place: Bookmark) -> None:
        self.put(bookmark, [asdict(place)])
