"""Japanese words, from MeCab with UniDic."""

from functools import cache, lru_cache

from curator.text import Word, word_starts
from curator.text.japanese.mecab import tagged
from curator.text.memo import memoised

_FUNCTION_WORDS = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_LEMMA, _BASE = 7, 10  # Among UniDic's fields. None up to these is ever quoted.


@memoised
def _word(line: str) -> Word:
    surface, _, features = line.rpartition("\t")
    fields = features.split(",", _BASE + 1)
    pos, subpos, detail, form = _grammar(*fields[:3], fields[5])
    lemma, base = (fields[_LEMMA], fields[_BASE]) if len(fields) > _BASE else ("", "")  # Unknown.
    content = pos not in _FUNCTION_WORDS
    return Word(surface, lemma or surface, content, pos, subpos, detail, form, base or surface)


@cache
def _grammar(*fields: str) -> tuple[str, ...]:
    """Without UniDic's `*` for an empty field. Words of a kind share these strings."""
    return tuple(field.strip("*") for field in fields)


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, tagged(text)))


@lru_cache(maxsize=1 << 8)
def words_and_starts(text: str) -> tuple[tuple[Word, ...], list[int]]:
    analysed = words(text)
    return analysed, word_starts(text, analysed)
