"""English words, with the Porter stems of Google's rouge-score package."""

import re
import unicodedata
from functools import lru_cache

from curator.text import Word
from curator.text.english.porter import stem
from curator.text.memo import memoised

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# rouge-score keeps runs of a-z and 0-9 after lowering the case, which turns the Kelvin sign into
# "k", and a dotted capital I into "i" and a combining dot that ends the run.
_ROUGE_TOKEN = re.compile("[A-Za-z0-9\u212a]+\u0130?|\u0130")

_STOP_WORDS = {
    "determiners": """a an the this that these those each every either neither another other others
        such some any no all both few many much more most less least several own same""",
    "pronouns": """i me my mine myself we us our ours ourselves you your yours yourself yourselves
        he him his himself she her hers herself it its itself they them their theirs themselves
        who whom whose which what whatever whichever whoever""",
    "prepositions": """about above across after against along among around as at before behind
        below beside between beyond by despite down during except for from in into of off on onto
        out over per since through throughout to toward towards under until up upon via with
        within without""",
    "conjunctions": """and or nor but so yet if unless because although though while whereas
        whether than when whenever where wherever why how""",
    "auxiliaries": """am is are was were be been being have has had having do does did doing can
        cannot could may might must shall should will would""",
    "adverbs": """not also again already even ever just only quite rather still then there here too
        very however thus hence therefore furthermore moreover""",
    "what an apostrophe leaves": """s t d m ll re ve isn aren wasn weren hasn haven hadn don doesn
        didn couldn shouldn wouldn mustn""",
}
_STOPS = frozenset(" ".join(_STOP_WORDS.values()).split())


@memoised
def _word(surface: str) -> Word:
    lower = surface.lower()
    unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", lower))
    return Word(surface, stem(unaccented), lower not in _STOPS, base=lower)


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, _WORD.findall(text)))


def rouge_words(text: str) -> tuple[Word, ...]:
    """The tokens of rouge-score, for which Müller is "m" and "ller"."""
    return words(text) if text.isascii() else tuple(map(_word, _ROUGE_TOKEN.findall(text)))


def length(text: str) -> int:
    """Words as people count them: "state-of-the-art" is one, and a lone dash is none."""
    return sum(any(map(str.isalnum, run)) for run in text.split())
