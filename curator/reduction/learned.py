"""The default reducer: the grammatical choice of phrases with the best expected ROUGE-1 F.

A word raises the expected F if its chance of standing in the reference is above about half of
that F. So a phrase is worth the sum of its words' chances, less that threshold for each word.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from curator.records import Source
from curator.reduction import nagoy
from curator.reduction.draft import Candidate, Draft, Part
from curator.reduction.features import Context, terms
from curator.reduction.grammar import analyse
from curator.reduction.learning import fit, study
from curator.reduction.links import Link
from curator.reduction.phrases import Phrase
from curator.reduction.reducer import Choice, Parameters
from curator.reduction.search import choose
from curator.reduction.wording import Wording, word_phrases

__all__ = ["CHOOSES_SENTENCES", "choose", "drafts", "fit", "study"]

CHOOSES_SENTENCES = True

_THRESHOLD = 0.12
_REPEATED = 0.3
_UNUSED = 0.15
_SENTENCE = -0.05
_UNWANTED = -1.0
_HEADING = -100.0

_Chances = list[dict[str, float]]
"""For each phrase, the chance of each of its words."""


def drafts(parameters: Parameters, source: Source, candidates: Sequence[Candidate]) -> list[Draft]:
    style, context = frozenset(parameters["style"]), Context(source, candidates)
    sentences = [analyse(candidate.parse) for candidate in candidates]
    wordings = [word_phrases(phrases, style) for phrases in sentences]
    if not parameters["weights"]:
        return [
            _by_hand(phrases, worded, candidate.chance, parameters["nouns"])
            for phrases, worded, candidate in zip(sentences, wordings, candidates, strict=True)
        ]
    chances = [
        _chances(parameters["weights"], context, candidate, phrases, worded)
        for candidate, phrases, worded in zip(candidates, sentences, wordings, strict=True)
    ]
    first = _valued(sentences, wordings, chances)
    _discount_repeats(chances, choose(first, source.limit, [None] * len(first)))
    return _valued(sentences, wordings, chances)


def _valued(
    sentences: Sequence[Sequence[Phrase]],
    wordings: Sequence[Sequence[Wording]],
    chances: Sequence[_Chances],
) -> list[Draft]:
    return [
        tuple(
            _part(
                phrase,
                wording,
                _worth(wording.text, chance),
                _worth(wording.ending, chance) + _SENTENCE,
            )
            for phrase, wording, chance in zip(*sentence, strict=True)
        )
        for sentence in zip(sentences, wordings, chances, strict=True)
    ]


def _chances(
    weights: Mapping[str, float],
    context: Context,
    candidate: Candidate,
    phrases: Sequence[Phrase],
    wordings: Sequence[Wording],
) -> _Chances:
    used = candidate.chance + (1 - candidate.chance) * _UNUSED
    chances = []
    for shared, wording in zip(context.of_phrases(candidate.n, phrases), wordings, strict=True):
        base = sum(weights.get(feature, 0.0) for feature in shared)
        odds = {
            term.lemma: base
            + sum(weights.get(feature, 0.0) for feature in context.of_term(candidate.n, term))
            for term in {*terms(wording.text), *terms(wording.ending)}
        }
        chances.append({lemma: used / (1 + math.exp(-odd)) for lemma, odd in odds.items()})
    return chances


def _discount_repeats(chances: Sequence[_Chances], chosen: Sequence[Choice]) -> None:
    """A reference seldom says a word twice, so only its best place in a first choice counts."""
    kept = [
        sentence[at] for sentence, own in zip(chances, chosen, strict=True) for at in sorted(own)
    ]
    homes: dict[str, dict[str, float]] = {}
    for phrase in kept:
        for lemma, chance in phrase.items():
            if lemma not in homes or chance > homes[lemma][lemma]:
                homes[lemma] = phrase
    for phrase in chain.from_iterable(chances):
        for lemma in phrase:
            if homes.get(lemma, phrase) is not phrase:
                phrase[lemma] *= _REPEATED


def _worth(text: str, chances: Mapping[str, float]) -> float:
    return sum(chances[term.lemma] - _THRESHOLD for term in terms(text))


def _by_hand(
    phrases: Sequence[Phrase], wordings: Sequence[Wording], chance: float, nouns: Mapping[str, int]
) -> Draft:
    """With too few references to learn from, the paper's importance scores stand in."""
    values = [chance * nagoy.importance(p.words, len(p.ancestors()), nouns) for p in phrases]
    return tuple(
        _part(phrase, wording, value, value)
        for phrase, wording, value in zip(phrases, wordings, values, strict=True)
    )


def _part(phrase: Phrase, wording: Wording, value: float, ending_value: float) -> Part:
    ending: float | None = ending_value
    if not wording.complete:
        # A noun is the last resort, unless what follows it denies it.
        denied = any(other.negated for other in [phrase, *phrase.ancestors()])
        ending = ending_value + _HEADING if phrase.noun and not denied else None
    return Part(
        phrase.span,
        phrase.head.index if phrase.head else -1,
        wording.text,
        wording.ending,
        _UNWANTED if phrase.link is Link.CONNECTIVE else value,
        ending,
        phrase.required,
        wording.carries,
    )
