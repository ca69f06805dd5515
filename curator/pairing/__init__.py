"""Which passages of the minutes answer which, worked out from the minutes alone."""

from curator.pairing.parts import Role, SentenceRange, SittingPassage
from curator.pairing.replies import pair_replies

__all__ = ["Role", "SentenceRange", "SittingPassage", "pair_replies"]
