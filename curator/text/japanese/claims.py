"""What a Japanese sentence says of its words: denied or not, done or planned."""

import re
from bisect import bisect_left
from functools import lru_cache

from curator.records import Span
from curator.text import Word
from curator.text.claims import Phase, Stance
from curator.text.japanese.dates import day_of
from curator.text.japanese.quantities import quantities
from curator.text.japanese.words import words_and_starts

__all__ = [
    "MOST_NEW",
    "can_start",
    "day_of",
    "denied_stretches",
    "names",
    "negations",
    "quantities",
    "shortens",
    "sounds_negative",
    "stance",
]

MOST_NEW = 0.35  # Newsletters keep the speaker's words.

_NEGATORS = frozenset({"ない", "無い", "無し", "ず", "まい", "不要", "不可", "不可能", "見送る"})
_PREFIXES = frozenset("不未非無")
_MAY_DENY = re.compile("な[いくかけしき]|[ずぬ不未非無]|せん|まい[。と]|見送")
# These have the form of a negation, and mean "must", "surely" or "not only".
_NO_DENIAL = re.compile(
    "(?:なければ|なくては|なきゃ|ねば|ないと|ないわけには)(?:な[らり]|い[けかき])(?:な[いく]|ません|ぬ|ず)"
    "|(?:ざるを[得え]|[にも](?:ほか|他)な[らり]|かもしれ)(?:な[いくか]|ません|ず)"
    "|(?:ない|ません)(?:の|もの)?(?:でしょう|だろう)?か(?![らっ])"
    "|(?:かかわら|関わら|拘ら|にとどまら|に留まら|に限ら|のみなら|問わ|相変わら|少なから)ず"
    "|(?:だけ|ばかり|のみ)(?:で|では|じゃ)なく|(?:までも|に違い)(?:な[いく]|ありません)"
    "|[間ま]もなく|余儀なく|絶えず|なくして|なければ|不可欠|不断"
)
_NEGATIVE = re.compile(
    "困難|難し|反対|否定|拒|欠[けく如]|乏し|遅れ|おくれ|やめ|廃止|中止|疑問|不[足十可要]|未[定だ]"
)
# A denial or a tense reaches back through these: 調査を行う必要はない denies 調査.
_CARRYING = """為る 居る 成る 有る 御座る 致す 参る 行く 来る 出来る 行う 実施 事 物 所 訳 様
    考える 考え 思う 必要 予定 積もり 方針 済み 済む 得る 頂く 言う 図る 生ずる 出る 来す 及ぼす
    全く 未だ 特に 基本 的"""
_CARRIERS = frozenset(_CARRYING.split())
_JOINING = frozenset({"て", "ば"})
_CLAUSE_ENDS = frozenset({"から", "より", "まで", "や", "など", "へ"})
_PHASES = (
    (Phase.CONSIDERED, re.compile("(?:を|について[は、も]*)検討$")),
    (Phase.WANTED, re.compile("べき|なければ|ねば|[必不]要|せよ|ください|[をはにかよ][。？?]$")),
    (
        Phase.PLANNED,
        re.compile(
            "予定|方針|ことと|と(?:して|いたして)お|たい|[てで](?:まいり|いき|参り)ます|[てで](?:まいる|いく)|目指$|向け$"
        ),
    ),
    (
        Phase.UNDER_WAY,
        re.compile("[てで](?:いる|います|おります|おりまして|おり)(?:ところ.*|が)?[。、]$"),
    ),
    (Phase.DONE, re.compile("済み?[。、]|(?:た|[んい]だ)(?:ところ.*|もの.*|が)?[。、]$")),
    (Phase.PLANNED, re.compile("(?:する|(?<!あり)(?<!ござい)ます)。$")),
)
"""The first of these that matches what follows a word is its phase."""
_SEQUEL = re.compile("[。、？?]|[、も]?検討|目指|向け")
# A linked verb shares the pledge that ends its sentence (整備を進め、…してまいります), unless the
# sentence turns to the future only after it.
_LINKS = frozenset({"、", "し、", "を行い、", "を図り、"})
_PLEDGE = re.compile("[てで](?:まいり|いき|参り)ます。?$")
_TURN = re.compile("今後|来年|引き続き|これから|さらに|更に|た(?:ところ|が)|ましたが|ており")
_REACH = 20  # The characters between a word and its denial.
_CLAUSE = re.compile(f"[^、。，]{{0,{_REACH}}}")
_FAMILIAR = frozenset({"日本", "東京", "平成", "令和", "昭和"})
_KANJI = re.compile("[一-鿿]")
_KATAKANA = re.compile("[ァ-ヺー]{3,}")
_UNSTEADY = str.maketrans("ァィゥェォ", "アイウエオ", "ー・")


