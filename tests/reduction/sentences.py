"""Invented sentences, parsed once for all tests, and reducers to try on them."""

from dataclasses import replace
from functools import cache

from curator.records import Span
from curator.reduction import load
from curator.reduction.parsing import parse
from curator.summarising import shorten, train_reducer
from tests.samples import speech_of

_THINGS = ["図書館", "保育所", "公民館", "体育館", "消防署", "診療所", "市営住宅", "給食室"]
_WORKS = ["耐震化", "改修", "増設", "点検", "建て替え"]


@cache
def _parse(sentence):
    return parse([sentence])[0]


def parses(sentences):
    return [_parse(sentence) for sentence in sentences]


def corpus(reference="{thing}の{work}を進めるべき。所見は。"):
    """Forty speeches whose editors keep the work, and drop the purpose and the manner."""
    return [
        speech_of(
            f"次に、{thing}について伺います。",
            f"市民の暮らしを守るため、今後、{thing}の{work}を着実に進めるべきと考えますが、"
            "所見を伺います。",
            id=f"{thing}{work}",
            references=(reference.format(thing=thing, work=work),),
        )
        for thing in _THINGS
        for work in _WORKS
    ]


@cache
def trained(name):
    return train_reducer(name, corpus(), parses)


def styled(*habits):
    """The learned reducer on hand weights, for editors who avoid these habits."""
    untrained = load("learned", None)
    return replace(untrained, fitted=[{**untrained.fitted[0], "style": list(habits)}])


def reduce(sentence, limit, reducer):
    return shorten(speech_of(sentence, limit=limit), [1], reducer, parses).text


def keeping(speech, n, *words):
    """The speech after a reviewer kept just these words of a sentence."""
    sentence = speech.sentences[n - 1]
    starts = [sentence.text.index(word) for word in words]
    spans = tuple(Span(at, at + len(word)) for at, word in zip(starts, words, strict=True))
    edited = (replace(s, kept=spans) if s.n == n else s for s in speech.sentences)
    return replace(speech, sentences=tuple(edited))
