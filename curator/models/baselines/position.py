"""The baselines that pick a speech's first sentences, or its last."""

from functools import partial

from curator.models.interface import ModelKind
from curator.models.scorer import Scorer, by_position

LEAD = ModelKind(partial(Scorer, by_position))
TAIL = ModelKind(partial(Scorer, lambda source, weights: by_position(source, weights)[::-1]))
