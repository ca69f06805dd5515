"""Sentence boundaries, by rule. Only white space falls between sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from curator.records import Language, Span
from curator.text.brackets import BRACKETS

_PARTNERS = {closer: opener for opener, closer in BRACKETS.items()}
_OPENERS, _CLOSERS = "".join(BRACKETS), "".join(_PARTNERS)
_JAPANESE_BRACKET = re.compile(f"[{re.escape(_OPENERS + _CLOSERS)}]")
_ENGLISH_BRACKET = re.compile(r"[()\[\]]")  # An English quotation is cut into its sentences.
_HALF_WIDTH = str.maketrans("（）［］", "()[]")  # Typists mix the widths within a pair.
_LONGEST_ASIDE = 300
"""Brackets around more characters than this hold a text of their own, or are a mistake."""

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*+)(?:\r\n|.|\Z)", re.DOTALL)
_ITEM = re.compile(
    r"[○◯●◎◆◇■□▼▽△▲・•※〔①-⑳]|[-*#]++\s|[─━―=-]{3}"
    r"|\d{1,2}[.．)）](?!\d)|[(（](?:\d{1,2}|[a-z一二三四五六七八九十])[)）]"
    r"|[一二三四五六七八九十]{1,3}[、　]|\d{1,2}　"
)
_FULL_LINE = 0.8
"""A line that has this share of the longest line's length may have been wrapped."""
_NARROWEST = {Language.JAPANESE: 15, Language.ENGLISH: 30}
_HAS_STOPS = re.compile(r"[。｡．！？]|[.!?][\"'”’)]*+(?:\s|\Z)")

SPEAKER_PREFIX = re.compile(
    r"\s*+[○◯〇◎◆△](?P<speaker>[^\s、。（(]{1,40}+"
    r"(?:[（(][^\n。（(）)]{1,30}+[）)](?:(?!\S)|(?<=[君ん員].))"
    r"|(?:[（(]\w{1,3}[）)]\w{1,20}+)?(?=\s)(?<=[君ん氏員長臣官事査裁理人])))"  # A title's end.
)
"""○国務大臣（山田太郎君） or ○山田委員, as minutes introduce an utterance."""
STAGE_DIRECTION = re.compile(
    r"\s*+(?:[（(〔［][^\n（(〔［）)〕］]{0,120}?(?:拍手|登壇|降壇|あり|笑声?"
    r"|参照|起立|挙手|着席|退席|退場|入場|多し|騒然|掲載)[）)〕］]"
    r"|[─━]{3,}+)"
)
"""What the stenographer saw or heard, such as （拍手）, or a rule between two items."""

_JAPANESE_STOP = re.compile(
    r"(?:[。｡．！？!?]|(?<=[ぁ-ん])\.(?!\.))"
    r"[。｡．！？!?]*+[」』）)〕］\]】〉》”｣]*+"
)
_JAPANESE_GOES_ON = re.compile(
    r"[、，,]|って|を|と(?:[、，いうのし思言考聞述申尋問答話呼書題は]|も、)|など"
)
_AFTER_QUESTION = re.compile(r"[のがはにでとも](?![ぁ-ん])|(?<=[A-Za-z0-9/][!?])[^\s]")
_AFTER_QUOTATION = re.compile(r"\s|[こそ][のれうこし]|私|しかし|また、|次に|まず")
_JAPANESE_UNFINISHED = tuple("、，,をがはにのや「『（")
_JAPANESE_NO_START = tuple("、，。を」』）ゃゅょっんー")
_JAPANESE_FINISHED = ("です", "ます", "ません", "でした", "ました", "ください", "」", "）", "〕")
_NUMBER = re.compile(r"[0-9０-９A-Za-zＡ-Ｚａ-ｚ]．")
_KANJI_DECIMAL = re.compile(r"[〇一二三四五六七八九十]．[〇一二三四五六七八九]")

_ENGLISH_STOP = re.compile(r"[.!?…]++(?: \.(?!\w))*+[\"'”’)\]]*+(\s*+)")
_WORD_BEFORE = re.compile(r"(?:[^\W_]|[.'’-])*+")
_WORD_AFTER = re.compile(r"(?:\(?(?:[ivx]{1,4}|[a-h])\) )?[\"'“‘`(\[]{0,3}(\w{0,30})(\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}[.-]{1,2})*[^\W\d]")


def _table(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEVER_LAST = _table("mr mrs ms messrs dr prof e.g i.e eg ie cf vs viz w.r.t a.k.a")
_BEFORE_NUMBERS = _table("no nos art sec sect ch chap p pp vol vols tab para op")
_ABBREVIATIONS = _table(
    "et al etc resp approx ca esp incl fig figs eq eqs eqn ref refs thm ph.d jr sr st mt ft ave "
    "blvd rd inc corp co ltd bros dept univ gov sen rep gen col lt sgt capt maj adm cmdr rev hon "
    "pres jan feb mar apr jun jul aug sep sept oct nov dec ala ariz calif colo conn fla ga kan ky "
    "md mich minn mo neb nev okla pa tenn va vt wis wyo lb lbs oz"
)
_STARTERS = _table(
    "A An The This That These Those There It Its He She We They I You His Her Our Their In On At "
    "For To By With As If When While After Before But And Yet So However Moreover Furthermore Thus "
    "Here Then Some Many Most Such Although Because Since What How Why Finally Also "
    "Specifically Additionally Experiments Experimental Results Using Despite Unlike Meanwhile"
)


def split_sentences(text: str, language: Language) -> list[Span]:
    """The sentences of a text, in order, without the white space around them."""
    ends = _ENDS[language]
    cuts = []
    for start, end in _blocks(text, language):
        cuts.append(start)
        cuts.extend(start + cut for cut in ends(text[start:end]))
    spans = (_trimmed(text, start, end) for start, end in pairwise([*cuts, len(text)]))
    return [span for span in spans if span.start < span.end]


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end].lstrip()
    start = end - len(part)
    return Span(start, start + len(part.rstrip()))


