"""The default reducer: the grammatical choice of phrases with the best expected ROUGE-1 F.

A word raises the expected F if its chance of standing in the reference is above half of that F.
So a phrase is worth the sum of its words' chances, less that threshold for each word. Each round's
choice gives the next one the threshold for this speech (Dinkelbach's method), and shows which
words would be said twice. The best round wins.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

from curator.records import Source
from curator.reduction import nagoy
from curator.reduction.clarity import cost_of_dropping, cost_of_ending, cost_of_keeping
from curator.reduction.draft import Candidate, Draft, Part
from curator.reduction.features import Context, terms
from curator.reduction.grammar import analyse
from curator.reduction.learning import fit, study
from curator.reduction.links import Link
from curator.reduction.phrases import Phrase
from curator.reduction.reducer import Choice, Parameters
from curator.reduction.search import choose
from curator.reduction.style import Style
from curator.reduction.wording import Stop, Wording, word_phrases

__all__ = ["CHOOSES_SENTENCES", "choose", "drafts", "fit", "study"]

CHOOSES_SENTENCES = True

# Chosen by cross-validation on NTCIR-14's training split, where the score is flat around them.
_TYPICAL_THRESHOLD = 0.18
_OTHER_WORDS = 0.14  # A reference's words from sentences that a model missed, per character.
_UNUSED = 0.05  # What is left of a word's chance if the editors pass over its sentence,
_REPEATED = 0.2  # if the summary says it elsewhere,
_MAYBE_REPEATED = 0.5  # and if it is likelier elsewhere, before anything is chosen.
_DOUBTFUL_SENTENCE = 0.2
_ROUNDS = 3

_UNWANTED = -1.0
_LAST_RESORT = -100.0


@dataclass(frozen=True, slots=True)
class _Offer:
    """A phrase of a candidate, with the chance of each of its words."""

    phrase: Phrase
    wording: Wording
    chances: dict[str, float]
    cost: float
    ending_cost: float


def drafts(parameters: Parameters, source: Source, candidates: Sequence[Candidate]) -> list[Draft]:
    style = frozenset(parameters["style"])
    if not parameters["weights"]:
        return [_by_hand(candidate, style, parameters["nouns"]) for candidate in candidates]
    context = Context(source, candidates)
    offers = [_offers(candidate, style, parameters["weights"], context) for candidate in candidates]
    likeliest = _homes([offer for sentence in offers for offer in sentence])
    printed = sum(home.chances[lemma] for lemma, home in likeliest.items())
    printed += _OTHER_WORDS * source.limit * any(candidate.chance < 1 for candidate in candidates)
    discounted, threshold = _discounted(offers, likeliest, _MAYBE_REPEATED), _TYPICAL_THRESHOLD
    rounds = []
    for _ in range(_ROUNDS):
        valued = _valued(discounted, threshold)
        chosen = choose(valued, source.limit, [None] * len(valued))
        taken = [own[at] for own, kept in zip(offers, chosen, strict=True) for at in sorted(kept)]
        discounted = _discounted(offers, _homes(taken), _REPEATED)
        said = _said(discounted, chosen)
        size = max(1.0, len(said) + printed)
        ends = [own[max(kept)] for own, kept in zip(offers, chosen, strict=True) if kept]
        cost = sum(offer.cost for offer in taken) + sum(offer.ending_cost for offer in ends)
        rounds.append(((sum(said) - cost) / size, valued))
        threshold = sum(said) / size
    return max(reversed(rounds), key=itemgetter(0))[1]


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
        # A head pays for dropping each of its modifiers, and a kept one pays that back.
        cost = cost_of_keeping(phrase) + sum(map(cost_of_dropping, phrase.children))
        refund = cost_of_dropping(phrase)
        ending_cost = refund + cost_of_ending(phrase) + doubt * _DOUBTFUL_SENTENCE
        offers.append(_Offer(phrase, wording, chances, cost - refund, ending_cost))
    return offers


def _homes(offers: Sequence[_Offer]) -> dict[str, _Offer]:
    """For each word, the phrase in which it is likeliest."""
    homes: dict[str, _Offer] = {}
    for offer in offers:
        for lemma, chance in offer.chances.items():
            if lemma not in homes or chance > homes[lemma].chances[lemma]:
                homes[lemma] = offer
    return homes


def _discounted(
    offers: Sequence[Sequence[_Offer]], homes: Mapping[str, _Offer], share: float
) -> list[list[_Offer]]:
    """The offers with only a share of each word's chance outside its home."""

    def discount(offer: _Offer) -> _Offer:
        chances = {
            lemma: chance * (1 if homes.get(lemma, offer) is offer else share)
            for lemma, chance in offer.chances.items()
        }
        return _Offer(offer.phrase, offer.wording, chances, offer.cost, offer.ending_cost)

    return [[*map(discount, sentence)] for sentence in offers]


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
            sum(offer.chances[term.lemma] - threshold for term in terms(text)) - offer.cost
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
