"""House style: which of some safe rewrites the user's references make."""

import re
from collections import Counter
from collections.abc import Iterable

from curator.text.numerals import to_digits

Style = frozenset[str]
"""The names of the habits of speech that the editors avoid."""

POLITE = "polite forms"
KANJI_NUMBERS = "kanji numbers"
ASKING = "verbs of asking"
OPINIONS = "frames of opinion"
FINAL_VERBS = "final する and である"
COMMAS = "commas after particles"
TE_FORMS = "て and とともに between clauses"

DEFAULT_STYLE: Style = frozenset({POLITE, OPINIONS})
"""What the paper's Table 2 does."""

# Each habit of wording, with a shorter wording that means the same.
_REWORDINGS = {
    "など(?!と)": "等",
    "取り組み(?=[をはがのにもとやで等]|$)": "取組",
    "どのように(?![なしも])": "どう",
    "さらなる": "更なる",
    "さまざま": "様々",
    "における": "の",
    "において": "で",
    "(?<!の)に対して?(?![ての])": "に",
    "に対する": "への",
    "(?<!こと)に(?:より|よって)(?=、|$)": "で",
    "(?<=こと)に(?:より|よって)(?=、|$)": "で",
    "(?:平成|令和)(?=[0-9０-９一二三四五六七八九十]{2,3}年)": "",
    "今後とも": "今後も",
    "ために(?=、|$)": "ため",
    "することができ": "でき",
}
_HABITS = {
    POLITE: "(?:ます|です|ました|ません)[。がか]",
    KANJI_NUMBERS: "[一二三四五六七八九十百千〇]{2}[年月日人円件％]",
    ASKING: "伺[いう]",
    OPINIONS: "と(?:考え|思[いう])",
    COMMAS: "[をにのやは]、",
    TE_FORMS: "て、|とともに",
    **{pattern: pattern for pattern in _REWORDINGS},
}
_habits = {name: re.compile(pattern) for name, pattern in _HABITS.items()}
_NOUN_ENDING = re.compile("[一-龥ァ-ー]{2}。")
_VERB_ENDING = re.compile("[一-龥ァ-ー]{2}(?:する|である|だ|します|です)。")
_LEAST_EXPECTED = 3
_AVOIDED = 0.6


def evidence(source: str, reference: str) -> Counter[str]:
    """How often each habit shows in a reference, and would if it were written like its source."""
    counts: Counter[str] = Counter()
    for name, pattern in _habits.items():
        counts[f"found {name}"] = len(pattern.findall(reference)) * 1000
        counts[f"expected {name}"] = (
            len(pattern.findall(source)) * len(reference) * 1000 // len(source)
        )
    verbs = len(_VERB_ENDING.findall(reference))
    counts[f"found {FINAL_VERBS}"] = verbs * 1000
    counts[f"expected {FINAL_VERBS}"] = (verbs + len(_NOUN_ENDING.findall(reference))) * 1000
    return counts


def style_of(evidences: Iterable[Counter[str]]) -> Style:
    """A habit is avoided if it is much rarer than expected. Too little evidence changes nothing."""
    total: Counter[str] = Counter()
    for counts in evidences:
        total.update(counts)
    return frozenset(
        name
        for name in (*_habits, FINAL_VERBS)
        if (
            total[f"found {name}"] < _AVOIDED * total[f"expected {name}"]
            if total[f"expected {name}"] >= _LEAST_EXPECTED * 1000
            else name in DEFAULT_STYLE
        )
    )


def reworded(text: str, style: Style) -> str:
    """A phrase in the house style. What stands in quotation marks is left alone."""
    if "「" in text or "『" in text:
        return to_digits(text) if KANJI_NUMBERS in style else text
    for pattern, shorter in _REWORDINGS.items():
        if pattern in style:
            text = _habits[pattern].sub(shorter, text)
    return to_digits(text) if KANJI_NUMBERS in style else text
