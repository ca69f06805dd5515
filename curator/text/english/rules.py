"""English, whose summaries are whole sentences."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from curator.text import Cues, Rules
from curator.text.debate import Debate
from curator.text.english.words import length, rouge_words, words
from curator.text.japanese.speakers import prefix_end

if TYPE_CHECKING:
    from curator.text.claims import ClaimRules
    from curator.text.grams import Integers

# Lines also break at a hyphen or a dash that no space follows, unlike that of "pre- and post-war".
_HYPHENATED = re.compile(r"(?<=\w-)\s++(?!(?:and|or|to)\s)|(?:(?<=\S--)|(?<=\w[—–]))\s|\s+--+\w")


def _debate() -> Debate:
    from curator.text.english.debate import DEBATE

    return DEBATE


def _grams(texts: Sequence[str]) -> "tuple[Integers, Integers]":
    from curator.text.english.grams import find_grams

    return find_grams(texts)


def _claims() -> "ClaimRules":
    from curator.text.english import claims  # Its patterns are slow to compile.

    return claims


RULES = Rules(
    names="english eng en-us en-gb 英語",
    words=words,
    nouns=lambda text: [word.lemma for word in words(text) if word.content],  # There is no tagger.
    length=length,
    limit_suffix=" words",
    # 25 words hold most of SciTLDR's summaries of an abstract, and DUC allowed 100 for a cluster.
    limits=((0, 25), (1000, 50), (3000, 100)),
    shortfall=5,
    support=1 / 3,  # Its summaries paraphrase.
    line_joint=lambda text, at: "" if _HYPHENATED.match(text, at) else " ",
    prefix_end=prefix_end,  # Japanese minutes name a speaker so, whatever the language spoken.
    rouge_words=rouge_words,
    cues=Cues(own_voice=re.compile(r"\b(we|our|this (paper|work|study|article))\b", re.IGNORECASE)),
    debate=cache(_debate),
    grams=_grams,
    claims=_claims,
)
