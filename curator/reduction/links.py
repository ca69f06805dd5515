"""How a phrase hangs on its head, as its own ending tells."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from curator.text import Word


class Link(Enum):
    CONNECTIVE = auto()  # そこで: points at text that the summary leaves out
    SPEAKER = auto()  # 都は: goes without saying
    TIME = auto()
    ADVERB = auto()
    POINTER = auto()  # この
    GENITIVE = auto()
    RELATIVE = auto()
    PARALLEL = auto()
    OBJECT = auto()
    SUBJECT = auto()
    TOPIC = auto()
    COMPLEMENT = auto()
    ABOUT = auto()
    ADJUNCT = auto()
    PURPOSE = auto()
    CONDITION = auto()
    CLAUSE = auto()
    BUT = auto()
    QUESTION = auto()


ADNOMINAL = (Link.POINTER, Link.GENITIVE, Link.RELATIVE, Link.PARALLEL)

_WHOLE = {
    Link.CONNECTIVE: "また|さらに[はも]?|更に|そこで|そして|しかし(?:ながら)?|しかも|一方で?|他方|次に|まず|最[後初]に|"
    "初めに|はじめに|続いて|具体的には|例えば|加えて|あわせて|併せて|なお|したがって|よって|つまり|"
    "すなわち|ところが|ところで|だから|ですから|それでは|では|さて|そもそも|もとより|とりわけ|特に|中でも|"
    "改めて|ぜひ|やはり|まさに|いわば|いわゆる|同時に|第[一二三四五]に|"
    "(?:こ|そ)の(?:ため|ように|ほか|上で|際|結果)(?:に?[はも]|に)?|(?:これ|それ)(?:に加えて?|により|によって)",
    Link.SPEAKER: "(?:本?[都道府県市]|本[区町村]|東京都|私|私ども|私たち|我々|我が(?:党|会派)|.*教育委員会)"
    "(?:は|として[はも]?|では|において[はも])",
    Link.TIME: "(?:今後|これまで|現在|今回|今般|今|引き続き|これから|既に|先般|先日|今こそ)(?:は|も|とも)?|"
    ".*(?:年度?|[0-9０-９一二三四五六七八九十先今来]月|[0-9０-９一二三四五六七八九十]日)(?:に|には|は|から|からは|も)?",
    Link.POINTER: "[こそあ]の|[こそ]う(?:した|いった|いう)|[こそ]のような|[こそ]れらの",
}
_AFTER_PREDICATE = {
    Link.BUT: "が|けれども?|けど",
    Link.CONDITION: "ば|[ただ]ら|なら|[てで][はも]|限り|ものの|のに|ながらも",
    Link.CLAUSE: "と(?:ともに|共に|同時に)|ほか|など|つつ|ながら|[てで]|し",
    Link.PURPOSE: "ように?|べく|ので|から",
}
_AFTER_ANYTHING = {
    Link.ABOUT: "に(?:ついて|関して?)(?:[はも]|(?:である|だ)(?:が|けれども?))?",
    Link.CONDITION: "場合(?:に?[はも]|に)?|(?:とき|際)に?は|限り|以外.?|にもかかわらず|によれば|によると",
    Link.PURPOSE: "ため(?:に?[はも]|に)?|(?:こと|観点|視点|立場|点)からも?",
    Link.ADJUNCT: "に(?:おいても?|より|よって|[当あ]た(?:り|って)[はも]?|わた(?:り|って)|際して?[はも]?)|"
    "を(?:中心に|契機に|機に|もとに|(?:初め|はじめ)(?:として)?)|^(?:上|中|もと|際)[でに]?",
    Link.GENITIVE: "の|に(?:おける|対する|関する|よる|わたる)",
    Link.PARALLEL: "や|など|及び|および|並びに|ならびに|または|又は|もしくは|とか",
    Link.TOPIC: "において[はも]|では|にとって[はも]?",
    Link.COMPLEMENT: "(?:[にとへ]|より|から|まで|として|に対して?)[はも]?",
    Link.OBJECT: "を",
    Link.SUBJECT: "が",
}
_PARTICLES = {"は": Link.TOPIC, "も": Link.TOPIC, "こそ": Link.TOPIC, "で": Link.ADJUNCT}

_whole = [(link, re.compile(pattern)) for link, pattern in _WHOLE.items()]
_after_predicate, _after_anything = (
    [(link, re.compile(f"(?:{pattern})$")) for link, pattern in table.items()]
    for table in (_AFTER_PREDICATE, _AFTER_ANYTHING)
)


def link_of(words: Sequence[Word], plain: str) -> Link:
    """The link of a phrase, from its words and its plain form."""
    for link, pattern in _whole:
        if pattern.fullmatch(plain):
            return link
    said = [word for word in words if word.pos not in ("補助記号", "空白")]
    if not said:
        return Link.COMPLEMENT
    last = said[-1]
    before = next((word for word in reversed(said) if word.pos != "助詞"), last)
    link = next((link for link, pattern in _after_anything if pattern.search(plain)), None)
    if last.surface == "か" or plain.endswith("かどうか"):
        return Link.QUESTION
    if link in (Link.ABOUT, Link.ADJUNCT) or re.search(
        "(?:として|に対して?|にとって|において)[はも]?$", plain
    ):
        return link or Link.COMPLEMENT
    nominalised = any(word.subpos == "準体助詞" for word in said[-2:-1]) and last.surface != "で"
    if (before.form or before.lemma in ("様", "共", "他", "同時")) and not nominalised:
        for after, pattern in _after_predicate:
            if pattern.search(plain) and (before.surface != "で" or after is not Link.CONDITION):
                return after
        if last.subpos == "接続助詞":
            return Link.CONDITION
    if last.surface == "に" and ("形状詞" in before.pos + before.subpos or last.pos == "助動詞"):
        return link if link is Link.PURPOSE else Link.ADVERB
    if link and (last.pos != "副詞"):
        return link
    return _by_last_word(last)


def _by_last_word(last: Word) -> Link:
    if last.pos == "助詞":
        return _PARTICLES.get(last.surface, Link.COMPLEMENT)
    if last.pos == "連体詞" or last.form.startswith(("連体形", "終止形")):
        return Link.RELATIVE
    if last.form:
        return Link.ADVERB if last.pos == "形容詞" else Link.CLAUSE
    if last.pos in ("副詞", "接続詞", "形状詞", "感動詞") or last.detail == "副詞可能":
        return Link.ADVERB
    return Link.PARALLEL
