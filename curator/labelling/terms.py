"""The words of a reference that carry meaning, and what it takes for a sentence to hold one."""

import re
import unicodedata
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from curator.records import Language, Span, Speech
from curator.text import Word, rules, word_starts
from curator.text.memo import memoised
from curator.text.reading import reading
from curator.text.topics import split_topics

_SHORTEST_TURN, _LONGEST_TURN = 4, 8
"""The light words in a turn of phrase. So many in a row are seldom the same by chance."""

_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ％]")


class Term(NamedTuple):
    key: str
    """Equal for 増やす and ふやす, and for 8 and 八."""
    span: Span
    spelling: str = ""
    """Set where finding it inside a longer word counts too, as with 耐震 or マンション."""
    number: bool = False
    sequel: str = ""
    """The word with what follows it, if that is a turn of phrase: 水域をあらしめるためにも."""
    stock: bool = False
    """Whether any speech might use it: see `Cues.stock_words`."""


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
    """The words of a sentence, each under its key. Numbers and offsets are found on demand."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
        self._rules, self.cues = rules(language), rules(language).cues
        self._words = self._rules.words(self.text)
        self._keys = [*map(_key_of(language), self._words)]
        self.keys = frozenset(filter(None, self._keys))

    def holds(self, term: Term) -> bool:
        if term.number:
            return term.key in self.numbers
        return term.key in self.keys or bool(term.spelling and term.spelling in self.text)

    def neighbours(self) -> set[tuple[str, str]]:
        """The keys that follow each other, with at most one word of meaning between."""
        keys = [*filter(None, self._keys)]
        return {*pairwise(keys), *zip(keys, keys[2:], strict=False)}

    def spans(self, term: Term) -> list[Span]:
        """Where it holds a term."""
        spans = [own.span for own in self.terms if own.key == term.key]
        if term.spelling:
            spans += (Span(*m.span()) for m in re.finditer(re.escape(term.spelling), self.text))
        return spans

    def places(self, key: str) -> list[Span]:
        """Where it has the words with this key, which is far quicker to find than all `terms`."""
        if key not in self.keys:
            return []
        return [self._span(at) for at, own in enumerate(self._keys) if own == key]

    def spellings(self, keys: Container[str]) -> set[tuple[str, str]]:
        """Each of these keys that it has, with each way in which it spells that."""
        pairs = zip(self._keys, self._words, strict=True)
        return {(key, word.surface) for key, word in pairs if key in keys}

    def share_in(self, other: "Wording") -> float:
        """How much of what it says another text says too."""
        return len(self.telling & other.keys) / max(len(self.telling), 1)

    @cached_property
    def telling(self) -> frozenset[str]:
        """Its keys without the stock words, unless it has no others."""
        return self.keys - self.cues.stock_words or self.keys

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(self._numbers.values())

    @cached_property
    def key_starts(self) -> list[tuple[int, str]]:
        """Where each of its `terms` starts, with its key, for a fraction of their cost."""
        numbers = [(span.start, key) for span, key in self._numbers.items()]
        return sorted([*numbers, *((self._starts[at], self._keys[at]) for at in self._worded())])

    @cached_property
    def terms(self) -> list[Term]:
        terms = [Term(key, span, number=True) for span, key in self._numbers.items()]
        for at in self._worded():
            key, surface = self._keys[at], self._words[at].surface
            telling = len(surface) > 1 and self.cues.found_within.search(surface)
            spelling, stock = surface if telling else "", key in self.cues.stock_words
            terms.append(Term(key, self._span(at), spelling, False, self._sequel(at), stock))
        return sorted(terms, key=attrgetter("span"))

    def _worded(self) -> list[int]:
        """The indices of the words that have a key and are no part of a number."""
        starts, in_numbers = self._starts, {at for span in self._numbers for at in range(*span)}
        return [at for at, key in enumerate(self._keys) if key and starts[at] not in in_numbers]

    @cached_property
    def _numbers(self) -> dict[Span, str]:
        return dict(self._rules.numbers(self.text))

    @cached_property
    def _starts(self) -> list[int]:
        return word_starts(self.text, self._words)

    def _span(self, at: int) -> Span:
        start = self._starts[at]
        return Span(start, start + len(self._words[at].surface))

    def _sequel(self, at: int) -> str:
        """A word with the light words after it, if they are enough for a turn of phrase."""
        if any(self._keys[at + 1 : at + 1 + _SHORTEST_TURN]):
            return ""
        last, most = at, min(at + _LONGEST_TURN, len(self._words) - 1)
        while last < most and not self._keys[last + 1] and self._words[last + 1].surface.isalpha():
            last += 1
        if last - at < _SHORTEST_TURN:
            return ""
        return self.text[self._starts[at] : self._span(last).end]


@cache
def _key_of(language: Language) -> Callable[[Word], str]:
    """Gives a word's key, which is empty if it has no meaning of its own."""
    light = rules(language).cues.light_words

    @memoised
    def key(word: Word) -> str:
        # UniDic glosses some lemmas: ダム-dam.
        folded = unicodedata.normalize("NFKC", word.lemma.partition("-")[0]).casefold()
        means = word.content and folded not in light and any(map(str.isalnum, folded))
        return folded if means else ""

    return key


@lru_cache(maxsize=1 << 10)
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
            t._replace(span=read.written(Span(t.span.start + shift, t.span.end + shift)))
            for t in wording(topic.text, language).terms
        )
        found.append(Point(topic.number, topic.text, terms))
    return tuple(found)
