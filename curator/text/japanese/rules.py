"""Japanese, as assemblies speak it and their newsletters print it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from curator.records import Span
from curator.text import Rules
from curator.text.debate import Debate
from curator.text.japanese.compounds import content_words, phrases
from curator.text.japanese.cues import CUES
from curator.text.japanese.names import names
from curator.text.japanese.speakers import prefix_end
from curator.text.japanese.words import words

if TYPE_CHECKING:
    from curator.text.claims import ClaimRules
    from curator.text.grams import Integers

_BETWEEN_LATIN_WORDS = re.compile(r"(?<=[!-~]) \s+[!-~]")


def _numbers(text: str) -> list[tuple[Span, str]]:
    from curator.text.japanese.numerals import find_numerals  # Its patterns are slow to compile.

    return [(numeral.span, str(numeral.value)) for numeral in find_numerals(text)]


def _names_and_numbers(text: str) -> list[Span]:
    from curator.text.japanese.numerals import expressions

    return [*names(text), *expressions(text)]


def _debate() -> Debate:
    from curator.text.japanese.debate import PHRASES
    from curator.text.japanese.spellings import CALENDAR, NAMING

    return Debate(PHRASES, NAMING, CALENDAR)


def _grams(texts: Sequence[str]) -> "tuple[Integers, Integers]":
    from curator.text.japanese.grams import find_grams

    return find_grams(texts)


def _claims() -> "ClaimRules":
    from curator.text.japanese import claims  # Its patterns are slow to compile.

    return claims


RULES = Rules(
    names="japanese jpn jp ja-jp 日本語",
    words=words,
    nouns=lambda text: [word.surface for word in words(text) if word.pos == "名詞"],
    length=len,
    limit_suffix="字以内",
    limits=((0, 50), (1000, 100), (2400, 150), (5000, 200)),  # As in NTCIR-14's training file.
    shortfall=10,  # Ogawa et al. (2019), section 2.3.
    support=1 / 2,  # Newsletters keep the speaker's words.
    line_joint=lambda text, at: " " if _BETWEEN_LATIN_WORDS.match(text, at) else "",
    prefix_end=prefix_end,
    rouge_words=words,
    rouge_compounds=content_words,
    rouge_reads=100,  # As NTCIR's official scorer does.
    separator="",
    is_reduced=True,
    numbers=_numbers,
    unbreakable=_names_and_numbers,
    phrases=phrases,
    cues=CUES,
    debate=cache(_debate),
    grams=_grams,
    run_length=2,
    claims=_claims,
)
