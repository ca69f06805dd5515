"""What an evaluation finds."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from curator.records import Language, Origin
from curator.scoring.intervals import CONFIDENCE, Estimate
from curator.scoring.rouge import Measure
from curator.scoring.summaries import Pooling
from curator.scoring.units import Unit


class Topics(StrEnum):
    ALL = "all"
    SINGLE = "single"
    MULTI = "multi"


@dataclass(frozen=True, slots=True)
class Figures:
    recall: Estimate
    precision: Estimate
    f: Estimate


@dataclass(frozen=True, slots=True)
class Result:
    """One system's figures. It has no entry for what there was nothing to measure against."""

    name: str
    baseline: bool
    extraction: Mapping[Topics, Figures]
    rouge: Mapping[Unit, Mapping[Measure, Figures]]
    gain: Estimate | None
    """Its headline ROUGE-1 F minus that of `LanguageResults.rival`, paired by speech."""
    missing: int
    """The speeches with a reference for which it gave no summary. They score 0."""
    over_long: int
    """Its summaries that were over the limit. They score 0."""
    stale: int
    """Its predictions that were made on another text. They count as missing."""
    unsupported: Estimate | None
    """The share of its summaries that say something which their source does not."""
    may_have_seen: tuple[str, ...]
    """The speeches that it may have been trained on."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A speech on which two systems differ, in ROUGE-1 F or, without references, extraction F."""

    id: str
    f: tuple[float, float]
    summaries: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The first system's figures minus the second's, with paired intervals."""

    first: str
    second: str
    extraction: Estimate | None
    rouge: Estimate | None
    unsupported: Estimate | None
    gaps: tuple[Gap, ...]
    """The widest first."""


@dataclass(frozen=True, slots=True)
class LanguageResults:
    """The speeches of one language, since scores do not compare across languages."""

    speeches: int
    with_reference: int
    labelled: Mapping[Topics, int]
    """The speeches that have labels to measure extraction against."""
    labels: Mapping[Origin, int]
    """The positive and negative labels of those speeches."""
    pooling: Mapping[Pooling, int]
    """The speeches with several references, by how they are scored."""
    rival: str | None
    """The better of `lead` and `tail`."""
    systems: tuple[Result, ...]
    comparisons: tuple[Comparison, ...]


@dataclass(frozen=True, slots=True)
class Report:
    languages: Mapping[Language, LanguageResults]
    labeller: str
    """The source of the auto labels."""
    max_sentences: int | None
    seed: int
    confidence: float = CONFIDENCE

    def to_json(self) -> dict[str, Any]:
        # The round trip turns enums and tuples into plain strings and lists.
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return plain
