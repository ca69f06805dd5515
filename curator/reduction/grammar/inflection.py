"""Verb forms, and the plain form of polite speech."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from curator.text import Word

# For each ending of a five-grade verb: what precedes ます, ない and た.
_GRADES = {
    "う": ("い", "わ", "った"),
    "く": ("き", "か", "いた"),
    "ぐ": ("ぎ", "が", "いだ"),
    "す": ("し", "さ", "した"),
    "つ": ("ち", "た", "った"),
    "ぬ": ("に", "な", "んだ"),
    "ぶ": ("び", "ば", "んだ"),
    "む": ("み", "ま", "んだ"),
    "る": ("り", "ら", "った"),
}


@dataclass(frozen=True, slots=True)
class Verb:
    base: str
    stem: str
    negative: str
    past: str

    @property
    def te(self) -> str:
        return self.past[:-1] + {"た": "て", "だ": "で"}[self.past[-1]]


_SURU = Verb("する", "し", "しない", "した")
_ARU = Verb("ある", "あり", "ない", "あった")
_IRU = Verb("いる", "おり", "いない", "いた")
_IKU = Verb("いく", "いき", "いかない", "いった")
_OKONAU = Verb("行う", "行い", "行わない", "行った")
"""What 行っていく plans, though the tagger may read it as 行く."""
_IRREGULAR = {
    "する": _SURU,
    "ある": _ARU,
    "いく": _IKU,
    "行く": Verb("行く", "行き", "行かない", "行った"),
    "くる": Verb("くる", "き", "こない", "きた"),
    "問う": Verb("問う", "問い", "問わない", "問うた"),
}
_HUMBLE = {"致す": _SURU, "御座る": _ARU}
# てまいりました looks back, so its past is that of てくる.
_HUMBLE_AFTER_TE = {
    "居る": _IRU,
    "いらっしゃる": _IRU,
    "参る": Verb("いく", "いき", "いかない", "きた"),
}
_ONE_GRADE = re.compile("[いきぎじずちびみりえけげせぜてでねへべめれ見得出経居着来]る$")
_GOING = frozenset({"いく", "行く", "まいる", "参る"})
_MOVING = frozenset({"持つ", "連れる", "付く", "出る", "遣る", "生きる", "置く"})  # 持っていく


def verb_of(word: Word) -> Verb | None:
    """The forms of a verb, or of an auxiliary such as られる."""
    if not word.form.startswith(("連用形", "終止形", "連体形")) or word.base[-1] not in _GRADES:
        return None
    if irregular := _HUMBLE.get(word.lemma) or _IRREGULAR.get(word.base):
        return irregular
    # The base form may lose the voicing of a compound: 位置づけ has つける.
    surface = word.surface
    root = surface[:-1]
    if word.base.endswith("する") and word.lemma.endswith("する"):
        name = word.base.removesuffix("する")
        return Verb(word.base, name + "し", name + "しない", name + "した")
    if word.form.startswith("連用形"):
        one_grade = surface if len(surface) < len(word.base) or word.base.endswith("ずる") else ""
    else:
        one_grade = root.replace("ず", "じ") if _ONE_GRADE.search(word.lemma) else ""
    if one_grade:
        return Verb(one_grade + "る", one_grade, one_grade + "ない", one_grade + "た")
    stem, negative, past = _GRADES[word.base[-1]]
    return Verb(root + word.base[-1], root + stem, root + negative + "ない", root + past)


@lru_cache(maxsize=1 << 12)
def plain(words: tuple[Word, ...]) -> str:
    """The words without polite or humble forms, and without the ていく of a plan."""
    text, at = "", 0
    while at < len(words):
        said, used = _verb(words, at) or _copula(words, at) or (words[at].surface, 1)
        if said == "ん" and words[at].subpos == "準体助詞":
            said = "の"
        # MeCab skips the space between words in Latin letters.
        spaced = (
            text[-1:].isascii() and text[-1:].isalpha() and said[:1].isascii() and said.isalpha()
        )
        text, at = text + " " * spaced + said, at + used
    return text.replace("というふうに", "と")


def _verb(words: Sequence[Word], at: int) -> tuple[str, int] | None:
    """The plain form of the verb at a place, and how many words it stands for."""
    word = words[at]
    verb = verb_of(word) if word.pos in ("動詞", "助動詞") else None
    if verb is None:
        return None
    if word.lemma == "御座る" and at > 0 and words[at - 1].surface.endswith("う"):
        return None  # ありがとうございます has no plain form.
    after_te = at > 0 and words[at - 1].surface.endswith(("て", "で"))
    humble = _HUMBLE_AFTER_TE.get(word.lemma) if after_te else None
    if word.lemma == "御座る" and at > 0 and words[at - 1].surface == "て":
        humble = _IRU
    verb = humble or verb
    rest = [other.surface for other in words[at + 1 : at + 5]]
    if rest[1:] and rest[0] in ("て", "で") and word.lemma not in _MOVING:
        going = words[at + 2]
        if going.base in _GOING:
            planned = _OKONAU if word.surface == "行っ" else verb
            if going.form.startswith(("終止形", "連体形")):
                return planned.base, 3
            if rest[2:3] == ["ます"]:
                return planned.base, 4
            if rest[2:3] == ["たい"]:
                return planned.stem, 3
    forms = {
        ("ませ", "ん", "でし", "た"): verb.negative[:-1] + "かった",
        ("ませ", "ん"): verb.negative,
        ("まし", "た"): verb.past,
        ("まし", "たら"): verb.past + "ら",
        ("まし", "て"): verb.stem if verb in (_IRU, _ARU) and rest[2:3] != ["も"] else verb.te,
        ("ます",): verb.base,
    }
    for polite, form in forms.items():
        if tuple(rest[: len(polite)]) == polite:
            return form, 1 + len(polite)
    if humble is _IRU and word.form.startswith(("終止形", "連体形")):
        return verb.base, 1
    return (verb.stem, 1) if word.lemma == "致す" else None


def _copula(words: Sequence[Word], at: int) -> tuple[str, int] | None:
    """The plain form of the です at a place, and how many words it stands for."""
    word = words[at]
    if word.lemma != "です" or at == 0:
        return None
    before = words[at - 1]
    after = words[at + 1].surface if words[at + 1 :] else ""
    if after == "か" and word.surface != "でし":
        return "", 1
    if word.surface == "でしょう":
        return "だろう", 1
    if word.surface == "でし":
        return "であっ", 1
    if before.form.startswith(("終止形", "連体形")) and before.lemma != "べし":
        return "", 1
    return "な" if after == "の" else "だ", 1
