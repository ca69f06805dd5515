"""A Japanese gram is a kanji, or two neighbouring letters once the hiragana are gone.

That makes 取り組み equal 取組, and 体制の強化 equal 体制強化, which is how a newsletter shortens a
speech.
"""

import re
from collections.abc import Sequence

import numpy as np

from curator.text.grams import Integers

_KANA_NOUNS = {
    # The subjects that are written in hiragana, which would otherwise vanish with the grammar.
    "いじめ": "イジメ",
    "ひきこもり": "ヒキコモリ",
    "引きこもり": "ヒキコモリ",
    "ごみ": "ゴミ",
    "たばこ": "タバコ",
    "がん": "ガン",
    "まちづくり": "街作",
    "ものづくり": "物作",
    "ひとり親": "一人親",
    "ふるさと": "故郷",
    "にぎわい": "賑",
    "子ども": "子供",
    "こども": "子供",
}
_KANA_NOUN = re.compile("|".join(_KANA_NOUNS))
_KANJI = range(ord("㐀"), ord("鿿") + 1)
_SKIP, _BREAK = 0, 1


def _letter_codes() -> Integers:
    """What each character counts as."""
    codes = np.full(1 << 16, _BREAK)
    for first, last in ("09", "ァヺ", "ーー", "々々", "㐀鿿"):
        codes[ord(first) : ord(last) + 1] = np.arange(ord(first), ord(last) + 1)
    codes[[*map(ord, "〇一二三四五六七八九")]] = [*map(ord, "0123456789")]
    codes[ord("ぁ") : ord("ゖ") + 1] = _SKIP
    codes[[*map(ord, "等・ \n\r")]] = _SKIP  # 等 is など; text from a PDF has stray spaces.
    return codes


_LETTER_CODES = _letter_codes()


def find_grams(texts: Sequence[str]) -> tuple[Integers, Integers]:
    texts = [_KANA_NOUN.sub(lambda noun: _KANA_NOUNS[noun[0]], text) + "。" for text in texts]
    points = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    letters = _LETTER_CODES.take(points, mode="clip")
    holders = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    kept = letters != _SKIP
    letters, holders = letters[kept], holders[kept]
    kanji = letters >= _KANJI.start
    pairs = (letters[:-1] != _BREAK) & (letters[1:] != _BREAK)
    return (
        np.concatenate([letters[kanji], (letters[:-1] << 16 | letters[1:])[pairs]]),
        np.concatenate([holders[kanji], holders[1:][pairs]]),
    )
