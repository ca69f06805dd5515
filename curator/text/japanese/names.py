"""The names in a Japanese text, which no rewriting may touch."""

from functools import lru_cache

from curator.records import Span
from curator.text import locate
from curator.text.japanese.mecab import proper_nouns
from curator.text.japanese.words import words


@lru_cache(maxsize=1 << 12)
def names(text: str) -> tuple[Span, ...]:
    """Each run of whole words that UniDic lists as a proper noun, however MeCab reads it here.

    MeCab takes 十日町 for "ten days" and "town" as often as not.
    """
    spans = locate(text, words(text))
    starts, ends = {span.start for span in spans}, {span.end for span in spans}
    return tuple(s for s in sorted(proper_nouns(text)) if s.start in starts and s.end in ends)
