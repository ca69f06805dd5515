"""What aligning finds for an entry."""

from dataclasses import dataclass

from curator.pairing import SentenceRange


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The sentences that a summary was written from, which follow each other in one utterance."""

    speech: str
    """The id of the passage that holds most of them."""
    ranges: tuple[SentenceRange, ...]


@dataclass(frozen=True, slots=True)
class EntryCandidate:
    """A place in the minutes for an entry. A side is None where nothing there fits it."""

    question: Excerpt | None
    answer: Excerpt | None
    confidence: float
    """From 0 to 1. An entry's candidates share at most 1."""

    @property
    def excerpts(self) -> dict[str, Excerpt]:
        """Those that it has, under "question" and "answer"."""
        sides = {"question": self.question, "answer": self.answer}
        return {side: excerpt for side, excerpt in sides.items() if excerpt}

    @property
    def passages(self) -> dict[str, str]:
        """Likewise the id of each one's main passage."""
        return {side: excerpt.speech for side, excerpt in self.excerpts.items()}


@dataclass(frozen=True, slots=True)
class Match:
    candidates: tuple[EntryCandidate, ...]
    """The best first. An entry that is not `found` has them too, for a reviewer to choose from."""
    found: bool
    sittings: tuple[str, ...]
    """Those that the candidates lie in."""

    @property
    def best(self) -> EntryCandidate | None:
        """What to attach."""
        return self.candidates[0] if self.found else None
