"""From picked or labelled sentences to a summary within the limit."""

from curator.summarising.summaries import shorten, summarise, wanted
from curator.summarising.training import reducer_fingerprint, train_reducer

__all__ = ["reducer_fingerprint", "shorten", "summarise", "train_reducer", "wanted"]
