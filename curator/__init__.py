"""Curator: curate training data for extractive summarisation. Start from `Workspace`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from curator.formats import Format, ReadOptions
    from curator.records import CuratorError, Label, Sentence, Speech, Split, Status
    from curator.workspace import Endpoint, Filter, StaleError, Workspace

__all__ = [
    "CuratorError",
    "Endpoint",
    "Filter",
    "Format",
    "Label",
    "ReadOptions",
    "Sentence",
    "Speech",
    "Split",
    "StaleError",
    "Status",
    "Workspace",
]


def __getattr__(name: str) -> Any:
    """Imported at first use, so that `curator --help` loads no database library."""
    if name in __all__:
        for module in ("records", "formats", "workspace"):
            if found := getattr(import_module(f"curator.{module}"), name, None):
                return found
    raise AttributeError(name)
