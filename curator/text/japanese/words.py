"""Japanese words, from MeCab with UniDic."""

import csv
from functools import lru_cache
from operator import itemgetter
from sys import intern

from curator.text import Word, word_starts
from curator.text.japanese.mecab import tagged
from curator.text.memo import memoised

_FUNCTION_WORDS = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_GRAMMAR = itemgetter(0, 1, 2, 5)  # Three parts of speech and the conjugation form.
_LEMMA, _BASE = 7, 10  # A word that UniDic lacks has neither.


@memoised
def _word(line: str) -> Word:
    surface, _, features = line.rpartition("\t")
    fields = next(csv.reader([features])) if '"' in features else features.split(",")
    pos, subpos, detail, form = [intern(field.strip("*")) for field in _GRAMMAR(fields)]
    lemma, base = (fields[_LEMMA], fields[_BASE]) if len(fields) > _BASE else ("", "")
    content = pos not in _FUNCTION_WORDS
    return Word(surface, lemma or surface, content, pos, subpos, detail, form, base or surface)


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, tagged(text)))


@lru_cache(maxsize=1 << 8)
def words_and_starts(text: str) -> tuple[tuple[Word, ...], list[int]]:
    analysed = words(text)
    return analysed, word_starts(text, analysed)
