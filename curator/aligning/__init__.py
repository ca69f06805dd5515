"""Find the passages that a newsletter's entries were written from."""

from curator.aligning.entries import Candidate, Entry, Excerpt, Match
from curator.aligning.matching import align_entries

__all__ = ["Candidate", "Entry", "Excerpt", "Match", "align_entries"]
