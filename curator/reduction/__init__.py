"""Reducers shorten Japanese sentences by dropping segments."""

from curator.reduction.parsing import Parses
from curator.reduction.reducer import REDUCERS, Reducer, load

DEFAULT_REDUCER = "learned"

__all__ = ["DEFAULT_REDUCER", "REDUCERS", "Parses", "Reducer", "load"]
