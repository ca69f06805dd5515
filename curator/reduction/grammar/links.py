"""How a phrase hangs on its head, as its own ending tells."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from curator.text import Word


class Link(Enum):
    CONNECTIVE = auto()  # そこで, which points at text that the summary leaves out
    SPEAKER = auto()  # 都は, which goes without saying
    TIME = auto()
    ADVERB = auto()
    POINTER = auto()  # この
    GENITIVE = auto()
    RELATIVE = auto()
    PARALLEL = auto()  # AやB
    OBJECT = auto()
    SUBJECT = auto()
    TOPIC = auto()
    COMPLEMENT = auto()  # に, と, から, より
    ABOUT = auto()
    ADJUNCT = auto()  # で, により
    PURPOSE = auto()  # and cause
    CONDITION = auto()
    CLAUSE = auto()  # …し、
    BUT = auto()  # …ますが、
    QUESTION = auto()


ADNOMINAL = (Link.POINTER, Link.GENITIVE, Link.RELATIVE, Link.PARALLEL)
SUBJECTS = (Link.SUBJECT, Link.TOPIC, Link.SPEAKER)
ADVERSATIVE = "(?:が|けれども?|けど)"
"""The particle of …ますが、, as a pattern."""

_WHOLE = {
    Link.CONNECTIVE: (
        "また|さらに[はも]?|更に|そこで|そして|しかし(?:ながら)?|しかるに|しかも|一方で?|他方|次に|"
        "まずは?|最[後初]に|初めに|はじめに|続いて|具体的には|例えば|加えて|あわせて|併せて|なお|"
        "したがって|よって|つまり|すなわち|ところ[がで]|だから|(?:それ)?では|さて|そもそも|"
        "もとより|とりわけ|特に|中でも|改めて|ぜひ(?:とも)?|やはり|やっぱり|まさに|いわば|いわゆる|"
        "同時に|一体|第[一二三四五]に|結果として|いずれにし(?:ても|ろ)|ともかく|とにかく|"
        "ちょっと|実は|お話の(?:ように|とおり)?|とはいえ|にもかかわらず|でも|(?:それ)?ならば?|[い言]うまでもなく|その上で|ゆえにも?|"
        "もちろん(?:のこと)?|そればかりか|なぜならば?|それに対して?|重ねて|それで|ただ|あと|ほかにも|"
        "[こそ]の(?:ため|ように|ほか)(?:に?[はも]|に)?|[こそ]れ(?:と|から|により|によって)"
    ),
    Link.SPEAKER: (
        "(?:本?[都道府県市]|本[区町村]|[都道府県市区]教育委員会|東京都|私|私ども|私たち|"
        "我々|我が(?:党|会派))(?:は|として[はも]?|では|において[はも])|私|私たち|我々"
    ),
    Link.TIME: (
        "(?:今後|これまで|現在|今回|今般|このたび|今|引き続き|これから|既に|先般|先日|ことし|"
        "将来|かつて|やがて|いつも)"
        "(?:は|も|とも|こそ|から)?|"
        ".*(?:年度?|[0-9０-９一二三四五六七八九十先今来]月|[0-9０-９一二三四五六七八九十]日)"
        "(?:に|には|は|から|からは|も)?"
    ),
    Link.POINTER: "[こそあ]の|[こそ]う(?:した|いった|いう)|[こそ]のような|[こそ]れらの",
    Link.ADVERB: (
        "(?:早期|早急|即時|互い|実際|速やか|直ち|独自|同様|十全|最大限|一斉|事前|いまだ)に|時には"
    ),
    Link.ADJUNCT: "(?:上|中|もと|際|結果|うち)(?:で|でも|に)?",
}
# Endings that mean the same after any word, and so come first.
_FIXED = {
    Link.QUESTION: "(?<![ほ確静豊やらろ僅ずし])か",
    Link.ABOUT: "に(?:ついて|関して?)(?:[はも]|(?:である|だ)(?:が|けれども?))?",
    Link.CONDITION: (
        "場合(?:に?[はも]|に)?|(?:とき|際)に?は|限り|以外.?|にもかかわらず|によれば|によると"
    ),
    Link.PURPOSE: "ため(?:に?[はも]|に)?|(?:こと|観点|視点|立場|点)からも?",
    Link.TOPIC: "において[はも]|にとって[はも]?",
    Link.ADJUNCT: (
        "(?<!こと)に(?:おいて|より|よって|[当あ]た(?:り|って)[はも]?|わた(?:り|って)|際して?[はも]?)|"
        "を(?:中心に|契機に|機に|もとに|(?:初め|はじめ)(?:として)?)|[るた](?:上|中)でも?"
    ),
    Link.COMPLEMENT: "(?<![こう])として[はも]?|に対して?[はも]?",
    Link.GENITIVE: "に(?:おける|対する|関する|よる|わたる)",
    Link.PARALLEL: "及び|および|並びに|ならびに|または|又は|もしくは",
    Link.CLAUSE: "[てで]おり|であり|と(?:とも|共|同時)に|[るた]ほか|.こと(?:で|により|によって)",
}
_AFTER_PREDICATE = {
    Link.BUT: ADVERSATIVE,
    Link.CONDITION: "ば|[ただ]ら|なら|[てで][はも]|ものの|のに|ながらも",
    Link.PURPOSE: "ように?|べく|ので|から",
    Link.CLAUSE: "など|つつ|ながら|[てで]|し",
}
_PARTICLES = {
    "の": Link.GENITIVE,
    "や": Link.PARALLEL,
    "など": Link.PARALLEL,
    "を": Link.OBJECT,
    "が": Link.SUBJECT,
    "は": Link.TOPIC,
    "も": Link.TOPIC,
    "こそ": Link.TOPIC,
    "で": Link.ADJUNCT,
}
_CASES = frozenset({"に", "と", "へ", "より", "から", "まで"})

_whole = [(link, re.compile(pattern)) for link, pattern in _WHOLE.items()]
_fixed, _after_predicate = (
    [(link, re.compile(f"(?:{pattern})$")) for link, pattern in table.items()]
    for table in (_FIXED, _AFTER_PREDICATE)
)


@lru_cache(maxsize=1 << 12)
def link_of(words: tuple[Word, ...], plain: str) -> Link:
    """The link of a phrase, from its words and its plain form."""
    said = [word for word in words if word.pos not in ("補助記号", "空白")]
    if not said:
        return Link.COMPLEMENT
    last = said[-1]
    before = said[-2] if len(said) > 1 else last
    return (
        next((link for link, pattern in _whole if pattern.fullmatch(plain)), None)
        or next((link for link, pattern in _fixed if pattern.search(plain)), None)
        or _of_clause(said, before, plain)
        or _of_last_words(before, last)
    )


def _of_clause(said: Sequence[Word], before: Word, plain: str) -> Link | None:
    """The link of a phrase that ends in a predicate and its particle, as …するので does."""
    stem = next((word for word in reversed(said) if word.pos != "助詞"), said[-1])
    nominalised = before.subpos == "準体助詞" and said[-1].surface != "で"  # するのが
    if nominalised or not (stem.form or stem.lemma == "様") or plain.endswith("どのように"):
        return None
    conjunctive = Link.CONDITION if said[-1].subpos == "接続助詞" else None
    return next((link for link, pattern in _after_predicate if pattern.search(plain)), conjunctive)


def _of_last_words(before: Word, last: Word) -> Link:
    if last.surface == "に" and (last.pos == "助動詞" or "形状詞" in before.pos + before.subpos):
        return Link.ADVERB
    if last.pos == "助詞":
        if last.surface in ("は", "も") and before.surface in _CASES:
            return Link.COMPLEMENT
        return _PARTICLES.get(last.surface, Link.COMPLEMENT)
    if last.pos == "連体詞" or last.form.startswith(("連体形", "終止形", "意志推量形")):
        return Link.RELATIVE
    if last.form:
        return Link.ADVERB if last.pos == "形容詞" else Link.CLAUSE
    if last.pos in ("副詞", "接続詞", "感動詞") or last.detail == "副詞可能":
        return Link.ADVERB
    return Link.PARALLEL
