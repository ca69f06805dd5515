"""What the review screen reads now and then, to follow other people's work."""

from dataclasses import dataclass

from curator.records import Speech
from curator.workspace import Entry, Insight, Scope, Workspace, screen

_QUEUE_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The database as it stood at one stamp, for one speech, scope and system."""

    key: tuple[str, str, Scope, str]
    speech: Speech
    insight: Insight
    queue: list[Entry]
    progress: tuple[int, int]
    """How many speeches of the scope are finished, and of how many."""
    is_trained: bool
    is_scoring: bool


def read_snapshot(
    workspace: Workspace, id: str, scope: Scope, system: str, last: Snapshot | None
) -> Snapshot | None:
    """None if nothing has changed since the last."""
    key = (screen.stamp(workspace), id, scope, system)
    if last and last.key == key:
        return None
    speech = workspace.speech(id)
    return Snapshot(
        key,
        speech,
        screen.insight(workspace, speech, system),
        screen.ahead(workspace, id, scope, _QUEUE_SHOWN),
        screen.progress_in(workspace, scope.filter),
        bool(workspace.runs()),
        screen.is_scoring(workspace),
    )
