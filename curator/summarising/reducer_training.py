"""Training a reducer on references and reviewers' segments, never on labels."""

from collections.abc import Sequence
from dataclasses import replace

from curator.labelling import label_unchecked
from curator.records import Label, Progress, Speech, fingerprint, silent
from curator.reduction import Parses, Reducer
from curator.reduction.parsing import PARSER
from curator.reduction.reducer import FORMAT, train
from curator.text import rules
from curator.text.reading import speech_as_read


def train_reducer(
    name: str, speeches: Sequence[Speech], parses: Parses, progress: Progress = silent
) -> Reducer:
    """Learn from the Japanese speeches. The result is out of sample for each of them."""
    return train(name, [*map(speech_as_read, _usable(speeches))], _aligned, parses, progress)


def reducer_fingerprint(name: str, speeches: Sequence[Speech]) -> str:
    """Changes only when `train_reducer` could give another result."""
    return fingerprint(name, FORMAT, PARSER, *map(_speech_fingerprint, _usable(speeches)))


def _usable(speeches: Sequence[Speech]) -> list[Speech]:
    """In an order that does not depend on the order given."""
    usable = [
        speech
        for speech in speeches
        if rules(speech.language).is_reduced
        and speech.sentences
        and (speech.references or _edited(speech))
    ]
    return sorted(usable, key=lambda speech: (not _edited(speech), speech.group, speech.id))


def _edited(speech: Speech) -> bool:
    return any(sentence.kept is not None for sentence in speech.sentences)


def _speech_fingerprint(speech: Speech) -> str:
    sentences = [(s.start, s.end, s.kept and [*map(tuple, s.kept)]) for s in speech.sentences]
    around = replace(speech.source, sentences=())
    return fingerprint(speech.group, around, sentences)


def _aligned(speech: Speech) -> list[int]:
    """The sentences that its references were written from, whatever its labels say."""
    if not speech.references:
        return []
    marks = label_unchecked(speech).marks
    return [n for n, mark in enumerate(marks, 1) if mark.label is Label.POSITIVE]
