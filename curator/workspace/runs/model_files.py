"""A trained model and its reducer, and their form as bytes: NumPy arrays, never a pickle."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap, tee
from typing import TYPE_CHECKING, NamedTuple

import orjson

from curator import models, parallel, reduction
from curator.records import CuratorError, Prediction, Source, Span, fingerprint
from curator.store.layers import Grid
from curator.store.systems import projected

if TYPE_CHECKING:
    from curator.models.multilingual import Multilingual

_NAME, _REDUCER, _SEEN = "curator model", "curator reducer", "curator seen"


class OutOfFold(NamedTuple):
    """A training source's prediction, by a fold that did not see it."""

    prediction: Prediction
    lengths: tuple[int, ...]
    """Those of the sentences that it was made on. A run of format 0002 has none."""

    def on(self, source: Source) -> Prediction:
        """For the source as it is cut into sentences now."""
        if not self.lengths or self.lengths == (now := _lengths(source)):
            return self.prediction
        return projected(self.prediction, _spans(self.lengths), Grid("", _spans(now)))


@dataclass(frozen=True, slots=True)
class Predictor:
    """Predicts out of sample: a source that trained the model gets its fold's prediction."""

    model: Multilingual
    out_of_fold: Mapping[str, OutOfFold] = field(default_factory=dict)

    @classmethod
    def of(
        cls, model: Multilingual, sources: Sequence[Source], made: Sequence[Prediction]
    ) -> Predictor:
        pairs = [(s, OutOfFold(p, _lengths(s))) for s, p in zip(sources, made, strict=True)]
        return cls(model, {k: own for s, own in pairs if own.prediction.scores for k in _keys(s)})

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        return next(self.predict_each([sources]))

    def predict_each(self, batches: Iterable[Sequence[Source]]) -> Iterator[list[Prediction]]:
        """On a spare core too, if there is one."""
        to_merge, to_predict = tee([(s, self._known(s)) for s in batch] for batch in batches)
        unseen = ([source for source, known in batch if known is None] for batch in to_predict)
        made = chain.from_iterable(parallel.each(self.model.predict, filter(None, unseen)))
        for batch in to_merge:
            yield [known or next(made) for _, known in batch]

    def _known(self, source: Source) -> Prediction | None:
        found = next(filter(None, map(self.out_of_fold.get, _keys(source))), None)
        return found.on(source) if found else None

    def out_of_fold_bytes(self) -> bytes:
        keys: dict[OutOfFold, list[str]] = {}
        for key, each in self.out_of_fold.items():
            keys.setdefault(each, []).append(key)
        return orjson.dumps(
            [[names, p.scores, p.picks, p.priors, *lengths] for (p, lengths), names in keys.items()]
        )


def out_of_fold_from(data: bytes) -> dict[str, OutOfFold]:
    found: dict[str, OutOfFold] = {}
    for keys, scores, picks, priors, *lengths in orjson.loads(data):
        made = Prediction(tuple(scores), tuple(picks), tuple(priors))
        found |= dict.fromkeys(keys, OutOfFold(made, tuple(lengths)))
    return found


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


def _keys(source: Source) -> tuple[str, ...]:
    """For this very source, then under any limit and topic, and then in any number of sentences."""
    text = f"{source.key} {len(source.sentences)}"
    own = fingerprint(text, source.limit, source.multi_topic, source.title, source.topic)
    return own, text, source.key


def _lengths(source: Source) -> tuple[int, ...]:
    """Without spaces, as `Source.key` reads the text."""
    return tuple([len("".join(sentence.split())) for sentence in source.sentences])


def _spans(lengths: Sequence[int]) -> tuple[Span, ...]:
    return tuple(starmap(Span, pairwise(accumulate(lengths, initial=0))))
