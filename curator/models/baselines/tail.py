"""The baseline that picks a speech's last sentences."""

from curator.models.baselines.lead import Positional
from curator.models.interface import Weights


def load(weights: Weights) -> Positional:
    return Positional(from_end=True)
