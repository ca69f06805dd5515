"""An English gram is the stem of a word of meaning. English summaries keep too few pairs."""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from curator.text.english.words import words
from curator.text.grams import Integers

_WORD = re.compile("[a-zà-öø-ɏ]+")


def find_grams(texts: Sequence[str]) -> tuple[Integers, Integers]:
    found = [
        (crc32(word.lemma.encode()), n)
        for n, text in enumerate(texts)
        if (latin := _WORD.findall(text))
        for word in words(" ".join(latin))
        if word.content
    ]
    grams, holders = np.array(found, np.int64).reshape(-1, 2).T
    return grams, holders
