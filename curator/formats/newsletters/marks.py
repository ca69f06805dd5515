"""A newsletter's running text: 問 and 答, with headings and members' names between them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from curator.formats import limits
from curator.formats.documents.document import Document
from curator.formats.minutes import headings
from curator.formats.minutes.speaker_lines import speaker_line
from curator.records import CuratorError, NewsletterEntry, Role
from curator.text.japanese.speakers import is_title, parse_speaker

_BULLETS = "○◯〇◎◆◇●■□▼▽▶▷★☆・#* 　\t"
_NUMBER = r"(?:\d{1,2}|[①-⑳](?![^\s:：.．)）…】〕］\]〉》>＞]))?"
"""Of the mark. In 問①…②…, the numbers are the summary's own."""


def _mark(words: str) -> re.Pattern[str]:
    return re.compile(
        rf"[{_BULLETS}]*+(?:[【〔［\[（(〈《<＜]\s*(?:{words}){_NUMBER}\s*[】〕］\]）)〉》>＞][:：]?"
        rf"|(?:{words}){_NUMBER}(?:\s*[:：.．)）…／▶▷►]+|\s|\Z|(?=[（(【①-⑳])|(?<=[QＱAＡ])(?=[ぁ-鿿])))[\s*]*"
    )


_QUESTION = _mark(r"再?質\s?[問疑]|問い?|[QＱ]|Question|議員|委員|㉄")
_ANSWER = _mark(r"再?答\s?弁|回\s?答|答え?|[AＡ](?! [a-z])|Answer")
_GLUED = re.compile(r"\A(?:問(?![題い合])|答(?![弁申え]))")
_ITEM = re.compile(r"[①-⑳]|[（(]\d[）)]")
_IN_CELL = re.compile(r"(?:([問答])[\s:：]+|【([問答])】\s*)?(?:【([^。【】]{2,30})】\s*)?")
_SURNAME = re.compile(r"(\w{1,6})[\s:：]+")
_WHO = re.compile(r"[（(【〔]([^。（(【]{1,30})[）)】〕][:：]?\s*")
_SIGNED = re.compile(r"(?<=[。？])\s*[（(]([^。（(]{2,30})[）)]\Z")
_INLINE = re.compile(r"(?<=[。？])\s*(?=【(?:問|答|質問|答弁)】|[問答][　:：])")
_LABELLED = re.compile(r"(質問者|答弁者|日付|見出し)\s*[:：　]\s*(.+)")
_NAME = r"[一-鿿々﨑ぁ-ヶー]{1,7}\s{0,2}[一-鿿々ぁ-ヶー]{1,6}"
_MEMBER = re.compile(
    rf"(?:[^\s。]{{2,20}}\s+)?(?:\d+番\s*)?{_NAME}\s*(?:議員|委員|君)(?:\s*[（(][^。]{{1,30}}[）)])?"
    rf"|(?:Councill?or|Cllr\.?|Senator) [\w .'-]+"
)
_MAYBE_MEMBER = re.compile(rf"(?:[^\s。]{{2,20}}\s+)??({_NAME})(?:\s*[（(][^。]{{1,30}}[）)])?")
_PARTY = re.compile(
    r"[（(].*(?:党|の会|クラブ|議員団|議団|無所属|会派|ネット|ファースト|連合).*[）)]\Z"
)
_SECTION = re.compile(r"(?:一般|代表|個人|総括)質[問疑]|.{0,12}議会(?:だより|便り|報).{0,30}")
_STOPPED = re.compile(r"[。．？！.?!][」』）)]?\Z")
_LONGEST_HEADING = 40


def entries(document: Document, name: str) -> list[NewsletterEntry]:
    found: list[NewsletterEntry] = []
    context = NewsletterEntry()  # What the headings so far say: the date, topic and speakers.
    side, is_new_topic = "", False  # Which summary is being read; whether a topic came since.
    numbered = [
        (part.strip(), n)
        for n, line in enumerate(document.lines)
        for part in _INLINE.split(line)
        if part.strip()
    ]
    lines = [line for line, _ in numbered]
    # A mark that is printed as a badge has no space after it.
    glued = {line[0] for line in lines if _GLUED.match(line)}
    if len(glued) > 1 and not any(map(_ANSWER.match, lines)):
        lines = [_GLUED.sub(r"\g<0> ", line) for line in lines]
    for at, (line, (_, n)) in enumerate(zip(lines, numbered, strict=True)):
        where = f"line {document.numbers[n]}" if document.numbers else f"paragraph {n + 1}"
        kind, who, words = _marked(line, side, context.asker)
        if kind == "question":
            context = replace(context, asker=who or context.asker)
            found.append(replace(context, question=words, place=f"{name}, {where}"))
            side, is_new_topic = kind, False
        elif kind == "answer":
            if not found or found[-1].answer or not side:
                # A second official's answer is to the same question.
                question = found[-1].question if side else ""
                found.append(replace(context, question=question, place=f"{name}, {where}"))
            found[-1] = replace(found[-1], answerer=who or context.answerer, answer=words)
            side, is_new_topic = kind, False
        elif side and _goes_on(getattr(found[-1], side), line, lines[at + 1 : at + 21]):
            text = getattr(found[-1], side)
            what = f"{found[-1].place}: the summary"
            limits.check(len(text), limits.REFERENCE_CHARACTERS, what, "characters", "Shorten it.")
            gap = " " * (text[-1:].isascii() and bool(text) and line[0].isascii())
            found[-1] = replace(found[-1], **{side: text + gap + line})
        else:
            after = _below_heading(line.strip(_BULLETS), context, is_new_topic)
            is_new_topic |= after.topic != context.topic and bool(after.topic)
            context = after
            side = side if side == "question" and not is_new_topic else ""
    return [_unsigned(entry) for entry in found if entry.question or entry.answer]


