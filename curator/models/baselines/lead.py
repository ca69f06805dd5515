"""The baseline that picks a speech's first sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator.models.forests.cascade import by_score
from curator.models.interface import Weights
from curator.records import Prediction, Source


@dataclass(frozen=True, slots=True)
class Positional:
    from_end: bool

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return [self._predict(source) for source in sources]

    def _predict(self, source: Source) -> Prediction:
        falling = tuple(1 / n for n in range(1, len(source.sentences) + 1))
        scores = falling[::-1] if self.from_end else falling
        return Prediction(scores, by_score(source, scores))

    def weights(self) -> Weights:
        return {}


def load(weights: Weights) -> Positional:
    return Positional(from_end=False)
