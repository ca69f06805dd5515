"""Where Japanese sentences end, and which line breaks only wrap them."""

import re
from collections.abc import Iterator

from curator.records import Language
from curator.text import locate
from curator.text.brackets import BRACKETS
from curator.text.japanese.speakers import SPEAKER_PREFIX
from curator.text.japanese.words import words
from curator.text.reading import LINE_ENDS, unwrap
from curator.text.sentences import stops
from curator.text.wrapping import STOPPED, indented, list_marker

NARROWEST = 15
_BRACKET = re.compile(f"[{re.escape(''.join([*BRACKETS, *BRACKETS.values()]))}]")

STAGE_DIRECTION = re.compile(
    r"\s*+(?:[（(〔［][^\n（(〔［）)〕］]{0,120}?(?:拍手|登壇|降壇|あり|笑声?"
    r"|参照|起立|挙手|着席|退席|退場|入場|多し|騒然|掲載)[）)〕］]"
    r"|[─━]{3,}+)"
)
"""What the stenographer saw or heard, such as （拍手）, or a rule between two items."""

_STOP = re.compile(
    r"(?:[。｡．！？!?]|(?<=[ぁ-ん])\.(?!\.))"
    r"[。｡．！？!?]*+[」』）)〕］\]】〉》”｣]*+"
)
_FULL_STOP = re.compile("。")
_NEEDS_RULES = re.compile(rf"{_BRACKET.pattern[:-1]}｡．！？!?.─━○◯〇◎◆△●]|。。")
"""Most paragraphs have none of this, and are simply cut after each full stop."""
_GOES_ON = re.compile(r"[、，,]|って|を|と(?:[、，いうのし思言考聞述申尋問答話呼書題は]|も、)|など")
_AFTER_QUESTION = re.compile(r"[のがはにでとも](?![ぁ-ん])|(?<=[A-Za-z0-9/][!?])[^\s]")
_AFTER_QUOTATION = re.compile(r"\s|[こそ][のれうこし]|私|しかし|また、|次に|まず")
_NUMBER = re.compile(r"[0-9０-９A-Za-zＡ-Ｚａ-ｚ]．")
_KANJI_DECIMAL = re.compile(r"[〇一二三四五六七八九十]．[〇一二三四五六七八九]")

_UNFINISHED = tuple("、，,をがはにのや「『（")
_NO_START = tuple("、，。｡､．を」』）ゃゅょっんーｰ\u3099\u309aﾞﾟ")
DOUBTFUL_BREAK = re.compile(rf"[{LINE_ENDS}](?:(?<!。\n)|(?!　[^\s{''.join(_NO_START)}]))")
_FINISHED = ("です", "ます", "ません", "でした", "ました", "ください", "」", "）", "〕")
_DEPENDENT = ("助詞", "助動詞", "接尾辞")
_CONTEXT = 12


def ends(block: str) -> list[int]:
    if not _NEEDS_RULES.search(block):
        return [stop.end() for stop in _FULL_STOP.finditer(block)]
    prefix = SPEAKER_PREFIX.match(block)
    cuts = list(_with_directions(block, prefix.end() if prefix else 0))
    for stop, pair in stops(block, _STOP, _BRACKET):
        at, end = stop.span()
        if at < cuts[-1] or (stop[0] != "。" and _GOES_ON.match(block, end)):
            continue
        if pair:
            # A bracketed sentence stands alone only where another plainly starts after it.
            if pair.start > cuts[-1] + 3 or not _AFTER_QUOTATION.match(block, end):
                continue
        elif block[at] == "．":
            if at and (_NUMBER.match(block, at - 1) or _KANJI_DECIMAL.match(block, at - 1)):
                continue
        elif block[at] in "！？!?" and _AFTER_QUESTION.match(block, end):
            continue
        cuts += _with_directions(block, end)
    return cuts


def _with_directions(block: str, at: int) -> Iterator[int]:
    """A boundary, and one more after each stage direction that follows it."""
    yield at
    while direction := STAGE_DIRECTION.match(block, at):
        at = direction.end()
        yield at


def wraps(line: str, following: str, full: float | None) -> bool:
    before, after = line.strip(), following.strip()
    if after.startswith(_NO_START) or before.endswith(("、", "，", "､")):
        return True
    if before[-1] == "。" and following[0] == "　":
        return False
    long, kana = full is not None and len(line) >= full, "ぁ" <= after[0] <= "ん"
    if (long or kana) and within_phrase(before, after):
        return True
    if full is None or (before.endswith(_FINISHED) and not kana):
        return False
    if indented(line, following) or following[0] == "　":
        # So a paragraph starts, but the heading above one has no punctuation.
        running = "、" in before or "。" in before or before.endswith(_UNFINISHED)
        return long and running and not list_marker(before) and not STOPPED.search(before[-8:])
    return long or before.endswith(_UNFINISHED)


def within_phrase(before: str, after: str) -> bool:
    """Whether a Japanese break falls in a word, or before one that cannot start a sentence."""
    across = before[-1] + after[:2].replace("・", "．")
    if after.startswith(_NO_START) or _KANJI_DECIMAL.match(across):
        return True
    if not (before[-1].isalpha() and after[0].isalpha()) or "　　" in after:  # A table's row.
        return False
    left, right = (
        unwrap(s, Language.JAPANESE).text for s in (before[-_CONTEXT:], after[:_CONTEXT])
    )
    analysed = words(left + right)
    for word, span in zip(analysed, locate(left + right, analysed), strict=True):
        if span.end > len(left):
            leans = word.pos in _DEPENDENT and "ぁ" <= right[0] <= "ん"
            return span.start < len(left) or (leans and not before.endswith(_FINISHED))
    return False
