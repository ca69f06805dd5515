"""Doing without words that carry nothing: について, and the を of 策定をする."""

import re

from curator.reduction.grammar.links import ADNOMINAL, Link
from curator.reduction.grammar.moods import ASKS
from curator.reduction.grammar.phrases import Phrase

_ANSWERABLE = re.compile(
    "(?:取り?組み?|対応|支援|策|見解|所見|認識|考え方?|決意|思い|ねらい|狙い|意義|目的|理由|状況|"
    "意識|予測|現状|見通し|あり方|効果|成果|実績|課題|評価|方針|方向性|内容|役割|展開|予定|進め方)"
    "(?:など|等)?について$"
)
# The particle that a head takes in place of について.
_GOVERNED = {
    "(?:検討|調査|研究|協議|審議|検証|説明|周知|議論|把握|認識|評価|支援|推進)[しす]": "を",
    "考え[るて]|受け[と止]め|進め[るて]|[と捉]ら?え": "を",
    "取り組[むん]|対応[しす]|努め": "に",
}
_STANCE = re.compile("[ご御]?(?:所見|見解|認識|決意|取り?組み?|対応)を")


def is_answerable(about: Phrase) -> bool:
    """Whether Xについて伺う can be asked as Xは."""
    assert about.head is not None
    bare = bool(ASKS.match(about.head.plain)) and about.index + 1 == about.head.index
    named = bool(about.noun) and about.plain.endswith("について")
    return bool(_ANSWERABLE.search(about.plain)) or (bare and named and about.has(*ADNOMINAL))


def without_about(text: str, phrase: Phrase, head: Phrase) -> str:
    """Xについて検討 as Xを検討, and Xについて所見は as Xへの所見は."""
    between = [child for child in head.children if child.index > phrase.index]
    if not phrase.noun or phrase.noun[0].pos == "代名詞" or phrase.has(Link.OBJECT, Link.QUESTION):
        return text
    # One has a view on a matter, but not on an aim or a plan that one is asked to state.
    matter = not _ANSWERABLE.search(phrase.plain) and not any(
        re.search("への$|に対する$|^向け", child.plain) for child in phrase.children
    )
    if matter and _STANCE.match(head.plain) and all(p.link is Link.GENITIVE for p in between):
        particle = "への"
    elif head.has(Link.OBJECT, Link.QUESTION) or any(p.comma or p.verb for p in between):
        return text
    else:
        particle = next((p for verb, p in _GOVERNED.items() if re.match(verb, head.plain)), "")
    if not particle:
        return text if between else text.removesuffix("、")
    return re.sub("について、?$", particle, text)


def as_one_verb(phrase: Phrase, text: str) -> str:
    """Speech allows 計画を策定をする."""
    for noun, particle, verb in zip(phrase.words, phrase.words[1:], phrase.words[2:], strict=False):
        doing = particle.surface == "を" and verb.lemma in ("為る", "致す")
        modified = phrase.has(Link.POINTER, Link.GENITIVE, Link.RELATIVE)
        if doing and noun.detail == "サ変可能" and (phrase.has(Link.OBJECT) or not modified):
            return text.replace(noun.surface + "を", noun.surface, 1)
    return text
