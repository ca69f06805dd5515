"""What speaks for and against each sentence of a speech, as named features.

None of it depends on labels or weights, so one `Evidence` serves both fitting and labelling.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from curator.labelling import coverage
from curator.labelling.doubt import odds
from curator.labelling.holders import RARITY, Holders, holders_among
from curator.labelling.learned.encoder import Encoder, Vectors
from curator.labelling.terms import Point, Wording, points
from curator.records import Label, Labelling, Language, Speech
from curator.text import rules
from curator.text.reading import speech_as_read

Floats = NDArray[np.float64]

_TINY = 1e-6


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    speech: Speech
    """As read."""
    sentences: Sequence[Wording]
    topics: Sequence[Point]
    covered: Labelling
    """`coverage`'s labels."""
    features: Mapping[str, Floats]
    """Each has a value for each sentence, mostly from 0 to 1."""
    affinity: Floats
    """How well each topic (a row) fits each sentence."""
    paraphrase: Floats
    """How far it stands out as the closest to a topic, times the share of words left unmatched."""
    encoder: str | None


def gather(speech: Speech, encoder: Encoder | None = None) -> Evidence:
    read, name = speech_as_read(speech), encoder.name if encoder else None
    holders = holders_among(tuple(s.text for s in read.sentences), read.language)
    sentences, covered = holders.sentences, coverage.label(read)
    topics = [topic for topic in points(read) if any(map(str.isalnum, topic.text))]
    paraphrase = np.zeros(len(sentences))
    if not (topics and sentences):
        return Evidence(read, sentences, topics, covered, {}, np.zeros((0, 0)), paraphrase, name)
    by_topic, affinity = _wording(topics, holders, read.language)
    features, shares = _of_best_topic(by_topic, affinity), by_topic["share"]
    features["best of all"] = (np.arange(len(sentences)) == shares.sum(axis=0).argmax()) * 1.0
    if encoder:
        texts = [topic.text for topic in topics] + [s.text for s in read.sentences]
        closeness = _closeness(encoder.encode(texts), len(topics))
        affinity = affinity + closeness
        features |= _of_best_topic(_meaning(closeness), affinity)
        closest = closeness * (closeness == closeness.max(axis=1, keepdims=True))
        paraphrase = (closest * (1 - shares.max(axis=1, keepdims=True))).max(axis=0)
    features |= _verdict(covered, features["words"]) | _form(sentences, covered)
    return Evidence(read, sentences, topics, covered, features, affinity, paraphrase, name)


def _verdict(covered: Labelling, words: Floats) -> dict[str, Floats]:
    """What `coverage` made of the sentence and its neighbours."""
    chosen = np.array([mark.label is Label.POSITIVE for mark in covered.marks], dtype=float)
    return {
        "bias": np.ones(len(chosen)),
        "chosen": chosen,
        "log odds": np.log([odds(chance) for chance in covered.chances]),
        "repeats": np.array([mark.label is Label.REDUNDANT for mark in covered.marks], dtype=float),
        "before a chosen": np.append(chosen[1:], 0) * (1 - chosen),
        "after a chosen": np.append(0, chosen[:-1]) * (1 - chosen),
        "first chosen": chosen * (chosen.cumsum() == 1),
        "last chosen": chosen * (chosen.cumsum() == chosen.sum()),
        "after shared words": np.append(0, words[:-1]),
    }


def _form(sentences: Sequence[Wording], covered: Labelling) -> dict[str, Floats]:
    """What kind of sentence it is, and where it stands."""
    headings = [bool(s.cues.heading.fullmatch(s.text)) for s in sentences]
    heads, stale = np.zeros(len(sentences)), np.zeros(len(sentences))
    heading, seen = None, set[str]()
    for i, (sentence, mark) in enumerate(zip(sentences, covered.marks, strict=True)):
        if headings[i]:
            heading = i
        if heading is not None and mark.label is Label.POSITIVE:
            heads[heading] = 1
        stale[i] = len(sentence.keys & seen) / max(len(sentence.keys), 1)
        seen |= sentence.keys
    return {
        "heading": np.array(headings, dtype=float),
        "heads a chosen": heads,
        "request": np.array([s.cues.is_request(s.text) for s in sentences], dtype=float),
        "early": 1 / np.arange(1, len(sentences) + 1),
        "length": np.log1p([len(sentence.keys) for sentence in sentences]) / 2 - 1,
        "said before": stale,
    }


