"""What a text commits itself to: amounts and dates, names, and whether and when things happen."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple, Protocol

from curator.records import Span


class Rounding(Enum):
    EXACT = auto()
    ABOUT = auto()
    OVER = auto()
    UNDER = auto()


@dataclass(frozen=True, slots=True)
class Quantity:
    """An amount or a date, with its unit inside the span."""

    span: Span
    unit: str
    """The same for 人 and 名, or 割 and %. Empty for a bare number or a general counter."""
    values: frozenset[Decimal | str]
    """All that it may stand for: 2年 is two years, 1990 or 2020. A string stands for itself."""
    is_date: bool = False
    counts: bool = True
    """Whether it counts things, so that a text may also give it without its unit."""
    rounding: Rounding = Rounding.EXACT
    floating: bool = False
    """Set for "next year" when nobody knows when that was said."""
    stated: bool = True
    """False for what can bear a number out but claims none, as the 一 of 一環 or "one" of them."""


class Phase(Enum):
    OPEN = auto()
    """Left unsaid, as by a newsletter's 計画を策定。"""
    DONE = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    CONSIDERED = auto()
    WANTED = auto()
    """Asked for or asked about."""


class Stance(NamedTuple):
    """What a sentence says of one of its words."""

    span: Span
    """The word, with the words that say it."""
    negated: bool
    phase: Phase
    near_denial: bool
    """Whether its clause denies anything, as 支障を生じさせない does for 支障."""


class ClaimRules(Protocol):
    """What a language's `claims.py` provides. Each text is one sentence."""

    MOST_NEW: float
    """From this share of words that its source lacks, a sentence adds something."""

    def day_of(self, written: str, meeting: str) -> date | None:
        """The day that a file gives, if it leaves no doubt. A meeting's name may tell the era."""

    def quantities(self, text: str, day: date | None) -> tuple[Quantity, ...]:
        """In order. `day` is when it was said."""

    def names(self, text: str) -> list[Span]:
        """The words that name a person, a place or a body."""

    def stance(self, text: str, word: Span) -> Stance:
        """Whether it denies a word, and has it as done or planned."""

    def negations(self, text: str) -> tuple[Span, ...]:
        """The words that deny something."""

    def denied_stretches(self, text: str) -> list[str]:
        """Short parts that hold every denied word, so that the rest need not be analysed."""

    def sounds_negative(self, text: str) -> bool:
        """Whether it has a denial, or a word that one could paraphrase: "lack", 困難."""

    def shortens(self, word: str, text: str) -> bool:
        """Whether a word could be short for something in a text, or another form of it."""

    def can_start(self, text: str, offset: int) -> bool:
        """Whether a sentence could begin there: not inside a word, or with a particle."""
