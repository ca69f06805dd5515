"""The use cases: one `Workspace` behind the commands, the screens and the Python API."""

from curator.language_model.endpoint import Endpoint
from curator.store.listing import Entry, Filter
from curator.store.log import Action, Kind
from curator.store.runs import Run
from curator.workspace.review.edit import StaleError
from curator.workspace.review.preview import Insight, Previews
from curator.workspace.review.progress import Dashboard, Overview
from curator.workspace.review.review_queue import Scope
from curator.workspace.runs.parses import UnparsedError
from curator.workspace.workspace import Workspace

__all__ = [
    "Action",
    "Dashboard",
    "Endpoint",
    "Entry",
    "Filter",
    "Insight",
    "Kind",
    "Overview",
    "Previews",
    "Run",
    "Scope",
    "StaleError",
    "UnparsedError",
    "Workspace",
]
