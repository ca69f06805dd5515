"""The ways in which minutes and newsletters spell one person, or one day."""

import re

from curator.text.debate import Calendar, Naming
from curator.text.japanese.eras import ERAS, INITIALS
from curator.text.japanese.words import words

_VARIANTS = str.maketrans(
    "髙﨑嵜邊邉齋齊斎澤濱濵廣國櫻德惠眞嶋龍ヶ", "高崎崎辺辺斉斉斉沢浜浜広国桜徳恵真島竜ケ"
)
_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_KANA_START = re.compile("[ぁ-ヺ]{2}")


def _reading(name: str) -> str:
    """In katakana as far as it is known: UniDic's lemma for a person's name is its reading."""
    read = (word.lemma if word.detail == "人名" else word.surface for word in words(name))
    return "".join(read).translate(_KATAKANA)


NAMING = Naming(
    honorific=re.compile(r"[○◯〇◆◎]|[\d〇一二三四五六七八九十百]+番|(?:議員|委員|君|さん|氏)\Z"),
    deputy=re.compile("副|次長"),
    office=re.compile(".[長監官]|知事|大臣|管理者|理事|参事"),
    usual_spelling=lambda name: name.translate(_VARIANTS),
    reading=_reading,
    is_phonetic=lambda name: bool(_KANA_START.match(name)),
)

_ERAS = ERAS | {initial.lower(): start for initial, start in INITIALS.items()}
_YEAR = rf"(?P<era>{'|'.join(_ERAS)})?\.?(?P<year>\d{{1,4}})"
_KANJI_NUMBER = re.compile("[〇一二三四五六七八九十千]+|元(?=年)")


def _in_digits(number: re.Match[str]) -> str:
    from curator.text.japanese.numerals import value  # Its patterns are slow to compile.

    return "1" if number[0] == "元" else str(value(number[0]) or "")


CALENDAR = Calendar(
    patterns=(
        re.compile(rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
        re.compile(
            rf"(?:{_YEAR}\)?年(?!度)\D*(?:\d+回\D*)?)?"
            r"(?P<month>\d\d?)月(?:(?P<day>\d\d?)日?(?![\d・、~〜-]))?"
        ),
        re.compile(rf"{_YEAR}\)?年(?!度)"),
    ),
    eras=_ERAS,
    in_digits=lambda text: _KANJI_NUMBER.sub(_in_digits, text),
)
