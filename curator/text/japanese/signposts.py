"""The stock wording by which a speaker shows what a sentence is for."""

import re

from curator.records import Role, Source
from curator.text.japanese.cues import CUES

_DIGIT = "[0-9０-９〇一二三四五六七八九十百千万元]"
_OPENINGS = {
    "therefore": "そこで|[こそ]のため|具体的には|こうしたことから|今後(?!とも|も)|"
    "(?:こうした|これら|[こそ]の).{0,12}(?:踏まえ|受け|ため)",
    "besides": "また|さらに|加えて|あわせて|これに加え|このほか",
    "as before": "今後とも|今後も|引き続き",
    "in sum": "(?:こうした|これら|このような|これに|本事業|この取り?組)"
    ".{0,16}(?:によ|通じ|ことで|進め)",
    "aside": "しかし|一方|なお|例えば",
    "we": "現在|本?[都道府県市区町村](?:は|では|とい?た?しま?して)",
}
_ENDINGS = {
    "asks": "(?:(?:伺い|お聞き)(?!なが|つつ|まし)|伺う|お尋ね(?![でがを])|お聞かせ|"
    "お答え(?:くだ|願)|(?:見解|所見|答弁)を(?:求|お|問)).{0,18}",
    "wonders": "か",
    "demands": "べき.{0,12}|(?:求め|要望(?:いた)?し)ます",
    "plans": "(?:こととし|ことといたし|予定).{0,9}",
    "pledges": "(?:まいり|参り|いき|いたし|行い)ます|(?:まいり|参り|いき)たい.*|所存.*",
    "premise": "(?:重要|必要|不可欠|大切|急務|課題|求められ).{0,14}",
    "thinks": "(?:考え|認識|思[いっ]).{0,10}",
    "did": "ました|たところ.{0,7}",
}
_ANYWHERE = {
    "date": f"[来新今]年度|[来今]月|[来本]年|ことし|年度?内|目途|"
    f"[和成]{_DIGIT}+年度?(?:から|まで|以降|中|末)",
    "past": "これまで|昨年|従来|既に",
    "new": "新た[にな]|新設|創設|開始|新規|着手|検討",
    "figure": f"{_DIGIT}(?:[割％%円名件校台倍戸床]|[カかヵ]所|施設)",
    "farewell": "質問を終|質問に移|残余の|他の.?質問|答弁(?:申し上げ|いたし|させ)|"
    "ありがとう|よろしく",
}
_SUBJECT = re.compile(".{0,60}?について(?:の.{0,6})?で(?:ござい|あり)?ま?すが、")
_HEADING = re.compile(
    ".{0,60}(?:について|お尋ね|[ご御]質問)[^、]{0,14}"
    "(?:ございま|ありま|です|いただ|お答え)[^、]{0,6}。"
)
_ANSWERING = re.compile(
    "(?:まいり|参り)ます|(?:お尋ね|[ご御]質問)[でがをに]|お答え(?:いた|し|を|申)"
)
_TAIL = 26


def _named(table: dict[str, str], form: str) -> tuple[re.Pattern[str], list[str]]:
    return re.compile(form.format("|".join(f"({cue})" for cue in table.values()))), ["", *table]


_opening, _OPENING_NAMES = _named(_OPENINGS, "{}")
_ending, _ENDING_NAMES = _named(_ENDINGS, "(?:{})[。？]$")
_anywhere, _ANYWHERE_NAMES = _named(_ANYWHERE, "{}")


def signposts(sentence: str) -> set[str]:
    """The names of the cues that it has. One that only announces a subject is a `heading`."""
    if "について" in sentence or "質問" in sentence or "お尋ね" in sentence:
        if subject := _SUBJECT.match(sentence):
            sentence = sentence[subject.end() :]
        elif CUES.heading.fullmatch(sentence) or (
            _HEADING.fullmatch(sentence) and not _asks(sentence)
        ):
            return {"heading"}
    found = {_ANYWHERE_NAMES[cue.lastindex or 0] for cue in _anywhere.finditer(sentence)}
    if cue := _opening.match(sentence):
        found.add(_OPENING_NAMES[cue.lastindex or 0])
    if cue := _ending.search(sentence[-_TAIL:]):
        found.add(_ENDING_NAMES[cue.lastindex or 0])
    return found


def _asks(sentence: str) -> bool:
    cue = _ending.search(sentence[-_TAIL:])
    return cue is not None and _ENDING_NAMES[cue.lastindex or 0] in ("asks", "wonders", "demands")


def is_answer(source: Source) -> bool:
    """Whether it answers or reports, as against asking. Without a role, its wording tells."""
    if source.question or source.role in (Role.MEMBER, Role.OFFICIAL):
        return bool(source.question) or source.role is Role.OFFICIAL
    ends = (*source.sentences[:3], *source.sentences[3:][-12:])
    asking = sum(map(_asks, ends))
    return not asking or asking < sum(bool(_ANSWERING.search(text[-_TAIL:])) for text in ends)
