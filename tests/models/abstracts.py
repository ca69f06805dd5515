"""Made-up abstracts whose reference repeats the one sentence that opens with a cue."""

import random
from dataclasses import replace

from curator.records import Language
from tests.samples import speech_of

CUE = "We propose"
_OPENINGS = "Others have", "It is", "Tests on", "Earlier work"
_WORDS = [first + second + "o" for first in "bdfgklmnpr" for second in ("al", "ik", "ut", "em")]


def abstracts(count, seed=0):
    rng, speeches = random.Random(seed), []
    for number in range(count):
        openings = rng.sample([CUE, *_OPENINGS], 5)
        sentences = [f"{opening} {' '.join(rng.sample(_WORDS, 7))}." for opening in openings]
        references = (sentences[openings.index(CUE)],)
        fields = {"limit": 12, "references": references, "language": Language.ENGLISH}
        speeches.append(speech_of(*sentences, id=f"a{number}", **fields))
    return speeches


def cued(speech):
    return next(sentence.n for sentence in speech.sentences if sentence.text.startswith(CUE))


def changed(speech, n, **fields):
    """The speech with other values in sentence n."""
    sentences = (replace(s, **fields) if s.n == n else s for s in speech.sentences)
    return replace(speech, sentences=tuple(sentences))
