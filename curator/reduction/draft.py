"""A sentence laid out as chunks to choose from, and the text that a choice gives."""

from collections.abc import Collection
from dataclasses import dataclass

from curator.records import Span
from curator.reduction.parsing import Parse


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sentence that the summary may use."""

    n: int
    parse: Parse
    chance: float = 1.0
    """The probability that it belongs in the summary."""
    kept: tuple[Span, ...] | None = None
    """The segments that a reviewer chose."""
    topic: int = 0
    """The reference's topic that it serves, if labels tell. Each gets a share of the limit."""


@dataclass(frozen=True, slots=True)
class Chunk:
    """One or more segments that stay or go together."""

    span: Span
    head: int
    """The index of the later chunk that it depends on; -1 for the last."""
    text: str
    """How it reads inside the sentence."""
    ending: str
    """How it reads as the last chunk that is kept."""
    value: float
    ending_value: float | None = None
    """None where grammar does not let the sentence end."""
    required: bool = False
    """Whether it has to stay if its head does."""
    reattached: tuple[int, ...] = ()
    """The earlier chunks of later heads, which hang on this one if it ends the sentence."""
    topic: tuple[int, float] = (0, 0.0)
    """Its sentence's topic, and what it is worth to say anything on that."""


Draft = tuple[Chunk, ...]


def render(draft: Draft, kept: Collection[int]) -> str:
    if not kept:
        return ""
    *inner, last = sorted(kept)
    return "".join(draft[index].text for index in inner) + draft[last].ending


def touches(kept: Collection[Span], span: Span) -> bool:
    """Whether a reviewer kept any of a span. The kept ones may be another reducer's segments."""
    return any(start < span.end and span.start < end for start, end in kept)


def covered(draft: Draft, kept: Collection[Span]) -> frozenset[int]:
    return frozenset(index for index, chunk in enumerate(draft) if touches(kept, chunk.span))
