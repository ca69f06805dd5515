"""A long utterance in a Japanese assembly, cut into passages of about one question or answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from curator.records import Language, Span
from curator.text.reading import unwrap
from curator.text.sentences import split_sentences

_COUNT = "[一二三四五六七八九十0-9０-９]{1,3}"
_LEAD = re.compile(
    r"(?:(?:さて|それでは|では|そして|また)[、，]?|質問(?:項目)?の|大き[なく]|大綱の?)?"
    r"(?:(?P<first>まず[、，]?(?:初めに|はじめに|最初に|冒頭に?|第一に|第?一[点問つ]目)?"
    r"|初めに|はじめに|最初に)|同じく|次の質問(?:は|として)|次[には]|次いで|続いて|続きまして|続けて|最後[には]|終わりに"
    rf"|(?:第{_COUNT}[点問]?目?|{_COUNT}(?:[点問つ番]|項目?)目)(?:の質問)?(?:として|[には、，]))"
    r"(?:は(?![ぁ-ん]))?[、，]?"
)
_ABOUT = r"(?:に(?:ついて|つきまして|関して|関しまして|関連して|関し|関する))"
_IS = r"(?:で(?:す|(?:あり|ござい)ま(?:す|した)))"
_SUBJECT = r"(?P<subject>[^。\n]{2,80}?)"
_ANSWER = re.compile(
    rf"{_SUBJECT}(?:{_ABOUT}(?:{_IS}|[、，]?お答え)"
    rf"|(?:{_ABOUT}の?[、，]?(?:{_COUNT}[点問]の?[、，]?)?|[へと]?の|という)(?:[ご御]?質問|お尋ね|[ご御]指摘)"
    rf"(?:{_IS}|が(?:あり|ござい)まし|を(?:いただ|頂)|に(?:ついて)?お答え))"
)
_ASKING = re.compile(
    rf"{_SUBJECT}(?:{_ABOUT}|(?<!立場|観点|視点)から)[、，]?"
    r"(?:[^、，。]{1,12}?[点かにつ]|順次|一言|改めて)?[、，]?"
    r"(?:お?伺[いっ]|[再ご御]?質問|お尋ね|お聞き|申し上げ|申し述べ|述べ|取り上げ|[ご御]?(?:報告|説明))"
    r"[ぁ-ん申上思致]{0,16}?(?:ます|たい)(?:[。．が]|\Z)"
)
_NAMING = re.compile(
    # A noun ends in kanji or katakana, or as 取り組み and 見直し do.
    rf"{_SUBJECT}(?:{_ABOUT}は?[、，。]|(?<=[^ぁ-ん、，]|[みりれえしけ])(?:{_IS}[。が]|では[、，]))"
)
_LONGEST_HEADING = 50
"""With only one of the two signs, 次に or a verb of asking, a heading must be this short."""
_NO_SUBJECT = re.compile(
    rf"(?:{_COUNT}[点問つ]目?|[何幾数]点か?|[幾いく]+つか|議員|委員|先生|君|さん|から|残余|その他|最後"
    r"|ただいま|今|先ほど|先程|私|質問|政の(?:諸|主要|重要)課題)\Z"
)
"""As in 三点のご質問に or 山田議員のご質問に, which say nothing of the matter."""
_PADDING = re.compile(
    r"\A(?:.*(?:を代表して?|に当たり|いただきました|私から?は|私は)[、，]?|[、，\s]+)"
    rf"|(?:[、，\s]+|(?:{_ABOUT}の?|の)(?:[ご御]質問|お尋ね))\Z"
)
_MOVES_ON = re.compile(r"さて|ところで|次に|次いで|続いて|続きまして|最後に|話題?[はを]変")
_REQUEST = re.compile(r"(?:要望|要請|求め|指摘)[ぁ-ん申上致]{2,14}[。．]\Z")
_LEANS_BACK = re.compile(
    r"[こそ](?:の|れ|こ|う|して|ちら)|また|あわせて|併せて|加えて|さらに|更に|しかし|ところが|なお|一方"
    r"|ただ|つまり|従って|したがって|例えば|特に|具体的|以上|以下|改めて|あるいは|同時に|だからこそ"
)
_QUESTION = re.compile(
    r"(?:(?:伺い|お尋ね|お聞き|(?:見解|所見|答弁|決意|認識)を(?:求め|お願い))[ぁ-ん申上致思]{0,14}"
    r"|(?:お答え|お聞かせ|お示し|答えて)(?:ください|下さい|願います)|(?:す|せん|しょう)か)[。．？]\Z|？\Z"
)
_SHORTEST = 80


class _Gap(IntEnum):
    """What precedes a sentence, from the worst place for a cut to the best."""

    SENTENCE = 0
    PARAGRAPH = 1
    FRESH_PARAGRAPH = 2
    QUESTION = 3


_WORD_PAIR = re.compile("(?=([一-鿿ァ-ヶー]{2}))")
_STOCK_WORDS = frozenset({"対策", "対応", "問題", "課題", "推進", "支援", "政策", "施策", "充実"})
_FURTHER_CUTS = (
    # The place, the length above which a stretch is cut there, and the least that a part holds.
    (_Gap.QUESTION, 700, 250),
    (_Gap.FRESH_PARAGRAPH, 1100, 400),
    (_Gap.PARAGRAPH, 1400, 500),
    (_Gap.SENTENCE, 1400, 500),
)


@dataclass(frozen=True, slots=True)
class Passage:
    span: Span
    topic: str
    """The subject of the heading that it stands under, if any."""


@dataclass(slots=True)
class _Section:
    sentences: range
    topic: str


def split_passages(text: str) -> list[Passage]:
    """The passages of an utterance, in order. Only white space falls between them."""
    spans = split_sentences(text, Language.JAPANESE)
    if not spans:
        return []
    sentences = [unwrap(text[start:end], Language.JAPANESE).text for start, end in spans]
    gaps = [_Gap.QUESTION] + [
        _gap(sentences[at - 1], sentences[at], spans[at - 1].end < spans[at].start)
        for at in range(1, len(spans))
    ]
    passages = []
    for section in _without_fragments(_sections(sentences, gaps), sentences, spans):
        parts = [section.sentences]
        for rule in _FURTHER_CUTS:
            parts = [cut for part in parts for cut in _cut(part, spans, gaps, *rule)]
        extents = [_extent(part, spans) for part in parts]
        last = _last_mention(section.topic, text, extents)
        passages += [Passage(span, section.topic * (i <= last)) for i, span in enumerate(extents)]
    return passages


def _last_mention(topic: str, text: str, extents: list[Span]) -> int:
    """Speakers also move on without a heading, so a topic ends where they stop naming it."""
    words = {pair for pair in _WORD_PAIR.findall(topic) if pair not in _STOCK_WORDS}
    named = (i for i, (a, b) in enumerate(extents) if any(word in text[a:b] for word in words))
    return max(named, default=0) if words else len(extents)


def _gap(before: str, after: str, spaced: bool) -> _Gap:
    asked = _is_question(before) and not _is_question(after)
    fresh = not _LEANS_BACK.match(after)
    if not spaced:
        return _Gap.PARAGRAPH if asked and fresh else _Gap.SENTENCE
    if asked:
        return _Gap.QUESTION
    return _Gap.FRESH_PARAGRAPH if fresh and not _is_question(after) else _Gap.PARAGRAPH


@lru_cache(maxsize=1 << 10)  # Each sentence is asked about three times.
def _is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence[-30:]))


def _subject(sentence: str, opens: bool) -> str:
    """The subject of a heading, or nothing. `opens` says that a new matter may well start here."""
    lead = _LEAD.match(sentence)
    start = lead.end() if lead else 0
    if not lead and _LEANS_BACK.match(sentence):
        return ""
    heading = _ANSWER.match(sentence, start)
    if not heading and (lead or (opens and len(sentence) <= _LONGEST_HEADING)):
        heading = _ASKING.match(sentence, start)
    if not heading and lead and not sentence.startswith(("これ", "それ"), start):
        heading = _NAMING.match(sentence, start, start + _LONGEST_HEADING)
    subject = _PADDING.sub("", heading["subject"]) if heading else ""
    return "" if _NO_SUBJECT.search(subject) else subject


def _sections(sentences: list[str], gaps: list[_Gap]) -> list[_Section]:
    topics = {0: ""}
    for at, sentence in enumerate(sentences):
        # Without 次に, …について伺います is a heading after a question, and a question otherwise.
        before = sentences[at - 1]
        opens = at <= 1 or _is_question(before) or bool(_REQUEST.search(before[-30:]))
        if subject := _subject(sentence, opens and gaps[at] > _Gap.SENTENCE):
            topics[at] = subject
        elif gaps[at] is _Gap.QUESTION and _MOVES_ON.match(sentence):
            topics[at] = ""  # The last heading no longer holds, and no topic beats a wrong one.
    bounds = pairwise([*topics, len(sentences)])
    return [_Section(range(first, stop), topics[first]) for first, stop in bounds]


def _without_fragments(
    sections: list[_Section], sentences: list[str], spans: list[Span]
) -> list[_Section]:
    """A greeting, or a heading over subheadings, joins what follows; other scraps what precedes."""
    kept, bare = sections[:1], False
    for section, following in zip(sections[1:], [*sections[2:], None], strict=False):
        last = kept[-1]
        lead = following and _LEAD.match(sentences[following.sentences.start])
        introduces = lead and lead["first"]
        scrap = _size(section.sentences, spans) < _SHORTEST
        if bare or _size(last.sentences, spans) < _SHORTEST * (1 if last.topic else 2):
            last.topic = last.topic or section.topic
            bare = scrap and len(section.sentences) == 1
        elif introduces or not scrap:
            kept.append(section)
            continue
        last.sentences = range(last.sentences.start, section.sentences.stop)
    return kept


def _cut(
    part: range, spans: list[Span], gaps: list[_Gap], place: _Gap, longest: int, least: int
) -> Iterator[range]:
    first, end = part.start, spans[part[-1]].end
    for at in part[1:] if end - spans[first].start > longest else ():
        taken, left = spans[at].start - spans[first].start, end - spans[at].start
        if gaps[at] >= place and taken + left > longest and min(taken, left) >= least:
            yield range(first, at)
            first = at
    yield range(first, part.stop)


def _extent(part: range, spans: list[Span]) -> Span:
    return Span(spans[part.start].start, spans[part[-1]].end)


def _size(part: range, spans: list[Span]) -> int:
    start, end = _extent(part, spans)
    return end - start
