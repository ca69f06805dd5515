"""What an English sentence says of its words: denied or not, done or planned."""

import re
from functools import lru_cache

from curator.records import Span
from curator.text.claims import Phase, Stance
from curator.text.english.quantities import day_of, quantities
from curator.text.english.words import words

__all__ = [
    "MOST_NEW",
    "can_start",
    "day_of",
    "denied_stretches",
    "names",
    "negations",
    "quantities",
    "shortens",
    "sounds_negative",
    "stance",
]

MOST_NEW = 0.6  # Its summaries paraphrase.

_NEGATOR = re.compile(
    r"\b(?:not(?! (?:only|just)\b)|no(?![.-])|never|cannot|without|neither|nor|none|nobody|nothing"
    r"|(?:fail(?:s|ed|ing)?|refus(?:es?|ed|ing)|unable|yet) to)\b|n['’]t\b",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(
    r"\b(?:lack|den[iy]|reject|refus|fail|avoid|prevent|free|instead|rather|unl|una|unk|uns|non"
    r"|imposs|elimina|absen|ban|rul(?:ed?|es) out|only|hardly)|less\b",
    re.IGNORECASE,
)
_REACH = 40  # No run of auxiliaries is longer, in characters.
_CLAUSE_END = re.compile(r"[,;:.()]|\b(?:and|but|or|that|which|who|because|if|when)\b")
_FILLER = r"(?: (?:not|never|be|been|also|now|already|soon|\w+ly))* $"
_PLANNED = re.compile(
    r"(?:\bwill|['’]ll|\b(?:is|are|set|due|going|expected|plan(?:s|ned|ning)?|hopes?|aims?"
    rf"|intends?) to){_FILLER}",
    re.IGNORECASE,
)
_WANTED = re.compile(rf"\b(?:should|must|ought to|needs? to){_FILLER}", re.IGNORECASE)
_DONE = re.compile(rf"\b(?:has|have|had|was|were|did){_FILLER}", re.IGNORECASE)
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+){0,5}")
_INITIAL = re.compile(r"\b[A-Za-z]")
_STEM = 5  # Words that share so many first letters are taken for relatives: Brazil, Brazilian.
_BROKEN = re.compile(r"[,;:)\]]|\.(?![.\w])")


@lru_cache(maxsize=1 << 12)
def negations(text: str) -> tuple[Span, ...]:
    return tuple(Span(*match.span()) for match in _NEGATOR.finditer(text))


def denied_stretches(text: str) -> list[str]:
    return [text[start : end + 2 * _REACH] for start, end in negations(text)]


def stance(text: str, word: Span) -> Stance:
    start, negated, near = word.start, False, False
    for denial in negations(text):
        if 0 <= word.start - denial.end < _REACH:
            between = text[denial.end : word.start]
            near = True
            meaning = [w for w in words(between) if w.content and not w.base.endswith("ly")]
            if not meaning and not _CLAUSE_END.search(between):
                start, negated = min(start, denial.start), not negated
    reach, phase = max(word.start - _REACH, 0), Phase.OPEN
    past = text.endswith("ed", 0, word.end)
    if cue := _PLANNED.search(text, reach, word.start):
        phase = Phase.PLANNED
    elif cue := _WANTED.search(text, reach, word.start):
        phase = Phase.WANTED
    elif past and (cue := _DONE.search(text, reach, word.start)):
        phase = Phase.DONE
    near = near or _NEGATIVE.search(text, reach, word.end + len("less")) is not None
    return Stance(Span(min(start, cue.start()) if cue else start, word.end), negated, phase, near)


def sounds_negative(text: str) -> bool:
    return bool(negations(text) or _NEGATIVE.search(text))


def names(text: str) -> list[Span]:
    if not any(word.content and word.surface.islower() for word in words(text)):
        return []  # In a headline, capitals say nothing.
    return [Span(*match.span()) for match in _CAPITALISED.finditer(text)]


def shortens(word: str, text: str) -> bool:
    """UN for United Nations, Brazilian for Brazil."""
    letters = word.removesuffix("s")
    if letters.isupper():
        return letters in "".join(_INITIAL.findall(text)).upper()
    return word[:_STEM].lower() in text.lower()


def can_start(text: str, offset: int) -> bool:
    return not (_BROKEN.match(text, offset) or text[max(offset - 1, 0) : offset].isalpha())
