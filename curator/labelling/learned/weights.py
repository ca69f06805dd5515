"""What the labeller has learned, as plain numbers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from curator.records import Language


@dataclass(frozen=True, slots=True)
class LanguageWeights:
    coefficients: Mapping[str, float]
    """Log odds for each feature, by name. One that is missing counts for nothing."""
    marks_repeats: bool
    """Whether reviewers call a sentence that repeats a positive redundant, and not negative."""
    speeches: int
    """How many were learned from."""


@dataclass(frozen=True, slots=True)
class Weights:
    languages: Mapping[Language, LanguageWeights] = field(default_factory=dict)
    """A language with too few reviews has no entry."""
    encoder: str | None = None
    """The name of the encoder that they were fitted with."""

    def to_json(self) -> dict[str, Any]:
        languages = {language.value: asdict(own) for language, own in self.languages.items()}
        return {"languages": languages, "encoder": self.encoder}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        languages = {Language(k): LanguageWeights(**own) for k, own in data["languages"].items()}
        return cls(languages, data["encoder"])
