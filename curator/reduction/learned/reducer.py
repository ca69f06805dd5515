"""The default reducer: the grammatical choice of phrases with the best expected ROUGE-1 F.

A word raises the expected F if its chance of standing in the reference is above half of that F.
So a phrase is worth the sum of its words' chances, less that threshold for each word. Each round's
choice gives the next one the threshold for this speech (Dinkelbach's method), and shows which
words would be said twice. The best round wins.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from curator.records import Source
from curator.reduction.draft import Candidate, Chunk, Draft
from curator.reduction.grammar.dependencies import analyse
from curator.reduction.grammar.links import Link
from curator.reduction.grammar.phrases import Phrase
from curator.reduction.grammar.wording import PhraseText, Remainder, word_phrases
from curator.reduction.house_style import Style
from curator.reduction.learned.clarity import cost_of_dropping, cost_of_ending, cost_of_keeping
from curator.reduction.learned.features import Surroundings, is_news, terms
from curator.reduction.learned.hand_weights import HAND_WEIGHTS
from curator.reduction.learned.learning import fit, prepare
from curator.reduction.learned.search import choose
from curator.reduction.parsing import Parse
from curator.reduction.reducer import Choice, Parameters
from curator.reduction.topic_numbers import markers

__all__ = ["CHOOSES_SENTENCES", "choose", "drafts", "fit", "prepare"]

CHOOSES_SENTENCES = True

# Chosen by cross-validation on NTCIR-14's training split, where the score is flat around them.
_TYPICAL_THRESHOLD = 0.18
_OTHER_WORDS = 0.1  # A reference's words from sentences that a model missed, per character.
_UNUSED = 0.05  # What is left of a word's chance if the editors pass over its sentence,
_REPEATED = 0.2  # if the summary says it elsewhere,
_MAYBE_REPEATED = 0.5  # and if it is likelier elsewhere, before anything is chosen.
_DOUBTFUL_SENTENCE = 0.1
_ROUNDS = 3
_NEWS = 0.8  # A reader misses an answer's date or figure more than any other word.
_LIKELY_TOPIC = 0.6
_LABELLED_TOPIC = 1000.0

_UNWANTED = -1.0
_LAST_RESORT = -100.0


@dataclass(frozen=True, slots=True)
class _PricedPhrase:
    """All that is known of a phrase from its sentence alone."""

    phrase: Phrase
    wording: PhraseText
    cost: float
    """Of keeping it."""
    ending_cost: float
    """Of ending the sentence with it, on top of that."""


@dataclass(frozen=True, slots=True)
class _Offer:
    """A phrase of a candidate, with the chance of each of its words."""

    priced: _PricedPhrase
    chances: dict[str, float]
    ending_cost: float
    """The phrase's own, and the doubt about its sentence."""
    topic: tuple[int, float]


def drafts(parameters: Parameters, source: Source, candidates: Sequence[Candidate]) -> list[Draft]:
    style = frozenset(parameters["style"])
    weights = parameters["weights"] or HAND_WEIGHTS
    surroundings = Surroundings(source, candidates)
    offers = [
        _offers(candidate, topic, style, weights, surroundings)
        for candidate, topic in zip(candidates, _topics(source, candidates), strict=True)
    ]
    likeliest = _likeliest([offer for sentence in offers for offer in sentence])
    # The expected number of words in the reference.
    printed = sum(offer.chances[lemma] for lemma, offer in likeliest.items())
    printed += _OTHER_WORDS * source.limit * any(candidate.chance < 1 for candidate in candidates)
    discounted, threshold = _discounted(offers, likeliest, _MAYBE_REPEATED), _TYPICAL_THRESHOLD
    rounds = []
    chosen: list[Choice] = []
    for _ in range(_ROUNDS):
        valued = _valued(discounted, threshold)
        previous, chosen = chosen, choose(valued, source.limit, [None] * len(valued))
        taken = [own[at] for own, kept in zip(offers, chosen, strict=True) for at in sorted(kept)]
        discounted = _discounted(offers, _likeliest(taken), _REPEATED)
        said = _said(discounted, chosen)
        size = max(1.0, len(said) + printed)
        ends = [own[max(kept)] for own, kept in zip(offers, chosen, strict=True) if kept]
        cost = sum(o.priced.cost for o in taken) + sum(o.ending_cost for o in ends)
        rounds.append(((sum(said) - cost) / size, valued))
        if chosen == previous:
            break
        threshold = sum(said) / size
    return max(reversed(rounds), key=itemgetter(0))[1]


def _topics(source: Source, candidates: Sequence[Candidate]) -> list[tuple[int, float]]:
    """Each candidate's topic, from labels or else guessed, and what it is worth to cover that."""
    if any(candidate.topic for candidate in candidates):
        return [(c.topic, _LABELLED_TOPIC * bool(c.topic)) for c in candidates]
    firsts = markers(source, [candidate.n for candidate in candidates])
    return [(sum(n <= c.n for n in firsts), _LIKELY_TOPIC * bool(firsts)) for c in candidates]


