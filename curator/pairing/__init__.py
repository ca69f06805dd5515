"""Which passages of the minutes answer which, worked out from the minutes alone."""

from curator.pairing.replies import pair_replies
from curator.pairing.segments import SentenceRange

__all__ = ["SentenceRange", "pair_replies"]
