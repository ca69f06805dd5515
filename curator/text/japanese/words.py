"""Japanese words, from MeCab with UniDic."""

from functools import lru_cache

from curator.text import Word
from curator.text.japanese.mecab import tagged

_FUNCTION_WORDS = frozenset({"助詞", "助動詞", "補助記号", "空白"})


@lru_cache(maxsize=1 << 17)
def _word(line: str) -> Word:
    # fugashi strips its output, which takes the empty fields off a final space.
    surface, pos, subpos, detail, form, lemma, base = (line + "\t" * 6).split("\t")[:7]
    content = pos not in _FUNCTION_WORDS
    return Word(surface, lemma or surface, content, pos, subpos, detail, form, base or surface)


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, filter(None, tagged(text).split("\n"))))
