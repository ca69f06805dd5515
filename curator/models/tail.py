"""The baseline that picks a speech's last sentences."""

from curator.models.interface import Weights
from curator.models.lead import Positional


def load(weights: Weights) -> Positional:
    return Positional(from_end=True)