@lru_cache(maxsize=256)  # Both previews of a speech, after every edit, read the same sentences.
def _priced_phrases(parse: Parse, style: Style, spoken: str) -> tuple[_PricedPhrase, ...]:
    phrases = analyse(parse)
    priced_phrases = []
    for phrase, wording in zip(phrases, word_phrases(phrases, style, spoken), strict=True):
        # A head pays for dropping each of its modifiers, and a kept one pays that back.
        cost = cost_of_keeping(phrase) + sum(map(cost_of_dropping, phrase.children))
        refund = cost_of_dropping(phrase)
        priced_phrases.append(
            _PricedPhrase(phrase, wording, cost - refund, refund + cost_of_ending(phrase))
        )
    return tuple(priced_phrases)


def _offers(
    candidate: Candidate,
    topic: tuple[int, float],
    style: Style,
    weights: Mapping[str, float],
    surroundings: Surroundings,
) -> list[_Offer]:
    def odds(features: Sequence[str]) -> float:
        return math.exp(sum(map(weights.get, features, repeat(0.0))))

    priced_phrases = _priced_phrases(candidate.parse, style, surroundings.source.date)
    n, doubt = candidate.n, 1 - candidate.chance
    used = candidate.chance + doubt * _UNUSED
    rows = surroundings.of_phrases(n, [priced.phrase for priced in priced_phrases])
    offers = []
    for priced, features in zip(priced_phrases, rows, strict=True):
        shared, wording = odds(features), priced.wording
        found = {term.lemma: term for term in (*terms(wording.text), *terms(wording.ending))}
        chances = {
            lemma: used * (1 - 1 / (1 + shared * odds(surroundings.of_term(n, term))))
            for lemma, term in found.items()
        }
        ending_cost = priced.ending_cost + doubt * _DOUBTFUL_SENTENCE
        if surroundings.kind == "answer" and any(map(is_news, found.values())):
            priced = replace(priced, cost=priced.cost - _NEWS * math.sqrt(candidate.chance))
        offers.append(_Offer(priced, chances, ending_cost, topic))
    return offers


def _likeliest(offers: Sequence[_Offer]) -> dict[str, _Offer]:
    """For each word, the phrase in which it is likeliest."""
    likeliest: dict[str, _Offer] = {}
    for offer in offers:
        for lemma, chance in offer.chances.items():
            if lemma not in likeliest or chance > likeliest[lemma].chances[lemma]:
                likeliest[lemma] = offer
    return likeliest


def _discounted(
    offers: Sequence[Sequence[_Offer]], likeliest: Mapping[str, _Offer], share: float
) -> list[list[_Offer]]:
    """The offers with only a share of each word's chance, except where it is likeliest."""

    def discount(offer: _Offer) -> _Offer:
        chances = {
            lemma: chance * (1 if likeliest.get(lemma, offer) is offer else share)
            for lemma, chance in offer.chances.items()
        }
        return _Offer(offer.priced, chances, offer.ending_cost, offer.topic)

    return [[*map(discount, sentence)] for sentence in offers]


def _said(offers: Sequence[Sequence[_Offer]], chosen: Sequence[Choice]) -> list[float]:
    """The chance of each word of a summary."""
    said: list[float] = []
    for own, kept in zip(offers, chosen, strict=True):
        for at in sorted(kept):
            wording = own[at].priced.wording
            text = wording.ending if at == max(kept) else wording.text
            said += (own[at].chances[term.lemma] for term in terms(text))
    return said


def _valued(offers: Sequence[Sequence[_Offer]], threshold: float) -> list[Draft]:
    """Each phrase is worth its words' chances above the threshold, less its costs."""

    def worth(offer: _Offer, text: str) -> float:
        gains = [offer.chances[term.lemma] - threshold for term in terms(text)]
        return sum(gains) - offer.priced.cost

    def chunk(offer: _Offer) -> Chunk:
        wording = offer.priced.wording
        last = worth(offer, wording.ending) - offer.ending_cost
        return _chunk(offer, worth(offer, wording.text), last)

    return [tuple(map(chunk, sentence)) for sentence in offers]


def _chunk(offer: _Offer, value: float, ending_value: float) -> Chunk:
    phrase, wording = offer.priced.phrase, offer.priced.wording
    if (
        wording.remainder is Remainder.HEADING
    ):  # Only where no sentence fits, and then a telling one.
        telling = (phrase.link in (Link.ABOUT, Link.OBJECT)) + bool(phrase.children)
        ending_value += _LAST_RESORT + telling + len(phrase.noun) / 4
    return Chunk(
        phrase.span,
        phrase.head.index if phrase.head else -1,
        wording.text,
        wording.ending,
        _UNWANTED if phrase.link is Link.CONNECTIVE else value,
        None if wording.remainder is Remainder.FRAGMENT else ending_value,
        phrase.required,
        wording.reattached,
        offer.topic,
    )
