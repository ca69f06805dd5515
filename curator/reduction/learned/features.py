"""What tells whether editors keep a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from curator.records import Source
from curator.reduction.draft import Candidate
from curator.reduction.grammar.links import Link
from curator.reduction.grammar.moods import mood_of
from curator.reduction.grammar.phrases import Phrase
from curator.text import Word
from curator.text.japanese.compounds import compounds, joins_compound
from curator.text.japanese.digits import to_digits
from curator.text.japanese.signposts import is_answer, signposts
from curator.text.japanese.words import words

_LIGHT_WORD = 4
_LIKELY = 0.3
_DATE = re.compile("[0-9０-９元](?:年|月)")
_NEWS = re.compile(
    "元年|[0-9０-９](?:[年月日人名件倍割円校台棟戸床区市％%万億千]|分の|時間|[かカヵヶケ箇]|[ァ-ー]{2}|施設|団体)"
)
_CLAUSES = (Link.CLAUSE, Link.BUT, Link.PURPOSE, Link.ADJUNCT, Link.ABOUT, Link.QUESTION)


@dataclass(frozen=True, slots=True)
class ContentWord:
    """A content word as ROUGE counts it: a compound noun is one."""

    lemma: str
    surface: str
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Example:
    """A content word's features, and whether the editors or a reviewer kept it."""

    features: list[str]
    kept: bool
    weight: float


@lru_cache(maxsize=1 << 14)
def terms(text: str) -> tuple[ContentWord, ...]:
    """The content words of a text, with its numbers in digits."""
    return tuple(
        ContentWord("".join(w.lemma for w in run), "".join(w.surface for w in run), tuple(run))
        for run in compounds(words(to_digits(text)))
    )


def is_news(term: ContentWord) -> bool:
    """Whether it is a date or an amount, and no mere name such as 東京2020大会."""
    return bool(_NEWS.search(term.surface))


