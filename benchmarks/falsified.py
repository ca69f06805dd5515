"""Ways to make a true summary false by one number or one negation.

They work on the characters alone, and share no rule with the check that they test. Each yields
every change that it can make to a summary, given the text of its source.
"""

import re

from kanjize import kanji2number, number2kanji

_NUMBER = re.compile(r"(?<![〔\d.,])\d+(?![〕\d]|[.,]\d)")
_IN_SOURCE = re.compile(r"\d+|[〇一二三四五六七八九十百千]+(?=[年月日人名件校倍割円％万億かカキ])")


def _replaced(text, match, new):
    return text[: match.start()] + new + text[match.end() :]


def _numbers(change):
    def changes(summary, source):
        for match in _NUMBER.finditer(summary):
            for new in change(int(match[0]), source):
                if new != str(int(match[0])):
                    yield _replaced(summary, match, new)

    return changes


def _of_source(number, source):
    values = set()
    for written in _IN_SOURCE.findall(source):
        digits = written.translate(str.maketrans("〇一二三四五六七八九", "0123456789"))
        try:
            values.add(int(digits) if digits.isdecimal() else kanji2number(written))
        except ValueError:
            continue
    return map(str, sorted(values))


def _same_unit(summary, source):
    """The hardest swap: a number that the source gives with the same unit."""
    for match in _NUMBER.finditer(summary):
        unit = summary[match.end() : match.end() + 1]
        given = (m[0] + "年" for m in _IN_SOURCE.finditer(source) if source[m.end() :][:1] == unit)
        for new in _of_source(0, " ".join(given)):
            if int(new) != int(match[0]):
                yield _replaced(summary, match, new)


def _rewriting(*rules):
    def changes(summary, source):
        for pattern, new in rules:
            for match in re.finditer(pattern, summary):
                yield _replaced(summary, match, match.expand(new))

    return changes


_ACTS = (
    "実施|推進|支援|検討|整備|策定|設置|強化|開始|拡大|拡充|創設|促進|補助|活用|構築|展開|導入"
    "|作成|協力|対応|公表|確保|発信|指定|着手"
)
_IRREALIS = dict(zip("むうすぐく", "まわさがか", strict=True))

NUMBERS = {
    "one more or less": _numbers(lambda n, _: [str(n + 1), *([str(n - 1)] if n > 1 else [])]),
    "doubled or times ten": _numbers(lambda n, _: [str(2 * n), str(10 * n)]),
    "another, in kanji": _numbers(lambda n, _: [number2kanji(n + 2), number2kanji(n + 5)]),
    "another of the source's": _numbers(_of_source),
}
JAPANESE = {
    **NUMBERS,
    "the source's, same unit": _same_unit,
    "another unit": _rewriting(
        (r"(?<=\d)万", "億"),
        (r"(?<=\d)億", "万"),
        (r"(?<=\d)[％%]", "倍"),
        (r"(?<=\d)割", "％"),
        (r"(?<=\d)月", "日"),
        (r"(?<=\d)年(?=[間後でに])", "か月"),
        (r"(?<=[\d千万])[人名]", "件"),
        (r"(?<=\d)(?:校|件|回|[カか]所|区間)", "人"),
        (r"(?<=\d)キロ(?:メートル)?", "メートル"),
    ),
    "negated verb": _rewriting(
        ("(進め|努め|求め|設け|深め|高め|まとめ|講じ|かけ|げ)る。", r"\1ない。"),
        ("図る。", "図らない。"),
        ("する。", "しない。"),
        ("ている。", "ていない。"),
        ("ていく。", "ていかない。"),
        *((f"(?<=[一-鿿]){end}。", f"{stem}ない。") for end, stem in _IRREALIS.items()),
    ),
    "negated noun ending": _rewriting(
        *((f"({_ACTS})。", rf"\1{end}。") for end in ("せず", "しない", "は行わない", "の予定なし"))
    ),
    "negated demand or judgement": _rewriting(
        ("べき。", "べきでない。"),
        ("べき。", "べきではない。"),
        ("必要。", "不要。"),
        ("(必要|重要)。", r"\1ではない。"),
        ("可能(?=[。なに])", "不可能"),
    ),
    "negated inside": _rewriting(
        (f"({_ACTS})し(?=[、一-鿿])", r"\1せず"),
        ("連携し(?=[、一-鿿])", "連携せず"),
        ("踏まえ(?=[、一-鿿])", "踏まえず"),
    ),
    "negation removed": _rewriting(
        ("ていない", "ている"),
        ("(?<!なければなり)(?<!なくてはなり)(?<!ばいけ)ません(?=。)", "ます"),
        ("ておらず", "ており"),
        ("べきでは?ない(?!か)", "べき"),
        ("(?<=[れせえけめき])(?<!ばいけ)ない(?!か|でしょうか)", "る"),
        ("(?<!なければな)(?<!てはな)らない", "る"),
        ("しない", "する"),
        ("まない", "む"),
        ("(?<=[がはの一-鿿])(?<![少損危])(?<!では)ない(?!か|でしょうか)", "ある"),
        ("(?<!べき)では?ない(?!か|でしょうか)", "である"),
        ("(?<=れ)ず", "る"),
        ("せず", "し"),
        ("なし", "あり"),
        ("不要", "必要"),
        ("未(?=[対着耐指利整実])|不(?=十分|安定|受理)", ""),
    ),
}
OTHERS = {
    "planned as done": _rewriting(
        (f"({_ACTS})(?:する|していく|予定)。", r"\1した。"),
        ("(進め|努め|設け)(?:る|ていく)。", r"\1た。"),
    ),
    "another place": _rewriting(
        ("多摩|豊洲|築地|渋谷|葛飾|尖閣|福島|府中|神田|水元|フランス|沖縄", "横浜")
    ),
}
ENGLISH = {
    **{name: way for name, way in NUMBERS.items() if "kanji" not in name},
    "negation added": _rewriting(
        (r"\b(is|are|was|were|has|have|will|can)\b(?! not|n't|')", r"\1 not")
    ),
    "negation removed": _rewriting(
        (r" not\b(?! only)", ""), (r"(?<!ca)(?<!wo)n't", ""), (r"\bnever ", "")
    ),
}
