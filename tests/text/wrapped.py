"""Real text, and the ways in which files wrap it."""

import textwrap
from itertools import cycle

from benchmarks.sentence_splitting import ntcir, scitldr
from curator.records import Language
from tests.shared_data import TRAINING

BREAKS = {
    Language.JAPANESE: ["\n", "\r\n", "\n　", "\r\n  "],
    Language.ENGLISH: ["\n", "\r\n", "\n    ", " \n"],
}


def wrap(text, width, language, line_break="\n"):
    if language is Language.ENGLISH:
        return line_break.join(textwrap.wrap(text, width, break_long_words=False))
    return line_break.join(text[at : at + width] for at in range(0, len(text), width))


def at_every_width(language, widths):
    """Paragraphs of a few real sentences, each with a wrapped copy."""
    published = ntcir(TRAINING) if language is Language.JAPANESE else scitldr("train")
    joiner = " " * (language is Language.ENGLISH)
    texts = (joiner.join(" ".join(own[:6]).split()) for own in published if len(own) >= 6)
    # "cor- ruption" is left over from an earlier wrapping, and no reader could put its space back.
    paragraphs = cycle(dict.fromkeys(text for text in texts if "- " not in text))
    for width in widths:
        for line_break in BREAKS[language]:
            text = next(paragraphs)
            yield text, wrap(text, width, language, line_break)
