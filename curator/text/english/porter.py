"""NLTK's variant of Porter's stemmer, which rouge-score uses, on top of Snowball's original.

Importing NLTK itself takes seconds, because it loads SciPy and scikit-learn.
"""

import re

from Stemmer import Stemmer

_original = Stemmer("porter", maxCacheSize=0).stemWord

_IRREGULAR = {
    "skies": "sky", "dying": "die", "lying": "lie", "tying": "tie",
    "innings": "inning", "outings": "outing", "cannings": "canning",
}  # fmt: skip
_UNCHANGED = {"news", "howe", "proceed", "exceed", "succeed", *_IRREGULAR.values()}

# A "y" is a consonant at the start and after a vowel.
_ONSET = "y?+[^aeiouy]*+"
_SYLLABLE = f"{_ONSET}[aeiouy][aeiou]*+[^aeiou]"
_INFLECTION = "(?:ed|ing)?s?"
_Y = f"(?:[yi]{_INFLECTION}|ies)"
_BEFORE_YY = "(?:.*[aeiou]y|.*[^aeiouy]|y)(?:yy)*"

# Endings that only NLTK takes off. The original algorithm does the rest.
_SHORTENINGS = {
    f"({_BEFORE_YY}y)y(?:ed|ing)s?": r"\1",  # flyying: fly
    f"({_SYLLABLE}.*(?:al|ful))l{_Y}": r"\1",  # hopefully: hopeful
    f"({_SYLLABLE}.*bl){_Y}": r"\1e",  # possibly: possible
    f"((?={_SYLLABLE}.*og).*log){_Y}": r"\1",  # geology: geolog
    rf"({_ONSET}[aeiouy].*([chjkqvwx\d]))\2(?:ed|ing)s?": r"\1",  # trekking: trek
}
# Words that NLTK leaves with another last letter.
_STEMS = {
    "(.ie)(?:s|ds?)": r"\1",  # ties: tie
    f"(.*[aeiou]y){_INFLECTION}": r"\1",  # days: day
    f"({_BEFORE_YY}yy)s?": r"\1",  # heyyy: heyyy
    f"(?=..+y)({_ONSET})y{_INFLECTION}": r"\1i",  # flying: fli
}
_SHORT_WITH_E = "[aeiou][^aeiou](?:e|ing)"  # using: use


def stem(word: str) -> str:
    """Of a word in lower case. As in rouge-score, one of up to three letters stays whole."""
    if len(word) <= 3 or word in _UNCHANGED:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for pattern, shorter in _SHORTENINGS.items():
        if match := re.fullmatch(pattern, word):
            word = match.expand(shorter)
    original: str = _original(word)
    if len(original) == 2 and re.match(_SHORT_WITH_E, word):
        return word[:2] + "e"
    for pattern, own in _STEMS.items():
        if match := re.fullmatch(pattern, word):
            return match.expand(own)
    return original
