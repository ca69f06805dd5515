"""The reviewer's way through the speeches: those visited, in order, and those next in the queue."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from curator.records import Speech
from curator.tui.review.panels import Stop
from curator.tui.review.state import Sheet

if TYPE_CHECKING:
    from curator.workspace import Entry


class Route:
    def __init__(self) -> None:
        self._visited: dict[str, Stop] = {}
        self._queue: list[Stop] = []
        self._here = ""

    @property
    def at(self) -> int:
        """The index in `stops` of the speech on screen."""
        return list(self._visited).index(self._here)

    @property
    def visited(self) -> list[Stop]:
        return list(self._visited.values())

    @property
    def passed(self) -> set[str]:
        """Those that were left unfinished."""
        return {stop.id for stop in self._visited.values() if stop.is_open}

    @property
    def ahead(self) -> list[Stop]:
        return [stop for stop in self._queue if stop.id not in self._visited]

    @property
    def stops(self) -> list[Stop]:
        return self.visited + self.ahead

    def visit(self, sheet: Sheet) -> None:
        """A speech keeps the place that its first visit gave it."""
        speech = sheet.speech
        topic = speech.topic or speech.speaker
        self._visited[speech.id] = Stop(
            speech.id, speech.status, topic, sheet.doubt.reason, sheet.n
        )
        self._here = speech.id

    def note(self, speech: Speech) -> None:
        """The new status of a visited speech."""
        self._visited[speech.id] = replace(self._visited[speech.id], status=speech.status)

    def stand_at(self, n: int) -> None:
        """Where to come back to in the speech on screen."""
        self._visited[self._here] = replace(self._visited[self._here], n=n)

    def put_first(self, id: str) -> None:
        self._visited = {id: self._visited[id]} | self._visited

    def expect(self, queue: Iterable[Entry]) -> None:
        self._queue = [
            Stop(e.id, e.status, e.topic or e.speaker, e.doubt.reason, e.doubt.n) for e in queue
        ]

    def drop(self, id: str) -> None:
        """Forget a speech, other than the one on screen, that has left the database."""
        self._visited.pop(id, None)
        self._queue = [stop for stop in self._queue if stop.id != id]
