"""The summaries that every system is shown beside: `lead`, `tail` and the oracle."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from curator.records import Sentence, Speech
from curator.scoring.summaries import pooling_of, score_words
from curator.scoring.units import headline_unit, unit_words
from curator.text import rules
from curator.text.reading import as_read, speech_as_read


@dataclass(frozen=True, slots=True)
class Extract:
    text: str
    picks: tuple[int, ...]
    """The sentences that the text is taken from."""


def positional(speech: Speech, from_end: bool, max_sentences: int | None = None) -> Extract:
    """A speech's first or last characters up to the limit, or in English its sentences that fit."""
    speech = speech_as_read(speech)
    sentences = speech.sentences[::-1] if from_end else speech.sentences
    if max_sentences:
        return _extract(speech, sentences[:max_sentences])
    length = rules(speech.language).length
    by_character = not rules(speech.language).separator
    taken, room = [], speech.limit
    for sentence in sentences:
        size = length(sentence.text)
        if room > 0 and (by_character or size <= room):
            taken.append(sentence)
            room -= size
    if taken and room >= 0:
        return _extract(speech, taken)
    whole = _extract(speech, taken or sentences[:1])
    cut = slice(-speech.limit, None) if from_end else slice(speech.limit)
    text = whole.text[cut] if by_character else " ".join(whole.text.split()[cut])
    return Extract(text, whole.picks)


def _extract(speech: Speech, sentences: Iterable[Sentence]) -> Extract:
    ordered = sorted(sentences, key=lambda sentence: sentence.n)
    text = rules(speech.language).separator.join(sentence.text for sentence in ordered)
    return Extract(text, tuple(sentence.n for sentence in ordered))


def oracle(speech: Speech, max_sentences: int | None = None) -> str:
    """An extract made with the references in view, to show how much room there is.

    It adds whichever piece raises ROUGE-1 F most, until none that fits raises it. The pieces are
    sentences, except that within a Japanese limit, which few sentences fit, they are phrases.
    """
    language, unit = speech.language, headline_unit(speech.language)
    pooling = pooling_of(speech)
    pieces = [as_read(sentence.text, language) for sentence in speech.sentences]
    if not max_sentences:
        pieces = list(chain.from_iterable(map(rules(language).phrases, pieces)))
    references = [unit_words(reference, language, unit) for reference in speech.references]
    words = [unit_words(piece, language, unit) for piece in pieces]
    sizes = [1] * len(pieces) if max_sentences else list(map(rules(language).length, pieces))
    wanted = set(chain.from_iterable(references))

    taken: list[int] = []
    held: tuple[str, ...] = ()
    best, room = 0.0, max_sentences or speech.limit
    left = [index for index in range(len(pieces)) if not wanted.isdisjoint(words[index])]
    while gains := {
        index: f
        for index in left
        if sizes[index] <= room
        and (f := score_words(held + words[index], references, language, pooling=pooling).f) > best
    }:
        # Among equals, a piece near the last one keeps the reference's longer n-grams whole.
        last = taken[-1] if taken else 0
        chosen = max(gains, key=lambda index: (gains[index], -abs(index - last)))
        taken.append(chosen)
        held, best, room = held + words[chosen], gains[chosen], room - sizes[chosen]
        left = [index for index in gains if index != chosen]
    return rules(language).separator.join(pieces[index] for index in sorted(taken))
