"""A trained model and its reducer, and their form as bytes: NumPy arrays, never a pickle."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, tee
from typing import TYPE_CHECKING

import orjson

from curator import models, parallel, reduction
from curator.records import CuratorError, Prediction, Source, fingerprint

if TYPE_CHECKING:
    from curator.models.multilingual import Multilingual

_NAME, _REDUCER, _SEEN = "curator model", "curator reducer", "curator seen"


@dataclass(frozen=True, slots=True)
class Predictor:
    """Predicts out of sample: a source that trained the model gets its fold's prediction."""

    model: Multilingual
    held_out: Mapping[str, Prediction] = field(default_factory=dict)

    @classmethod
    def of(
        cls, model: Multilingual, sources: Sequence[Source], made: Sequence[Prediction]
    ) -> Predictor:
        pairs = [(_keys(source), p) for source, p in zip(sources, made, strict=True) if p.scores]
        return cls(model, {key: p for keys, p in pairs for key in keys})

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return next(self.predict_each([sources]))

    def predict_each(self, batches: Iterable[Sequence[Source]]) -> Iterator[list[Prediction]]:
        """On a spare core too, if there is one."""
        to_merge, to_predict = tee([(s, self._out_of_fold(s)) for s in batch] for batch in batches)
        unseen = ([source for source, known in batch if known is None] for batch in to_predict)
        made = chain.from_iterable(parallel.each(self.model.predict, filter(None, unseen)))
        for batch in to_merge:
            yield [known or next(made) for _, known in batch]

    def _out_of_fold(self, source: Source) -> Prediction | None:
        return next(filter(None, map(self.held_out.get, _keys(source))), None)

    def held_out_bytes(self) -> bytes:
        keys: dict[Prediction, list[str]] = {}
        for key, prediction in self.held_out.items():
            keys.setdefault(prediction, []).append(key)
        return orjson.dumps([[names, p.scores, p.picks, p.priors] for p, names in keys.items()])


def held_out_from(data: bytes) -> dict[str, Prediction]:
    rows = (
        (keys, Prediction(tuple(a), tuple(b), tuple(c))) for keys, a, b, c in orjson.loads(data)
    )
    return {key: prediction for keys, prediction in rows for key in keys}


def pack(model: Multilingual, reducer: bytes = b"", seen: Collection[str] | None = None) -> bytes:
    """`seen` are hashes of the texts that it was trained on, so the file holds none of them."""
    import numpy as np

    extras = {_NAME: np.array(model.name), _REDUCER: np.frombuffer(reducer, np.uint8)}
    extras |= {} if seen is None else {_SEEN: np.array(sorted(seen), bytes)}
    stream = io.BytesIO()
    # Not `np.savez`, which before NumPy 2.2 takes `allow_pickle` for one more array to save.
    with zipfile.ZipFile(stream, "w") as archive:
        for name, array in {**model.weights(), **extras}.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                np.save(entry, array, allow_pickle=False)
    return stream.getvalue()


@lru_cache(maxsize=1)  # A program may summarise one string after another.
def unpack(data: bytes, place: str) -> tuple[Multilingual, bytes]:
    """The model, and the reducer's weights if they were packed with it."""
    import numpy as np

    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as archive:
            weights = {name: archive[name] for name in archive if name != _SEEN}
        name, reducer = str(weights.pop(_NAME)), weights.pop(_REDUCER).tobytes()
    except (zipfile.BadZipFile, ValueError, KeyError, EOFError):
        raise CuratorError(
            f"{place} is not a model of Curator's. Make one with `curator export-model`."
        ) from None
    return models.load(name, weights), reducer


def seen_by(data: bytes) -> frozenset[str] | None:
    """Of a model that unpacks. None if it does not record what it was trained on."""
    import numpy as np

    with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as archive:
        return frozenset(archive[_SEEN].astype(str).tolist()) if _SEEN in archive else None


@lru_cache(maxsize=2)
def reducer_from(name: str, weights: bytes | None) -> reduction.Reducer:
    return reduction.load(name, weights)


def _keys(source: Source) -> tuple[str, str]:
    """For this very source, then for its text under any limit and topic."""
    text = f"{source.key} {len(source.sentences)}"
    return fingerprint(text, source.limit, source.multi_topic, source.title, source.topic), text
