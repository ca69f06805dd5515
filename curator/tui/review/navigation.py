"""The reviewer's way through the speeches: those visited, in order, and those next in the queue."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from curator.records import Reason, Speech, Status
from curator.tui.review.state import ReviewState
from curator.workspace import Entry, Scope, Workspace, screen

FINISHED = (Status.REVIEWED, Status.EXCLUDED)


@dataclass(frozen=True, slots=True)
class QueueItem:
    """A speech in the queue pane: one that was visited, or one that is to come."""

    id: str
    status: Status
    topic: str
    reason: Reason
    n: int
    system: str

    @property
    def is_open(self) -> bool:
        return self.status not in FINISHED


class Navigation:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.came_from = ""
        """The speech that was on screen before this one."""
        self._visited: dict[str, QueueItem] = {}
        self._queue: list[QueueItem] = []
        self._here = ""

    @property
    def at(self) -> int:
        """The index in `items` of the speech on screen."""
        return list(self._visited).index(self._here)

    @property
    def visited(self) -> list[QueueItem]:
        return list(self._visited.values())

    @property
    def passed(self) -> set[str]:
        """The ids of the visited speeches that were left unfinished."""
        return {item.id for item in self._visited.values() if item.is_open}

    @property
    def ahead(self) -> list[QueueItem]:
        return [item for item in self._queue if item.id not in self._visited]

    @property
    def items(self) -> list[QueueItem]:
        return self.visited + self.ahead

    def visit(self, state: ReviewState) -> None:
        """A speech keeps the place that its first visit gave it."""
        speech = state.speech
        topic = speech.topic or speech.speaker
        self._visited[speech.id] = QueueItem(
            speech.id, speech.status, topic, state.doubt.reason, state.n, state.doubt.system
        )
        if speech.id != self._here:
            self.came_from, self._here = self._here, speech.id

    def update_status(self, speech: Speech) -> None:
        self._visited[speech.id] = replace(self._visited[speech.id], status=speech.status)

    def remember_sentence(self, n: int) -> None:
        """Where to come back to in the speech on screen."""
        self._visited[self._here] = replace(self._visited[self._here], n=n)

    def put_first(self, id: str) -> None:
        self._visited = {id: self._visited[id]} | self._visited

    def set_queue(self, queue: Iterable[Entry]) -> None:
        self._queue = [
            QueueItem(
                e.id, e.status, e.topic or e.speaker, e.doubt.reason, e.doubt.n, e.doubt.system
            )
            for e in queue
        ]

    def drop(self, id: str) -> None:
        """Forget a speech, other than the one on screen, that has left the database."""
        self._visited.pop(id, None)
        self._queue = [item for item in self._queue if item.id != id]


def next_or_first(workspace: Workspace, scope: Scope) -> Entry | None:
    """The next speech of the queue or, once all are finished, the first of the scope."""
    entry = screen.open_next(workspace, scope=scope)
    return entry or next(iter(workspace.find(scope.filter, limit=1)), None)
