"""A labeller with all that it needs from a database: what it has learned, and stored vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

import orjson

from curator import parallel
from curator.labelling import DEFAULT_LABELLER, LEARNED
from curator.labelling.sharing import label_each
from curator.records import Labelling, Speech, fingerprint
from curator.store.database import Database, Transaction
from curator.store.statements import batches
from curator.workspace.context import Context

if TYPE_CHECKING:
    from curator.labelling.learned import SentenceEncoder, Weights
    from curator.labelling.learned.encoder import Vectors

_AT_ONCE = 500
"""Texts whose vectors are stored together, and so the most that an interruption loses."""


@dataclass(frozen=True, slots=True)
class Labeller:
    name: str
    learned: str = ""
    """Its weights, as JSON."""
    database: Database | None = field(default=None, compare=False)

    @property
    def weights(self) -> Weights | None:
        return _weights(self.learned) if self.learned else None

    def label_each(self, speeches: Sequence[Speech]) -> Iterator[Labelling]:
        weights = self.weights
        encoder = stored_vectors(weights.encoder if weights else None, self.database)
        return label_each(speeches, self.name, weights, encoder)

    def setting(self, speech: Speech) -> str:
        """Changes with what a verdict rests on, besides the sentences, references and limit."""
        from curator.labelling.support import setting

        return fingerprint(self.learned, *setting(speech))[:8]


@lru_cache(maxsize=1)
def _weights(learned: str) -> Weights:
    from curator.labelling.learned import Weights

    return Weights.from_json(orjson.loads(learned))


def labeller_in(tx: Transaction, name: str | None = None) -> Labeller:
    """The database's default, unless one is named."""
    name = name or str(tx.settings.get("labeller", DEFAULT_LABELLER))
    return Labeller(name, tx.settings.get(LEARNED, "") if name == LEARNED else "", tx.database)


@dataclass(frozen=True, slots=True)
class StoredVectors:
    """An `Encoder` that keeps its vectors beside the parses, and loads its model only for more."""

    name: str
    database: Database | None

    def encode(self, texts: Sequence[str]) -> Vectors:
        import numpy as np

        keys, held = {text: fingerprint("vector", self.name, text) for text in texts}, {}
        if self.database:
            with self.database.reading() as tx:
                held = tx.runs.parses(keys.values())
        for batch in batches([text for text in keys if keys[text] not in held], _AT_ONCE):
            vectors = parallel.call(_encode, (self.name, batch))
            made = {keys[text]: each.tobytes() for text, each in zip(batch, vectors, strict=True)}
            held |= made
            if self.database and not self.database.read_only:
                with self.database.writing(announce=False) as tx:
                    tx.runs.put_parses(made)
        return np.array([np.frombuffer(held[keys[text]], np.float16) for text in texts])


def stored_vectors(encoder: str | None, database: Database | None) -> StoredVectors | None:
    return StoredVectors(encoder, database) if encoder else None


def load_encoder(context: Context) -> None:
    """While a reviewer types, so that storing the reference need not wait for it."""
    with context.database.reading() as tx:
        weights = labeller_in(tx).weights
    if weights and weights.encoder:
        _encode((weights.encoder, ["."]))


def _encode(job: tuple[str, Sequence[str]]) -> Vectors:
    return _model(job[0]).encode(job[1])


@lru_cache(maxsize=1)
def _model(name: str) -> SentenceEncoder:
    from curator.labelling.learned import SentenceEncoder

    return SentenceEncoder(name)
