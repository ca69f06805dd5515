"""Which passages of the minutes answer which, worked out from the minutes alone."""

from curator.pairing.remarks import SentenceRange
from curator.pairing.replies import pair_replies

__all__ = ["SentenceRange", "pair_replies"]