@lru_cache(maxsize=1 << 12)
def negations(text: str) -> tuple[Span, ...]:
    if not _MAY_DENY.search(text):
        return ()
    found = [
        Span(start, start + len(word.surface))
        for word, start in zip(*words_and_starts(text), strict=True)
        if word.lemma in _NEGATORS or _is_prefix(word)
    ]
    idioms = _NO_DENIAL.finditer(text) if found else ()
    in_idioms = {offset for idiom in idioms for offset in range(*idiom.span())}
    return tuple(span for span in found if span.start not in in_idioms)


def _is_prefix(word: Word) -> bool:
    return word.surface in _PREFIXES and word.pos == "接頭辞"


def stance(text: str, word: Span) -> Stance:
    analysed, starts = words_and_starts(text)
    first = bisect_left(starts, word.start)
    start, last = word.start, bisect_left(starts, word.end) - 1
    if first and _is_prefix(analysed[first - 1]):
        start = starts[first - 1]
    while last + 1 < len(analysed) and _carries(analysed[last], analysed[last + 1]):
        last += 1
    end = max(starts[last] + len(analysed[last].surface), word.end)
    sequel = _SEQUEL.match(text, end)
    ending = text[word.end : sequel.end() if sequel else end] + ("。" if end == len(text) else "")
    phase = _phase(ending)
    if ending in _LINKS and _PLEDGE.search(text[-_REACH:]) and not _TURN.search(text, end):
        phase = Phase.PLANNED
    if not (every := negations(text)):
        return Stance(Span(start, end), False, phase, False)
    within = slice(bisect_left(every, (start, 0)), bisect_left(every, (end + _REACH, 0)))
    denials = [span.start for span in every[within]]
    negated = sum(at < end for at in denials) % 2 == 1
    clause = _CLAUSE.match(text, end) if denials else None
    near = clause and any(at < clause.end() and _denies_clause(text, at) for at in denials)
    return Stance(Span(start, end), negated, phase, negated or bool(near))


@lru_cache(maxsize=1 << 12)
def _phase(ending: str) -> Phase:
    return next((phase for phase, form in _PHASES if form.search(ending)), Phase.OPEN)


def denied_stretches(text: str) -> list[str]:
    return [
        text[at : at + _REACH // 4] * (text[at] in _PREFIXES)
        + text[max(at - _REACH, 0) : at].rpartition("、")[2]
        for at in map(re.Match.start, _MAY_DENY.finditer(text))
    ]


def _denies_clause(text: str, offset: int) -> bool:
    """A prefix denies only its own word, as in 不燃化."""
    return text[offset] not in _PREFIXES or text.startswith(
        ("不要", "不可", "無い", "無く"), offset
    )


def _carries(previous: Word, word: Word) -> bool:
    """Whether a word goes on with the predicate that the previous one is part of."""
    if word.pos == "助詞":
        joins = word.subpos != "接続助詞" or word.surface in _JOINING or word.surface == "で"
        return joins and word.surface not in _CLAUSE_ENDS
    if word.pos == "助動詞" or word.lemma in _NEGATORS:
        return True
    # 切れ目なく実施 and 切れ目のない方針 have left the denied word behind.
    if previous.lemma in _NEGATORS and word.pos == "名詞" and word.subpos != "助動詞語幹":
        return word.lemma in ("事", "物", "予定", "方針")
    return word.lemma in _CARRIERS


def sounds_negative(text: str) -> bool:
    denies = any(_denies_clause(text, span.start) for span in negations(text))
    return denies or _NEGATIVE.search(text) is not None


def names(text: str) -> list[Span]:
    return [
        Span(start, start + len(word.surface))
        for word, start in zip(*words_and_starts(text), strict=True)
        if (word.subpos == "固有名詞" and len(word.surface) > 1 and word.surface not in _FAMILIAR)
    ]


def shortens(word: str, text: str) -> bool:
    """木密 for 木造住宅密集, 増加 for 増える, ウェブ for ウエブ."""
    if _KATAKANA.fullmatch(word):
        return word.translate(_UNSTEADY) in text.translate(_UNSTEADY)
    kanji = _KANJI.findall(word)
    return all(letter in text for letter in kanji) if kanji else word in text


def can_start(text: str, offset: int) -> bool:
    analysed, starts = words_and_starts(text)
    i = bisect_left(starts, offset)
    if i == len(starts) or starts[i] != offset:
        return False
    word = analysed[i]
    if word.pos in ("助詞", "助動詞") or word.subpos in ("句点", "読点", "括弧閉"):
        return False
    # At the very start, the dictionary may take a noun for a suffix.
    return not offset or (word.pos != "接尾辞" and word.subpos != "非自立可能")
