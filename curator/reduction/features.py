"""What tells whether editors keep a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from curator.records import Source
from curator.reduction.moods import mood_of
from curator.reduction.phrases import Phrase
from curator.scoring.units import is_scored, joins_compound
from curator.text import Word
from curator.text.japanese import words
from curator.text.numerals import to_digits


@dataclass(frozen=True, slots=True)
class Term:
    """A content word as ROUGE counts it: a compound noun is one."""

    lemma: str
    surface: str
    words: tuple[Word, ...]


@lru_cache(maxsize=1 << 14)
def terms(text: str) -> tuple[Term, ...]:
    runs: list[list[Word]] = []
    in_compound = False
    for word in words(to_digits(text)):
        joins = joins_compound(word)
        if joins and in_compound:
            runs[-1].append(word)
        elif is_scored(word):
            runs.append([word])
        in_compound = joins
    return tuple(
        Term("".join(w.lemma for w in run), "".join(w.surface for w in run), tuple(run))
        for run in runs
    )


class Context:
    """The speech around a sentence. It is searched as text, so a long one needs no analysis."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = "".join(source.sentences)

    def of_phrases(self, n: int, phrases: Sequence[Phrase]) -> list[list[str]]:
        """The features that the words of each phrase of sentence `n` share."""
        if not phrases:
            return []
        source, root = self.source, phrases[-1]
        mood = mood_of(root).name
        size = _step(len(source.sentences[n - 1]) / 15)
        shared = [
            "bias",
            f"size {size}",
            f"room {_step(source.limit * 4 / len(source.sentences[n - 1]))} {source.multi_topic}",
            f"mood {mood}",
            f"speech {_step(len(self.text) / source.limit)}",
            f"from end {_step(len(source.sentences) - n)}",
        ]
        rows = []
        for phrase in phrases:
            ancestors = phrase.ancestors()
            head = phrase.head
            link = phrase.link.name if head else "ROOT"
            upper = head.link.name if head and head.head else "ROOT"
            branch = next((p for p in [phrase, *ancestors] if not p.required), root)
            rows.append(
                [
                    *shared,
                    f"link {link} {phrase.comma}",
                    f"links {link} {upper}",
                    f"link mood {link} {mood}",
                    f"branch {branch.link.name if branch.head else 'ROOT'}",
                    f"optional {sum(not p.required for p in [phrase, *ancestors][:-1])}",
                    f"depth {_step(len(ancestors))}",
                    f"left {_step(len(phrases) - phrase.index)} {mood}",
                    f"place {phrase.index * 5 // len(phrases)} {size}",
                    f"below {_step(len(phrase.subtree()))}",
                    f"tail {phrase.plain[-2:]}",
                    f"head {head.plain[:2] if head else ''}",
                ]
            )
        return rows

    def of_term(self, term: Term) -> list[str]:
        first, last = term.words[0], term.words[-1]
        kind = f"{last.pos} {last.subpos} {last.detail}"
        noun = joins_compound(last)
        topic, title = self.source.topic, self.source.title
        return [
            f"word {term.lemma}",
            f"kind {kind}",
            f"first {first.lemma}",
            f"last {last.lemma}",
            f"morphemes {min(len(term.words), 5)} {noun}",
            f"letters {_step(len(term.surface))} {noun}",
            f"topic {_overlap(term, topic)} {noun}",
            f"title {_overlap(term, title)} {noun}",
            f"repeats {_step(self.text.count(term.surface))} {noun} {len(term.words) > 1}",
            f"number {any(word.subpos == '数詞' for word in term.words)}",
        ]


def _overlap(term: Term, heading: str) -> str:
    if term.surface in heading:
        return "whole"
    return (
        "part" if any(len(w.surface) > 1 and w.surface in heading for w in term.words) else "none"
    )


def _step(number: float) -> int:
    """A bin whose width grows with the number: 0, 1, 2, 3, 4–5, 6–7, 8–11 and so on."""
    return (int(number) ** 2).bit_length()
