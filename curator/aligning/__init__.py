"""Find the passages that a newsletter's entries were written from."""

from curator.aligning.matches import Candidate, Excerpt, Match
from curator.aligning.matching import align_entries

__all__ = ["Candidate", "Excerpt", "Match", "align_entries"]
