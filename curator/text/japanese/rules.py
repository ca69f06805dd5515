"""Japanese, as assemblies speak it and their newsletters print it."""

import re

from curator.records import Span
from curator.text import Cues, Rules
from curator.text.japanese.compounds import content_words, phrases
from curator.text.japanese.names import names
from curator.text.japanese.speakers import prefix_end
from curator.text.japanese.words import words

_BETWEEN_LATIN_WORDS = re.compile(r"(?<=[!-~]) \s+[!-~]")
_LIGHT = """為る 居る 成る 有る 御座る 致す 参る 行く 言う 出来る 因る 於く 付く 対する
    等 事 物 様 為 的 御 其の 此の"""
_STOCK = "見解 所見 認識 伺う 考える 思う 知事 都 今後 必要 取り組み 取り組む 行う 図る"
_OPENERS = """まず 初めに はじめに 最初に 次に 次いで 続いて 続きまして 最後に
    さて 第一に 第二に 第三に 第四に 第五に"""

CUES = Cues(
    heading=re.compile(
        r"(?:次に|次いで|続いて|まず|初めに|最後に).{0,45}(?:について|関して|関連して)"
        r"(?:.{0,4}(?:伺|質問|お尋ね|申し上げ|お答え).{0,10}|で(?:あり|ござい)?ま?す)。"
    ),
    request=re.compile("伺|見解|所見|答弁|お答え|お聞かせ|いかが|求め(?:ます|る)|べき|か。$"),
    asking=re.compile("(?:[はをかよ]|べき)。"),  # 所見は。 整備を。
    next_speaker=re.compile(r"登\s*壇\s*[〕）)］]"),
    found_within=re.compile("[一-鿿ァ-ヺ]"),
    openers=tuple(_OPENERS.split()),
    light_words=frozenset(_LIGHT.split()),
    stock_words=frozenset(_STOCK.split()),
)


def _numbers(text: str) -> list[tuple[Span, str]]:
    from curator.text.japanese.numerals import find_numerals  # Its patterns are slow to compile.

    return [(numeral.span, str(numeral.value)) for numeral in find_numerals(text)]


def _names_and_numbers(text: str) -> list[Span]:
    from curator.text.japanese.numerals import expressions

    return [*names(text), *expressions(text)]


RULES = Rules(
    names="japanese jpn jp ja-jp 日本語",
    words=words,
    nouns=lambda text: [word.surface for word in words(text) if word.pos == "名詞"],
    length=len,
    limit_suffix="字以内",
    limits=((0, 50), (1000, 100), (2400, 150), (5000, 200)),  # As in NTCIR-14's training file.
    shortfall=10,  # Ogawa et al. (2019), section 2.3.
    support=1 / 2,  # Newsletters keep the speaker's words.
    line_joint=lambda text, at: " " if _BETWEEN_LATIN_WORDS.match(text, at) else "",
    prefix_end=prefix_end,
    rouge_words=words,
    rouge_compounds=content_words,
    rouge_reads=100,  # As NTCIR's official scorer does.
    separator="",
    is_reduced=True,
    numbers=_numbers,
    unbreakable=_names_and_numbers,
    phrases=phrases,
    cues=CUES,
)
