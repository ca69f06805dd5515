"""House style: which of some safe rewrites the user's references make."""

import re
from collections.abc import Sequence
from functools import lru_cache

from curator.text.japanese.digits import to_digits
from curator.text.japanese.relative_dates import RELATIVE

Style = frozenset[str]
"""The names of the habits of speech that the editors avoid."""

POLITE = "polite forms"
KANJI_NUMBERS = "kanji numbers"
ASKING = "verbs of asking"
OPINIONS = "frames of opinion"
FINAL_VERBS = "final する and である"
COMMAS = "commas after particles"
ABOUT = "について"
TE_FORMS = "て and とともに between clauses"
FULL_STOPS = "a sentence for each pledge"
RELATIVE_YEARS = "来年度 and 今年度"
ERAS = "(?:平成|令和)(?=[0-9０-９一二三四五六七八九十]{2,3}年|.年(?:度|.{1,2}月))"

# Each habit of wording, with a shorter wording that means the same.
_REWORDINGS = {
    "など(?![としすい])": "等",
    "取り組み(?=[をはがのにもとやでへ等状]|$)": "取組",
    "どのように(?![なしも])": "どう",
    "さらなる": "更なる",
    "さまざま": "様々",
    "今後とも": "今後も",
    "における": "の",
    "に対する": "への",
    "(?<=[度後期降])において(?=[はも])": "",
    "において": "で",
    "に(?:より|よって)(?=、|$)": "で",
    "ために(?=、|$)": "ため",
    ERAS: "",
}
_HABITS = {
    POLITE: "(?:ます|です|ました|ません)[。がか]",
    KANJI_NUMBERS: "[一二三四五六七八九十百千〇]{2}[年月日人円件％]",
    ASKING: "伺[いう]",
    OPINIONS: "と(?:考え|思[いう])",
    FINAL_VERBS: "[一-龥ァ-ー]{2}(?:する|である|だ|します|です)。",
    COMMAS: "[をにのやは]、",
    ABOUT: "について",
    TE_FORMS: "て、|とともに",
    FULL_STOPS: "[^べはをか][^きはをか]。(?=.)",
    RELATIVE_YEARS: RELATIVE,
    **{pattern: pattern for pattern in _REWORDINGS},
}
_DEFAULT_STYLE: Style = frozenset(_HABITS) - {ERAS, RELATIVE_YEARS}
"""A newsletter's, which leaves years as they were spoken."""
# Where the other way of putting it can be counted, the two are compared within the references.
_RIVALS = {
    FINAL_VERBS: "[一-龥ァ-ー]{2}。",
    "どのように(?![なしも])": "どう",
    "さらなる": "更なる",
    "に対する": "への",
    FULL_STOPS: "[ぁ-ん等]、",
    RELATIVE_YEARS: "[0-9０-９元]年度",
}
_habits = {name: re.compile(pattern) for name, pattern in _HABITS.items()}
_LEAST_EXPECTED = 3
_AVOIDED = 0.6

Evidence = dict[str, tuple[int, float]]
"""How often each habit shows in a reference, and would if the editors did not avoid it."""


def evidence(source: str, reference: str) -> Evidence:
    """A habit is expected as often as in the source or, if it has a rival, wherever either is."""
    counts: Evidence = {}
    for name, pattern in _habits.items():
        found = len(pattern.findall(reference))
        if name in _RIVALS:
            counts[name] = found, found + len(re.findall(_RIVALS[name], reference))
        else:
            counts[name] = found, len(pattern.findall(source)) * len(reference) / len(source)
    return counts


def style_of(evidences: Sequence[Evidence]) -> Style:
    """A habit is avoided if it is much rarer than expected. Too little evidence changes nothing."""
    avoided = set()
    for name in _habits:
        found = sum(counts[name][0] for counts in evidences)
        expected = sum(counts[name][1] for counts in evidences)
        known = expected >= _LEAST_EXPECTED
        if (found < _AVOIDED * expected) if known else (name in _DEFAULT_STYLE):
            avoided.add(name)
    return frozenset(avoided)


@lru_cache(maxsize=1 << 12)
def reworded(text: str, style: Style) -> str:
    """A phrase in the house style. A quotation keeps its words."""
    if "「" not in text and "『" not in text:
        for pattern, shorter in _REWORDINGS.items():
            if pattern in style:
                text = _habits[pattern].sub(shorter, text)
    idiom = re.search(r"(一.)\1", text)  # 一日一日
    return to_digits(text) if KANJI_NUMBERS in style and not idiom else text
