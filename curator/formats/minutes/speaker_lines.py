"""The lines that say who speaks, however an assembly writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from curator.text.japanese.speakers import is_title

_OPENING = re.compile(
    r"\s*+(?:(?:No\.|P\.|発言)?[\[［]?\d{1,4}[\]］:：.．]?\s*+(?=[○◯〇◎◆◇●■□▲△☆★【]))?"
    r"(?P<mark>[○◯〇◎◆◇●■□▲△☆★]?)\s*+"
)
_WORDS = r"[^、。「」（()）【】〔〕［:：]"
_OF_THE_OFFICE = rf"[（(](?:[兼併]務?|{_WORDS}{{1,20}}担当)[）)]"
_BRACKETED = re.compile(
    rf"(?P<before>(?:{_WORDS}|{_OF_THE_OFFICE}){{0,50}}+)"
    r"[（(【〔［](?P<inside>[^。「（()）【】〕］]{1,40})[）)】〕］](?:君|議員(?=\s))?"
)
_ENCLOSED = re.compile(r"[【［\[＜<〈]([^、。【】]{1,40}?)[】］\]＞>〉]")
_BREAK = re.compile(r"[\s:：]+|\Z|(?=[〔「（(][^）)]*登壇)|(?=「)")
_LABEL = re.compile(rf"{_WORDS}+(?:[（(]\w{{1,3}}[）)]{_WORDS}+)?")
_NAME_AFTER = re.compile(
    r"(?!.{0,3}第|日程|議案)(?:[^\W\d](?:\s{0,3}[^\W\d]){1,9}?\s?(?:君|議員|さん)"
    r"|[一-鿿々﨑]{1,4}\s{0,2}[一-鿿々]{1,3}|[一-鿿々﨑]{1,4}\s{0,2}\w{1,4}(?<![すんたい])\Z)(?:\s+|\Z)"
)
_ENTRANCE = re.compile(
    r"\s*(?:[（(〔［][^。（(〔]{0,30}(?:登壇|自席|起立|続)[^。）)〕]{0,6}[）)〕］]|登壇(?!\S))"
)
_ROSTER = re.compile(
    r"出席|欠席|署名|説明の?ため|職氏名|傍聴|日程|議案|付した|紹介議員\Z|について|を[一-鿿]"
    r"|\A(?:説明員|事務局職員)\Z|[一-鿿]{2}[のがは][一-鿿]{2}.*(?<![長監事幹])\Z"
)
_NO_NAME = re.compile(
    r"\d+[名人件号]|なし|継続|新規|新設|拡充|再掲|仮称|案\Z|円|登壇|降壇|朗読|報告|説明\Z"
)
_PERSON = re.compile(r"[^\W\d]{2,8}")
PROSE = re.compile(r"[。？！｡]|[ぁ-ん][、，．]|(?:ます|です|ません|ました|はい)\s*\Z")
_ROUND = str.maketrans("〔［〕］", "（（））")
_LONGEST_LABEL = 45


class _Style(Enum):
    MARKED = auto()  # ○議長（山田太郎君）
    NAMED = auto()  # 議長（山田太郎君） or 【山田委員】
    BARE = auto()  # 山田委員, or （山田委員）
    UNTITLED = auto()  # ○山田太郎, or 山田：


@dataclass(frozen=True, slots=True)
class SpeakerLine:
    label: str
    """Without its mark and spaces."""
    mark: str
    prefix: str
    """As written."""
    words: str
    """What follows on the same line."""
    style: _Style


def speaker_lines(lines: Sequence[str], forced: bool = False) -> dict[int, SpeakerLine]:
    """The lines that name a speaker, by their index.

    Forms that other text has too count only where the document mostly uses them.
    """
    found = {}
    for n, line in enumerate(lines):
        if each := speaker_line(line):
            words = each.words or "".join(lines[n + 1 : n + 2])
            if each.style is _Style.MARKED or PROSE.search(words) or _ENTRANCE.match(words):
                found[n] = each
    styles = Counter(each.style for each in found.values())
    labels = Counter(each.label for each in found.values())
    sure = styles[_Style.MARKED] + styles[_Style.NAMED]
    marks = {each.mark for each in found.values() if each.style is _Style.MARKED}

    def counts(each: SpeakerLine) -> bool:
        if each.style is _Style.UNTITLED:
            recurs = labels[each.label] > 1 and each.mark in marks and bool(each.words)
            return recurs or (forced and styles[each.style] > sure + styles[_Style.BARE])
        return each.style is not _Style.BARE or styles[each.style] > sure

    return {n: each for n, each in found.items() if counts(each)}


def speaker_line(line: str) -> SpeakerLine | None:
    opening = _OPENING.match(line)
    assert opening  # Every part of it is optional.
    mark, start = opening["mark"], opening.end()
    found = _enclosed(line, start) or _bracketed(line, start, mark) or _bare(line, start, mark)
    if not found:
        return None
    label, end, style = found
    label = "".join(label.split())
    is_person = label.endswith(("君）", "君)")) and not label.startswith(("出席", "欠席"))
    is_heading = _ROSTER.search(re.split("[（(]", label)[0] or label) and not is_person
    if is_heading or (mark == "△" and "（" not in label):
        return None
    if entrance := _ENTRANCE.match(line, end):
        end = entrance.end()
    style = _Style.MARKED if mark and style is not _Style.UNTITLED else style
    prefix = line[opening.start("mark") : end].strip()
    return SpeakerLine(label, mark, prefix, line[end:].lstrip(":： 　\t").rstrip(), style)


def _enclosed(line: str, start: int) -> tuple[str, int, _Style] | None:
    """As 【山田委員】. Like the next two, it gives the label, where it ends, and its style."""
    if not (found := _ENCLOSED.match(line, start)):
        return None
    parts = re.split("[（()）]", "".join(found[1].split()))
    is_speaker = any(map(is_title, parts)) and not _NO_NAME.search(found[1])
    return (found[1], found.end(), _Style.NAMED) if is_speaker else None


def _bracketed(line: str, start: int, mark: str) -> tuple[str, int, _Style] | None:
    """As 議長（山田太郎君） or （山田委員）."""
    if not (found := _BRACKETED.match(line, start)):
        return None
    before, inside = ("".join(found[part].split()) for part in ("before", "inside"))
    if not before and found[0].lstrip().startswith(("〔", "［")) and not mark:
        return None  # A stage direction.
    inside = inside.removesuffix("登壇") if before and mark else inside
    # In ○山田委員　市長（当時）は, the label ended at the space.
    first, *more = found["before"].split() or [""]
    if _NO_NAME.search(inside) or (
        more and len(first) > 2 and is_title(first) and len(more[0]) > 1
    ):
        return None
    is_apart = not line[found.end() : found.end() + 1].strip(":： 　\t")
    if not (is_title(before) or is_title(inside)) or not (mark or is_apart or "君" in inside):
        return None
    if not mark and line.startswith(
        ("の", "は", "が", "を", "に", "から", "、", "。"), found.end()
    ):
        return None
    label = found[0].translate(_ROUND).replace("登壇）", "）")
    return label, found.end(), _Style.NAMED if before else _Style.BARE


def _bare(line: str, start: int, mark: str) -> tuple[str, int, _Style] | None:
    """Without brackets, as 山田委員, 市長　山田太郎君 or 山田：."""
    untitled = None
    for gap in _BREAK.finditer(line, start, start + _LONGEST_LABEL + 1):
        label = "".join(line[start : gap.start()].split())
        if gap.start() > start + _LONGEST_LABEL or not _LABEL.fullmatch(label):
            break
        if is_title(label):
            name = _NAME_AFTER.match(line, gap.end()) if mark or label.endswith("番") else None
            if not name:
                return label, gap.end(), _Style.BARE
            if label.endswith(("議員", "委員", "君")) and len(label) > 3:
                return label, gap.end(), _Style.BARE
            return f"{label}（{name[0]}）", name.end(), _Style.BARE
        if not untitled and _PERSON.fullmatch(label) and (mark or gap[0].strip()):
            untitled = label, gap.end(), _Style.UNTITLED
    return untitled
