"""A long utterance in a Japanese assembly, cut into passages of about one question or answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from curator.records import Language, Span
from curator.text.sentences import split_sentences

_COUNT = "[一二三四五六七八九十0-9０-９]{1,3}"
_LEAD = re.compile(
    r"(?:(?:さて|それでは|では|そして|また)[、，]?|質問(?:項目)?の|大き[なく]|大綱の?)?"
    r"(?:(?P<first>まず[、，]?(?:初めに|はじめに|最初に|冒頭に?|第一に|は(?=[、，]))?|初めに|はじめに|最初に)"
    r"|次の質問(?:は|として)|次[には]|次いで|続いて|続きまして|続けて|最後[には]|終わりに"
    rf"|(?:第{_COUNT}[点問]?目?|{_COUNT}(?:[点問つ番]|項目?)目)(?:の質問)?(?:として|[には、，]))"
    r"は?[、，]?"
)
_ABOUT = r"(?:に(?:ついて|つきまして|関して|関しまして|関連して|関し|関する))"
_IS = r"(?:で(?:す|(?:あり|ござい)ま(?:す|した)))"
_SUBJECT = r"(?P<subject>[^。\n]{2,80}?)"
_ANSWER = re.compile(
    rf"{_SUBJECT}(?:{_ABOUT}(?:{_IS}|[、，]?お答え)"
    rf"|(?:{_ABOUT}の?[、，]?(?:{_COUNT}[点問]の?[、，]?)?|へ?の)(?:[ご御]?質問|お尋ね|[ご御]指摘)"
    rf"(?:{_IS}|が(?:あり|ござい)まし|を(?:いただ|頂)|に(?:ついて)?お答え))"
)
_ASKING = re.compile(
    rf"{_SUBJECT}(?:{_ABOUT}|から)[、，]?(?:[^、，。]{{1,12}}?[点かにつ]|順次|一言)?[、，]?"
    r"(?:お?伺[いっ]|質問|お尋ね|お聞き|申し上げ|申し述べ|述べ|取り上げ|[ご御]?(?:報告|説明))"
)
_NAMING = re.compile(rf"{_SUBJECT}(?:{_ABOUT}は?[、，。]|(?<![ぁ-ぐこ-ぢつ-んっ、，]){_IS}[。が])")
_LONGEST_NAME = 40
"""Without a verb of asking or answering, only a short phrase is taken for a subject."""
_LEANS_BACK = re.compile(
    r"[こそ](?:の|れ|こ|う|して|ちら)|また|あわせて|併せて|加えて|さらに|更に|しかし|ところが|なお|一方"
    r"|ただ|つまり|従って|したがって|例えば|特に|具体的|以上|以下|改めて|あるいは|同時に|だからこそ"
)
_QUESTION = re.compile(
    r"(?:(?:伺い|お尋ね|お聞き|(?:見解|所見|答弁|決意|認識)を(?:求め|お願い))[ぁ-ん申上致思]{0,14}"
    r"|(?:お答え|お聞かせ|お示し|答えて)(?:ください|下さい|願います)|(?:す|せん|しょう)か)[。．？]|？"
)
_SHORTEST = 80


class _Gap(IntEnum):
    """What precedes a sentence, from the worst place for a cut to the best."""

    SENTENCE = 0
    PARAGRAPH = 1
    FRESH_PARAGRAPH = 2
    QUESTION = 3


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
    """The subject of the heading that it stands under; empty before the first heading."""


@dataclass(slots=True)
class _Section:
    sentences: range
    topic: str


def split_passages(text: str) -> list[Passage]:
    """The passages of an utterance, in order. Only white space falls between them."""
    spans = split_sentences(text, Language.JAPANESE)
    if not spans:
        return []
    sentences = [text[start:end] for start, end in spans]
    gaps = [_Gap.QUESTION, *(_gap(text, *pair) for pair in pairwise(spans))]
    passages = []
    for section in _without_fragments(_sections(sentences, gaps), sentences, spans):
        parts = [section.sentences]
        for rule in _FURTHER_CUTS:
            parts = [cut for part in parts for cut in _cut(part, spans, gaps, *rule)]
        passages += [Passage(_extent(part, spans), section.topic) for part in parts]
    return passages


def _gap(text: str, before: Span, after: Span) -> _Gap:
    asked = _is_question(text, before) and not _is_question(text, after)
    fresh = not _LEANS_BACK.match(text, after.start)
    if before.end == after.start:
        return _Gap.PARAGRAPH if asked and fresh else _Gap.SENTENCE
    if asked:
        return _Gap.QUESTION
    return _Gap.FRESH_PARAGRAPH if fresh and not _is_question(text, after) else _Gap.PARAGRAPH


def _is_question(text: str, sentence: Span) -> bool:
    endings = _QUESTION.finditer(text, max(sentence.start, sentence.end - 30), sentence.end)
    return any(ending.end() == sentence.end for ending in endings)


def _subject(sentence: str, opens: bool) -> str | None:
    """The subject of a heading. `opens` says that a new matter may well start here."""
    lead = _LEAD.match(sentence)
    start = lead.end() if lead else 0
    if not lead and _LEANS_BACK.match(sentence):
        return None
    heading = _ANSWER.match(sentence, start)
    if not heading and (lead or opens):
        heading = _ASKING.match(sentence, start)
    if not heading and lead:
        heading = _NAMING.match(sentence, start, start + _LONGEST_NAME)
    return heading["subject"].strip("、， 　") if heading else None


def _sections(sentences: list[str], gaps: list[_Gap]) -> list[_Section]:
    topics = {0: ""}
    for at, sentence in enumerate(sentences):
        # Without 次に, …について伺います is a heading after a question, and a question otherwise.
        opens = at <= 1 or (at + 1 < len(sentences) and _is_question(*_whole(sentences[at - 1])))
        if subject := _subject(sentence, opens and gaps[at] > _Gap.SENTENCE):
            topics[at] = subject
    bounds = pairwise([*topics, len(sentences)])
    return [_Section(range(first, stop), topics[first]) for first, stop in bounds]


def _whole(sentence: str) -> tuple[str, Span]:
    return sentence, Span(0, len(sentence))


def _without_fragments(
    sections: list[_Section], sentences: list[str], spans: list[Span]
) -> list[_Section]:
    """A greeting, or a heading over subheadings, joins what follows; other scraps what precedes."""
    kept = sections[:1]
    for section, following in zip(sections[1:], [*sections[2:], None], strict=False):
        last = kept[-1]
        lead = following and _LEAD.match(sentences[following.sentences.start])
        introduces = lead and lead["first"]
        if _size(last.sentences, spans) < _SHORTEST * (1 if last.topic else 2):
            last.topic = last.topic or section.topic
        elif introduces or _size(section.sentences, spans) >= _SHORTEST:
            kept.append(section)
            continue
        last.sentences = range(last.sentences.start, section.sentences.stop)
    return kept


def _cut(
    part: range, spans: list[Span], gaps: list[_Gap], place: _Gap, longest: int, least: int
) -> Iterator[range]:
    first, end = part.start, spans[part[-1]].end
    for at in part[1:]:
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
