"""From picked or labelled sentences to a summary within the limit."""

from curator.summarising.other_drafts import alternatives
from curator.summarising.reducer_training import reducer_fingerprint, train_reducer
from curator.summarising.summaries import shorten, summarise, wanted

__all__ = ["alternatives", "reducer_fingerprint", "shorten", "summarise", "train_reducer", "wanted"]
