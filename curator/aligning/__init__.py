"""Find the passages that a newsletter's entries were written from."""

from curator.aligning.matches import EntryCandidate, Excerpt, Match
from curator.aligning.matching import align_entries

__all__ = ["EntryCandidate", "Excerpt", "Match", "align_entries"]
