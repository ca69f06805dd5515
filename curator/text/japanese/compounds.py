"""Content words as the official scorer of NTCIR-14 QA Lab-PoliInfo counts them.

It gives topic markers no special treatment: 〔1〕 is three stems, and the content word 1.
"""

from collections.abc import Iterable, Iterator

from curator.text import Word, locate
from curator.text.japanese.words import words as analyse

_LIGHT_VERBS = frozenset({"為る", "居る", "成る", "有る"})
_UNJOINED_NOUNS = frozenset({"所", "物", "事"})  # 保健所 is 保健 and 所.


def content_words(text: str) -> tuple[str, ...]:
    """The content lemmas of a text, with each compound noun as one word."""
    return tuple("".join(word.lemma for word in run) for run in compounds(_with_numbers(text)))


def compounds(words: Iterable[Word]) -> list[list[Word]]:
    """The scored words, with those of a compound noun together."""
    runs: list[list[Word]] = []
    in_compound = False
    for word in words:
        joins = joins_compound(word)
        if joins and in_compound:
            runs[-1].append(word)
        elif is_scored(word):
            runs.append([word])
        in_compound = joins
    return runs


def joins_compound(word: Word) -> bool:
    """Whether a word makes one content word with its neighbours of the same kind."""
    nominal = word.pos in ("名詞", "接頭辞") or word.subpos in ("名詞的", "文字")
    return nominal and word.lemma not in _UNJOINED_NOUNS


def is_scored(word: Word) -> bool:
    """Whether a word is a content word or part of one."""
    noise = word.pos == "感動詞" or (word.pos, word.subpos) == ("記号", "一般")
    return word.content and not noise and word.lemma not in _LIGHT_VERBS


def _with_numbers(text: str) -> Iterator[Word]:
    """The words of a text, with each number as one word in digits.

    The official scorer means to do this too, but reads 十 as 0 and 一万四百 as 10004.
    """
    from curator.text.japanese.numerals import find_numerals  # Its patterns are slow to compile.

    words = analyse(text)
    numerals = {numeral.span.start: numeral for numeral in find_numerals(text)}
    if not numerals:
        yield from words
        return
    end = 0
    for word, span in zip(words, locate(text, words), strict=True):
        if numeral := numerals.get(span.start):
            end = numeral.span.end
            yield Word(text[span.start : end], str(numeral.value), True, "名詞", "数詞")
        elif span.end > end:
            yield word


def phrases(sentence: str) -> Iterator[str]:
    """Each content word with the words that depend on it: a bunsetsu, without a parser."""
    words = analyse(sentence)
    start = 0
    for before, word, span in zip(words, words[1:], locate(sentence, words)[1:], strict=False):
        if is_scored(word) and not joins_compound(before):
            yield sentence[start : span.start]
            start = span.start
    yield sentence[start:]
