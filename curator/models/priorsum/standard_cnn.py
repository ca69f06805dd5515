"""The StandardCNN baseline of Cao et al. (2015): PriorSum with one window size."""

from functools import partial

from curator.models.interface import ModelKind
from curator.models.priorsum.model import load, train_widths
from curator.models.priorsum.network import WIDEST

MODEL = ModelKind(load, partial(train_widths, [WIDEST]))