def _wording(
    topics: Sequence[Point], holders: Holders, language: Language
) -> tuple[dict[str, Floats], Floats]:
    """Features of the wording that each topic (a row) shares with each sentence, and their fit."""
    sentences, count = holders.sentences, len(holders.sentences)
    held = [[holders[t] for t in {t.key: t for t in topic.telling}.values()] for topic in topics]
    words, rare = _shares(held, count), _shares(held, count, RARITY)
    firsts = _shares([[indices[:1] for indices in topic] for topic in held], count)
    characters = _shares(
        _gram_holders(topics, sentences, rules(language).run_length), count, RARITY
    )
    affinity = rare + characters
    best, places = affinity.argmax(axis=1)[:, None], np.arange(count)
    by_topic = {
        "words": _relative(words),
        "rare words": _relative(rare),
        "characters": _relative(characters),
        "share": words,
        "new words": np.sqrt(firsts),
        "best": (places == best) * 1.0,
        "before the best": (places < best) * 1.0,
        "best's share": words.max(axis=1, keepdims=True).repeat(count, axis=1),
    }
    return by_topic, affinity


def _of_best_topic(by_topic: Mapping[str, Floats], affinity: Floats) -> dict[str, Floats]:
    """Each sentence's values for the topic that it fits best."""
    cells = affinity.argmax(axis=0), np.arange(affinity.shape[1])
    return {name: values[cells] for name, values in by_topic.items()}


def _gram_holders(
    topics: Sequence[Point], sentences: Sequence[Wording], size: int
) -> list[list[list[int]]]:
    """For each run of characters in each topic, the sentences that have it."""

    def grams(text: str) -> Iterable[tuple[str, ...]]:
        text = text.casefold()
        return zip(*[text[k:] for k in range(size)], strict=False)

    wanted = [dict.fromkeys(grams(topic.text)) for topic in topics]
    every, holders = set(chain(*wanted)), defaultdict(list)
    for i, sentence in enumerate(sentences):
        for gram in every.intersection(grams(sentence.text)):
            holders[gram].append(i)
    return [[holders[gram] for gram in own] for own in wanted]


def _shares(topics: Sequence[Sequence[Sequence[int]]], count: int, rarity: float = 0) -> Floats:
    """The share of each topic's parts that each sentence holds, given each part's holders."""
    shares = np.zeros((len(topics), count))
    for row, parts in zip(shares, topics, strict=True):
        if holders := [*chain.from_iterable(parts)]:
            sizes = np.array([*map(len, parts)])
            weights = np.maximum(sizes, 1.0) ** -rarity
            row += np.bincount(holders, weights.repeat(sizes), count) / weights.sum()
    return shares


def _relative(values: Floats) -> Floats:
    """As a share of the highest in its row."""
    relative: Floats = values / np.maximum(values.max(axis=1, keepdims=True), _TINY)
    return relative


def _closeness(vectors: Vectors, topics: int) -> Floats:
    """Each topic's cosine with each sentence, from 0 for the topic's mean to 1 for the same text.

    The scale is the speech's own because encoders differ in what unrelated texts score.
    """
    unit = vectors.astype(np.float64)
    unit /= np.maximum(np.linalg.norm(unit, axis=1, keepdims=True), _TINY)
    cosines = unit[:topics] @ unit[topics:].T
    usual = cosines.mean(axis=1, keepdims=True)
    scaled: Floats = (cosines - usual) / np.maximum(1 - usual, _TINY)
    return scaled.clip(-1, 1)


def _meaning(closeness: Floats) -> dict[str, Floats]:
    """Doubled, to spread as widely as the other features, whose prior they share."""
    before = np.pad(np.maximum.accumulate(closeness, axis=1)[:, :-1], ((0, 0), (1, 0)))
    return {
        "closeness": 2 * closeness,
        "behind the closest": 2 * (closeness - closeness.max(axis=1, keepdims=True)),
        "closer than any before": 2 * (closeness - before),
    }