class Surroundings:
    """The speech around the candidates, which gives the features of their phrases and words.

    It is searched as text, so its size hardly matters.
    """

    def __init__(self, source: Source, candidates: Sequence[Candidate]) -> None:
        self.source = source
        text = "".join(source.sentences)
        self.candidates = candidates
        self._repeats = cache(text.count)
        self.kind = "answer" if is_answer(source) else "question"
        load = sum(candidate.chance * len(candidate.parse.text) for candidate in candidates)
        self.shared = [
            "bias",
            self.kind,
            f"load {_step(3 * load / source.limit)}",
            f"speech {_step(len(text) / source.limit)}",
        ]

    def of_phrases(self, n: int, phrases: Sequence[Phrase]) -> list[list[str]]:
        """The features that the words of each phrase of sentence `n` share."""
        if not phrases:
            return []
        source, length = self.source, phrases[-1].span.end
        mood, size = mood_of(phrases[-1]).name, _step(length / 15)
        likely = [candidate.n for candidate in self.candidates if candidate.chance > _LIKELY]
        shared = [
            *self.shared,
            f"size {size}",
            f"room {_step(4 * source.limit / length)} {source.multi_topic}",
            f"mood {mood}",
            *sorted(f"{self.kind} cue {cue}" for cue in signposts(source.sentences[n - 1])),
            f"from end {_step(len(source.sentences) - n)}",
            f"opener {phrases[0].plain[:3]}",
            f"closer {phrases[-1].plain[-4:]}",
            f"among {min(2, sum(m < n for m in likely))} {min(2, sum(m > n for m in likely))}",
        ]
        branches = {phrase: _of_branch(phrase) for phrase in phrases if not phrase.required}
        rows = []
        for phrase in phrases:
            path = [phrase, *phrase.ancestors()]
            link, optional = _link(phrase), [other for other in path if not other.required]
            clause = next(other for other in path if other.link in _CLAUSES or not other.head)
            rows.append(
                [
                    *shared,
                    f"link {link} {phrase.comma}",
                    f"links {link} {_link(phrase.head or phrase)}",
                    f"link mood {link} {mood}",
                    f"{self.kind} link {link}",
                    f"{self.kind} clause {_link(clause)}",
                    f"{self.kind} place {5 * phrase.index // len(phrases)}",
                    *branches[optional[0]],
                    f"children {min(len(phrase.children), 2)} {link}",
                    f"optional {len(optional)}",
                    f"depth {_step(len(path))}",
                    f"clause {_link(clause)} {min(path.index(clause), 3)}",
                    f"clause tail {clause.plain[-3:]}",
                    f"left {_step((length - phrase.span.start) / 6)} {mood}",
                    f"reach {_step(4 * (length - phrase.span.start) / source.limit)}",
                    f"place {5 * phrase.index // len(phrases)} {size}",
                    f"tail {phrase.plain[-2:]}",
                    f"head {phrase.head.plain[:2] if phrase.head else ''}",
                ]
            )
        return rows

    def of_term(self, n: int, term: ContentWord) -> list[str]:
        first, last = term.words[0], term.words[-1]
        noun, compound = joins_compound(last), len(term.words) > 1
        shared = sum(c.chance for c in self.candidates if c.n != n and term.surface in c.parse.text)
        number = any(word.subpos == "数詞" for word in term.words)
        sort = "date" if _DATE.search(term.surface) else "figure" if number else last.pos
        in_topic, repeats = _overlap(term, self.source.topic), self._repeats(term.surface)
        # A verb or a formal noun fares alike in any speech, so its own weight is penalised less.
        return [
            *[f"word {term.lemma}"] * (1 if noun and len(term.surface) > 1 else _LIGHT_WORD),
            f"kind {last.pos} {last.subpos} {last.detail}",
            f"first {first.lemma}",
            f"last {last.lemma}",
            f"morphemes {min(len(term.words), 5)} {noun}",
            f"letters {_step(len(term.surface))} {noun}",
            f"kana {last.pos} {all('ぁ' <= letter <= 'ん' for letter in term.surface)}",
            f"topic {in_topic} {noun}",
            f"title {_overlap(term, self.source.title)} {noun}",
            f"repeats {_step(repeats)} {noun} {compound}",
            f"shared {min(round(shared), 2)} {noun}",
            f"opens {term.surface in self.source.sentences[0]} {noun}",
            f"closes {term.surface in self.source.sentences[-1]} {noun}",
            f"number {number}",
            f"{self.kind} word {term.lemma}",
            f"{self.kind} {sort}",
            f"{self.kind} topic {in_topic} {noun}",
            f"{self.kind} repeats {min(repeats, 3)} {noun}",
            *self._of_question(term, noun),
        ]

    def _of_question(self, term: ContentWord, noun: bool) -> list[str]:
        """An answer's summary need not repeat what stands above it in print."""
        told = {"asked": self.source.question, "printed": self.source.question_summary}
        return [f"{name} {_overlap(term, text)} {noun}" for name, text in told.items() if text]


def _of_branch(top: Phrase) -> list[str]:
    """The features of a phrase that may go, which all that would go with it share."""
    link, size = _link(top), sum(len(phrase.text) for phrase in top.subtree())
    later = [p for p in top.head.children if p.index > top.index] if top.head else []
    return [
        f"branch {link}",
        f"branch size {link} {_step(size / 6)}",
        f"branch tail {top.plain[-3:]}",
        f"branch rivals {link} {min(2, sum(other.link is top.link for other in later))}",
    ]


def _link(phrase: Phrase) -> str:
    return phrase.link.name if phrase.head else "ROOT"


def _overlap(term: ContentWord, heading: str) -> str:
    if term.surface in heading:
        return "whole"
    shared = any(len(word.surface) > 1 and word.surface in heading for word in term.words)
    return "part" if shared else "none"


def _step(number: float) -> int:
    """A bin whose width grows with the number: 0, 1, 2, 3, 4–5, 6–7, 8–11 and so on."""
    return (int(number) ** 2).bit_length()
