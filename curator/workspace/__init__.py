"""The use cases: one `Workspace` behind the commands, the screens and the Python API."""

from curator.store.listing import Entry, Filter
from curator.store.log import Action, Kind
from curator.store.runs import Run
from curator.workspace.approving import Approving
from curator.workspace.bulk import Bulk
from curator.workspace.cutting import Cutting
from curator.workspace.editing import StaleError
from curator.workspace.evaluating import Evaluating
from curator.workspace.exporting import Exporting
from curator.workspace.importing import Importing
from curator.workspace.merging import Merging
from curator.workspace.parsing import UnparsedError
from curator.workspace.previewing import Insight, Previews
from curator.workspace.queueing import Queueing
from curator.workspace.relabelling import Relabelling
from curator.workspace.reporting import Dashboard, Overview, Reporting
from curator.workspace.spreadsheet_edits import SpreadsheetEdits
from curator.workspace.undoing import Undoing
from curator.workspace.upkeep import Upkeep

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