def _blocks(text: str, language: Language) -> Iterator[Span]:
    """The text cut at each line break that is more than wrapping."""
    lines = list(_LINE.finditer(text))
    longest = max(len(line[1]) for line in lines)
    # Without any stops, the line breaks are all that marks the sentences.
    full = max(longest * _FULL_LINE, _NARROWEST[language]) if _HAS_STOPS.search(text) else None
    start = 0
    for line, following in pairwise(lines):
        if not _wraps(line[1], following[1], full, language):
            yield Span(start, following.start())
            start = following.start()
    yield Span(start, len(text))


def _wraps(line: str, following: str, full: float | None, language: Language) -> bool:
    before, after = line.strip(), following.strip()
    if not before or not after or _ITEM.match(after):
        return False
    indented = following.index(after[0]) > line.index(before[0])
    if language is Language.JAPANESE:
        if after.startswith(_JAPANESE_NO_START):
            return True
        if full is None or indented or following[0] == "　":
            return before.endswith(("、", "，"))
        if before.endswith(_JAPANESE_FINISHED) and not "ぁ" <= after[0] <= "ん":
            return False
        return before.endswith(_JAPANESE_UNFINISHED) or len(line) >= full
    if full is None:
        return before.endswith(",")
    if before.endswith((",", "-")) or (after[0].islower() and not before.endswith(".")):
        return True
    if after[0].islower():
        return not _ends_after(before, len(before) - 1, after, ".", lower_case_starts=True)
    return not indented and len(line) + len(after.split(maxsplit=1)[0]) >= full


def _enclosed(block: str, brackets: re.Pattern[str]) -> list[Span]:
    """The outermost pairs of brackets. A bracket without a partner encloses nothing."""
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENERS}
    pairs: list[Span] = []
    for match in brackets.finditer(block):
        bracket = match[0].translate(_HALF_WIDTH)
        if bracket in waiting:
            waiting[bracket].append(match.start())
        elif opened := waiting[_PARTNERS[bracket]]:
            start = opened.pop()
            if match.start() - start <= _LONGEST_ASIDE:
                while pairs and pairs[-1].end > start:
                    start = min(start, pairs.pop().start)
                pairs.append(Span(start, match.end()))
    return pairs


def _stops(
    block: str, stop: re.Pattern[str], brackets: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Span | None]]:
    """Each stop that is outside brackets, or that ends a pair of them, with that pair."""
    pairs = iter(_enclosed(block, brackets))
    pair = next(pairs, None)
    for match in stop.finditer(block):
        while pair and pair.end <= match.start():
            pair = next(pairs, None)
        if not pair or match.start() < pair.start:
            yield match, None
        elif pair.end <= match.end():
            yield match, pair


def _japanese_ends(block: str) -> list[int]:
    prefix = SPEAKER_PREFIX.match(block)
    cuts = list(_with_directions(block, prefix.end() if prefix else 0))
    for stop, pair in _stops(block, _JAPANESE_STOP, _JAPANESE_BRACKET):
        at, end = stop.span()
        if at < cuts[-1] or (stop[0] != "。" and _JAPANESE_GOES_ON.match(block, end)):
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


def _english_ends(block: str) -> Iterator[int]:
    last = len(block) - len(block.lstrip())
    lower_case = block.islower()
    for stop, pair in _stops(block, _ENGLISH_STOP, _ENGLISH_BRACKET):
        at, end = stop.span()
        if not stop[1] or (pair and pair.start > last):
            continue
        if at - last <= 2 and block[last:at].isdigit():  # The number of an item.
            continue
        if _ends_after(block, at, block[end : end + 40], stop[0].rstrip(), lower_case):
            yield end
            last = end


def _ends_after(text: str, at: int, after: str, stop: str, lower_case_starts: bool) -> bool:
    """Whether the stop at an offset ends an English sentence, given the words around it."""
    before = _WORD_BEFORE.findall(text[max(at - 30, 0) : at][::-1])[0][::-1]
    following, dot = _WORD_AFTER.findall(after)[0]
    word = before.lower()
    if after.startswith((",", ";", ":")):
        return False
    if stop.rstrip("\"'”’)]") == ".":
        if word in _NEVER_LAST or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
            return False
        if stop == "." and (word in _ABBREVIATIONS or _INITIALS.fullmatch(word)):
            return following in _STARTERS and not dot
    # Names such as k-means open sentences too, and abbreviations are seldom long.
    return not following.islower() or (stop == "." and (lower_case_starts or len(word) > 5))


_ENDS: dict[Language, Callable[[str], Iterable[int]]] = {
    Language.JAPANESE: _japanese_ends,
    Language.ENGLISH: _english_ends,
}
