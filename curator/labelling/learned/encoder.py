"""Sentence vectors, by which "Nobody was hurt" is close to "No injuries were reported"."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from curator.records import CuratorError

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Vectors = NDArray[np.float16]


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Equal for encoders that give the same vectors."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row for each text, which does not depend on the other texts."""


class SentenceEncoder:
    """A sentence-transformers model, by its name on the hub or its folder, loaded on first use."""

    def __init__(self, name: str = DEFAULT_ENCODER) -> None:
        self.name = name

    def encode(self, texts: Sequence[str]) -> Vectors:
        # Padding to a batch's longest text changes the last digits, and so now and then even the
        # rounded ones. Alone, a text always gets the same vector.
        vectors = self._model.encode(
            list(texts), batch_size=1, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, dtype=np.float16)

    @cached_property
    def _model(self) -> Any:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise CuratorError(
                "A sentence encoder needs sentence-transformers. "
                'In Curator\'s folder, run: pip install ".[encoder]"'
            ) from error
        try:
            return SentenceTransformer(self.name, device="cpu", trust_remote_code=False)
        except Exception as error:  # The hub, PyTorch and each file format raise their own kinds.
            cause = str(error).strip().partition("\n")[0]
            raise CuratorError(
                f"The encoder {self.name} could not be loaded ({cause}). Name a "
                "sentence-transformers model on the Hugging Face hub, or a folder that holds one."
            ) from error
