"""Sentences, words and length, by the rules of each language.

To add a language, add it to `Language`, and a folder of that name here with two files: `rules.py`
(see `Rules`) and `sentences.py` (see `wrapping.Splitter`). `detection.py` guesses only Japanese and
English, so a file has to state any other.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from curator.records import Language, Span
from curator.text.debate import NEVER, Debate

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from curator.text.claims import ClaimRules


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A word type. Its occurrences share one object, so it carries no offset."""

    surface: str
    lemma: str
    """UniDic's lemma, or the Porter stem in lower case."""
    content: bool
    """False for particles, auxiliaries, punctuation, spaces and English stop words."""
    pos: str = ""
    subpos: str = ""
    detail: str = ""
    form: str = ""
    """UniDic's conjugation form."""
    base: str = ""
    """The dictionary form in the text's own spelling."""

    @property
    def is_number(self) -> bool:
        return self.subpos == "数詞" or self.surface[:1].isdigit()

    @property
    def is_proper_noun(self) -> bool:
        return self.subpos == "固有名詞"


class Cues(NamedTuple):
    """What wording says about a sentence's part in a summary. A language may have none."""

    heading: re.Pattern[str] = NEVER
    """All of a sentence that only announces a subject."""
    request: re.Pattern[str] = NEVER
    """Near the end of a sentence that asks or demands something."""
    asking: re.Pattern[str] = NEVER
    """In a summary that asks or demands something."""
    next_speaker: re.Pattern[str] = NEVER
    """The stenographer's note that somebody else takes the floor."""
    own_voice: re.Pattern[str] = NEVER
    """Where authors turn from the background to their own work."""
    found_within: re.Pattern[str] = NEVER
    """In a word that counts even as part of a longer one."""
    openers: tuple[str, ...] = ()
    """How a speaker opens a new subject."""
    light_words: frozenset[str] = frozenset()
    """Tagged as content words, but they only do grammar's work."""
    stock_words: frozenset[str] = frozenset()
    """Any speech may use these, so they say little about where a summary came from."""

    def is_request(self, sentence: str) -> bool:
        return self.request.search(sentence[-25:]) is not None


def _nothing(text: str) -> tuple[()]:
    return ()


class Rules(NamedTuple):
    """What a language's folder gives, as `RULES` in its `rules.py`."""

    names: str
    """What files call the language besides its code, with spaces between."""
    words: Callable[[str], tuple[Word, ...]]
    nouns: Callable[[str], list[str]]
    length: Callable[[str], int]
    """In the unit of limits."""
    limit_suffix: str
    """Follows a limit's number where it is written out: 50字以内."""
    limits: tuple[tuple[int, int], ...]
    """From each length of source upwards, the default limit."""
    shortfall: int
    """How far below the limit a model's picks may fall."""
    support: float
    """A topic gets no positive unless the speech holds this share of its words."""
    line_joint: Callable[[str, int], str]
    """What stood in a text where a line was wrapped at this offset."""
    prefix_end: Callable[[str], int]
    """Where the words start after a speaker's name."""
    rouge_words: Callable[[str], tuple[Word, ...]]
    rouge_compounds: Callable[[str], tuple[str, ...]] | None = None
    """The content words, where published figures count those and not all stems."""
    rouge_reads: int | None = None
    """How many words of a summary and of its reference are scored, if not all."""
    separator: str = " "
    """Between words. A language without one is measured in characters."""
    is_reduced: bool = False
    """Whether the reducers shorten its sentences. If not, summaries are whole sentences."""
    numbers: Callable[[str], Iterable[tuple[Span, str]]] = _nothing
    """Each number with its value in digits, where a language spells one in several ways."""
    unbreakable: Callable[[str], Iterable[Span]] = _nothing
    """Where a cut must not fall, although no separator shows it."""
    phrases: Callable[[str], Iterable[str]] = lambda sentence: [sentence]
    """A sentence in the pieces that are best kept whole."""
    cues: Cues = Cues()
    debate: Callable[[], Debate] = Debate
    """The cues for pairing and aligning. Their patterns are slow to compile, so they wait."""
    grams: "Callable[[Sequence[str]], tuple[NDArray[np.int64], NDArray[np.int64]]] | None" = None
    """For `grams.py`: each gram of some folded texts as 32 bits, and the index of its text."""
    run_length: int = 4
    """Runs of so many characters match where words do not: "Syria" and "Syrian"."""
    claims: "Callable[[], ClaimRules] | None" = None
    """Loads what it takes to check a summary against its source. Without it, none is checked."""


@cache
def rules(language: Language) -> Rules:
    found: Rules = import_module(f"{__name__}.{language.name.lower()}.rules").RULES
    return found


def word_starts(text: str, words: Sequence[Word]) -> list[int]:
    """The offset of each of a text's words."""
    starts = [*accumulate([len(word.surface) for word in words], initial=0)]
    if starts.pop() == len(text):  # Nothing stands between them.
        return starts
    end = 0
    for k, word in enumerate(words):
        starts[k] = text.index(word.surface, end)
        end = starts[k] + len(word.surface)
    return starts


def locate(text: str, words: Sequence[Word]) -> list[Span]:
    """Where each of a text's words stands in it."""
    pairs = zip(word_starts(text, words), words, strict=True)
    return [Span(start, start + len(word.surface)) for start, word in pairs]


def default_limit(text: str, language: Language) -> int:
    """The limit for a source that came without one."""
    parts = text.split()
    size = len(parts) if rules(language).separator else sum(map(len, parts))
    steps = rules(language).limits
    return steps[bisect(steps, size, key=lambda step: step[0]) - 1][1]


def fold(text: str) -> str:
    """A text as search compares it, with no difference of width or case."""
    # Most lines are normal already, which is far quicker to see than to normalise.
    return "\n".join([unicodedata.normalize("NFKC", line) for line in text.split("\n")]).casefold()
