"""The words of a reference that carry meaning, and what it takes for a sentence to hold one."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from curator.records import Language, Span, Speech
from curator.text import Word, locate, rules
from curator.text.reading import reading
from curator.text.topics import split_topics

_SHORTEST_TURN, _LONGEST_TURN = 4, 8
"""This many light words in a row are seldom the same by chance."""

_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ％]+")


@dataclass(frozen=True, slots=True)
class Term:
    key: str
    """Equal for 増やす and ふやす, and for 8 and 八."""
    span: Span
    spelling: str = ""
    """Set where finding it inside a longer word counts too, as with 耐震 or マンション."""
    number: bool = False
    sequel: str = ""
    """The word with what follows it, if that is a turn of phrase: 水域をあらしめるためにも."""
    stock: bool = False


@dataclass(frozen=True, slots=True)
class Point:
    """What one topic of a reference says. The spans are offsets into the whole reference."""

    topic: int | None
    text: str
    terms: tuple[Term, ...]

    @property
    def telling(self) -> tuple[Term, ...]:
        """The terms that positives should cover: 所見 is one only if there is nothing else."""
        return tuple(term for term in self.terms if not term.stock) or self.terms


class Wording:
    """A text, analysed no further than the questions put to it require."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = _FULL_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        self._rules, self.cues = rules(language), rules(language).cues
        self._words = self._rules.words(self.text)
        self._sequence = [key for w in self._words if (key := self._key(w))]
        self.keys = frozenset(self._sequence)

    def holds(self, term: Term) -> bool:
        if term.number:
            return term.key in self.numbers
        return term.key in self.keys or bool(term.spelling and term.spelling in self.text)

    def joins(self, first: Term, second: Term) -> bool:
        """Whether it has one term after another, with at most one word of meaning between."""
        if first.key not in self.keys or second.key not in self.keys:
            return False
        return (first.key, second.key) in self._neighbours

    def spans(self, term: Term) -> list[Span]:
        """Where it holds a term."""
        spans = [own.span for own in self.terms if own.key == term.key]
        if term.spelling:
            spans += (Span(*m.span()) for m in re.finditer(re.escape(term.spelling), self.text))
        return spans

    def share_in(self, other: "Wording") -> float:
        """How much of what it says another text says too."""
        return len(self.telling & other.keys) / max(len(self.telling), 1)

    @cached_property
    def telling(self) -> frozenset[str]:
        return self.keys - self.cues.stock_words or self.keys

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(self._numbers.values())

    @cached_property
    def _neighbours(self) -> set[tuple[str, str]]:
        keys = self._sequence
        return {*pairwise(keys), *zip(keys, keys[2:], strict=False)}

    @cached_property
    def terms(self) -> list[Term]:
        terms = [Term(key, span, number=True) for span, key in self._numbers.items()]
        in_numbers = {offset for span in self._numbers for offset in range(*span)}
        spans = locate(self.text, self._words)
        for at, (word, span) in enumerate(zip(self._words, spans, strict=True)):
            if (key := self._key(word)) and span.start not in in_numbers:
                telling = len(word.surface) > 1 and self.cues.found_within.search(word.surface)
                following = self._words[at + 1 : at + 1 + _LONGEST_TURN]
                light = len([*takewhile(self._is_light, following)])
                sequel = self.text[span.start : spans[at + light].end] * (light >= _SHORTEST_TURN)
                spelling, stock = word.surface if telling else "", key in self.cues.stock_words
                terms.append(Term(key, span, spelling, sequel=sequel, stock=stock))
        return sorted(terms, key=lambda term: term.span)

    @cached_property
    def _numbers(self) -> dict[Span, str]:
        return dict(self._rules.numbers(self.text))

    def _key(self, word: Word) -> str:
        """Empty for a word without meaning of its own."""
        key = _folded(word.lemma) if word.content else ""
        return "" if key in self.cues.light_words else key

    def _is_light(self, word: Word) -> bool:
        return word.surface.isalpha() and not self._key(word)


@lru_cache(maxsize=1 << 17)
def _folded(lemma: str) -> str:
    # UniDic glosses some lemmas: ダム-dam.
    key = unicodedata.normalize("NFKC", lemma.partition("-")[0]).casefold()
    return key if any(map(str.isalnum, key)) else ""


@lru_cache(maxsize=1 << 12)
def wording(text: str, language: Language) -> Wording:
    return Wording(text, language)


def points(speech: Speech) -> list[Point]:
    """The topics of all of a speech's references."""
    return [p for reference in speech.references for p in points_of(reference, speech.language)]


@lru_cache(maxsize=1 << 8)
def points_of(reference: str, language: Language) -> tuple[Point, ...]:
    found, read = [], reading(reference, language)
    for topic in split_topics(read.text):
        shift = topic.span.start
        terms = tuple(
            replace(t, span=read.written(Span(t.span.start + shift, t.span.end + shift)))
            for t in Wording(topic.text, language).terms
        )
        found.append(Point(topic.number, topic.text, terms))
    return tuple(found)
