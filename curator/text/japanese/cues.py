"""What Japanese wording says about a sentence's part in a summary."""

import re

from curator.text import Cues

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