def unmarked(entry: NewsletterEntry) -> NewsletterEntry:
    """Without the 問, 答 or 【市長】 with which a table's cells may still start, as in print."""
    for side in ("question", "answer"):
        text = getattr(entry, side)
        if text in ("問", "答"):
            raise CuratorError(
                f"{entry.place}: the {side} is only the mark {text}. Put each question and its "
                "answer in one row, under the headings 質問 and 答弁."
            )
        found = _IN_CELL.match(text)
        assert found  # Every part of it is optional.
        if side == "answer" and is_title(found[3] or ""):
            entry = replace(entry, answer=text[found.end() :], answerer=entry.answerer or found[3])
        else:
            entry = replace(
                entry, **{side: text[found.start(3) - 1 if found[3] else found.end() :]}
            )
    return entry


def _marked(line: str, side: str, asker: str) -> tuple[str, str, str]:
    """Whether a line starts a question or an answer, whose that is, and its words."""
    for kind, pattern in (("question", _QUESTION), ("answer", _ANSWER)):
        if mark := pattern.match(line):
            words = line[mark.end() :]
            if (who := _WHO.match(words)) and (is_title(who[1]) or _is_member(who[1])):
                return kind, who[1], words[who.end() :]
            if kind == "answer" and (own := _office(words)):
                return kind, *own
            return kind, "", words
    if (name := _SURNAME.match(line)) and asker.startswith(name[1]) and _STOPPED.search(line):
        return "question", "", line[name.end() :]
    if own := _office(line):
        if parse_speaker(own[0]).role is Role.MEMBER:
            return ("question", *own) if _STOPPED.search(own[1]) else ("", "", "")
        if side == "question" or (side and _STOPPED.search(own[1])):
            return "answer", *own
    return "", "", ""


def _office(line: str) -> tuple[str, str] | None:
    """The office that opens a line, as in 市長　…, 【教育長】… or （市長）…, and the words."""
    found = speaker_line(line)
    if not found or not parse_speaker(found.label).position:
        return None
    label = found.label[1:-1] if found.label[0] in "（(" else found.label
    return label, found.words


def _goes_on(text: str, line: str, following: Sequence[str]) -> bool:
    """A line continues a summary unless it is a heading, which is short and has no full stop."""
    if not text:
        return True
    bare = line.strip(_BULLETS)
    if _is_member(bare) or _LABELLED.fullmatch(bare) or line[0] in "■□◆◇●#":
        return False
    if _ITEM.match(line):  # A list is the question's if the answer follows, or goes on from ①.
        if "①" < line[0] <= "⑳" and chr(ord(line[0]) - 1) in text:
            return True
        following = [*dropwhile(_ITEM.match, following)]
    if following and _ANSWER.match(following[0]):
        return True
    is_heading = len(line) <= _LONGEST_HEADING and not re.search("[。．]|[.]\\Z", line)
    return not is_heading or (not _STOPPED.search(text) and text.endswith(tuple("、をがはにの")))


def _below_heading(line: str, context: NewsletterEntry, is_new_topic: bool) -> NewsletterEntry:
    """What holds for the entries below a heading."""
    line = line[1:-1] if re.fullmatch(r"[【〔《〈＜<][^【〔]*[】〕》〉＞>]", line) else line
    if labelled := _LABELLED.fullmatch(line):
        field = {"質問者": "asker", "答弁者": "answerer", "日付": "date", "見出し": "topic"}
        return replace(context, **{field[labelled[1]]: labelled[2]})
    if _is_member(line):
        return replace(context, asker=line, topic=context.topic * is_new_topic, answerer="")
    if len(line) > _LONGEST_HEADING or "。" in line or _SECTION.fullmatch(line) or "発行" in line:
        return context
    if headings.date_in(line) or re.match(r"\d{1,2}月\d{1,2}日(?![ぁ-ん])", line):
        return replace(context, date=line)
    return replace(context, topic=line)


def _is_member(line: str) -> bool:
    """山田太郎議員, or a name without a title, which only the dictionary tells from a heading."""
    if _MEMBER.fullmatch(line):
        return not re.search("[をがはへ][一-鿿]|民生|児童|教育委員|[一-鿿]{2}の[一-鿿]{2}", line)
    if not (named := _MAYBE_MEMBER.fullmatch(line)):
        return False
    if _PARTY.search(line):
        return True
    from curator.text.japanese.words import words

    parts = [word for word in words(named[1]) if word.surface.strip()]
    names = [word.detail == "人名" for word in parts]
    is_kana = all(re.fullmatch("[ぁ-ん]+|.", w.surface) or w.subpos == "固有名詞" for w in parts)
    has_party = line.endswith(("）", ")")) or line != named[1]
    return (len(parts) > 1 and all(names)) or (is_kana and any(names) and (has_party or names[0]))


def _unsigned(entry: NewsletterEntry) -> NewsletterEntry:
    """Takes the office that may close an answer, as in …します。（市長）, for its answerer."""
    if (signed := _SIGNED.search(entry.answer)) and is_title(signed[1]):
        answer = entry.answer[: signed.start()]
        return replace(entry, answer=answer, answerer=entry.answerer or signed[1])
    return entry
