"""The use cases: one `Workspace` behind the commands, the screens and the Python API."""

from curator.store.listing import Entry, Filter
from curator.store.log import Action, Kind
from curator.store.runs import Run
from curator.workspace.data.export import Exporting
from curator.workspace.data.importing import Importing
from curator.workspace.data.merge import Merging
from curator.workspace.data.relabel import Relabelling
from curator.workspace.data.upkeep import Upkeep
from curator.workspace.review.approve import Approving
from curator.workspace.review.bulk import Bulk
from curator.workspace.review.cut_and_join import Cutting
from curator.workspace.review.edit import StaleError
from curator.workspace.review.previews import Insight, Previews
from curator.workspace.review.progress import Dashboard, Overview, Reporting
from curator.workspace.review.queue import Queueing
from curator.workspace.review.spreadsheet_edits import SpreadsheetEdits
from curator.workspace.review.undo import Undoing
from curator.workspace.runs.evaluate import Evaluating
from curator.workspace.runs.parses import UnparsedError

__all__ = [
    "Action",
    "Dashboard",
    "Entry",
    "Filter",
    "Insight",
    "Kind",
    "Overview",
    "Previews",
    "Run",
    "StaleError",
    "UnparsedError",
    "Workspace",
]


class Workspace(
    Importing,
    Relabelling,
    Queueing,
    Cutting,
    Undoing,
    Bulk,
    Approving,
    SpreadsheetEdits,
    Evaluating,
    Exporting,
    Merging,
    Reporting,
    Upkeep,
):
    """One reviewer's handle on one database. Each base class is a file of related use cases."""
