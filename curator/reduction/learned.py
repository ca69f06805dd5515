"""The default reducer: the grammatical choice of phrases with the best expected ROUGE-1 F.

A word raises the expected F if its chance of standing in the reference is above half of that F.
So a phrase is worth the sum of its words' chances, less that threshold for each word. A first
choice with a typical threshold gives the threshold for this speech (Dinkelbach's method), and
shows which words would be said twice.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from curator.records import Source
from curator.reduction import nagoy
from curator.reduction.draft import Candidate, Draft, Part
from curator.reduction.features import Context, terms
from curator.reduction.grammar import analyse
from curator.reduction.learning import fit, study
from curator.reduction.links import Link
from curator.reduction.moods import ASKING_MOODS, mood_of
from curator.reduction.phrases import Phrase
from curator.reduction.reducer import Choice, Parameters
from curator.reduction.search import choose
from curator.reduction.style import Style
from curator.reduction.wording import Stop, Wording, word_phrases

__all__ = ["CHOOSES_SENTENCES", "choose", "drafts", "fit", "study"]

CHOOSES_SENTENCES = True

# Chosen by cross-validation on NTCIR-14's training split, where the score is flat around them.
_TYPICAL_THRESHOLD = 0.18
_OTHER_WORDS = 0.09  # A reference's words from sentences that a model missed, per character.
_UNUSED = 0.15  # What is left of a word's chance if the editors pass over its sentence,
_REPEATED = 0.2  # and if the summary says it elsewhere.
_DOUBTFUL_SENTENCE = 0.2
_UNASKED = 0.1

_UNWANTED = -1.0
_LAST_RESORT = -100.0


@dataclass(frozen=True, slots=True)
class _Offer:
    """A phrase of a candidate, with the chance of each of its words."""

    phrase: Phrase
    wording: Wording
    chances: dict[str, float]
    ending_cost: float


def drafts(parameters: Parameters, source: Source, candidates: Sequence[Candidate]) -> list[Draft]:
    style = frozenset(parameters["style"])
    if not parameters["weights"]:
        return [_by_hand(candidate, style, parameters["nouns"]) for candidate in candidates]
    context = Context(source, candidates)
    offers = [_offers(candidate, style, parameters["weights"], context) for candidate in candidates]
    first = _valued(offers, _TYPICAL_THRESHOLD)
    chosen = choose(first, source.limit, [None] * len(first))
    likeliest = _homes([offer for sentence in offers for offer in sentence])
    printed = sum(home.chances[lemma] for lemma, home in likeliest.items())
    _discount_repeats(offers, chosen)
    said = _said(offers, chosen)
    elsewhere = _OTHER_WORDS * source.limit * any(candidate.chance < 1 for candidate in candidates)
    return _valued(offers, sum(said) / max(1.0, len(said) + printed + elsewhere))


def _offers(
    candidate: Candidate, style: Style, weights: Mapping[str, float], context: Context
) -> list[_Offer]:
    def odds(features: Sequence[str]) -> float:
        return math.exp(sum(weights.get(feature, 0.0) for feature in features))

    phrases, n, doubt = analyse(candidate.parse), candidate.n, 1 - candidate.chance
    used = candidate.chance + doubt * _UNUSED
    rows = zip(phrases, word_phrases(phrases, style), context.of_phrases(n, phrases), strict=True)
    offers = []
    for phrase, wording, features in rows:
        shared = odds(features)
        found = {term.lemma: term for term in (*terms(wording.text), *terms(wording.ending))}
        chances = {
            lemma: used * (1 - 1 / (1 + shared * odds(context.of_term(n, term))))
            for lemma, term in found.items()
        }
        cost = doubt * _DOUBTFUL_SENTENCE + _UNASKED * _leaves_question(phrase)
        offers.append(_Offer(phrase, wording, chances, cost))
    return offers


def _leaves_question(phrase: Phrase) -> bool:
    """Whether a sentence that ends here gives the speaker's view without the question on it."""
    return phrase.link is Link.BUT and mood_of(phrase.head or phrase) in ASKING_MOODS


def _homes(offers: Sequence[_Offer]) -> dict[str, _Offer]:
    """For each word, the phrase in which it is likeliest."""
    homes: dict[str, _Offer] = {}
    for offer in offers:
        for lemma, chance in offer.chances.items():
            if lemma not in homes or chance > homes[lemma].chances[lemma]:
                homes[lemma] = offer
    return homes


def _discount_repeats(offers: Sequence[Sequence[_Offer]], chosen: Sequence[Choice]) -> None:
    homes = _homes(
        [own[at] for own, kept in zip(offers, chosen, strict=True) for at in sorted(kept)]
    )
    for sentence in offers:
        for offer in sentence:
            for lemma in offer.chances:
                if homes.get(lemma, offer) is not offer:
                    offer.chances[lemma] *= _REPEATED


def _said(offers: Sequence[Sequence[_Offer]], chosen: Sequence[Choice]) -> list[float]:
    """The chance of each word of a summary."""
    return [
        own[at].chances[term.lemma]
        for own, kept in zip(offers, chosen, strict=True)
        for at in sorted(kept)
        for term in terms(own[at].wording.ending if at == max(kept) else own[at].wording.text)
    ]


def _valued(offers: Sequence[Sequence[_Offer]], threshold: float) -> list[Draft]:
    def part(offer: _Offer) -> Part:
        inside, last = (
            sum(offer.chances[term.lemma] - threshold for term in terms(text))
            for text in (offer.wording.text, offer.wording.ending)
        )
        return _part(offer.phrase, offer.wording, inside, last - offer.ending_cost)

    return [tuple(map(part, sentence)) for sentence in offers]


def _by_hand(candidate: Candidate, style: Style, nouns: Mapping[str, int]) -> Draft:
    """With too few references to learn from, the paper's importance scores stand in."""
    phrases = analyse(candidate.parse)
    scores = [nagoy.importance(phrase.words, len(phrase.ancestors()), nouns) for phrase in phrases]
    return tuple(
        _part(phrase, wording, candidate.chance * score, candidate.chance * score)
        for phrase, wording, score in zip(
            phrases, word_phrases(phrases, style), scores, strict=True
        )
    )


def _part(phrase: Phrase, wording: Wording, value: float, ending_value: float) -> Part:
    endings = {Stop.SENTENCE: ending_value, Stop.HEADING: ending_value + _LAST_RESORT}
    return Part(
        phrase.span,
        phrase.head.index if phrase.head else -1,
        wording.text,
        wording.ending,
        _UNWANTED if phrase.link is Link.CONNECTIVE else value,
        endings.get(wording.stop),
        phrase.required,
        wording.carries,
    )
