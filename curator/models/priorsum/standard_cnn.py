"""The StandardCNN baseline of Cao et al. (2015): PriorSum with one window size."""

from collections.abc import Sequence
from pathlib import Path

from curator.models.interface import ModelKind, Trained
from curator.models.priorsum.model import load, train_widths
from curator.models.priorsum.network import WIDEST
from curator.records import Progress, Speech


def train(
    speeches: Sequence[Speech], seed: int, progress: Progress, embeddings: Path | None = None
) -> Trained:
    return train_widths([WIDEST], speeches, seed, progress, embeddings)


MODEL = ModelKind(load, train)
