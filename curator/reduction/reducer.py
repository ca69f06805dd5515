"""What the reducers share: out-of-sample parameters, storage, and reviewers' segments."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol, cast

from curator.records import CuratorError, Piece, Progress, Source, Speech
from curator.reduction.draft import Candidate, Draft, covered, render
from curator.reduction.parsing import Parses
from curator.reduction.topic_numbers import markers

REDUCERS = {"learned": "curator.reduction.learned.reducer", "nagoy": "curator.reduction.nagoy"}
"""Each reducer's module, which is a `Method` and is imported when used."""

FORMAT = 4
"""Raised when stored weights no longer fit the code."""

_FOLDS = 5

Parameters = dict[str, Any]
"""JSON values."""
Choice = frozenset[int]
"""The indices of the chunks that are kept."""
Align = Callable[[Speech], Sequence[int]]
"""The numbers of the sentences that a speech's references were written from. It must pickle."""


class Method(Protocol):
    """A reducer's module."""

    CHOOSES_SENTENCES: bool

    def prepare(self, speeches: Sequence[Speech], align: Align, parses: Parses) -> Sequence[Any]:
        """A training sample from each speech, or from as many of the first as it can afford."""

    def fit(self, samples: Sequence[Any], subsets: Sequence[Sequence[int]]) -> Iterator[Parameters]:
        """What each subset of the samples teaches. A subset lists its samples' places."""

    def drafts(
        self, parameters: Parameters, source: Source, candidates: Sequence[Candidate]
    ) -> list[Draft]: ...

    def choose(
        self, drafts: Sequence[Draft], room: int, allowed: Sequence[Choice | None]
    ) -> list[Choice]:
        """Chunks that fit the room, and only allowed ones where a reviewer has chosen."""


@dataclass(frozen=True, slots=True)
class Reduction:
    """What became of a candidate."""

    text: str
    pieces: tuple[Piece, ...]
    crowded: bool
    marker: str = ""
    """The topic number that stands before the text."""


@dataclass(frozen=True, slots=True)
class Reducer:
    name: str
    fitted: Sequence[Parameters]
    """From all samples, and then without each fold."""
    folds: Mapping[str, int]
    """The place in `fitted` that never saw a source, by `Source.key`."""

    @property
    def chooses_sentences(self) -> bool:
        """Whether it weighs sentences by their chance, or takes the model's picks as they are."""
        return _method(self.name).CHOOSES_SENTENCES

    def weights(self) -> bytes:
        stored = {"format": FORMAT, "name": self.name, "fitted": self.fitted, "folds": self.folds}
        return json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode()

    def reduce(self, source: Source, candidates: Sequence[Candidate]) -> list[Reduction]:
        """Fit the candidates into the limit. Where nothing fits, every text is empty."""
        method = _method(self.name)
        parameters = self.fitted[self.folds.get(source.key, 0)]
        drafts = method.drafts(parameters, source, candidates)
        # What a reviewer kept of a sentence comes first, and the others share the room left.
        asked = [
            None if candidate.kept is None else covered(draft, candidate.kept)
            for candidate, draft in zip(candidates, drafts, strict=True)
        ]
        room = source.limit - sum(
            len(render(draft, kept or ())) for draft, kept in zip(drafts, asked, strict=True)
        )
        free = [None if kept is None else frozenset[int]() for kept in asked]

        def fill(room: int) -> list[Choice]:
            rest = method.choose(drafts, room, free)
            return [kept or other for kept, other in zip(asked, rest, strict=True)]

        numbers: dict[int, str] = {}
        if room < 0:
            chosen = method.choose(drafts, source.limit, [kept or frozenset() for kept in asked])
        elif parameters.get("numbered"):
            chosen, numbers = _numbered(source, candidates, fill, room)
        else:
            chosen = fill(room)
        texts = [render(draft, kept) for draft, kept in zip(drafts, chosen, strict=True)]
        # These modules' patterns are slow to compile, and every command imports this file.
        from curator.reduction.house_style import FULL_STOPS
        from curator.reduction.joining import joined

        spare = source.limit - sum(map(len, [*texts, *numbers.values()]))
        if FULL_STOPS in parameters.get("style", ()) and spare > 0 and not numbers:
            texts = joined(texts, candidates)
        return [
            Reduction(
                text,
                tuple(Piece(candidate.n, chunk.span, at in kept) for at, chunk in enumerate(draft)),
                crowded=wish not in (None, kept),
                marker=numbers.get(candidate.n, ""),
            )
            for candidate, draft, text, kept, wish in zip(
                candidates, drafts, texts, chosen, asked, strict=True
            )
        ]


def _numbered(
    source: Source, candidates: Sequence[Candidate], fill: Callable[[int], list[Choice]], room: int
) -> tuple[list[Choice], dict[int, str]]:
    """A choice with room for its topic markers, unless that would leave only one topic."""
    chosen = unnumbered = fill(room)
    reserved = 0
    while True:
        used = {c.n: c.topic for c, kept in zip(candidates, chosen, strict=True) if kept}
        numbers = markers(source, [*used], used)
        size = sum(map(len, numbers.values()))
        if not 0 < size <= room:
            return unnumbered, {}
        if size <= reserved:
            return chosen, numbers
        chosen, reserved = fill(room - size), size


def train(
    name: str, speeches: Sequence[Speech], align: Align, parses: Parses, progress: Progress
) -> Reducer:
    """Fit once on everything, and once without each fold for the previews of its speeches."""
    method = _method(name)
    progress("Reading references", 0.0)
    samples = method.prepare(speeches, align, parses)
    sources = [speech.source for speech in speeches[: len(samples)]]
    keys = [source.fold_key for source in sources]
    folds = {key: 1 + turn % _FOLDS for turn, key in enumerate(sorted(set(keys)))}
    subsets = [
        [at for at, key in enumerate(keys) if folds[key] != left_out]
        for left_out in range(1 + min(_FOLDS, len(folds)))
    ]
    progress("Fitting the reducer", 0.9)
    fitted = []
    for parameters in method.fit(samples, subsets):
        fitted.append(parameters)
        progress("Fitting the reducer", 0.9 + 0.1 * len(fitted) / len(subsets))
    return Reducer(name, fitted, {s.key: folds[k] for s, k in zip(sources, keys, strict=True)})


def load(name: str, weights: bytes | None) -> Reducer:
    """The reducer whose `weights()` these are. Without any, it works on hand weights."""
    method = _method(name)
    if weights is None:
        return Reducer(name, [*method.fit([], [[]])], {})
    try:
        stored = json.loads(weights)
        if (stored["format"], stored["name"]) == (FORMAT, name):
            return Reducer(name, stored["fitted"], stored["folds"])
    except (ValueError, KeyError, TypeError) as error:
        raise CuratorError(f"The {name} reducer's weights are damaged. Retrain.") from error
    raise CuratorError(f"These weights are not for this release's {name} reducer. Retrain.")


def _method(name: str) -> Method:
    if name not in REDUCERS:
        raise CuratorError(f"No reducer is called {name}. Choose from {', '.join(REDUCERS)}.")
    return cast(Method, import_module(REDUCERS[name]))
