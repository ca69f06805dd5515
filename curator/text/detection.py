"""Which language a text is in, by its script and its commonest words."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice

from curator.records import Language

_HAN = "㐀-鿿"
_JAPANESE_LETTERS = re.compile(rf"[ぁ-ヿ{_HAN}ｦ-ﾟ\U00020000-\U0003ffff]")
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HAN_LETTERS = re.compile(f"[{_HAN}]")
_LATIN_WORDS = re.compile(r"[A-Za-z]+")
_ACCENTED_WORDS = re.compile(r"\.?[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
"""With the dot of `.com` and `e.g`, so that their parts pass for no words."""
_OTHER_WORDS = re.compile("[\u0370-\u1cff\u1f00-\u1fff\uac00-\ud7af]{2,}")
"""A letter alone is a symbol, as α is."""
_SCRIPTS = {"HANGUL": "Korean", "CYRILLIC": "Russian or another language in Cyrillic"}
_ONLY_CHINESE = frozenset("們這麼很沒")
_COMMON_IN_CHINESE = frozenset("的是了在我不有和也將與為於")
_OPENING = 400
"""How many characters of a text in Latin letters tell its language."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_ENGLISH = _words(
    "the of and to is are were that this with for from by it we you they he she not have has had "
    "be been at or but which who their his her its our would can said"
)
_NAME_PARTICLES = _words("de la le el da di do del van von den der du al et en y e a o")
"""English has these in names and citations, so alone they prove nothing."""
_COMMON_WORDS = {
    "German": _words(
        "der die das und ist nicht wir ich sie ein eine einen mit für auf zu den dem von im sind "
        "wird werden auch mehr es des sich nach bei haben hat wurde dass"
    ),
    "French": _words(
        "le la les de des du un une et est nous vous je il elle pour dans que qui pas sur au aux "
        "avec ce cette sont ont avons à été ne en l"
    ),
    "Spanish": _words(
        "el la los las de del un una y es que en por para con se su más pero como está al muy"
    ),
    "Portuguese": _words("o os de do da dos das um uma e é que em não para com por mais são na"),
    "Italian": _words("il lo la gli le di del della un una e è che non per con più sono nel ha"),
    "Dutch": _words("de het een en van niet wij ik zijn voor op dat er meer hebben heeft ook"),
    "Swedish, Danish or Norwegian": _words("och og att är er det som på för til till ikke inte vi"),
    "Polish": _words("nie się jest że na w z dla oraz jak"),
    "Indonesian": _words("yang dan di ini itu untuk dengan tidak dari kami akan"),
    "Turkish": _words("ve bir bu için ile daha çok değil olarak"),
}


@lru_cache(maxsize=1)  # `other_language` has just asked.
def language_of(text: str) -> Language:
    """English if a text has more words in Latin letters than it has kana and kanji."""
    words = len(_LATIN_WORDS.findall(text))
    letters = len(list(islice(_JAPANESE_LETTERS.finditer(text), words)))
    return Language.ENGLISH if words > letters else Language.JAPANESE


def other_language(text: str) -> str | None:
    """The name of a text's language, if it is plainly neither Japanese nor English."""
    if not text.isascii():
        others = [c for c in "".join(_OTHER_WORDS.findall(text)) if c.isalpha()]
        if len(others) > 3 and len(others) > _familiar_letters(text):
            script = unicodedata.name(others[len(others) // 2], "another").split()[0]
            return _SCRIPTS.get(script, f"a language in {script.title()} script")
        if _JAPANESE_LETTERS.search(text) and language_of(text) is Language.JAPANESE:
            return "Chinese" if _is_chinese(text) else None
    return _in_latin_letters(text[:_OPENING])


def _familiar_letters(text: str) -> int:
    return sum(map(len, _LATIN_WORDS.findall(text))) + 2 * len(_JAPANESE_LETTERS.findall(text))


def _is_chinese(text: str) -> bool:
    """Japanese headings and roll calls have no kana either, so it takes more than that."""
    if len(list(islice(_KANA.finditer(text), len(text) // 30 + 1))) > len(text) // 30:
        return False
    han = _HAN_LETTERS.findall(text)
    unjapanese = sum(c in _ONLY_CHINESE or not c.encode("cp932", "ignore") for c in han)
    if not any(stop in text for stop in "。，！？"):
        return unjapanese > 1 and unjapanese * 8 >= len(han)
    common = [letter for letter in han if letter in _COMMON_IN_CHINESE]
    return (unjapanese > 0 or len(set(common)) > 2) and (unjapanese + len(common)) * 12 >= len(han)


def _in_latin_letters(text: str) -> str | None:
    found = _ACCENTED_WORDS.findall(text)
    # Any other word with a capital may be a name.
    words = {*found, *(word.lower() for word in found[:1])}
    english = len(words & _ENGLISH)
    if english > 4:
        return None
    accented = sum(word.islower() and not word.isascii() for word in words)
    name, common = max(_COMMON_WORDS.items(), key=lambda entry: len(words & entry[1]))
    hits = words & common
    if len(hits) > 2 * english + 1 and (accented or hits - _NAME_PARTICLES):
        return name
    if not english and accented > 2 and accented * 5 > len(words):
        return "a language other than English"
    return None
